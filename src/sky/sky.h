/* Draws the sky, with its clouds, sun, moon and stars. It also keeps the table from which every
 * other shader takes its haze, so it has a state even while its layer is off. */
#ifndef TRN_SKY_SKY_H
#define TRN_SKY_SKY_H

#include "scene/feature.h"

extern const trn_feature trn_sky_feature;

#endif
