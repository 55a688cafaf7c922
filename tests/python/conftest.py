"""These test the installed package. The program `tidepool` must be on the PATH."""

import json
import subprocess

import pytest


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")


@pytest.fixture
def program():
    def run(arguments, fails=False):
        done = subprocess.run(
            ["tidepool", *arguments.split()], capture_output=True, text=True, check=not fails
        )
        return done.stderr if fails else json.loads(done.stdout or "null")

    return run
