#include "renderer/features.h"

#include "grass/grass.h"
#include "ground/ground.h"
#include "objects/objects.h"
#include "plates/preview.h"
#include "sky/sky.h"
#include "water/water.h"
#include "weather/weather.h"

const trn_feature *const trn_features[TRN_FEATURE_COUNT] = {
    [TRN_FEATURE_OBJECTS] = &trn_objects_feature, /* trees, bushes and rocks */
    [TRN_FEATURE_GRASS] = &trn_grass_feature,     /* blades */
    [TRN_FEATURE_GROUND] = &trn_ground_feature,   /* the surface and its materials */
    [TRN_FEATURE_SKY] = &trn_sky_feature,         /* behind all that is opaque */
    [TRN_FEATURE_WATER] = &trn_water_feature,     /* blends */
    [TRN_FEATURE_WEATHER] = &trn_weather_feature, /* blends over all else */
    [TRN_FEATURE_PLATES] = &trn_plates_feature,   /* draws nothing itself */
};
