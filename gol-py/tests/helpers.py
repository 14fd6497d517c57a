"""Where expected values come from: the rules written again in NumPy, and the command."""

import json
import subprocess
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray


def tick(
    board: NDArray[np.uint8], born: tuple[int, ...] = (3,), states: int = 2
) -> NDArray[np.uint8]:
    """One generation on a torus. With more states, a cell that dies goes through each of them."""
    alive = (board == 1).astype(np.uint8)
    neighbours = sum(
        np.roll(alive, (dy, dx), (0, 1))
        for dy in (-1, 0, 1)
        for dx in (-1, 0, 1)
        if dy or dx
    )
    lives = np.where(
        alive, np.isin(neighbours, (2, 3)), np.isin(neighbours, born) & (board == 0)
    )
    return np.where(lives, 1, np.where(board == 0, 0, (board + 1) % states)).astype(
        np.uint8
    )


def command(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [sys.executable, "-m", "gol", *arguments],
        capture_output=True,
        text=True,
        timeout=120,
    )


def command_json(*arguments: str) -> Any:
    return json.loads(command(*arguments, "--json").stdout)
