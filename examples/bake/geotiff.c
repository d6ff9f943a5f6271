/* Heights as a GeoTIFF of floats, through libtiff. A world with a place on Earth is written there.
 * Any other lies on a plain map in metres, where east is +X and north is -Z. */
#define _XOPEN_SOURCE 700
#include "writers.h"

#include "support/failure.h"

#include <tiffio.h>

enum {
    TAG_PIXEL_SCALE = 33550,
    TAG_TIE_POINTS = 33922,
    TAG_KEYS = 34735,
    EPSG_DEGREES = 4326,
    STRIP_ROWS = 16
};

static bool describe_place(TIFF *tiff, const grid *heights)
{
    static const TIFFFieldInfo fields[] = {
        {TAG_PIXEL_SCALE, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, "ModelPixelScale"},
        {TAG_TIE_POINTS, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, "ModelTiepoint"},
        {TAG_KEYS, -1, -1, TIFF_SHORT, FIELD_CUSTOM, 1, 1, "GeoKeyDirectory"},
    };
    const terrain_heightmap_info plain = {
        .spacing_x = 1, .spacing_z = 1, .step_east = 1, .step_south = 1};
    const terrain_heightmap_info *map = heights->on_earth.epsg ? &heights->on_earth : &plain;
    const terrain_region *region = &heights->region;
    const double east = map->step_east / map->spacing_x, south = map->step_south / map->spacing_z;
    const double scale[3] = {east * region->width / (heights->columns - (heights->columns > 1)),
                             south * region->depth / (heights->rows - (heights->rows > 1))};
    /* A sample is the middle of its pixel, and the tie point a corner. */
    const double tie[6] = {[3] = map->east + east * (region->x - map->x) - 0.5 * scale[0],
                           [4] = map->north - south * (region->z - map->z) + 0.5 * scale[1]};

    /* After a header that counts them: the kind of model, pixels as areas, and the system. */
    const bool degrees = map->epsg == EPSG_DEGREES;
    const uint16_t keys[4][4] = {{1, 1, 0, 3},
                                 {1024, 0, 1, degrees ? 2 : 1},
                                 {1025, 0, 1, 1},
                                 {degrees ? 2048 : 3072, 0, 1, (uint16_t)map->epsg}};
    return TIFFMergeFieldInfo(tiff, fields, 3) == 0 &&
           TIFFSetField(tiff, TAG_PIXEL_SCALE, 3, scale) &&
           TIFFSetField(tiff, TAG_TIE_POINTS, 6, tie) &&
           (!map->epsg || TIFFSetField(tiff, TAG_KEYS, 16, keys));
}

static bool describe_samples(TIFF *tiff, const grid *heights)
{
    return TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, heights->columns) &&
           TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, heights->rows) &&
           TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 32) &&
           TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, 1) &&
           TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP) &&
           TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK) &&
           TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) &&
           TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, STRIP_ROWS) &&
           TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE) &&
           TIFFSetField(tiff, TIFFTAG_PREDICTOR, PREDICTOR_FLOATINGPOINT);
}

static terrain_result write_rows(TIFF *tiff, grid *heights, terrain_error *error)
{
    bool written = describe_samples(tiff, heights) && describe_place(tiff, heights);
    for (uint32_t row = 0; written && row < heights->rows; row++) {
        TRY(grid_advance(heights, error));
        written = TIFFWriteScanline(tiff, grid_row(heights), row, 0) == 1;
    }
    return written && TIFFFlush(tiff)
               ? TERRAIN_OK
               : FAILURE(error, TERRAIN_ERROR_FILE, "cannot write the GeoTIFF");
}

terrain_result write_geotiff(grid *heights, FILE *file, terrain_error *error)
{
    const bool is_big =
        (double)heights->columns * heights->rows > 1e9; /* plain TIFF ends at 4 GB */
    TIFF *tiff = TIFFFdOpen(fileno(file), "the GeoTIFF", is_big ? "w8" : "w");
    if (!tiff)
        return FAILURE(error, TERRAIN_ERROR_FILE, "cannot write the GeoTIFF");
    const terrain_result result = write_rows(tiff, heights, error);
    TIFFCleanup(tiff); /* leaves the file open */
    return result;
}
