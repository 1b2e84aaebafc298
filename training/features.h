/* board_arcade.ludo.bots.threats and .features again. Those modules explain the numbers. */

enum { SIGHT = 12, NEAR = 1, FAR = 16, BANDS = 6, ROLES = 5, STEPS = 71, MOST_ACTIVE = 80 };
enum {
    TABLE = 0,
    TURN = TABLE + 8,
    AT_STAKE = TURN + 4,
    WAITING = AT_STAKE + BANDS,
    FINISHED = WAITING + ROLES * 5,
    STEP = FINISHED + ROLES * 5,
    PAIR = STEP + ROLES * STEPS,
    BLOCKED = PAIR + 2 * BANDS,
    ON_EXIT = BLOCKED + 2 * 7,
    SHELTERED = ON_EXIT + 2 * BANDS,
    EXPOSED = SHELTERED + 2 * BANDS * 3,
    PREY = EXPOSED + 4 * BANDS * 12,
    FEATURES = PREY + 2 * BANDS * 6,
};

typedef struct {
    uint8_t danger[ARMS][SQUARES], reach[ARMS][SQUARES];
    int room[ARMS][PIECES];
} Survey;

static const uint8_t PLAIN[SIGHT] = {NEAR, NEAR, NEAR, NEAR, NEAR, NEAR, FAR, FAR, FAR, FAR, FAR, FAR};
static const uint8_t NO_FIVE[SIGHT] = {NEAR, NEAR, NEAR, NEAR, FAR, NEAR, FAR, FAR, FAR, FAR, FAR, FAR};
static const uint8_t SEVEN[SIGHT] = {NEAR, NEAR, NEAR, NEAR, NEAR, FAR, NEAR, FAR, FAR, FAR, FAR, FAR};

static int on_ring(int step) { return step >= 0 && step < rules.lane; }

static void survey(const State *s, Survey *v) {
    int owners[2 * ARMS * PIECES], squares[2 * ARMS * PIECES], pairs = 0;
    for (int seat = 0; seat < rules.seats && (rules.parchis || rules.walls); seat++)
        for (int piece = 0; piece < PIECES; piece++) {
            int step = s->steps[seat][piece];
            if (on_ring(step) && s->crowd[rules.route[seat][step]][seat] > 1
                && is_first_on_step(s, seat, piece))
                owners[pairs] = seat, squares[pairs++] = rules.route[seat][step];
        }
    memset(v->reach, 0, sizeof v->reach);
    for (int seat = 0; seat < rules.seats; seat++) {
        const uint8_t *odds = !rules.parchis ? PLAIN : count_on(s, seat, YARD) ? NO_FIVE : SEVEN;
        const uint8_t *route = rules.route[seat];
        uint8_t *reach = v->reach[rules.team[seat]];
        for (int piece = 0; piece < PIECES; piece++) {
            int step = s->steps[seat][piece], room = SIGHT;
            if (!on_ring(step) || !is_first_on_step(s, seat, piece)) continue;
            for (int i = 0; i < pairs; i++) {
                int wall = squares[i] - route[0];
                if (wall < 0) wall += rules.ring;
                if (wall > step && wall < rules.lane && pair_stops(owners[i], seat, squares[i]))
                    room = least(room, wall - step - 1);
            }
            v->room[seat][piece] = room;
            for (int i = 0, end = least(room, rules.lane - step - 1); i < end; i++)
                reach[route[step + 1 + i]] += odds[i];
        }
    }
    for (int seat = 0; seat < rules.seats; seat++)
        for (int i = 0; i < SQUARES; i++)
            v->danger[seat][i] = v->reach[0][i] + v->reach[1][i] + v->reach[2][i] + v->reach[3][i]
                - v->reach[rules.team[seat]][i];
}

static int is_on_crowded_exit(const State *s, int seat, int square) {
    if (!rules.parchis || crowd_size(s, square) < 2) return 0;
    for (int other = 0; other < rules.seats; other++)
        if (rules.route[other][0] == square)
            return are_rivals(seat, other) && count_on(s, other, YARD);
    return 0;
}

static int features(const State *s, int player, uint16_t *active) {
    Survey v;
    survey(s, &v);
    int me = mover_for(s, player), again = s->turn == player, n = 0;
    active[n++] = TABLE + 2 * (rules.teams ? 3 : rules.seats - 2) + rules.walls;
    active[n++] = TURN + (again ? 1 + s->sixes : 0);
    if (rules.parchis && s->sixes == 2 && s->last_seat != NOBODY) {
        int step = s->steps[s->last_seat][s->last_piece];
        if (step < rules.lane) active[n++] = AT_STAKE + step * BANDS / rules.lane;
    }
    for (int seat = 0; seat < rules.seats; seat++) {
        int rival = are_rivals(seat, me), role = (rules.arm[seat] - rules.arm[me] + ARMS) % ARMS;
        if (role && !rival) role = 4;
        active[n++] = WAITING + role * 5 + count_on(s, seat, YARD);
        active[n++] = FINISHED + role * 5 + count_on(s, seat, rules.home) + count_on(s, seat, RETIRED);
        for (int piece = 0; piece < PIECES; piece++) {
            int step = s->steps[seat][piece];
            if (step < 0 || step == rules.home) continue;
            active[n++] = STEP + role * STEPS + step;
            if (step >= rules.lane || !is_first_on_step(s, seat, piece)) continue;
            int square = rules.route[seat][step], band = step * BANDS / rules.lane;
            int place = rival * BANDS + band, paired = s->crowd[square][seat] > 1;
            int near = v.danger[seat][square] % FAR, far = v.danger[seat][square] / FAR;
            if (v.room[seat][piece] < 7) active[n++] = BLOCKED + rival * 7 + v.room[seat][piece];
            if (paired) active[n++] = PAIR + place;
            if (is_on_crowded_exit(s, seat, square)) active[n++] = ON_EXIT + place;
            if (paired || rules.safe[square] || (rules.parchis && crowd_size(s, square) > 1)) {
                active[n++] = SHELTERED + place * 3 + least(near, 2);
                continue;
            }
            active[n++] = EXPOSED + (place * 2 + again) * 12 + least(near, 3) * 3 + least(far, 2);
            int mine = v.reach[rules.team[me]][square];
            if (rival && mine)
                active[n++] = PREY + (band * 2 + again) * 6 + least(mine % FAR, 2) * 2 + (mine >= FAR);
        }
    }
    return n;
}
