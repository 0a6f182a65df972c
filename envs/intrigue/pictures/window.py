"""Showing one picture after another to a person, for `render_mode="human"`."""

import sys
from typing import Any

from intrigue.engine.view import View
from intrigue.pictures.raster import SIZE, pixels

_DOTS_PER_INCH = 100


class Window:
    """A notebook's output, a Matplotlib window, or, where there is no screen, printed text."""

    def __init__(self) -> None:
        self._image: Any = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Window, ()

    def show(self, view: View, seconds: float) -> None:
        shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        if hasattr(shell, "kernel"):
            sys.modules["IPython"].display.display(view, clear=True)
        elif self._open():
            self._image.set_data(pixels(view))
            self._image.figure.canvas.draw_idle()
            self._image.figure.canvas.start_event_loop(seconds)
        else:
            print(view.describe(), end="\n\n")

    def close(self) -> None:
        if self._image is not None:
            sys.modules["matplotlib.pyplot"].close(self._image.figure)
            self._image = None

    def _open(self) -> bool:
        from matplotlib import pyplot

        if self._image is None and _has_screen():
            inches = SIZE[0] / _DOTS_PER_INCH, SIZE[1] / _DOTS_PER_INCH
            figure = pyplot.figure(figsize=inches, dpi=_DOTS_PER_INCH)
            axes = figure.add_axes((0, 0, 1, 1))
            axes.set_axis_off()
            self._image = axes.imshow([[(0, 0, 0)]], extent=(0, SIZE[0], SIZE[1], 0))
            if figure.canvas.manager is not None:
                figure.canvas.manager.set_window_title("Intrigue")
                figure.canvas.manager.show()
        return self._image is not None


def _has_screen() -> bool:
    from matplotlib import pyplot

    return pyplot.get_backend().lower() not in {
        "agg",
        "cairo",
        "pdf",
        "pgf",
        "ps",
        "svg",
        "template",
    }
