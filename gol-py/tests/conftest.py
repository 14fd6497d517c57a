"""What every test starts from: an empty folder, the usual limits, and Ctrl-C."""

import signal
from collections.abc import Iterator
from pathlib import Path

import pytest

import gol


@pytest.fixture(autouse=True)
def fresh_start(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[None]:
    monkeypatch.chdir(tmp_path)
    # A job in the background starts with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    gol.set_limits(threads=None, memory=None)
