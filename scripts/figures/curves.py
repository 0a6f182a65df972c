"""Train the board games' pretrained networks from their configs, and draw their curves."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

import intrigue_agents
from intrigue_agents.training.curve import WINS
from scripts._update_docs import DOCS, table
from scripts.benchmarks.environments import TITLES
from scripts.figures.opponents import BOARD_GAMES

_PICTURE = "images/curves.png"


def curves(out: Path) -> str:
    figure, rows = Figure(figsize=(10, 3.2), layout="constrained"), []
    for name, axes in zip(BOARD_GAMES, figure.subplots(1, 3, sharey=True), strict=True):
        config = DOCS.parent / "configs" / f"{name}.toml"
        run = intrigue_agents.train(config, out=out / name, resume=True)
        millions = [point["decisions"] / 1e6 for point in run.curve]
        for opponent in ("random", "scripted"):
            rates = [point[WINS + opponent] for point in run.curve]
            axes.plot(millions, rates, marker=".", label=f"against {opponent}")
        axes.set(title=TITLES[name], xlabel="million decisions", ylim=(-0.02, 1.02))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.3)
        size = (run.folder / "agent.safetensors").stat().st_size / 1e6
        rows.append([TITLES[name], f"{millions[-1]:.0f}", f"{run.seconds / 60:.0f}", f"{size:.2f}"])
    figure.axes[0].set_ylabel("games won, of 128")
    figure.axes[0].legend(frameon=False)
    figure.savefig(DOCS / _PICTURE, dpi=100)
    heading = ["network", "million decisions", "minutes", "MB"]
    return f"![Learning curves on the default variants]({_PICTURE})\n\n{table(heading, rows)}"
