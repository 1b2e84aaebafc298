"""A position as the list of the network's inputs that are on.

The weights depend on this numbering, and the trainer has its own copy of it.
"""

from ..rules import Cross, LudoRules
from ..track import ARMS, PARCHIS, RETIRED, YARD
from .threats import FAR, survey

# A seat's role is how many arms after the player's it sits, unless it is the partner.
PARTNER = 4
ROLES = 5
STEPS = PARCHIS.home
BANDS = 6  # Stretches of the ring. A "place" is a band and whether the piece is a rival's.
BLOCKED_WITHIN = 7

TABLE = 0  # By seats or teams, and walls.
TURN = TABLE + 8  # The turn is over, or goes on after so many sixes.
AT_STAKE = TURN + 4  # The band of the piece that a third six would send back.
WAITING = AT_STAKE + BANDS  # By role and pieces in the yard.
FINISHED = WAITING + ROLES * 5  # By role and pieces home.
STEP = FINISHED + ROLES * 5  # By role and step.
PAIR = STEP + ROLES * STEPS  # By place.
BLOCKED = PAIR + 2 * BANDS  # By side and room ahead.
ON_EXIT = BLOCKED + 2 * BLOCKED_WITHIN  # By place: an entering rival could capture here.
SHELTERED = ON_EXIT + 2 * BANDS  # By place and near rivals.
EXPOSED = SHELTERED + 2 * BANDS * 3  # By place, who rolls next, and near and far rivals.
PREY = EXPOSED + 4 * BANDS * 12  # An exposed rival, by band, who rolls next and our chasers.
FEATURES = PREY + 2 * BANDS * 6

# Each turns a square's byte of near and far pieces, as threats.py packs it, into a grade.
SHELTER_GRADES = [min(count % FAR, 2) for count in range(256)]
EXPOSURE_GRADES = [min(count % FAR, 3) * 3 + min(count // FAR, 2) for count in range(256)]
PREY_GRADES = [min(count % FAR, 2) * 2 + (count >= FAR) for count in range(256)]


def features(rules: LudoRules, state: Cross, player: int) -> list[int]:
    """`state`, with a roll due, as it looks to `player`, who has just moved."""
    pieces, occupants = state.pieces, state.occupants
    lane, home, safe = rules.track.lane_start, rules.home, rules.safe
    is_parchis = rules.track is PARCHIS
    reach, dangers, rooms = survey(rules, pieces)
    me = (player + 2) % ARMS if rules.in_teams and rules.has_finished(pieces[player]) else player
    my_team = rules.team[me]
    again = state.turn == player

    active = [
        TABLE + 2 * (3 if rules.in_teams else rules.seats - 2) + rules.walls,
        TURN + (1 + state.sixes if again else 0),
    ]
    if is_parchis and state.sixes == 2 and state.last_moved:
        seat, piece = state.last_moved
        if pieces[seat][piece] < lane:
            active.append(AT_STAKE + pieces[seat][piece] * BANDS // lane)

    for seat, steps in enumerate(pieces):
        route, danger = rules.routes[seat], dangers[rules.team[seat]]
        is_rival = rules.team[seat] != my_team
        role = (seat - me) * (2 if rules.seats == 2 else 1) % ARMS
        if role and not is_rival:
            role = PARTNER
        active.append(WAITING + role * 5 + steps.count(YARD))
        active.append(FINISHED + role * 5 + steps.count(home) + steps.count(RETIRED))
        for piece, step in enumerate(steps):
            if step < 0 or step == home:
                continue
            active.append(STEP + role * STEPS + step)
            if step >= lane:
                continue
            square, band = route[step], step * BANDS // lane
            place = BANDS + band if is_rival else band
            is_sheltered = square in safe
            if len(occupants[square]) > 1:
                if steps.index(step) != piece:
                    continue
                is_pair = steps.count(step) > 1
                is_sheltered = is_sheltered or is_pair or is_parchis
                if is_pair:
                    active.append(PAIR + place)
                if is_parchis and _rival_enters_on(rules, state, seat, square):
                    active.append(ON_EXIT + place)
            if rooms and rooms.get((seat, step), BLOCKED_WITHIN) < BLOCKED_WITHIN:
                active.append(BLOCKED + is_rival * BLOCKED_WITHIN + rooms[seat, step])
            if is_sheltered:
                active.append(SHELTERED + place * 3 + SHELTER_GRADES[danger[square]])
                continue
            active.append(EXPOSED + (place * 2 + again) * 12 + EXPOSURE_GRADES[danger[square]])
            if is_rival and (chasers := reach[my_team] >> 8 * square & 255):
                active.append(PREY + (band * 2 + again) * 6 + PREY_GRADES[chasers])
    return active


def _rival_enters_on(rules: LudoRules, state: Cross, seat: int, square: int) -> bool:
    for other, route in enumerate(rules.routes):
        if route[0] == square:
            return rules.team[other] != rules.team[seat] and YARD in state.pieces[other]
    return False
