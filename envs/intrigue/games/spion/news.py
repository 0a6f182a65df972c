"""Without recall, a seat is told of the cards that changed hands since it last had a choice."""

from intrigue.authoring import rule
from intrigue.games.spion.table import NONE, TRANSFERS, Public, Setup, Transfer


@rule
def begin_transfer(public: Public, setup: Setup, taker: int, giver: int) -> Transfer:
    if not setup.recall:
        for age in range(TRANSFERS - 1, 0, -1):
            public.transfers[age] = public.transfers[age - 1]
        for seat in range(public.players):
            public.unread[seat] = min(public.unread[seat] + 1, TRANSFERS)
    transfer = public.transfers[0]
    transfer.taker, transfer.giver, transfer.guessed = taker, giver, False
    transfer.card = transfer.shown_card = transfer.shown_slot = NONE
    transfer.from_slot = transfer.from_embassy = transfer.to_slot = transfer.to_embassy = NONE
    return transfer


@rule
def continue_transfer(public: Public, setup: Setup) -> Transfer:
    if not setup.recall:
        for seat in range(public.players):
            public.unread[seat] = max(public.unread[seat], 1)
    return public.transfers[0]
