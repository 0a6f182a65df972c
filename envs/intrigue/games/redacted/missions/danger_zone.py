"""Two rivals score points while the guards close in. The guards are in `guards.py`."""

from intrigue.authoring import Choices, draw, emit, is_over, offer, offer_each, only, rule
from intrigue.games.redacted.items import content, move, reveal, use
from intrigue.games.redacted.missions import guards
from intrigue.games.redacted.missions.base import Mission, end
from intrigue.games.redacted.names import (
    EVERYONE,
    NOTHING,
    NOWHERE,
    Access,
    Ending,
    Item,
    MissionName,
    Need,
    Phase,
    Place,
    Room,
)
from intrigue.games.redacted.pawns import exits, occupied, step
from intrigue.games.redacted.records import Public, Seat, Setup, Table, has
from intrigue.games.redacted.rewards import must_make_room
from intrigue.games.redacted.vocabulary import Event, Verb

POINTS_TO_WIN = 7
DOSSIERS = 3
FOR_VIP, FOR_DOSSIER, FOR_FLOPPY, FOR_MICROFILM = 3, 2, 1, 1
MISSION = Mission(
    name=MissionName.DANGER_ZONE,
    loyalties={2: ()},
    deck=(
        *(Item.HIDDEN_WEAPON, Item.VEST, Item.FIRST_AID, Item.KEY) * 2,
        *(Item.CONTRABAND, Item.DOSSIER, Item.FLOPPY, Item.MICROFILM),
    ),
    elsewhere={
        Place.OBJECTIVE_DECK: (Item.FLOPPY, Item.MICROFILM, Item.VIP_FOLDER, Item.DOSSIER),
        Place.BOX: (Item.DOSSIER,),  # the objective deck's last card, which everyone knows
    },
    starting_items=0,
    idle_rooms=(Room.SECURITY, Room.BALLROOM, Room.LOCKDOWN, Room.COMPUTER, Room.BREAKER),
    needs_rooms=(*guards.ROOMS, Room.BALLROOM, Room.TELEX, Room.TUNNEL),
    talks=False,
    interrogates=False,
    text="""\
Two rivals play for points, with no loyalties, statements or interrogations, and start with no item.
One has a hideout in the telex and the other in the tunnel. The security, ballroom, lockdown,
computer and breaker rooms do nothing.

An alarm card is drawn at the start of each turn, and after an action of the armory, infirmary,
radio or jammer. The cards, as room, noise and limit: office 6 3, computer 3 5, breaker 1 6,
security 1 6, radio 1 5, lockdown 2 4, helipad 0 4, jammer 0 3. When their noise reaches the alarm
level (easy 6, normal 5, hard 4; dynamic: the newest card's limit), a guard comes to the newest
card's room. If that is occupied it takes the card before, and so on, and then further cards. The
cards are shuffled, and if no objective lies on the board one is put face down with the guard. The
objectives are a floppy, a microfilm, a dossier and the VIP folder in any order, then one more
dossier, then the floppies and microfilms that were used.

Entering a guard's room is a fight. The guard draws its weapon from a deck of the three, and you may
use combat items. Win, and the guard is removed and you have your action. Draw, and you sneak out.
Lose, and you also discard a random item, or are wounded if you have none. Guards let sneakers pass.
Where you may use a room you may look at an objective there for free, and then take it as your
action. The VIP folder leaves the game when it is seen, and puts the VIP in the ballroom.

These actions score. Escort the VIP one empty room at a time: 3 on reaching your hideout. Deliver a
dossier on the helipad while a helicopter is there: 2, and both leave. Use a floppy in your hideout
after someone has switched the jammer off in its room: 1, and the jammer is on again. Use a
microfilm in your hideout: 1, if you are still there when your next turn begins.

Seven points win. When the third dossier is delivered the higher score wins, and both on a tie. Both
lose when a fifth guard is due, or when the rounds run out.""",
)


@rule
def assign_hideouts(table: Table, setup: Setup) -> None:
    in_telex = draw(table, 2)
    for seat in range(2):
        room = setup.room_of[Room.TELEX if seat == in_telex else Room.TUNNEL]
        table.public.zone.hideouts[seat] = room
        emit(table, Event.HIDEOUT, seat, public=(room,))


@rule
def _score(table: Table, points: int) -> None:
    me, zone = table.public.active, table.public.zone
    zone.scores[me] += points
    emit(table, Event.SCORED, me, public=(points, zone.scores[me]))
    if zone.scores[me] >= POINTS_TO_WIN:
        end(table, Ending.SEVEN_POINTS, only(me))
    elif zone.delivered == DOSSIERS:
        lead = zone.scores[0] - zone.scores[1]
        end(table, Ending.LAST_DOSSIER, (lead >= 0) * only(0) | (lead <= 0) * only(1))


@rule
def begin_turn(table: Table, setup: Setup) -> None:
    public, zone, me = table.public, table.public.zone, table.public.active
    if zone.developing[me] and public.pawns[me].room == zone.hideouts[me]:
        _score(table, FOR_MICROFILM)
    zone.developing[me] = False
    if not is_over(public):
        guards.sound_alarm(table, setup)


@rule
def offer_actions(public: Public, seat: Seat, setup: Setup, choices: Choices) -> None:
    zone, me, room = public.zone, seat.number, public.pawns[seat.number].room
    if room == zone.vip:
        plain, xray = exits(public, setup, me, room)
        offer_each(choices, setup, Verb.ESCORT, (plain | xray) & ~occupied(public, setup, me))
    if room == zone.hideouts[me] and seat.items[Item.MICROFILM]:
        offer(choices, setup, Verb.DEVELOP)
    if room == zone.hideouts[me] and seat.items[Item.FLOPPY] and zone.jammer_off:
        offer(choices, setup, Verb.TRANSMIT)
    if (
        room == setup.room_of[Room.HELIPAD]
        and public.helicopter != NOTHING
        and seat.items[Item.DOSSIER]
    ):
        offer(choices, setup, Verb.DELIVER)
    if public.turn.access == Access.ROOM:
        if room == setup.room_of[Room.JAMMER] and not zone.jammer_off:
            offer(choices, setup, Verb.JAMMER)
        if room == zone.objective:
            offer(choices, setup, Verb.TAKE if has(zone.looked, me) else Verb.LOOK)


@rule
def _look(table: Table, setup: Setup) -> None:
    zone, me, item = table.public.zone, table.public.active, content(table, Place.OBJECTIVE)
    emit(table, Event.LOOKED, me, secret=(item,), audience=only(me))
    if item == Item.VIP_FOLDER:
        move(table, setup, item, Place.OBJECTIVE, Place.BOX, EVERYONE)
        zone.objective, zone.vip = NOWHERE, setup.room_of[Room.BALLROOM]
        emit(table, Event.VIP, public=(zone.vip,))
        return
    zone.looked |= only(me)
    reveal(table, setup, Place.OBJECTIVE, only(me))
    for seat in range(2):  # it stayed, so it is not the folder
        table.seats[seat].where[setup.first_card[Item.VIP_FOLDER]] &= ~(1 << Place.OBJECTIVE)


@rule
def take_objective(table: Table, setup: Setup) -> None:
    zone, me, item = table.public.zone, table.public.active, content(table, Place.OBJECTIVE)
    emit(table, Event.TOOK, me, secret=(item,), audience=zone.looked)
    move(table, setup, item, Place.OBJECTIVE, me, zone.looked)
    zone.objective, zone.looked = NOWHERE, 0
    table.public.phase = Phase.LEAVE


@rule
def _escort(table: Table, setup: Setup, room: int) -> None:
    zone, me = table.public.zone, table.public.active
    emit(table, Event.VIP, me, public=(room,))
    step(table, setup, me, room)
    zone.vip = room
    if room == zone.hideouts[me]:
        zone.vip = NOWHERE
        _score(table, FOR_VIP)


@rule
def act(table: Table, setup: Setup, verb: int, which: int) -> None:
    public, zone, me = table.public, table.public.zone, table.public.active
    if verb == Verb.LOOK:
        _look(table, setup)
        return
    public.phase = Phase.LEAVE
    if verb == Verb.TAKE:
        if not must_make_room(table, me, Need.OBJECTIVE):
            take_objective(table, setup)
    elif verb == Verb.ESCORT:
        _escort(table, setup, which)
    elif verb == Verb.JAMMER:
        emit(table, Event.JAMMER, me)
        zone.jammer_off = True
        public.phase = Phase.ROOM_USED
    elif verb == Verb.DEVELOP:
        use(table, setup, me, Item.MICROFILM, Place.OBJECTIVE_DISCARDS)
        zone.developing[me] = True
    elif verb == Verb.TRANSMIT:
        use(table, setup, me, Item.FLOPPY, Place.OBJECTIVE_DISCARDS)
        zone.jammer_off = False
        _score(table, FOR_FLOPPY)
    else:
        use(table, setup, me, Item.DOSSIER, Place.BOX)
        public.helicopter = NOTHING
        zone.delivered += 1
        _score(table, FOR_DOSSIER)
