"""Reading a scenario: a position in mid-game, and what each player draws unseen."""

from collections.abc import Mapping
from typing import Any

from intrigue.authoring import DataFile, IntrigueError, total, unknown
from intrigue.games.illuminati import dealing, piles, structure
from intrigue.games.illuminati.card_set import GROUP, CardSet, slug
from intrigue.games.illuminati.cards import FIRST_GROUP, Does
from intrigue.games.illuminati.piles import MEMO_SIZE
from intrigue.games.illuminati.table import Hidden, Phase, Setup, is_plot
from intrigue.games.illuminati.vocabulary import ILLUMINATI, PLOT, RESOURCE, plain

MOST_GROUPS_TO_WIN = 15
_MOST_IN_DECK = 100
_STEPS = {"buy": Phase.BUY, "attach": Phase.ATTACH, "act": Phase.ACT}
_KEYS = ("groups_to_win", "round", "turn", "step", "world_orders", "discarded")
_CLOSED = ("closed_groups", "closed_plots")
_PLAYER_KEYS = ("structure", "resources", "spent", "hand", "destroyed")
_DEAL = ("draw_groups", "draw_plots", "group_deck", "plot_deck")


def _number(table: Mapping[str, Any], key: str, least: int, most: int, default: int) -> int:
    value = table.get(key, default)
    if type(value) is not int or not least <= value <= most:
        shown = repr(value)[:40]
        raise IntrigueError(f"{key} must be a whole number from {least} to {most}, not {shown}.")
    return value


def _names(table: Mapping[str, Any], key: str, most: int) -> list[Any]:
    names = table.get(key, [])
    names = [names] if isinstance(names, str) else names
    if not isinstance(names, list) or len(names) > most:
        raise IntrigueError(f"{key} must be a list of at most {most} names of cards.")
    return names


class _Builder:
    """Lays the position out in `setup.opening`, and counts the copies that it uses."""

    def __init__(self, cards: CardSet, setup: Setup) -> None:
        self.cards, self.setup, self.public = cards, setup, setup.opening.public
        self.left = {n: entry.card.copies for n, entry in enumerate(cards.entries, FIRST_GROUP)}

    def take(self, name: Any, *sorts: str) -> int:
        card = self.cards.number(name, *sorts)
        self.left[card] -= 1
        if self.left[card] < 0:
            copies = self.setup.cards[card].copies
            raise IntrigueError(f"{name!r} is used more often than the {copies} in the card set.")
        return card

    def on_table(self, seat: int, name: Any, *sorts: str) -> int:
        """A card that this seat has in play, by its name or as `illuminati`."""
        own = self.cards.entry(self.public.camps[seat].illuminati).name
        if isinstance(name, str) and slug(name) in (ILLUMINATI, own):
            return seat
        card = self.cards.number(name, *sorts)
        if card not in piles.listed(self.public.camps[seat].roster):
            raise IntrigueError(f"{name!r} is not in play yet. List a master before its puppets.")
        return card

    def place(self, seat: int, name: Any, sort: str, master: int) -> None:
        card = self.take(name, sort)
        if self.public.placed[card].in_play:
            raise IntrigueError(f"{name!r} is in play twice. Only one copy can be.")
        if sort == GROUP and self.public.placed[master].free_arrows == 0:
            raise IntrigueError(f"The master of {name!r} has no free arrow.")
        structure.place(self.public, self.setup, seat, card, master)

    def world_orders(self, body: Mapping[str, Any]) -> None:
        for name in _names(body, "world_orders", len(self.public.orders)):
            card = self.take(name, PLOT)
            effect = self.setup.cards[card].action
            if effect.kind != Does.WORLD_ORDER or self.public.orders[effect.colour]:
                raise IntrigueError(f"{name!r} must be a world order, and its colour's only one.")
            self.public.orders[effect.colour] = card
            self.public.gone[card] += 1

    def cards_in_play(self, seat: int, given: Mapping[str, Any]) -> None:
        public, setup = self.public, self.setup
        public.camps[seat].illuminati = self.cards.number(given["illuminati"], ILLUMINATI)
        structure.place(public, setup, seat, seat, seat)
        masters = given.get("structure", {})
        if not isinstance(masters, Mapping) or len(masters) > MOST_GROUPS_TO_WIN:
            raise IntrigueError(
                f'structure must be a table of at most {MOST_GROUPS_TO_WIN} "Group" = "Master".'
            )
        for name, master in masters.items():
            self.place(seat, name, GROUP, self.on_table(seat, master, GROUP))
        for name in _names(given, "resources", structure.MAX_RESOURCES):
            self.place(seat, name, RESOURCE, seat)
        structure.place_tokens(public, setup, seat)
        for name in _names(given, "spent", piles.PILE_SIZE):
            placed = public.placed[self.on_table(seat, name, GROUP, RESOURCE)]
            placed.tokens = max(placed.tokens - 1, 0)
        for name in _names(given, "destroyed", _MOST_IN_DECK):
            card = self.take(name, GROUP)
            piles.add(public.camps[seat].destroyed, card)
            public.gone[card] += 1
        structure.refresh(public, setup, seat)

    def hand_and_decks(self, seat: int, given: Mapping[str, Any]) -> None:
        player, opening = self.public.camps[seat], self.setup.opening
        for name in _names(given, "hand", _MOST_IN_DECK):
            card = self.take(name, GROUP, RESOURCE, PLOT)
            if is_plot(self.setup, card):
                piles.add(opening.plots[seat], card)
                player.plots += 1
            else:
                piles.add(player.followed, card)
                player.group_cards += 1
        opening.draw_groups[seat] = _number(given, "draw_groups", 0, 20, 0)
        opening.draw_plots[seat] = _number(given, "draw_plots", 0, MEMO_SIZE, 0)
        if player.plots + opening.draw_plots[seat] > MEMO_SIZE:
            raise IntrigueError(f"A hand starts with at most {MEMO_SIZE} plots.")
        player.group_deck = _number(given, "group_deck", 0, _MOST_IN_DECK, 0)
        player.group_deck += opening.draw_groups[seat]
        player.plot_deck = _number(given, "plot_deck", 0, _MOST_IN_DECK, 0)
        player.plot_deck += opening.draw_plots[seat]

    def closed_decks(self, body: Mapping[str, Any]) -> None:
        """By default they hold every card that is left."""
        public, unseen = self.public, Hidden()
        dealing.count_unseen(public, self.setup, unseen)
        camps = public.camps[: public.players]
        groups = total(unseen.groups) - sum(camp.group_cards + camp.group_deck for camp in camps)
        plots = total(unseen.plots) - sum(camp.plots + camp.plot_deck for camp in camps)
        if min(groups, plots) < 0:
            lacking = f"{-groups} more group cards" if groups < 0 else f"{-plots} more plots"
            raise IntrigueError(f"The hands and decks need {lacking} than the card set has.")
        public.closed_groups = _number(body, "closed_groups", 0, groups, groups)
        public.closed_plots = _number(body, "closed_plots", 0, plots, plots)

    def clock(self, body: Mapping[str, Any]) -> None:
        public, setup = self.public, self.setup
        usual = setup.groups_to_win
        setup.groups_to_win = _number(body, "groups_to_win", 2, MOST_GROUPS_TO_WIN, usual)
        public.round = _number(body, "round", 1, setup.max_rounds, min(2, setup.max_rounds)) - 1
        public.active = _number(body, "turn", 0, public.players - 1, 0)
        step = plain(str(body.get("step", "buy")))
        if step not in _STEPS:
            raise IntrigueError(unknown("step", step, _STEPS))
        public.phase = _STEPS[step]


def _build(builder: _Builder, body: Mapping[str, Any], players: list[dict[str, Any]]) -> None:
    builder.clock(body)
    builder.world_orders(body)
    for name in _names(body, "discarded", 1000):
        builder.public.gone[builder.take(name, GROUP, RESOURCE, PLOT)] += 1
    for seat, given in enumerate(players):
        try:
            builder.cards_in_play(seat, given)
            builder.hand_and_decks(seat, given)
        except IntrigueError as error:
            raise IntrigueError(f"player {seat}: {error}") from None
    builder.closed_decks(body)
    dealing.count_unplayed(builder.public, builder.setup)


def read_scenario(file: DataFile, tables: Mapping[str, Any], cards: CardSet, setup: Setup) -> None:
    """Fill in `setup.opening`."""
    body = file.keys(tables, "the scenario", ["players"], [*_KEYS, *_CLOSED])
    if not isinstance(body["players"], list) or len(body["players"]) != setup.players:
        raise file.error(
            f"it needs one [[players]] table for each of {setup.players} players, "
            "or another number of players under [options]."
        )
    players = [
        file.keys(given, f"player {seat}", ["illuminati"], [*_PLAYER_KEYS, *_DEAL])
        for seat, given in enumerate(body["players"])
    ]
    setup.has_opening = True
    setup.opening.public.players = setup.players
    try:
        _build(_Builder(cards, setup), body, players)
    except IntrigueError as error:
        raise file.error(str(error)) from None
