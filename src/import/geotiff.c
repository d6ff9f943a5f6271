/* OGC GeoTIFF 1.1 keeps a directory of keys in one tag. Only those are read that decide how large a
 * sample is, and which of the common projections it is in; any other counts as a plain map. */
#include "import/geotiff.h"

#include "base/text.h"

#include <string.h>

enum {
    TAG_PIXEL_SCALE = 33550,
    TAG_TIE_POINTS = 33922,
    TAG_TRANSFORMATION = 34264,
    TAG_KEYS = 34735,
    TAG_KEY_DOUBLES = 34736,
    TAG_KEY_TEXT = 34737,
    TAG_GDAL_METADATA = 42112,
    TAG_GDAL_NO_DATA = 42113
};

enum {
    KEY_MODEL = 1024,
    KEY_RASTER = 1025,
    KEY_PROJECTED_SYSTEM = 3072,
    KEY_PROJECTION = 3074,
    KEY_UNIT = 3076,
    KEY_UNIT_SIZE = 3077,
    KEY_VERTICAL_SYSTEM = 4096,
    KEY_VERTICAL_UNIT = 4099,

    MODEL_GEOGRAPHIC = 2,
    RASTER_POINTS = 2,
};

/* A tag's values if they are of that type, or NULL. libtiff does not know these tags, unless its
 * version or some other part of the program does, and it passes each kind's count differently. */
static const void *get_tag(TIFF *tiff, uint32_t tag, TIFFDataType type, uint32_t *count)
{
    const TIFFField *field = TIFFFindField(tiff, tag, type);
    const void *values = NULL;
    uint16_t short_count = 0;
    *count = 0;
    if (!field)
        return NULL;
    if (!TIFFFieldPassCount(field)) {
        if (type == TIFF_ASCII && TIFFGetField(tiff, tag, &values))
            *count = (uint32_t)strlen(values) + 1;
    } else if (TIFFFieldReadCount(field) == TIFF_VARIABLE2) {
        TIFFGetField(tiff, tag, count, &values);
    } else if (TIFFGetField(tiff, tag, &short_count, &values)) {
        *count = short_count;
    }
    return *count ? values : NULL;
}

static const double *get_doubles(TIFF *tiff, uint32_t tag, uint32_t needed)
{
    uint32_t count;
    const double *values = get_tag(tiff, tag, TIFF_DOUBLE, &count);
    return count >= needed ? values : NULL;
}

static const char *get_text(TIFF *tiff, uint32_t tag)
{
    uint32_t count;
    const char *text = get_tag(tiff, tag, TIFF_ASCII, &count);
    return text && memchr(text, '\0', count) ? text : "";
}

/* After a header, each key is four words: its number, the tag that holds it or 0, a count, and its
 * value or its index in that tag. 0 if the key is absent. */
static double get_key(TIFF *tiff, int key)
{
    uint32_t count;
    const uint16_t *words = get_tag(tiff, TAG_KEYS, TIFF_SHORT, &count);
    for (uint32_t i = 4; words && i + 4 <= count; i += 4) {
        if (words[i] != key)
            continue;
        const double *doubles = get_doubles(tiff, TAG_KEY_DOUBLES, words[i + 3] + 1u);
        return words[i + 1] == 0 ? words[i + 3] : doubles ? doubles[words[i + 3]] : 0.0;
    }
    return 0.0;
}

/* In metres, by EPSG's code; 0 for an unknown one. */
static double unit_by_code(double code)
{
    return code == 9001 ? 1.0 : code == 9002 ? TRN_FOOT : code == 9003 ? TRN_SURVEY_FOOT : 0.0;
}

static double map_unit(TIFF *tiff)
{
    if (unit_by_code(get_key(tiff, KEY_UNIT)) > 0.0)
        return unit_by_code(get_key(tiff, KEY_UNIT));
    if (get_key(tiff, KEY_UNIT_SIZE) > 0.0)
        return get_key(tiff, KEY_UNIT_SIZE);
    /* Version 1.1 leaves the unit to the system's code, but its name has it: "A (ftUS) + B". */
    const char *name = get_text(tiff, TAG_KEY_TEXT), *feet = strstr(name, "(ft");
    if (!feet || feet > name + strcspn(name, "+"))
        return 1.0;
    return feet[3] == 'U' ? TRN_SURVEY_FOOT : TRN_FOOT;
}

/* The runs of EPSG's codes that stand for UTM zones. */
static int utm_zone(double code)
{
    static const struct {
        int first_code, first_zone, last_zone, hemisphere;
    } runs[] = {
        {32601, 1, 60, 1},   {32701, 1, 60, -1}, /* WGS 84 */
        {16001, 1, 60, 1},   {16101, 1, 60, -1}, /* the projections alone */
        {26901, 1, 23, 1},   {6330, 1, 19, 1},   /* NAD83, and its 2011 edition */
        {25828, 28, 38, 1},                      /* ETRS89 */
        {28348, 48, 58, -1}, {7846, 46, 59, -1}, /* GDA94 and GDA2020 */
    };
    for (size_t i = 0; i < TRN_COUNT(runs); i++) {
        const double zone = runs[i].first_zone + code - runs[i].first_code;
        if (zone >= runs[i].first_zone && zone <= runs[i].last_zone)
            return (int)zone * runs[i].hemisphere;
    }
    return 0;
}

static void find_projection(TIFF *tiff, trn_georeference *place)
{
    const double system = get_key(tiff, KEY_PROJECTED_SYSTEM);
    const char *name = get_text(tiff, TAG_KEY_TEXT);
    const bool named_web = strstr(name, "Pseudo-Mercator") || strstr(name, "Pseudo_Mercator") ||
                           strstr(name, "Web_Mercator") || strstr(name, "Google Maps");
    place->zone = utm_zone(system) ? utm_zone(system) : utm_zone(get_key(tiff, KEY_PROJECTION));
    if (get_key(tiff, KEY_MODEL) == MODEL_GEOGRAPHIC)
        place->projection = TRN_DEGREES;
    else if (system == 3857 || system == 3785 || named_web)
        place->projection = TRN_WEB_MERCATOR;
    else
        place->projection = place->zone ? TRN_UTM : TRN_PLANAR;
}

/* As a matrix from a sample's corner to the map: east and then north, each by column, by row and
 * at 0, 0. False if the file has neither form of it. */
static bool find_matrix(TIFF *tiff, double matrix[6])
{
    const double *full = get_doubles(tiff, TAG_TRANSFORMATION, 16);
    const double *scale = get_doubles(tiff, TAG_PIXEL_SCALE, 2);
    const double *tie = get_doubles(tiff, TAG_TIE_POINTS, 6);
    if (scale && scale[0] != 0.0 && scale[1] != 0.0)
        memcpy(matrix,
               (double[]){scale[0], 0.0, tie ? tie[3] - tie[0] * scale[0] : 0.0, 0.0, -scale[1],
                          tie ? tie[4] + tie[1] * scale[1] : 0.0},
               6 * sizeof *matrix);
    else if (full)
        memcpy(matrix, (double[]){full[0], full[1], full[3], full[4], full[5], full[7]},
               6 * sizeof *matrix);
    return full || (scale && scale[0] != 0.0 && scale[1] != 0.0);
}

static terrain_result find_place(TIFF *tiff, uint32_t rows, trn_georeference *place, bool *south_up,
                                 terrain_error *error)
{
    double matrix[6];
    if (!find_matrix(tiff, matrix))
        return TERRAIN_OK;
    if (matrix[1] != 0.0 || matrix[3] != 0.0 || !(matrix[0] > 0.0) || !(fabs(matrix[4]) > 0.0))
        return TRN_FAIL(
            error, TERRAIN_ERROR_UNSUPPORTED,
            "its grid is turned or mirrored; straighten it with: gdalwarp FILE out.tif");
    find_projection(tiff, place);
    const double unit = place->projection == TRN_DEGREES ? 1.0 : map_unit(tiff);
    const double middle = get_key(tiff, KEY_RASTER) == RASTER_POINTS ? 0.0 : 0.5;
    *south_up = matrix[4] > 0.0;
    place->step_east = unit * matrix[0];
    place->step_south = unit * fabs(matrix[4]);
    place->east = unit * (matrix[2] + middle * matrix[0]);
    place->north = unit * (matrix[5] + (middle + (*south_up ? rows - 1.0 : 0.0)) * matrix[4]);
    return TERRAIN_OK;
}

/* The text of GDAL's item for the first band, as in <Item sample="0" role="scale">0.1</Item>. */
static const char *find_item(const char *metadata, const char *role)
{
    for (const char *item = metadata; (item = strstr(item, "sample=\"0\" role=\"")) != NULL;) {
        item += strlen("sample=\"0\" role=\"");
        if (strncmp(item, role, strlen(role)) == 0 && strncmp(item + strlen(role), "\">", 2) == 0)
            return item + strlen(role) + 2;
    }
    return NULL;
}

/* In metres; 0 if the file does not say. */
static double height_unit(TIFF *tiff, const char *written)
{
    static const struct {
        const char *name;
        double metres;
    } names[] = {{"m", 1.0},
                 {"metre", 1.0},
                 {"metres", 1.0},
                 {"meter", 1.0},
                 {"meters", 1.0},
                 {"dm", 0.1},
                 {"cm", 0.01},
                 {"mm", 0.001},
                 {"km", 1000.0},
                 {"ft", TRN_FOOT},
                 {"foot", TRN_FOOT},
                 {"feet", TRN_FOOT},
                 {"US survey foot", TRN_SURVEY_FOOT},
                 {"ftUS", TRN_SURVEY_FOOT},
                 {"us-ft", TRN_SURVEY_FOOT}};
    for (size_t i = 0; written && i < TRN_COUNT(names); i++)
        if (trn_word_equals(written, strcspn(written, "<"), names[i].name))
            return names[i].metres;
    if (unit_by_code(get_key(tiff, KEY_VERTICAL_UNIT)) > 0.0)
        return unit_by_code(get_key(tiff, KEY_VERTICAL_UNIT));
    const double system =
        get_key(tiff, KEY_VERTICAL_SYSTEM); /* NAVD88's and NGVD29's are in feet */
    return system == 6360 || system == 5702 ? TRN_SURVEY_FOOT
           : system == 8228                 ? TRN_FOOT
                                            : system > 0.0;
}

static void find_heights(TIFF *tiff, trn_decoder *decoder, trn_geotiff *found)
{
    const char *metadata = get_text(tiff, TAG_GDAL_METADATA);
    const char *scale = find_item(metadata, "scale"), *offset = find_item(metadata, "offset");
    const double *steps = get_doubles(tiff, TAG_PIXEL_SCALE, 3),
                 *tie = get_doubles(tiff, TAG_TIE_POINTS, 6);
    if (steps && tie && steps[2] != 0.0 && get_key(tiff, KEY_VERTICAL_SYSTEM) > 0.0) {
        decoder->scale = steps[2];
        decoder->offset = tie[5] - tie[2] * steps[2];
    }
    if (scale)
        trn_number_parse(scale, &decoder->scale);
    if (offset)
        trn_number_parse(offset, &decoder->offset);
    const double unit = height_unit(tiff, find_item(metadata, "unittype"));
    const trn_projection projection = decoder->facts.place.projection;
    decoder->facts.metres = unit > 0.0 ? unit : 1.0;
    if (unit == 0.0 && projection != TRN_DEGREES && fabs(map_unit(tiff) - TRN_FOOT) < 0.001)
        trn_decoder_doubt_feet(decoder);
    found->holds_heights = projection != TRN_UNPLACED || unit > 0.0 || scale || offset;
}

terrain_result trn_geotiff_read(TIFF *tiff, uint32_t rows, trn_decoder *decoder, trn_geotiff *found,
                                terrain_error *error)
{
    *found = (trn_geotiff){.no_data = NAN};
    const char *no_data = get_text(tiff, TAG_GDAL_NO_DATA);
    trn_number_parse(no_data + strspn(no_data, " "), &found->no_data);
    TRN_TRY(find_place(tiff, rows, &decoder->facts.place, &found->south_up, error));
    find_heights(tiff, decoder, found);
    return TERRAIN_OK;
}
