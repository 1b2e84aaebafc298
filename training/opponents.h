/* Sparring partners: the players of board_arcade.ludo.bots.baselines. */

static uint64_t chance;

/* SplitMix64. */
static int below(int limit) {
    uint64_t z = chance += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return ((z ^ z >> 31) >> 32) * limit >> 32;
}

static int random_move(const State *s) {
    for (;;) {
        int step = s->steps[s->mover][below(PIECES)];
        for (int i = 0; i < s->move_count; i++)
            if (s->steps[s->mover][s->moves[i]] == step) return s->moves[i];
    }
}

static float priority(const State *s, int piece) {
    int target = target_of(s, piece);
    return 800 * captures(s, piece) + 400 * (target == rules.home) + 200 * !target + target;
}

static float evaluation(const State *before, int moved) {
    static const float SURVIVAL[] = {1, 5 / 6., 25 / 36., 125 / 216.};
    State s = *before;
    Survey v;
    play_move(&s, moved);
    survey(&s, &v);
    float total = 0;
    for (int seat = 0; seat < rules.seats; seat++)
        for (int piece = 0; piece < PIECES; piece++) {
            int step = s.steps[seat][piece] == RETIRED ? rules.home : s.steps[seat][piece];
            if (step == YARD) continue;
            float worth = 40 + step + step * step / (float)rules.home;
            int square = rules.route[seat][step];
            if (on_ring(step) && !rules.safe[square] && s.crowd[square][seat] == 1)
                worth *= SURVIVAL[least(v.danger[seat][square] % FAR, 3)];
            total += are_rivals(seat, before->mover) ? -.6f * worth : worth;
        }
    return total;
}

static int best_move(const State *s, float score(const State *, int)) {
    int best = s->moves[0];
    float most = -1e30f;
    for (int i = 0; i < s->move_count && s->move_count > 1; i++) {
        float value = score(s, s->moves[i]);
        if (value > most) most = value, best = s->moves[i];
    }
    return best;
}
