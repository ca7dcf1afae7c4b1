"""A table's server in a process of its own."""

import json
import os
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from tests.lab import ROOT


class Host:
    def __init__(self, folder, *words):
        self.folder, self._people = folder, sum(word == "human" for word in words)
        self._command = [sys.executable, "-m", "dinolab", "table", *map(str, words)]
        self._command += ["--no-browser", "--seed", "1", "--out", str(folder)]

    def __enter__(self):
        self._process = subprocess.Popen(
            self._command,
            env=os.environ | {"PYTHONPATH": str(ROOT)},
            stdout=subprocess.PIPE,
            text=True,
        )
        self.addresses = [self._process.stdout.readline().split()[0] for _ in range(self._people)]
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.communicate()

    def restart(self):
        self.__exit__()
        self.__enter__()

    def ask(self, path="state", body=None, person=0, token=None, headers=None):
        """The status and the text of the answer."""
        origin, _, own = self.addresses[person].partition("?token=")
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        request = Request(f"{origin}{path}?token={token or own}", data, headers or {})
        try:
            with build_opener(ProxyHandler({})).open(request) as answer:
                return answer.status, answer.read().decode()
        except HTTPError as refusal:
            return refusal.code, refusal.read().decode()

    def state(self, person=0):
        return json.loads(self.ask(person=person)[1])

    def send(self, path, state, person=0, **body):
        status, text = self.ask(path, {"version": state["version"], **body}, person)
        assert status == 200, text
        return json.loads(text)
