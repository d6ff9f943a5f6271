#include "world/heightmap/geography.h"

#include "base/dialect.h"
#include "kernels/math.h"
#include "world/grid.h"

#define RADIANS_PER_DEGREE 0.017453292519943295

/* UTM's scale on its central meridian, and its offsets in metres. */
#define UTM_SCALE 0.9996
#define UTM_FALSE_EASTING 500000.0
#define UTM_FALSE_NORTHING 10000000.0

/* Kruger's series for the transverse Mercator, in WGS 84's third flattening, to its third power:
 * good to a millimetre within a zone. */
#define N (1.0 / (2.0 * 298.257223563 - 1.0))
#define UTM_RADIUS (UTM_SCALE * TRN_EQUATOR_RADIUS / (1.0 + N) * (1.0 + N * N / 4.0))

static const double to_plane[3] = {N / 2 - 2 * N * N / 3 + 5 * N * N * N / 16,
                                   13 * N *N / 48 - 3 * N *N *N / 5, 61 * N *N *N / 240};
static const double to_sphere[3] = {-N / 2 + 2 * N * N / 3 - 37 * N * N * N / 96,
                                    -N *N / 48 - N *N *N / 15, -17 * N *N *N / 480};
static const double to_latitude[3] = {2 * N - 2 * N * N / 3 - 2 * N * N * N,
                                      7 * N *N / 3 - 8 * N *N *N / 5, 56 * N *N *N / 15};

unsigned trn_georeference_epsg(const trn_georeference *place)
{
    if (place->projection == TRN_UTM)
        return (unsigned)(place->zone < 0 ? 32700 - place->zone : 32600 + place->zone);
    return place->projection == TRN_DEGREES        ? 4326
           : place->projection == TRN_WEB_MERCATOR ? 3857
                                                   : 0;
}

void trn_degree_metres(float latitude, double metres[2])
{
    metres[0] = 111412.84 * trn_cos_degrees(latitude) - 93.5 * trn_cos_degrees(3.0f * latitude);
    metres[1] = 111132.92 - 559.82 * trn_cos_degrees(2.0f * latitude) +
                1.175 * trn_cos_degrees(4.0f * latitude);
}

/* The cosine of the latitude at a Mercator northing is 1 / cosh(northing / radius). By its series,
 * since libm's bits differ between machines; 20 terms are exact as far as the projection goes. */
static double mercator_cosine(double north)
{
    const double square = north / TRN_EQUATOR_RADIUS * (north / TRN_EQUATOR_RADIUS);
    double sum = 1.0;
    for (int term = 20; term > 0; term--)
        sum = 1.0 + sum * square / (2 * term * (2 * term - 1));
    return 1.0 / sum;
}

bool trn_georeference_spacing(const trn_georeference *place, int rows, double spacing[2])
{
    const double middle = place->north - 0.5 * (rows - 1) * place->step_south;
    const double pole = place->projection == TRN_DEGREES        ? 90.0
                        : place->projection == TRN_WEB_MERCATOR ? TRN_EARTH_GIRTH
                                                                : DBL_MAX;
    if (!(fabs(middle) < pole && trn_is_finite(place->step_east)))
        return false;
    spacing[0] = spacing[1] = 1.0;
    if (place->projection == TRN_DEGREES)
        trn_degree_metres((float)middle, spacing);
    if (place->projection == TRN_WEB_MERCATOR) {
        /* The ellipsoid's two radii of curvature there, over the sphere's. */
        const double cosine = mercator_cosine(middle), eccentricity2 = 4 * N / ((1 + N) * (1 + N));
        const double w2 = 1.0 - eccentricity2 * (1.0 - cosine * cosine);
        spacing[0] = cosine / sqrt(w2);
        spacing[1] = spacing[0] * (1.0 - eccentricity2) / w2;
    }
    spacing[0] *= place->step_east;
    spacing[1] *= place->step_south;
    return true;
}

static double central_meridian(int zone)
{
    return 6.0 * (zone < 0 ? -zone : zone) - 183.0;
}

/* Moves between the transverse Mercator of the conformal sphere and that of the ellipsoid. */
static void add_series(const double terms[3], double *up, double *across)
{
    const double xi = *up, eta = *across;
    for (int i = 1; i <= 3; i++) {
        *up += terms[i - 1] * sin(2 * i * xi) * cosh(2 * i * eta);
        *across += terms[i - 1] * cos(2 * i * xi) * sinh(2 * i * eta);
    }
}

static void utm_from_degrees(int zone, const double degrees[2], double *east, double *north)
{
    const double sine = sin(degrees[0] * RADIANS_PER_DEGREE), eccentricity = 2 * sqrt(N) / (1 + N);
    const double turn = (degrees[1] - central_meridian(zone)) * RADIANS_PER_DEGREE;
    const double tangent = sinh(atanh(sine) - eccentricity * atanh(eccentricity * sine));
    double up = atan2(tangent, cos(turn)), across = atanh(sin(turn) / hypot(1.0, tangent));
    add_series(to_plane, &up, &across);
    *east = UTM_FALSE_EASTING + UTM_RADIUS * across;
    *north = (zone < 0 ? UTM_FALSE_NORTHING : 0.0) + UTM_RADIUS * up;
}

static void utm_to_degrees(int zone, double east, double north, double degrees[2])
{
    double up = (north - (zone < 0 ? UTM_FALSE_NORTHING : 0.0)) / UTM_RADIUS;
    double across = (east - UTM_FALSE_EASTING) / UTM_RADIUS;
    add_series(to_sphere, &up, &across);
    const double conformal = asin(sin(up) / cosh(across));
    double latitude = conformal;
    for (int i = 1; i <= 3; i++)
        latitude += to_latitude[i - 1] * sin(2 * i * conformal);
    degrees[0] = latitude / RADIANS_PER_DEGREE;
    degrees[1] = central_meridian(zone) + atan2(sinh(across), cos(up)) / RADIANS_PER_DEGREE;
}

/* The same meridian, within half a turn of `nearby`, so that a map may cross the date line. */
static double longitude_near(double longitude, double nearby)
{
    return nearby + remainder(longitude - nearby, 360.0);
}

bool trn_georeference_to_samples(const trn_georeference *place, int columns,
                                 const double degrees[2], double samples[2])
{
    const double per_degree = TRN_EARTH_GIRTH / 360.0;
    const double middle = place->east + 0.5 * (columns - 1) * place->step_east;
    double east, north;
    if (place->projection == TRN_DEGREES) {
        east = longitude_near(degrees[1], middle);
        north = degrees[0];
    } else if (place->projection == TRN_WEB_MERCATOR) {
        east = longitude_near(degrees[1], middle / per_degree) * per_degree;
        north = TRN_EQUATOR_RADIUS * atanh(sin(degrees[0] * RADIANS_PER_DEGREE));
    } else if (place->projection == TRN_UTM) {
        utm_from_degrees(place->zone, degrees, &east, &north);
    } else {
        return false;
    }
    samples[0] = (east - place->east) / place->step_east;
    samples[1] = (place->north - north) / place->step_south;
    return fabs(degrees[0]) <= 90.0 && trn_is_finite(samples[0] + samples[1]);
}

bool trn_georeference_to_degrees(const trn_georeference *place, const double samples[2],
                                 double degrees[2])
{
    const double east = place->east + samples[0] * place->step_east;
    const double north = place->north - samples[1] * place->step_south;
    if (place->projection == TRN_DEGREES) {
        degrees[0] = north;
        degrees[1] = east;
    } else if (place->projection == TRN_WEB_MERCATOR) {
        degrees[0] = atan(sinh(north / TRN_EQUATOR_RADIUS)) / RADIANS_PER_DEGREE;
        degrees[1] = east / TRN_EARTH_GIRTH * 360.0;
    } else if (place->projection == TRN_UTM) {
        utm_to_degrees(place->zone, east, north, degrees);
    } else {
        return false;
    }
    degrees[1] = longitude_near(degrees[1], 0.0);
    return fabs(degrees[0]) <= 90.0 && trn_is_finite(degrees[1]);
}
