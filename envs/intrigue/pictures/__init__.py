"""Pictures of a seat's view, or of the referee's state."""

from intrigue.pictures.raster import pixels
from intrigue.pictures.scene import svg

__all__ = ["pixels", "svg"]
