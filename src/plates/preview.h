/* The plates' preview as a feature. It draws nothing itself: the field reads its heights. */
#ifndef TRN_PLATES_PREVIEW_H
#define TRN_PLATES_PREVIEW_H

#include "plates/simulation.h"
#include "scene/feature.h"

/* What it keeps. The programs are built for the first preview, and outlive each. */
typedef struct trn_plates_preview {
    trn_plates_programs programs;
    trn_plates_simulation simulation; /* zeroed between previews */
    terrain_plates_config config;
    uint32_t world_seed;
} trn_plates_preview;

extern const trn_feature trn_plates_feature;

#endif
