/* Draws the sea. */
#ifndef TRN_WATER_WATER_H
#define TRN_WATER_WATER_H

#include "scene/feature.h"

extern const trn_feature trn_water_feature;

#endif
