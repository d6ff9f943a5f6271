/* The time that one update may spend on streaming work on the CPU.
 *
 * That work comes in pieces of well under a millisecond. A piece starts only while time is left, so
 * an update overshoots by one at most. The few long ones start only while most of it is left. Only
 * the pieces are timed: a driver that blocks in between takes nothing from them. */
#ifndef TRN_SCENE_BUDGET_H
#define TRN_SCENE_BUDGET_H

#include <terrain/renderer.h>

#include <math.h>

typedef struct trn_budget {
    double left; /* seconds; infinite for no limit */
    const terrain_workers *workers;
    double long_piece; /* the least that must be left for one to start */
    bool wants_turn;   /* one could not, and asks for a later update to be kept clear */
    bool has_turn;     /* this is such an update, and no long piece has started in it */
} trn_budget;

/* Seconds on a clock that never goes back. */
double trn_clock(void);

static inline bool trn_budget_has_time(const trn_budget *budget)
{
    return budget->left > 0.0;
}

/* For a piece that may take a whole millisecond. */
static inline bool trn_budget_has_long_time(trn_budget *budget)
{
    const bool may_start = budget->has_turn || budget->left >= budget->long_piece;
    budget->has_turn = false;
    budget->wants_turn |= !may_start;
    return may_start;
}

/* After a piece of work that began when the clock read `start`. */
static inline void trn_budget_charge(trn_budget *budget, double start)
{
    budget->left -= trn_clock() - start;
}

/* The same for looking and checking, which the next update would have to repeat. That never takes
 * the last quarter of a millisecond, so real work goes on even where looking is dear. */
static inline void trn_budget_charge_overhead(trn_budget *budget, double start)
{
    budget->left = fmax(budget->left - (trn_clock() - start), fmin(budget->left, 2.5e-4));
}

/* Sets a share of what is left aside, for the caller to add back later, and returns it. */
static inline double trn_budget_hold_back(trn_budget *budget, double share)
{
    const double held = budget->left > 0.0 && budget->left < INFINITY ? share * budget->left : 0.0;
    budget->left -= held;
    return held;
}

/* How many pieces to hand to trn_budget_run at once: 1, unless the game has lent threads. */
uint32_t trn_budget_batch(const trn_budget *budget);

enum {
    TRN_MOST_PIECES = 8 /* in a batch: as many as a phone has cores */
};

/* Calls `piece` with each index below `count`, on the game's threads if there are any, and charges
 * the time that all took. Pieces make no GL call, and only read the world. */
void trn_budget_run(trn_budget *budget, void (*piece)(uint32_t index, void *data), uint32_t count,
                    void *data);

#endif
