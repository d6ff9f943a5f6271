/* The Catmull-Rom spline that runs through a heightmap's samples, over one cell. Positions are in
 * samples: sample i of an axis lies at i. Heights depend on the order of every sum here. */
#ifndef TRN_WORLD_HEIGHTMAP_SPLINE_H
#define TRN_WORLD_HEIGHTMAP_SPLINE_H

#include "world/heightmap/placement.h"

static inline double trn_within(double value, double low, double high)
{
    return value < low ? low : value > high ? high : value;
}

static inline int64_t trn_whole_part(double value)
{
    const int64_t truncated = (int64_t)value;
    return truncated - ((double)truncated > value);
}

/* The four samples along an axis that shape the curve over a cell. */
typedef struct trn_taps {
    int index[4];
} trn_taps;

static inline trn_taps trn_taps_of(int64_t cell, int count, bool repeats)
{
    trn_taps found;
    for (int i = 0; i < 4; i++) {
        const int64_t index = cell + i - 1;
        if (index >= 0 && index < count)
            found.index[i] = (int)index;
        else
            found.index[i] = repeats ? (int)((index % count + count) % count)
                                     : trn_index_clamp((int)index, count);
    }
    return found;
}

/* A cubic over one cell, by its coefficients from the constant up. */
typedef struct trn_cubic {
    double terms[4];
} trn_cubic;

/* Runs from b to c. */
static inline trn_cubic trn_catmull_rom(double a, double b, double c, double d)
{
    return (trn_cubic){
        {b, 0.5 * (c - a), a - 2.5 * b + 2.0 * c - 0.5 * d, 0.5 * (d - a) + 1.5 * (b - c)}};
}

static inline double trn_cubic_value(trn_cubic curve, double t)
{
    return curve.terms[0] + t * (curve.terms[1] + t * (curve.terms[2] + t * curve.terms[3]));
}

static inline double trn_cubic_slope(trn_cubic curve, double t)
{
    return curve.terms[1] + t * (2.0 * curve.terms[2] + t * 3.0 * curve.terms[3]);
}

/* The curve down one column of a level, read from `plane` or else through `cursor`. */
static inline trn_cubic trn_column_curve(const trn_plane *plane, trn_tile_cursor *cursor,
                                         int column, trn_taps rows)
{
    float values[4];
    for (int i = 0; i < 4; i++)
        values[i] = plane->values ? trn_plane_row(plane, rows.index[i])[column]
                                  : trn_tile_cursor_read(cursor, column, rows.index[i]);
    return trn_catmull_rom(values[0], values[1], values[2], values[3]);
}

#endif
