"""What every test starts from: an empty folder, and the usual limits."""

from collections.abc import Iterator
from pathlib import Path

import pytest

import gol


@pytest.fixture(autouse=True)
def fresh_start(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[None]:
    monkeypatch.chdir(tmp_path)
    yield
    gol.set_limits(threads=None, memory=None)
