"""The report's sentences, and the page that holds them."""

import functools
from pathlib import Path
from typing import Any

import jinja2

import intrigue
from intrigue.engine.files import replacing
from intrigue_agents.arena.report.charts import dots, grid
from intrigue_agents.arena.summary import amount, cycle_sentence, span


def write_report(result: dict[str, Any], path: Path) -> None:
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    ratings, pairs = result["ratings"], result["differences"]
    page = pages.get_template("page.html").render(
        result=result,
        version=intrigue.__version__,
        names=list(ratings),
        ratings=dots({n: (each["rating"], each["interval"]) for n, each in ratings.items()}, _elo),
        ratings_sentence=_ratings_sentence(result),
        differences=dots(
            {f"{p['a']} over {p['b']}": (p["difference"], p["interval"]) for p in pairs}, _elo
        ),
        clear=sum(pair["interval"][0] > 0 for pair in pairs),
        cross_play=grid(result["cross_play"]),
        cycles=cycle_sentence(result["cycles"]),
        places=[_places(kind, result) for kind in ("seat", "role") if result[f"{kind}s"]],
        behaviour=[_behaviour(name, each) for name, each in result["behaviour"].items()],
    )
    with replacing(path) as temporary:
        temporary.write_text(page, encoding="utf-8", errors="replace")


def _elo(value: float) -> str:
    return f"{value:+z.0f}"


def _ratings_sentence(result: dict[str, Any]) -> str:
    top = result["differences"][0]
    lead = f"{top['difference']:.0f} Elo ({span(top['interval'])})"
    if top["interval"][0] > 0:
        return f"{top['a']} is the strongest: it leads {top['b']} by {lead}."
    return f"These games don't separate {top['a']} from {top['b']}: the lead is {lead}."


def _places(kind: str, result: dict[str, Any]) -> dict[str, Any]:
    places = {
        f"seat {name}" if kind == "seat" else name: each
        for name, each in result[f"{kind}s"].items()
    }
    best = max(places, key=lambda name: places[name]["term"])
    interval = places[best]["interval"]
    sentence = (
        f"The best {kind} is {best}: {places[best]['term']:.0f} Elo above par ({span(interval)})."
        if interval[0] > 0
        else f"No {kind} is clearly better than the mean."
    )
    by_agent = {
        agent: {
            n: each["by_agent"][agent] for n, each in places.items() if agent in each["by_agent"]
        }
        for agent in result["ratings"]
    }
    return {
        "kind": kind,
        "names": list(places),
        "sentence": sentence,
        "terms": dots({name: (e["term"], e["interval"]) for name, e in places.items()}, _elo),
        "grid": grid(by_agent),
    }


def _behaviour(name: str, measure: dict[str, Any]) -> dict[str, Any]:
    words = functools.partial(amount, unit=measure["unit"])
    figures = {n: (f["value"], f["interval"]) for n, f in measure["by_agent"].items() if f}
    lowest, *_, highest = [*sorted(figures, key=lambda agent: figures[agent][0])] * 2
    if figures[highest][1][0] > figures[lowest][1][1]:
        finding = f"It is highest for {highest}, and lowest for {lowest}."
    else:
        finding = "No two agents clearly differ." if len(figures) > 1 else ""
    if without := [agent for agent in measure["by_agent"] if agent not in figures]:
        finding += f" There was no occasion for {', '.join(without)}."
    reach = (0, 1) if measure["unit"] in ("share", "bits") else (-0.1, 0.1)
    return {
        "name": name,
        "sentence": f"{measure['meaning']} {finding}",
        "chart": dots(figures, words, reach),
    }
