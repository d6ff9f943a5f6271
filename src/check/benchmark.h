/* The self-check's benchmark: times frames along a few camera paths. The camera moves a sixtieth of
 * a second each frame, so a slow device sees the same frames as a fast one, only fewer. */
#ifndef TRN_CHECK_BENCHMARK_H
#define TRN_CHECK_BENCHMARK_H

#include <terrain/check.h>

#include "check/sites.h"
#include "check/stage.h"

enum {
    TRN_LAP_COUNT = 3,
    TRN_MOST_LAP_FRAMES = 1 << 16 /* a path ends here at the latest: 18 minutes at 60 a second */
};

typedef struct trn_lap {
    uint32_t path, frames;
    trn_site start;
    double elapsed;
    float *times; /* room for TRN_MOST_LAP_FRAMES */
} trn_lap;

const char *trn_lap_name(uint32_t path);

/* Puts the stage's camera at the start of a path, where it should settle before it is timed. */
void trn_lap_begin(trn_lap *lap, trn_stage *stage, uint32_t path);

/* Times frames for a tenth of a second or so. */
terrain_result trn_lap_run(trn_lap *lap, trn_stage *stage, const terrain_check_config *config,
                           terrain_error *error);

/* From 0, up to 1 when the lap is over. */
double trn_lap_progress(const trn_lap *lap, const terrain_check_config *config);

/* It sorts the lap's times. */
terrain_check_path trn_lap_summarise(trn_lap *lap);

#endif
