/* The table of features. A new one takes a name here, and a row in features.c. */
#ifndef TRN_RENDERER_FEATURES_H
#define TRN_RENDERER_FEATURES_H

#include "scene/feature.h"

/* In the order of drawing: near to far, so that early depth tests spare the costlier shaders
 * behind, and then what blends. */
enum {
    TRN_FEATURE_OBJECTS,
    TRN_FEATURE_GRASS,

    TRN_FEATURE_GROUND,
    TRN_FEATURE_SKY,
    TRN_FEATURE_WATER,
    TRN_FEATURE_WEATHER,

    TRN_FEATURE_PLATES,
    TRN_FEATURE_COUNT
};

extern const trn_feature *const trn_features[TRN_FEATURE_COUNT];

static inline bool trn_feature_is_on(const trn_feature *feature,
                                     const terrain_renderer_config *config)
{
    return feature->always || (feature->layer & config->layers) != 0;
}

#endif
