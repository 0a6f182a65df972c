"""From a game's rules and a user's options to an `Edition`, and back to a spec."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from intrigue.engine.files import DataFile, read_file
from intrigue.engine.options import COMMON_OPTIONS, Option, join_spec, read_options, whole_number
from intrigue.engine.rules import Edition, Rules
from intrigue.errors import IntrigueError, unknown

MAX_ROUNDS = 2**15 - 1


def declared_options(rules: Rules) -> tuple[Option, ...]:
    return (*rules.options, *COMMON_OPTIONS)


def scenario_names(rules: Rules) -> list[str]:
    return sorted(file.stem for file in rules.scenarios.glob("*.toml")) if rules.scenarios else []


def _scenario_file(rules: Rules, name: str) -> DataFile:
    if rules.scenarios is None:
        raise IntrigueError(f"{rules.name} has no scenarios.")
    if name.lower() in scenario_names(rules):
        return read_file(rules.scenarios / f"{name.lower()}.toml", built_in=True)
    if name.replace("-", "_").isidentifier() and not Path(name).exists():
        raise IntrigueError(unknown("scenario", name, [*scenario_names(rules), "a file's path"]))
    return read_file(name)


def _read_scenario(rules: Rules, file: DataFile) -> tuple[dict[str, Any], dict[str, Any]]:
    """The options that a scenario sets, and the rest of it, which is the game's to read."""
    body = {key.lower(): value for key, value in file.toml().items()}
    game = body.pop("game", None)
    if game != rules.name:
        instead = "" if game is None else f", and has {game!r}"
        raise file.error(f'it needs the line game = "{rules.name}"{instead}.')
    allowed = [option for option in declared_options(rules) if option.name != "scenario"]
    given = file.keys(body.pop("options", {}), "[options]", optional=[o.name for o in allowed])
    try:
        options = read_options(allowed, given, rules.name)
    except IntrigueError as error:
        raise file.error(str(error)) from None
    for option in allowed:
        if option.values is Path and option.name in options:
            options[option.name] = str(Path(file.name).parent / options[option.name])
    return options, body


def make_edition(rules: Rules, given: Mapping[str, Any], stored: Mapping[str, DataFile]) -> Edition:
    """Settle checked options. Files in `stored` stand in for those that the options name."""
    declared = declared_options(rules)
    files: dict[str, DataFile] = {}
    preset: dict[str, Any] = {}
    scenario = None
    if "scenario" in given:
        files["scenario"] = stored.get("scenario") or _scenario_file(rules, given["scenario"])
        preset, scenario = _read_scenario(rules, files["scenario"])
    options = {option.name: option.default for option in declared} | preset | dict(given)
    for option in rules.options:
        if option.values is Path and options[option.name] is not None:
            from_user = option.name in given or (
                option.name in preset and not files["scenario"].built_in
            )
            path = options[option.name]
            files[option.name] = stored.get(option.name) or read_file(path, not from_user)
    edition = Edition(options, files, scenario, rules.setup())
    rules.configure(edition)
    seats = dict(rules.table.declared)["seats"]._length_
    whole_number("players", options["players"], 1, seats)
    whole_number("max_rounds", options["max_rounds"], 1, MAX_ROUNDS)
    for name in ("players", "max_rounds", "recall", "skip_forced"):
        setattr(edition.setup, name, options[name])
    return edition


def spec_of(rules: Rules, given: Mapping[str, Any], edition: Edition) -> str:
    """One spec for all ways to ask for the same game: the options that are not the default."""
    declared = declared_options(rules)
    if "scenario" in given:
        preset, _ = _read_scenario(rules, edition.files["scenario"])
        usual = {option.name: option.default for option in declared} | preset
        changed = {name: value for name, value in given.items() if value != usual[name]}
        ordered = {o.name: changed[o.name] for o in declared if o.name in changed}
        return join_spec(rules.name, {"scenario": given["scenario"]} | ordered)
    implied = rules.implied(edition.options) if rules.implied else {}
    return join_spec(
        rules.name,
        {
            option.name: edition.options[option.name]
            for option in declared
            if edition.options[option.name] != implied.get(option.name, option.default)
        },
    )
