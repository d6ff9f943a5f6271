/* A file is unpacked, read by its format's decoder, and then given the same treatment whatever that
 * was: its voids are found and filled, and its terraces smoothed. */
#include "io/heightmap/decode.h"

#include "io/heightmap/formats.h"
#include "io/importer.h"
#include "io/path.h"
#include "io/picture.h"
#include "io/recognize.h"
#include "world/heightmap/sea.h"
#include "world/heightmap/terraces.h"
#include "world/heightmap/voids.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HIGHEST_HEIGHT 100000.0f
#define LARGEST_FLOATS 1e38f /* FLT_MAX, however a program rounded it */

bool trn_srtm_corner(const char *path, int corner[2])
{
    for (const char *name = trn_path_name(path); *name; name++) {
        if (!strchr("NSns", name[0]) || strspn(name + 1, "0123456789") != 2 ||
            strspn(name + 3, "EWew") != 1 || strspn(name + 4, "0123456789") != 3)
            continue;
        corner[0] = (int)strtol(name + 1, NULL, 10) * (strchr("Ss", name[0]) ? -1 : 1);
        corner[1] = (int)strtol(name + 4, NULL, 10) * (strchr("Ww", name[3]) ? -1 : 1);
        return corner[0] >= -90 && corner[0] < 90;
    }
    return false;
}

static void place_srtm_tile(trn_decoder *decoder, const char *archive)
{
    int corner[2];
    if (trn_srtm_corner(decoder->name, corner) || trn_srtm_corner(archive, corner))
        decoder->facts.place = (trn_georeference){
            .projection = TRN_DEGREES,
            .east = corner[1],
            .north = corner[0] + 1,
            .step_east = 1.0 / (decoder->plane.columns - 1),
            .step_south = 1.0 / (decoder->plane.rows - 1),
        };
}

/* Archives from macOS hold a hidden twin of each file, and ASTER's a grid of quality beside it. */
static bool is_heightmap_member(const char *path)
{
    return trn_path_name(path)[0] != '.' && trn_has_heightmap_ending(path) &&
           !trn_path_ends_with(path, "_num.tif");
}

static terrain_result unpack(trn_decoder *decoder, trn_file_kind kind,
                             char member[TRN_MEMBER_NAME_SIZE], terrain_error *error)
{
    TRN_TRY(trn_check_readable(kind, decoder->importer, error));
    const char *name = trn_path_name(decoder->name);
    const size_t ending = trn_path_ends_with(name, ".gz") ? strlen(".gz") : 0;
    snprintf(member, TRN_MEMBER_NAME_SIZE, "%.*s", (int)(strlen(name) - ending), name);
    trn_bytes content = {0};
    const terrain_result result =
        kind.archive == TRN_GZIP
            ? decoder->importer->gunzip(&decoder->input, decoder->allocator, &content, error)
            : decoder->importer->unzip(&decoder->input, decoder->allocator, is_heightmap_member,
                                       member, &content, error);
    trn_input_close(&decoder->input);
    decoder->input = trn_input_of_memory(decoder->allocator, content.data, content.size);
    decoder->name = member;
    decoder->is_new = true;
    return result;
}

/* The layer's `format` is the file's, but for the encodings, which any picture may hold. */
static terrain_result find_kind(const trn_decoder *decoder, trn_file_kind *kind,
                                terrain_error *error)
{
    const terrain_heightmap_format named = decoder->layer->format;
    *kind = trn_recognize(decoder->name, &decoder->input);
    if (trn_is_color_encoding(named)) {
        if (kind->format < TERRAIN_HEIGHTMAP_TIFF || kind->format == TERRAIN_HEIGHTMAP_EXR)
            *kind = trn_kind_of(TERRAIN_HEIGHTMAP_PNG);
    } else if (named != TERRAIN_HEIGHTMAP_AUTO) {
        *kind = trn_kind_of(named);
    }
    if (!kind->title)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "neither its name nor its content is that of a heightmap; if it holds bare "
                        "samples, set layer%u.format to r8, r16, s16 or r32",
                        decoder->number);
    if (kind->archive || kind->format == TERRAIN_HEIGHTMAP_TILES)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "it is %s file, which cannot be part of an archive or a set", kind->title);
    return trn_check_readable(*kind, decoder->importer, error);
}

static terrain_result read_file(trn_decoder *decoder, terrain_error *error)
{
    const trn_image_request request = {&decoder->input, decoder->allocator,
                                       TERRAIN_MAX_HEIGHTMAP_SIDE, false};
    switch (decoder->facts.format) {
    case TERRAIN_HEIGHTMAP_PNG:
    case TERRAIN_HEIGHTMAP_WEBP:
    case TERRAIN_HEIGHTMAP_PICTURE:
        return trn_picture_decode(decoder->importer, decoder->facts.format, &request,
                                  &decoder->image, error);
    case TERRAIN_HEIGHTMAP_PFM:
        return trn_decode_pfm(decoder, error);
    case TERRAIN_HEIGHTMAP_PGM:
        return trn_decode_pgm(decoder, error);
    case TERRAIN_HEIGHTMAP_ASC:
        return trn_decode_asc(decoder, error);
    case TERRAIN_HEIGHTMAP_TIFF:
        return decoder->importer->decode_tiff(decoder, error);
    case TERRAIN_HEIGHTMAP_EXR:
        return decoder->importer->decode_exr(decoder, error);
    default:
        return trn_decode_bare(decoder, error);
    }
}

/* The layer's own mark, and those that many programs use without declaring them. A layer that was
 * zeroed, and not started from its defaults, has a `nodata` of 0 that means nothing. */
static bool is_no_data(const trn_decoder *decoder, float value)
{
    const terrain_heightmap_layer *layer = decoder->layer;
    const double mark = layer->nodata * decoder->facts.one;
    if (fabs(mark) <= FLT_MAX && value == (float)mark)
        return layer->corrections || layer->nodata != 0.0;
    return !decoder->facts.in_levels && (value == -9999.0f || value == -32767.0f);
}

/* Makes NaN of all that is no height, and brings the rest into the file's unit. */
static terrain_result find_voids(trn_decoder *decoder, terrain_error *error)
{
    const bool scaled = decoder->scale != 1.0 || decoder->offset != 0.0;
    /* The encodings in colours mark their own voids, and are checked as a whole. */
    const bool any_value = decoder->facts.in_levels || trn_is_color_encoding(decoder->facts.format);
    if (decoder->layer->nodata == 0.0 && !decoder->layer->corrections)
        trn_log(decoder->logger, "%s: a nodata of 0 counts only with layer%u.corrections = true",
                decoder->name, decoder->number);
    bool asked = false, corrects = false;
    for (size_t i = 0; i < trn_plane_size(&decoder->plane); i++) {
        float *value = &decoder->plane.values[i];
        if (is_no_data(decoder, *value) && (*value > TRN_VOID_HEIGHT || scaled)) {
            if (!asked)
                corrects = trn_decoder_corrects(decoder, "its no-data values are read as pits");
            asked = true;
            *value = corrects ? NAN : *value;
        }
        if (any_value)
            continue;
        const double height = scaled ? *value * decoder->scale + decoder->offset : *value;
        const bool huge = *value >= LARGEST_FLOATS;
        decoder->is_new |= huge && isfinite(*value);
        if (huge || !(height > TRN_VOID_HEIGHT))
            *value = NAN;
        else if (height <= HIGHEST_HEIGHT)
            *value = (float)height;
        else
            return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                            "it holds a height above 100000 m; check layer%u.format and "
                            "layer%u.byte_order, or set layer%u.nodata = %.9g",
                            decoder->number, decoder->number, decoder->number, *value);
    }
    return TERRAIN_OK;
}

static terrain_result decode(trn_decoder *decoder, char member[TRN_MEMBER_NAME_SIZE],
                             terrain_error *error)
{
    const char *outer = decoder->name;
    TRN_TRY(trn_input_gather(&decoder->input, decoder->allocator, error));
    trn_file_kind kind = trn_recognize(decoder->name, &decoder->input);
    if (kind.archive)
        TRN_TRY(unpack(decoder, kind, member, error));
    TRN_TRY(find_kind(decoder, &kind, error));
    decoder->facts =
        (trn_map_facts){.format = kind.format, .white = 1.0, .one = 1.0, .metres = 1.0};
    decoder->scale = 1.0;
    decoder->is_new |= kind.format > TERRAIN_HEIGHTMAP_HGT;
    TRN_TRY(read_file(decoder, error));
    if (decoder->image.pixels)
        TRN_TRY(trn_convert_image(decoder, error));
    else if (trn_is_color_encoding(decoder->layer->format))
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "it has no colours, but layer%u.format names an encoding in them",
                        decoder->number);
    decoder->is_new |= decoder->facts.format > TERRAIN_HEIGHTMAP_HGT;
    if (kind.format == TERRAIN_HEIGHTMAP_HGT)
        place_srtm_tile(decoder, outer);
    return decoder->only_header ? TERRAIN_OK : find_voids(decoder, error);
}

terrain_result trn_heightmap_decode(trn_decoder *decoder, terrain_error *error)
{
    const char *name = decoder->name;
    char member[TRN_MEMBER_NAME_SIZE];
    const terrain_result result = decode(decoder, member, error);
    decoder->name = name;
    trn_input_close(&decoder->input);
    trn_free(decoder->allocator, decoder->image.pixels);
    decoder->image.pixels = NULL;
    return result;
}

terrain_result trn_heightmap_mend(trn_decoder *decoder, bool *has_sea, terrain_error *error)
{
    const trn_plane *plane = &decoder->plane;
    const bool smooths = decoder->layer->smooth && decoder->facts.in_levels;
    const float step = smooths ? trn_terrace_step(plane) : 0.0f;
    *has_sea = trn_sea_is_in(plane, &decoder->facts);
    TRN_TRY(trn_voids_fill(decoder->allocator, plane, error));
    trn_decoder_advance(decoder, 6, 5);
    return step > 0.0f ? trn_terraces_smooth(decoder->allocator, plane, step, *has_sea, error)
                       : TERRAIN_OK;
}
