/* The rules of board_arcade.ludo again, for speed. simulator.py checks that the two agree. */

#include <stdint.h>
#include <string.h>

enum { ARMS = 4, PIECES = 4, SQUARES = 96, YARD = -1, RETIRED = -2, NOBODY = -1 };

typedef struct {
    int parchis, quick, walls, teams, seats;
    int ring, lane, home, entry_face;
    int arm[ARMS], team[ARMS];
    uint8_t route[ARMS][SQUARES], safe[SQUARES];
} Rules;

typedef struct {
    int8_t steps[ARMS][PIECES];
    uint16_t arrived[ARMS][PIECES], clock;
    uint8_t crowd[SQUARES][ARMS];
    int turn, sixes, last_seat, last_piece, winner;
    /* The moves on offer: pieces of `mover` that go `distance` squares or leave the yard. */
    int mover, distance, move_count, moves[PIECES];
} State;

static Rules rules;

static int least(int a, int b) { return a < b ? a : b; }

static void set_rules(int parchis, int quick, int walls, int teams, int seats) {
    rules = (Rules){.parchis = parchis, .quick = quick, .walls = walls, .teams = teams,
                    .seats = seats, .ring = parchis ? 68 : 52, .lane = parchis ? 64 : 51,
                    .home = parchis ? 71 : 56, .entry_face = parchis ? 5 : 6};
    for (int seat = 0; seat < ARMS; seat++) {
        int start = seat * rules.ring / ARMS;
        rules.safe[start] = rules.safe[start + (parchis ? 7 : 8)] = 1;
        rules.safe[start + 12] = parchis;
    }
    for (int seat = 0; seat < seats; seat++) {
        int arm = rules.arm[seat] = seats == 2 ? 2 * seat : seat;
        int lane = rules.ring + arm * (rules.home - rules.lane);
        rules.team[seat] = teams ? seat % 2 : seat;
        for (int step = 0; step < rules.home; step++)
            rules.route[seat][step] = step < rules.lane
                ? (arm * rules.ring / ARMS + step) % rules.ring : lane + step - rules.lane;
    }
}

static State opening(int turn) {
    State s = {.turn = turn, .last_seat = NOBODY, .winner = NOBODY};
    memset(s.steps, YARD, sizeof s.steps);
    return s;
}

static int count_on(const State *s, int seat, int step) {
    const int8_t *own = s->steps[seat];
    return (own[0] == step) + (own[1] == step) + (own[2] == step) + (own[3] == step);
}

static int is_first_on_step(const State *s, int seat, int piece) {
    for (int other = 0; other < piece; other++)
        if (s->steps[seat][other] == s->steps[seat][piece]) return 0;
    return 1;
}

static int crowd_size(const State *s, int square) {
    const uint8_t *crowd = s->crowd[square];
    return crowd[0] + crowd[1] + crowd[2] + crowd[3];
}

static int are_rivals(int a, int b) { return rules.team[a] != rules.team[b]; }

static int has_rival(const State *s, int seat, int square) {
    for (int other = 0; other < rules.seats; other++)
        if (s->crowd[square][other] && are_rivals(seat, other)) return 1;
    return 0;
}

static int has_finished(const State *s, int seat) {
    return count_on(s, seat, rules.home) >= (rules.quick ? 2 : PIECES);
}

static int mover_for(const State *s, int seat) {
    return rules.teams && has_finished(s, seat) ? (seat + 2) % ARMS : seat;
}

static int pair_stops(int owner, int seat, int square) {
    return rules.parchis || (are_rivals(owner, seat) && !rules.safe[square]);
}

static int is_open(const State *s, int seat, int origin, int target) {
    int first = rules.parchis || rules.walls ? origin + 1 : target;
    for (int step = first; step <= target && step < rules.home; step++) {
        int square = rules.route[seat][step];
        if (crowd_size(s, square) < 2) continue;
        if (rules.parchis && step == target) return 0;
        for (int owner = 0; owner < rules.seats; owner++)
            if (s->crowd[square][owner] > 1 && pair_stops(owner, seat, square)) return 0;
    }
    return 1;
}

static void offer_advances(State *s, int distance) {
    s->distance = distance;
    for (int piece = 0; piece < PIECES; piece++) {
        int origin = s->steps[s->mover][piece];
        if (origin >= 0 && origin + distance <= rules.home && is_first_on_step(s, s->mover, piece)
            && is_open(s, s->mover, origin, origin + distance))
            s->moves[s->move_count++] = piece;
    }
}

static void keep_only_openings(State *s) {
    int kept = 0;
    for (int i = 0; i < s->move_count; i++)
        if (count_on(s, s->mover, s->steps[s->mover][s->moves[i]]) > 1)
            s->moves[kept++] = s->moves[i];
    if (kept) s->move_count = kept;
}

static void put(State *s, int seat, int piece, int target) {
    int origin = s->steps[seat][piece];
    if (origin >= 0) s->crowd[rules.route[seat][origin]][seat]--;
    if (target >= 0 && target < rules.home) s->crowd[rules.route[seat][target]][seat]++;
    s->steps[seat][piece] = target;
    s->arrived[seat][piece] = ++s->clock;
}

static void pass_turn(State *s) {
    s->turn = (s->turn + 1) % rules.seats;
    s->sixes = 0;
    s->last_seat = NOBODY;
}

static void play_roll(State *s, int face) {
    s->sixes = face == 6 ? s->sixes + 1 : 0;
    if (s->sixes == 3) {
        if (rules.parchis && s->last_seat != NOBODY
            && s->steps[s->last_seat][s->last_piece] < rules.lane)
            put(s, s->last_seat, s->last_piece, YARD);
        pass_turn(s);
        return;
    }
    int seat = s->mover = mover_for(s, s->turn);
    int waiting = count_on(s, seat, YARD), start = rules.route[seat][0];
    if (face == rules.entry_face && waiting
        && (!rules.parchis || crowd_size(s, start) < 2 || has_rival(s, seat, start))) {
        int piece = 0;
        while (s->steps[seat][piece] != YARD) piece++;
        s->moves[s->move_count++] = piece;
        if (rules.parchis) return;
    }
    offer_advances(s, rules.parchis && face == 6 && !waiting ? 7 : face);
    if (rules.parchis && face == 6) keep_only_openings(s);
    if (!s->move_count && !s->sixes) pass_turn(s);
}

static int target_of(const State *s, int piece) {
    int origin = s->steps[s->mover][piece];
    return origin == YARD ? 0 : origin + s->distance;
}

static int captures(const State *s, int piece) {
    int target = target_of(s, piece), square = rules.route[s->mover][target];
    if (target == rules.home || !has_rival(s, s->mover, square)) return 0;
    return rules.parchis && target == 0 ? crowd_size(s, square) == 2 : !rules.safe[square];
}

/* Ludo takes every rival on the square, and Parchís the one that arrived last. */
static void capture(State *s, int square) {
    int last_seat = 0, last_piece = 0, latest = -1;
    for (int seat = 0; seat < rules.seats; seat++)
        for (int piece = 0; piece < PIECES && are_rivals(seat, s->mover); piece++) {
            int step = s->steps[seat][piece];
            if (step < 0 || step >= rules.lane || rules.route[seat][step] != square) continue;
            if (!rules.parchis) put(s, seat, piece, YARD);
            else if (s->arrived[seat][piece] > latest)
                latest = s->arrived[seat][piece], last_seat = seat, last_piece = piece;
        }
    if (rules.parchis) put(s, last_seat, last_piece, YARD);
}

static void play_move(State *s, int piece) {
    int seat = s->mover, target = target_of(s, piece);
    int captured = captures(s, piece), arrived = target == rules.home;
    if (captured) capture(s, rules.route[seat][target]);
    put(s, seat, piece, target);
    s->move_count = 0;
    s->last_seat = seat, s->last_piece = piece;
    if (arrived && has_finished(s, seat)) {
        for (int other = 0; other < PIECES && rules.teams; other++)
            if (s->steps[seat][other] != rules.home) put(s, seat, other, RETIRED);
        if (!rules.teams || has_finished(s, (seat + 2) % ARMS)) {
            s->winner = seat;
            return;
        }
    }
    if (rules.parchis && (captured || arrived)) {
        s->mover = mover_for(s, s->turn);
        offer_advances(s, captured ? 20 : 10);
        if (s->move_count) return;
    }
    if (!s->sixes && (rules.parchis || !(captured || arrived))) pass_turn(s);
}
