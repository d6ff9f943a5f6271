/* One trial of the self-check, and the table of them all.
 *
 * A trial runs on a game's own world and look, so it cannot compare with a stored picture. It tests
 * what must hold for any world instead, mostly against the CPU's queries. A false alarm would make
 * a game give up a good GPU, so each limit is far wider than any working driver needs, and far
 * narrower than the faults that broken ones are known for. */
#ifndef TRN_CHECK_TRIAL_H
#define TRN_CHECK_TRIAL_H

#include <terrain/check.h>

#include "check/stage.h"

#include <stdio.h>

typedef struct trn_trial {
    const char *name;
    uint32_t layer; /* it is skipped if the renderer leaves this out; 0 for none */

    /* Sets the stage's pose, which settles before `judge` is called. Returns NULL, or why the trial
     * must be skipped. NULL itself for a trial that needs no view. */
    const char *(*aim)(trn_stage *stage);

    terrain_result (*judge)(trn_stage *stage, terrain_check_trial *result, terrain_error *error);
} trn_trial;

/* Gives a trial its verdict and detail, and evaluates to TERRAIN_OK. */
#define TRN_CONCLUDE(result, passed, ...)                                                          \
    ((result)->verdict = (passed) ? TERRAIN_VERDICT_PASSED : TERRAIN_VERDICT_FAILED,               \
     snprintf((result)->detail, sizeof(result)->detail, __VA_ARGS__), TERRAIN_OK)

extern const trn_trial trn_precision_trial; /* precision.c */
extern const trn_trial trn_heights_trial, trn_ground_trial, trn_far_ground_trial,
    trn_water_trial; /* surfaces.c */
extern const trn_trial trn_grass_trial, trn_objects_trial, trn_sky_trial, trn_weather_trial,
    trn_picture_trial; /* pictures.c */

#endif
