"""A scene as plain shapes, its SVG and PNG, and charts."""

from boardkit.drawing.materials import marble
from boardkit.drawing.scene import Scene, Side, Spot
from boardkit.drawing.shapes import Box, Circle, Path, Point, Stamp, Text

__all__ = ["Box", "Circle", "Path", "Point", "Scene", "Side", "Spot", "Stamp", "Text", "marble"]
