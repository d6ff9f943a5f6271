/* Draws the sea, lakes and rivers.
 *
 *     sheet.h     water over the ground's own vertices
 *     ribbons.h   rivers that are too narrow for those
 *     mirror.h    the hills that still water reflects */
#ifndef TRN_WATER_WATER_H
#define TRN_WATER_WATER_H

#include "scene/feature.h"

extern const trn_feature trn_water_feature;

#endif
