"""Gives every test an empty working folder, the default limits and a working Ctrl-C."""

import signal
from collections.abc import Iterator
from pathlib import Path

import pytest

import gol


@pytest.fixture(autouse=True)
def fresh_start(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[None]:
    monkeypatch.chdir(tmp_path)
    # A shell starts a background job with SIGINT ignored, so restore Python's handler.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    gol.set_limits(threads=None, memory=None)
