/* TD(lambda) on the positions that a player's moves leave, with Adam.
 *
 * Only IEEE arithmetic in a fixed order is used, so a seed gives the same weights anywhere.
 */

#include <math.h>

#include "rules.h"

#include "features.h"
#include "opponents.h"

enum { HIDDEN = 32, KNOTS = 5, LONGEST = 1024 };
static const float DETAIL_RATE = .25f;
enum { NETWORK, PRIORITY, EVALUATOR, RANDOM, MIXED };

/* After the features come the output weights and an offset for each kind of opposition. The
 * offset keeps the network from reading a lead as a sign of weak rivals. Play does not use it. */
enum { OUTPUT = FEATURES, OFFSET, RAMP, ROWS = RAMP + ROLES * KNOTS };
typedef float Rows[ROWS][HIDDEN] __attribute__((aligned(64)));
static Rows weights, gradient, momentum, variance;

typedef struct {
    float hidden[HIDDEN], value;
    int count;
    uint16_t active[MOST_ACTIVE];
} Sample;

static Sample history[ARMS][LONGEST];

static float sigmoid(float x) {
    float power = 1 + fabsf(x) / 256;
    for (int i = 0; i < 8; i++) power *= power;
    return x > 0 ? 1 - 1 / (1 + power) : 1 / (1 + power);
}

static void evaluate(const State *s, int player, Sample *sample) {
    float sum[HIDDEN] = {0};
    sample->count = features(s, player, sample->active);
    for (int i = 0; i < sample->count; i++)
        for (int h = 0; h < HIDDEN; h++) sum[h] += weights[sample->active[i]][h];
    for (int h = 0; h < HIDDEN; h++) {
        sample->hidden[h] = sum[h] > 0 ? sum[h] : 0;
        sum[h] = sample->hidden[h] * weights[OUTPUT][h];
    }
    for (int h = 0; h < 16; h++) sum[h] += sum[h + 16];
    for (int h = 0; h < 8; h++) sum[h] += sum[h + 8];
    for (int h = 0; h < 4; h++) sum[h] += sum[h + 4];
    sample->value = sum[0] + sum[1] + sum[2] + sum[3];
}

/* Plays the best move and any counts that it earns. */
static void play_best(State *s, Sample *best) {
    const State before = *s;
    for (int i = 0; i < before.move_count; i++) {
        State after = before;
        Sample sample;
        play_move(&after, before.moves[i]);
        if (after.winner != NOBODY) sample = (Sample){.value = 1e9f};
        else if (after.move_count) play_best(&after, &sample);
        else evaluate(&after, before.turn, &sample);
        if (!i || sample.value > best->value) *best = sample, *s = after;
    }
}

static void learn(const Sample *samples, int count, int won, int kind, float lambda) {
    float target = won;
    while (count--) {
        const Sample *sample = &samples[count];
        float estimate = sigmoid(sample->value + weights[OFFSET][kind]);
        float error = estimate - target, back[HIDDEN];
        gradient[OFFSET][kind] += error;
        for (int h = 0; h < HIDDEN; h++) {
            gradient[OUTPUT][h] += error * sample->hidden[h];
            back[h] = (sample->hidden[h] > 0) * error * weights[OUTPUT][h];
        }
        for (int i = 0; i < sample->count; i++)
            for (int h = 0; h < HIDDEN; h++) gradient[sample->active[i]][h] += back[h];
        target = lambda * target + (1 - lambda) * estimate;
    }
}

int feature_count(void) { return FEATURES; }

const float *current_weights(void) { return &weights[0][0]; }

void reset(uint64_t seed) {
    chance = seed;
    memset(weights, 0, sizeof weights);
    memset(momentum, 0, sizeof momentum);
    memset(variance, 0, sizeof variance);
    /* Each unit starts with its own taste for each role's progress, smooth along the track. */
    for (int h = 0; h < HIDDEN; h++) {
        weights[OUTPUT][h] = h % 2 ? .2f : -.2f;
        for (int turn = 0; turn < 4; turn++) weights[TURN + turn][h] = .2f;
        for (int role = 0; role < ROLES; role++) {
            float slope = (below(2001) - 1000) / 4000.f;
            for (int step = 0; step < STEPS; step++)
                weights[STEP + role * STEPS + step][h] = slope * step / STEPS;
            for (int count = 0; count <= PIECES; count++)
                weights[FINISHED + role * 5 + count][h] = slope * count;
        }
    }
}

/* Plays a game with the network in seat 0, adds to the gradient, and says whether it won. */
int play(int parchis, int quick, int walls, int teams, int seats, int opposition, float lambda) {
    int players[ARMS] = {NETWORK}, lengths[ARMS] = {0};
    set_rules(parchis, quick, walls, teams, seats);
    for (int seat = 1; seat < seats; seat++)
        players[seat] = !are_rivals(0, seat) ? NETWORK
            : opposition == MIXED ? below(MIXED) : opposition;
    State s = opening(below(seats));
    while (s.winner == NOBODY) {
        int seat = s.turn;
        if (!s.move_count) play_roll(&s, 1 + below(6));
        else if (players[seat] == RANDOM) play_move(&s, random_move(&s));
        else if (players[seat] == PRIORITY) play_move(&s, best_move(&s, priority));
        else if (players[seat] == EVALUATOR) play_move(&s, best_move(&s, evaluation));
        else {
            play_best(&s, &history[seat][lengths[seat]]);
            if (s.winner == NOBODY && lengths[seat] < LONGEST - 1) lengths[seat]++;
        }
    }
    int kind = opposition * 4 + (teams ? 3 : seats - 2);
    for (int seat = 0; seat < seats; seat++)
        learn(history[seat], lengths[seat], !are_rivals(seat, s.winner), kind, lambda);
    return !are_rivals(0, s.winner);
}

static float adam(int row, int h) {
    float g = gradient[row][h];
    float m = momentum[row][h] = .9f * momentum[row][h] + .1f * g;
    float v = variance[row][h] = .995f * variance[row][h] + .005f * g * g;
    gradient[row][h] = 0;
    return m / (sqrtf(v) + .02f);
}

/* Moves all of a role's steps at once, along a ramp that starts at `knot`. Steps that learn only
 * one by one stay rough, and the roughness hides the small differences between moves. */
static void descend_ramp(int role, int knot, float rate) {
    int ramp = RAMP + role * KNOTS + knot, first = STEP + role * STEPS;
    float heights[STEPS], change[HIDDEN];
    for (int step = 0; step < STEPS; step++) {
        int rise = step - (knot - 1) * rules.home / (KNOTS - 1);
        heights[step] = !knot ? 1 : rise > 0 ? rise / (float)rules.home : 0;
        for (int h = 0; h < HIDDEN; h++)
            gradient[ramp][h] += heights[step] * gradient[first + step][h];
    }
    for (int h = 0; h < HIDDEN; h++) change[h] = rate * adam(ramp, h);
    for (int step = 0; step < STEPS; step++)
        for (int h = 0; h < HIDDEN; h++) weights[first + step][h] -= heights[step] * change[h];
}

/* Applies the gradient of the games since the last call. */
void descend(float rate) {
    for (int role = 0; role < ROLES; role++)
        for (int knot = 0; knot < KNOTS; knot++) descend_ramp(role, knot, rate);
    for (int row = 0; row < RAMP; row++) {
        float own_rate = row >= STEP && row < OUTPUT ? rate * DETAIL_RATE : rate;
        for (int h = 0; h < HIDDEN; h++)
            weights[row][h] -= own_rate * (adam(row, h) + .01f * weights[row][h]);
    }
}

/* A game that the caller steers, to compare with the real rules. */

static State steered;

void steer_start(int parchis, int quick, int walls, int teams, int seats) {
    set_rules(parchis, quick, walls, teams, seats);
    steered = opening(0);
}

void steer_roll(int face) { play_roll(&steered, face); }

void steer_move(int piece) { play_move(&steered, piece); }

int steered_moves(uint16_t *pieces) {
    for (int i = 0; i < steered.move_count; i++) pieces[i] = steered.moves[i];
    return steered.move_count;
}

int steered_features(int player, uint16_t *active) { return features(&steered, player, active); }
