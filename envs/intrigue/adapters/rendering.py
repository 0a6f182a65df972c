"""`Renderer`: the render modes that PettingZoo and Gymnasium have in common."""

import gymnasium
import numpy as np

from intrigue.engine.view import View
from intrigue.errors import IntrigueError, unknown
from intrigue.pictures import pixels
from intrigue.pictures.window import Window

RENDER_MODES = ("ansi", "human", "rgb_array")


class Renderer:
    FRAMES_A_SECOND = 2

    def __init__(self, mode: str | None) -> None:
        if mode is not None and mode not in RENDER_MODES:
            raise IntrigueError(unknown("render_mode", mode, RENDER_MODES))
        self.mode = mode
        self._window = Window()

    def render(self, view: View) -> str | np.ndarray | None:
        """A view as text, as pixels, or shown to a person."""
        if self.mode == "ansi":
            return view.describe()
        if self.mode == "rgb_array":
            return pixels(view)
        if self.mode == "human":
            self._window.show(view, 1 / self.FRAMES_A_SECOND)
        else:
            gymnasium.logger.warn("render() needs a render_mode, such as 'ansi'.")
        return None

    def close(self) -> None:
        self._window.close()
