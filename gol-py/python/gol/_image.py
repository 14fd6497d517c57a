"""A picture of a pattern."""

from base64 import b64encode
from dataclasses import dataclass, field

from . import _checks as checks
from . import _gol


@dataclass(frozen=True, kw_only=True)
class Image:
    """What `Pattern.render` draws. A notebook shows it, and plays it if it is an animation."""

    format: str
    """One of "png", "svg" and "gif"."""
    data: bytes = field(repr=False)
    """The bytes of its file."""

    def save(self, path: checks.Path) -> None:
        """Writes its file, whole or not at all. The extension must be that of its format."""
        _gol.save_picture(self.data, self.format, checks.path("path", path))

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        if self.format == "svg":
            return {"image/svg+xml": self.data.decode()}
        bundle = {f"image/{self.format}": b64encode(self.data).decode()}
        if self.format == "gif":
            # Some notebooks play a GIF only within HTML.
            bundle["text/html"] = (
                f'<img alt="An animated pattern" src="data:image/gif;base64,{bundle["image/gif"]}">'
            )
        return bundle
