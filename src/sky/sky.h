/* Draws the sky. scene/light.h has the light and haze that match it. */
#ifndef TRN_SKY_SKY_H
#define TRN_SKY_SKY_H

#include "scene/feature.h"

extern const trn_feature trn_sky_feature;

#endif
