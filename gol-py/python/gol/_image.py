"""`Image`, a picture or an animation of a pattern."""

from base64 import b64encode
from dataclasses import dataclass, field

from . import _checks as checks
from . import _gol


@dataclass(frozen=True, kw_only=True)
class Image:
    """A picture or an animation from `Pattern.render`. A notebook displays it."""

    format: str
    """One of "png", "svg" and "gif"."""
    data: bytes = field(repr=False)
    """The contents of the image file."""

    def save(self, path: checks.Path) -> None:
        """Writes the image to a file, whose extension must match `format`.

        The file is written completely or not at all.
        """
        _gol.save_picture(self.data, self.format, checks.path("path", path))

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        """The image by MIME type. Jupyter calls this method to display an object."""
        if self.format == "svg":
            return {"image/svg+xml": self.data.decode()}
        encoded = b64encode(self.data).decode()
        bundle = {f"image/{self.format}": encoded}
        if self.format == "gif":
            # Some notebooks play a GIF only within HTML.
            url = f"data:image/gif;base64,{encoded}"
            bundle["text/html"] = f'<img alt="An animated pattern" src="{url}">'
        return bundle
