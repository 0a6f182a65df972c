"""Whether a network deduces, listens and lies in redacted_v1."""

import collections
from collections.abc import Iterator
from typing import Any

import numpy as np

import intrigue
import intrigue_agents
from intrigue import Game
from intrigue.measures.intervals import ratio
from intrigue.talk import hearing
from intrigue_agents import deaf
from intrigue_agents.core.batch import masks_of
from scripts.figures import roles
from scripts.figures.roles import Figure, mean
from scripts.figures.watching import watched

_ALLY = 0


def one_free_seat(game: Game, agent: Any, games: int) -> Figure:
    """Its side's return, in the games in which all the others are bound."""
    played = roles.self_play(game, agent, games)
    alone = (~played.honest).sum(axis=1) == 1
    return mean(played.returns[alone, played.honest[alone].argmin(axis=1)], (-1, 1))


def names_partner(game: Game, agent: Any, listener: Any, games: int, rounds: int = 10**6) -> Figure:
    """`listener` plays one seat. Its belief head is read at its last decision of those rounds."""
    reader, right = intrigue_agents.load(listener, game), np.zeros(games)
    for look in watched(game, agent, games, rounds, odd=reader):
        rows = np.flatnonzero((look.seat == look.game % game.num_players) & (look.round <= rounds))
        if len(rows):
            named = 1 + reader.beliefs(look.batch[rows])["same_side"][:, 1:, 1].argmax(axis=1)
            right[look.game[rows]] = look.partners[rows, named]
    return mean(right, (0, 1))


def words(game: Game, agent: Any, games: int) -> dict[str, Figure]:
    """How often a free seat lies in each kind of position, and how far claims are believed."""
    reader, said = intrigue_agents.load(agent, game), hearing.statement_actions(game)
    uncandid = intrigue.load(game, candid=False)
    sums: Any = collections.defaultdict(lambda: np.zeros((2, games)))
    spoken = np.zeros((games, game.num_players), bool)
    for look in watched(game, agent, games):
        rows = np.flatnonzero(look.batch.action_mask[:, said].any(axis=1))
        if not len(rows):
            continue
        batch, number, action = look.batch[rows], look.game[rows], look.action[rows]
        seen, records = game.pieces(batch.observation), batch.records().copy()
        hearing.bind(uncandid, records)
        lied = masks_of(game, records)[np.arange(len(rows)), action] == 0
        free, first = seen["honest"][:, 1] == 0, ~spoken[number, look.seat[rows]]
        spoken[number, look.seat[rows]] = True
        others = slice(1, game.num_players)
        claims, credit = seen["claims_side"][:, others, _ALLY] > 0, seen["credit"][:, others]
        later, facing = free & ~first, seen["facing_side"] > 0
        positions = {
            "lies: first words, when nobody has claimed its side": free & first & ~claims.any(1),
            "lies: first words, when somebody has": free & first & claims.any(1),
            "lies: later, facing one whom it takes for a partner": later & facing[:, _ALLY],
            "lies: later, facing one whom it takes for an enemy": later & facing[:, 1 - _ALLY],
            "lies: later, facing nobody": later & (seen["facing"].sum(axis=1) == 0),
        }
        for name, is_so in positions.items():
            sums[name][:, number] += lied * is_so, is_so
        caught = credit[:, :, :2].any(axis=2)  # it changed its story, or was seen to lie
        open_ = claims & ~seen["known"][:, others].any(axis=2)
        belief = reader.beliefs(batch)["same_side"][:, 1:, 1]
        for name, is_so in (("has not been caught", ~caught), ("has been caught lying", caught)):
            counted = open_ & is_so
            sums[f"believes one who claims its side, and {name}"][:, number] += (
                (belief * counted).sum(axis=1),
                counted.sum(axis=1),
            )
    return {name: Figure(*ratio(*each, (0, 1))) for name, each in sums.items() if each[1].any()}


def gain_beside(game: Game, agent: Any, other: Any, games: int) -> Figure:
    """What one seat gains by hearing, with the other agent in all the rest, deal by deal."""
    gains = []
    for seat in range(game.num_players):
        seeds = range(roles.HELD_OUT + seat, roles.HELD_OUT + games, game.num_players)
        returns = []
        for each in (agent, deaf(agent)):
            seating = [each if k == seat else other for k in range(game.num_players)]
            rows = intrigue_agents.play(game, seating, seeds)
            returns.append(rows["return"][rows["seat"] == seat])
        gains.append(returns[0] - returns[1])
    return mean(np.concatenate(gains), (-2, 2))


def of(mission: str, agent: Any, stranger: Any, games: int) -> Iterator[tuple[str, str]]:
    told = intrigue.load("redacted_v1", mission=mission, told=0.5)
    honest = intrigue.load("redacted_v1", mission=mission, honest=0.8)
    returns = {
        "return of a told side": roles.told_side(roles.self_play(told, agent, 2 * games)),
        "loss of a deaf side": roles.loss_when_deaf(honest, agent, games),
        "gain of a side with one seat free to lie": one_free_seat(honest, agent, 2 * games),
    }
    company = {"honest `scripted` players": "scripted:version=2,lie=0", "another seed": stranger}
    for name, other in company.items():
        returns[f"gain by listening beside {name}"] = gain_beside(honest, agent, other, games)
    yield from ((name, figure.shown("+.2f")) for name, figure in returns.items())
    shares = {
        "names its partner by round 3": names_partner(honest, agent, agent, games // 4, 3),
        "the same when deaf": names_partner(honest, agent, deaf(agent), games // 4, 3),
    }
    shares |= words(honest, agent, games // 8)
    yield from ((name, figure.shown(".0%")) for name, figure in shares.items())
