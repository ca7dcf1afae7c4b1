"""Prints a page to PDF, with a browser that the user already has."""

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from sim.errors import InputError

BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "msedge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
MOST_SECONDS = 60
BY_HAND = "Write an .html file instead, open it in a browser, and choose Print, then Save as PDF."


def as_pdf(page: str) -> bytes:
    browser = next(filter(None, map(shutil.which, BROWSERS)), None)
    if browser is None:
        raise InputError(f"a PDF needs Chrome, Chromium or Edge, and none was found. {BY_HAND}")
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        source, pdf = Path(folder, "page.html"), Path(folder, "page.pdf")
        source.write_text(page, encoding="utf-8", errors="backslashreplace")
        words = [browser, "--headless", "--no-first-run", "--no-pdf-header-footer", *OFFLINE]
        words += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
        words += [f"--user-data-dir={folder}", f"--print-to-pdf={pdf}", source.as_uri()]
        try:
            subprocess.run(words, capture_output=True, timeout=MOST_SECONDS, check=True)
            return pdf.read_bytes()
        except (subprocess.SubprocessError, FileNotFoundError):
            raise InputError(f"{browser} did not print the page. {BY_HAND}") from None
