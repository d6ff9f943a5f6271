/* What hangs between the eye and the land, and so is drawn after all else: falling rain and snow,
 * and the clouds once the eye has climbed into them. */
#ifndef TRN_WEATHER_WEATHER_H
#define TRN_WEATHER_WEATHER_H

#include "scene/feature.h"

extern const trn_feature trn_weather_feature;

#endif
