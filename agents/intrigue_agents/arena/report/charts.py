"""The report's pictures, as positions and colours. The page draws them, so names stay text."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from matplotlib import colormaps
from matplotlib.colors import to_hex
from matplotlib.ticker import MaxNLocator


class Mark(NamedTuple):
    """A figure with its interval. The last three are percentages of the chart's width."""

    name: str
    text: str
    detail: str
    low: float
    at: float
    high: float


class Dots(NamedTuple):
    marks: list[Mark]
    ticks: list[tuple[float, str]]
    zero: float


class Cell(NamedTuple):
    text: str
    detail: str
    colour: str


def dots(
    figures: Mapping[str, tuple[float, Iterable[float]]],
    words: Callable[[float], str],
    including: Iterable[float] = (0,),
) -> Dots:
    """A row for each value and interval, on an axis that also reaches `including`."""
    ends = [*including, *(x for value, interval in figures.values() for x in (value, *interval))]
    ticks = MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]).tick_values(min(ends), max(ends))

    def place(value: float) -> float:
        return round(float(100 * (value - ticks[0]) / (ticks[-1] - ticks[0])), 2)

    marks = [
        Mark(name, words(value), f"{words(low)} to {words(high)}", *map(place, (low, value, high)))
        for name, (value, (low, high)) in figures.items()
    ]
    return Dots(marks, [(place(tick), words(tick)) for tick in ticks], place(0))


def grid(results: Mapping[str, Mapping[str, Any]]) -> dict[str, dict[str, Cell]]:
    """Mean returns by row and column: blue for gains and red for losses."""
    reach = max(0.25, *(abs(e["mean_return"]) for row in results.values() for e in row.values()))
    return {
        name: {
            column: Cell(
                f"{each['mean_return']:+z.2f}",
                f"±{(each['interval'][1] - each['interval'][0]) / 2:.2f}, "
                f"wins {each['win_rate']:.0%}",
                to_hex(colormaps["RdBu"](0.5 + 0.25 * each["mean_return"] / reach)),
            )
            for column, each in row.items()
        }
        for name, row in results.items()
    }
