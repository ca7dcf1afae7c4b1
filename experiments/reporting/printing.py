"""Prints a page to PDF, with a browser that the user already has."""

import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from sim.errors import InputError

COMMANDS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "microsoft-edge-stable",
    "msedge",
)
ON_MACOS = ("Google Chrome", "Chromium", "Microsoft Edge")
ON_WINDOWS = (
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
)
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
MOST_SECONDS = 60
BY_HAND = "Write an .html file instead, open it in a browser, and choose Print, then Save as PDF."


def as_pdf(page: str) -> bytes:
    browsers = _browsers()
    if not browsers:
        raise InputError(f"a PDF needs Chrome, Chromium or Edge, and none was found. {BY_HAND}")
    for browser in browsers:
        for parent in (None, Path.home()):  # a snap cannot see the usual temporary folder
            with suppress(subprocess.SubprocessError, OSError):
                return _printed(page, browser, parent)
    raise InputError(f"{' and '.join(browsers)} did not print the page. {BY_HAND}")


def _browsers() -> list[str]:
    applications = [Path("/Applications"), Path.home() / "Applications"]
    programs = filter(
        None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"))
    )
    places = [
        *COMMANDS,
        *(f"{root}/{name}.app/Contents/MacOS/{name}" for root in applications for name in ON_MACOS),
        *(f"{root}/{path}" for root in programs for path in ON_WINDOWS),
    ]
    return list(dict.fromkeys(filter(None, map(shutil.which, places))))


def _printed(page: str, browser: str, parent: Path | None) -> bytes:
    with TemporaryDirectory(dir=parent, prefix="dinolab-", ignore_cleanup_errors=True) as folder:
        source, pdf = Path(folder, "page.html"), Path(folder, "page.pdf")
        source.write_text(page, encoding="utf-8", errors="backslashreplace")
        words = [browser, "--headless", "--no-first-run", "--no-pdf-header-footer", *OFFLINE]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            words.append("--no-sandbox")
        words += [f"--user-data-dir={folder}", f"--print-to-pdf={pdf}", source.as_uri()]
        subprocess.run(words, capture_output=True, timeout=MOST_SECONDS, check=True)
        return pdf.read_bytes()
