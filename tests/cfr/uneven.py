"""Kuhn poker, bent to have uneven chance, a draw that changes nothing, and a forced decision."""

import dataclasses
import functools

from intrigue import Game
from intrigue import authoring as a
from intrigue.games.poker import kuhn


@a.rule
def deal(table, setup):
    for card in range(setup.players + 1):
        table.hidden.deck[card] = 1 + 3 * (card == 0) + (card == 2)
    a.draw(table, 3)
    for seat in range(setup.players):
        card = table.seats[seat].card = a.draw_card(table, table.hidden.deck)
        a.emit(table, kuhn.Event.DEALT, seat, secret=(card,), audience=a.only(seat))
    a.ask(table, 0)


@a.rule
def legal(public, seat, setup, choices):
    """The highest card must call."""
    if seat.card < setup.players or a.total(public.bets) == 0:
        a.offer(choices, setup, kuhn.Verb.PASS)
    a.offer(choices, setup, kuhn.Verb.BET)


RULES = dataclasses.replace(kuhn.RULES, name="uneven_v0", deal=deal, legal=legal)


@functools.cache
def uneven(players=2):
    return Game(RULES, {"players": players})
