"""What the tests share.

Their expected values come from two independent sources: the rules written again in
NumPy, and the `gol` command.
"""

import json
import subprocess
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

# How long a test waits for another process. Only a process that hangs should reach it.
TIMEOUT_SECONDS = 120

# The numbers of alive neighbours that keep an alive cell alive.
SURVIVAL_COUNTS = (2, 3)


def count_neighbours(is_alive: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """The number of alive neighbours of each cell, on a torus."""
    counts = np.zeros(is_alive.shape, np.uint8)
    for dy in (-1, 0, 1):
        for dx in (-1, 0, 1):
            if (dx, dy) != (0, 0):
                counts += np.roll(is_alive, (dy, dx), axis=(0, 1))
    return counts


def tick(
    board: NDArray[np.uint8], birth_counts: tuple[int, ...] = (3,), state_count: int = 2
) -> NDArray[np.uint8]:
    """The next generation on a torus. The defaults give Conway's rule.

    State 1 is alive. With more than two states, a cell that dies ages through the
    higher states, one in each generation, before it returns to state 0.
    """
    is_dead = board == 0
    is_alive = board == 1
    neighbours = count_neighbours(is_alive)
    survives = is_alive & np.isin(neighbours, SURVIVAL_COUNTS)
    is_born = is_dead & np.isin(neighbours, birth_counts)

    # Every cell ages, except those that stay dead, survive or are born.
    next_board = (board + 1) % state_count
    next_board[is_dead] = 0
    next_board[survives | is_born] = 1
    return next_board.astype(np.uint8)


def one_transition_rule_file(name: str) -> str:
    """The text of a rule file in which a lone cell in state 1 goes to state 2."""
    # The last line is the transition. Its digits are the cell's state, the states of
    # its four neighbours, and the cell's next state.
    return (
        f"@RULE {name}\n"
        "@TABLE\n"
        "n_states:3\n"
        "neighborhood:vonNeumann\n"
        "symmetries:none\n"
        "100002\n"
    )


def run_command(*arguments: str) -> subprocess.CompletedProcess[str]:
    """Runs the `gol` command, and captures its output."""
    return subprocess.run(
        [sys.executable, "-m", "gol", *arguments],
        capture_output=True,
        text=True,
        timeout=TIMEOUT_SECONDS,
    )


def command_json(*arguments: str) -> Any:
    """Runs the `gol` command with `--json`, and parses its output."""
    return json.loads(run_command(*arguments, "--json").stdout)


def stringify_integers(value: object) -> object:
    """Replaces each `int` with a string, which is how the command's JSON has them."""
    if isinstance(value, dict):
        return {key: stringify_integers(item) for key, item in value.items()}
    if isinstance(value, list):
        return [stringify_integers(item) for item in value]
    # `isinstance` would match a `bool` too.
    if type(value) is int:
        return str(value)
    return value
