"""`Pattern.render`, and what a notebook displays."""

import base64
import io
from pathlib import Path
from typing import Any

import numpy as np
import PIL.Image
import pytest
from helpers import run_command
from IPython.core.formatters import DisplayFormatter

import gol
from gol import Pattern


def open_picture(data: bytes) -> PIL.Image.Image:
    return PIL.Image.open(io.BytesIO(data))


def dark_pixels(picture: PIL.Image.Image) -> list[list[int]]:
    """The picture's rows, with 1 for a dark pixel and 0 for a light one."""
    brightness = np.asarray(picture.convert("L"))
    is_dark = brightness < 128  # Brightness runs from 0 to 255.
    return is_dark.astype(int).tolist()


def notebook_display(value: object) -> dict[str, Any]:
    """The data that a notebook would display for a value, by MIME type."""
    data, _metadata = DisplayFormatter().format(value)
    return data


def test_each_frame_shows_its_generation() -> None:
    animation = open_picture(Pattern("blinker").render("gif", cell_size=1).data)
    assert dark_pixels(animation) == [
        [0, 0, 0, 0, 0],
        [0, 0, 0, 0, 0],
        [0, 1, 1, 1, 0],
        [0, 0, 0, 0, 0],
        [0, 0, 0, 0, 0],
    ]
    animation.seek(1)
    assert dark_pixels(animation) == [
        [0, 0, 0, 0, 0],
        [0, 0, 1, 0, 0],
        [0, 0, 1, 0, 0],
        [0, 0, 1, 0, 0],
        [0, 0, 0, 0, 0],
    ]
    # The blinker's period is 2, so there is no third frame.
    with pytest.raises(EOFError):
        animation.seek(2)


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
def test_render_draws_the_same_picture_as_the_command(
    format: str, settings: dict[str, object], flags: str
) -> None:
    from_python = Path(f"python.{format}")
    from_command = Path(f"command.{format}")
    Pattern("lwss").render(format, **settings).save(str(from_python))
    run_command("render", "lwss", "-o", str(from_command), *flags.split())
    assert from_python.read_bytes() == from_command.read_bytes()


@pytest.mark.parametrize(
    "value", [Pattern(), Pattern("gosper-gun")[10**20], gol.Simulation("acorn")]
)
def test_a_notebook_shows_a_pattern_of_any_size_in_600_pixels(value: object) -> None:
    png = notebook_display(value)["image/png"]
    # IPython may give the picture as bytes, or as base64 text.
    if isinstance(png, str):
        png = base64.b64decode(png)
    assert max(open_picture(png).size) <= 600


def test_a_notebook_gets_an_animation_both_as_a_gif_and_as_html() -> None:
    animation = Pattern("pulsar").render("gif")
    displayed = notebook_display(animation)
    assert base64.b64decode(displayed["image/gif"]) == animation.data
    assert displayed["image/gif"] in displayed["text/html"]


def test_a_notebook_gets_an_svg_as_text() -> None:
    displayed = notebook_display(Pattern("pulsar").render("svg"))
    assert "<svg" in displayed["image/svg+xml"]
