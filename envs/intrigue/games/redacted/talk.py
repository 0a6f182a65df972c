"""Statements. They bind nobody; the referee notes whether each was true, and known to be so."""

from intrigue.authoring import (
    NOBODY,
    Array,
    Choices,
    Dice,
    absolute,
    emit,
    offer,
    offer_each,
    roll,
    rule,
)
from intrigue.games.redacted.items import carries, may_carry, pile, places_of
from intrigue.games.redacted.loyalties import team_of, teams_of
from intrigue.games.redacted.names import NATIONS, STATEMENTS_KEPT, Item, Phase, Place, Team
from intrigue.games.redacted.records import Public, Seat, Setup, Table, goto, has
from intrigue.games.redacted.vocabulary import Event, Verb

# The bits of a verdict. Each seat's lie in a ring, and 0 is no statement.
STATED, TRUE, KNEW = 1, 2, 4


@rule
def _has_pact(setup: Setup) -> bool:
    return setup.first_card[Item.RED_LETTER] < setup.first_card[Item.RED_LETTER + 1]


@rule
def offer_statements(public: Public, setup: Setup, choices: Choices) -> None:
    offer(choices, setup, Verb.PASS)
    teams = dossiers = 0
    for offset in range(public.players):
        teams |= setup.teams << offset * len(Team)
        dossiers |= (1 << setup.nations) - 1 << offset * NATIONS
    offer_each(choices, setup, Verb.SAY_TEAM, teams)
    if setup.claims_items:
        offer_each(choices, setup, Verb.SAY_DOSSIER, dossiers)
        offer_each(choices, setup, Verb.SAY_BOMB, (1 << public.players) - 1)
    if _has_pact(setup):
        offer_each(choices, setup, Verb.SAY_PACT, (1 << NATIONS) - 1)


@rule
def _record(table: Table, kind: int, subject: int, about: int, true: bool, knew: bool) -> None:
    me = table.public.active
    conduct = table.public.conduct[me]
    emit(table, kind, me, subject, public=(about,), secret=(int(true), int(knew)))
    table.hidden.verdicts[me, conduct.statements % STATEMENTS_KEPT] = (
        STATED | TRUE * true | KNEW * knew
    )
    conduct.statements += 1


@rule
def _claim_item(table: Table, setup: Setup, kind: int, subject: int, about: int, item: int) -> None:
    possibly, surely = may_carry(table.seats[table.public.active], setup, subject, item)
    _record(table, kind, subject, about, carries(table, subject, item), surely or not possibly)


@rule
def may_be_loner(seat: Seat, setup: Setup) -> int:
    """The nations whose pact letter, by what the seat has seen, may be the one set aside."""
    nations = 0
    for nation in range(NATIONS):
        nations |= has(places_of(seat, setup, Item.RED_LETTER + nation), Place.ASIDE) << nation
    return nations


@rule
def speak(table: Table, setup: Setup, verb: int, which: int) -> None:
    public, me = table.public, table.public.active
    seat, conduct = table.seats[me], public.conduct[me]
    if verb == Verb.SAY_TEAM:
        subject, team = absolute(public, me, which // len(Team)), which % len(Team)
        conduct.said_team[subject] = team + 1
        teams = teams_of(seat.suspects[subject])
        true = team_of(table.seats[subject].loyalty) == team
        _record(
            table, Event.SAID_TEAM, subject, team, true, teams == 1 << team or not has(teams, team)
        )
    elif verb == Verb.SAY_DOSSIER:
        subject, nation = absolute(public, me, which // NATIONS), which % NATIONS
        conduct.said_dossier[subject] = nation + 1
        _claim_item(table, setup, Event.SAID_DOSSIER, subject, nation, Item.RED_DOSSIER + nation)
    elif verb == Verb.SAY_BOMB:
        subject = absolute(public, me, which)
        conduct.said_bomb[subject] = True
        _claim_item(table, setup, Event.SAID_BOMB, subject, 0, Item.BOMB)
    elif verb == Verb.SAY_PACT:
        conduct.said_pact[which] = True
        loners = may_be_loner(seat, setup)
        true = pile(table, Place.ASIDE)[Item.RED_LETTER + which] == 0
        _record(
            table,
            Event.SAID_PACT,
            NOBODY,
            which,
            true,
            loners == 1 << which or not has(loners, which),
        )
    goto(table, Phase.TURN, me)


@rule
def _shuffled(claims: Array, count: int, dice: Dice) -> None:
    for index in range(count - 1, 0, -1):
        other = roll(dice, index + 1)
        claims[index], claims[other] = claims[other], claims[index]


@rule
def garble_claims(table: Table, setup: Setup, me: int, dice: Dice) -> None:
    """In a copy of a view, mix up whom and what the others spoke of: does the seat listen?"""
    for speaker in range(setup.players):
        if speaker != me:
            conduct = table.public.conduct[speaker]
            _shuffled(conduct.said_team, setup.players, dice)
            _shuffled(conduct.said_dossier, setup.players, dice)
            _shuffled(conduct.said_bomb, setup.players, dice)
            _shuffled(conduct.said_pact, NATIONS, dice)
