/* The time of day, which places the sun, the moon and the stars. */
#ifndef EXAMPLES_VIEWER_DAY_H
#define EXAMPLES_VIEWER_DAY_H

#include "viewer.h"

/* The arguments of terrain_sky_set_time. A world keeps only the sun's place, so these start at a
 * summer's morning whatever it shows, and count once one of them is changed. */
typedef struct day {
    float hour, latitude, of_year;
    bool passing;
} day;

day day_defaults(void);

/* Moves the sun to the day's hour. */
bool day_apply(const day *self, viewer *shown);

/* Lets time pass, if it is passing: an hour in a few seconds. */
void day_advance(day *self, viewer *shown, double seconds);

#endif
