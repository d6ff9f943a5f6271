/* Where a heightmap lies on Earth. Datums are not told apart: all count as WGS 84, from which those
 * in use today differ by a few metres. */
#ifndef TRN_WORLD_HEIGHTMAP_GEOGRAPHY_H
#define TRN_WORLD_HEIGHTMAP_GEOGRAPHY_H

#include <stdbool.h>

/* In metres: WGS 84's at the equator, and that of Web Mercator's sphere. */
#define TRN_EQUATOR_RADIUS 6378137.0
#define TRN_EARTH_GIRTH 40075016.68557849

/* In metres. American surveys' own foot is longer by two parts in a million. */
#define TRN_FOOT 0.3048
#define TRN_SURVEY_FOOT (1200.0 / 3937.0)

typedef enum trn_projection {
    TRN_UNPLACED,     /* the file says nothing */
    TRN_PLANAR,       /* metres on some map, which gives a spacing but no latitude */
    TRN_DEGREES,      /* of longitude and latitude */
    TRN_WEB_MERCATOR, /* metres that are true only at the equator */
    TRN_UTM
} trn_projection;

typedef struct trn_georeference {
    trn_projection projection;
    int zone;                     /* of UTM; negative in the south */
    double east, north;           /* of the first sample's middle */
    double step_east, step_south; /* to the next column and row; both positive */
} trn_georeference;

/* EPSG's code for its coordinate system, or 0. */
unsigned trn_georeference_epsg(const trn_georeference *place);

/* The length of a degree of longitude and of latitude. */
void trn_degree_metres(float latitude, double metres[2]);

/* The metres of ground between columns and between rows, at the middle one of `rows`. Heights
 * depend on it, so every machine gets the same bits. False if that row is not on Earth. */
bool trn_georeference_spacing(const trn_georeference *place, int rows, double spacing[2]);

/* Between degrees (latitude, longitude) and a position in samples (column, row). False if the
 * projection is not known, or does not reach there. */
bool trn_georeference_to_samples(const trn_georeference *place, int columns,
                                 const double degrees[2], double samples[2]);
bool trn_georeference_to_degrees(const trn_georeference *place, const double samples[2],
                                 double degrees[2]);

#endif
