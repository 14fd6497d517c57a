"""Pictures, and what a notebook is given."""

import base64
import io
from pathlib import Path

import numpy as np
import PIL.Image
import pytest
from helpers import command
from IPython.core.formatters import DisplayFormatter

import gol
from gol import Pattern


def dark_pixels(picture: PIL.Image.Image) -> list[list[int]]:
    return (np.asarray(picture.convert("L")) < 128).astype(int).tolist()


def test_each_frame_shows_its_generation() -> None:
    picture = PIL.Image.open(
        io.BytesIO(Pattern("blinker").render("gif", cell_size=1).data)
    )
    row = [[0] * 5] * 2 + [[0, 1, 1, 1, 0]] + [[0] * 5] * 2
    assert dark_pixels(picture) == row
    picture.seek(1)
    assert dark_pixels(picture) == np.transpose(row).tolist()
    with pytest.raises(EOFError):
        picture.seek(2)


@pytest.mark.parametrize(
    ("format", "settings", "flags"),
    [
        (
            "png",
            {"grid": True, "grid_colour": "red", "cell_size": 9},
            "--grid --grid-colour red --cell-size 9",
        ),
        (
            "svg",
            {"theme": "dark", "region": (-2, 0, 5, 9)},
            "--theme dark --region -2,0,5,9",
        ),
        (
            "png",
            {"colours": ["navy", "#ff0"], "size": (200, 90)},
            "--colours navy,#ff0 --size 200x90",
        ),
        (
            "gif",
            {"frames": 3, "every": 2, "delay": 200, "follow": True},
            "--frames 3 --every 2 --delay 200 --follow",
        ),
    ],
)
def test_a_picture_is_the_command_s(
    format: str, settings: dict[str, object], flags: str
) -> None:
    Pattern("lwss").render(format, **settings).save(f"ours.{format}")
    command("render", "lwss", "-o", f"theirs.{format}", *flags.split())
    assert Path(f"ours.{format}").read_bytes() == Path(f"theirs.{format}").read_bytes()


@pytest.mark.parametrize(
    "shown", [Pattern(), Pattern("gosper-gun")[10**20], gol.Simulation("acorn")]
)
def test_a_notebook_shows_a_pattern_of_any_size(shown: object) -> None:
    data = DisplayFormatter().format(shown)[0]["image/png"]
    assert (
        max(
            PIL.Image.open(
                io.BytesIO(base64.b64decode(data) if isinstance(data, str) else data)
            ).size
        )
        <= 600
    )


def test_a_notebook_plays_an_animation() -> None:
    image = Pattern("pulsar").render("gif")
    bundle = DisplayFormatter().format(image)[0]
    assert base64.b64decode(bundle["image/gif"]) == image.data
    assert bundle["image/gif"] in bundle["text/html"]
    assert (
        "<svg"
        in DisplayFormatter().format(Pattern("pulsar").render("svg"))[0][
            "image/svg+xml"
        ]
    )
