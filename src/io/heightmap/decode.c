#include "io/heightmap/decode.h"

#include "base/dialect.h"
#include "io/path.h"
#include "kernels/math.h"

#define DEFAULT_SPACING 10.0
#define LEAST_SPACING 0.001f

terrain_heightmap_format trn_heightmap_recognize(const char *name, trn_input *input)
{
    static const struct {
        const char *ending;
        terrain_heightmap_format format;
    } endings[] = {
        {".r16", TERRAIN_HEIGHTMAP_R16}, {".raw", TERRAIN_HEIGHTMAP_R16},
        {".r32", TERRAIN_HEIGHTMAP_R32}, {".hgt", TERRAIN_HEIGHTMAP_HGT},
        {".png", TERRAIN_HEIGHTMAP_PNG}, {".pfm", TERRAIN_HEIGHTMAP_PFM},
    };
    char start[8] = "";
    trn_input_read(input, 0, start, sizeof start, NULL);
    if (memcmp(start, "\x89PNG\r\n\x1a\n", sizeof start) == 0)
        return TERRAIN_HEIGHTMAP_PNG;
    for (size_t i = 0; i < TRN_COUNT(endings); i++)
        if (trn_path_ends_with(name, endings[i].ending))
            return endings[i].format;
    const bool is_pfm = start[0] == 'P' && (start[1] == 'f' || start[1] == 'F') &&
                        (start[2] == '\n' || start[2] == '\r');
    return is_pfm ? TERRAIN_HEIGHTMAP_PFM : TERRAIN_HEIGHTMAP_AUTO;
}

terrain_result trn_heightmap_decode(trn_decoder *decoder, terrain_error *error)
{
    decoder->format = decoder->layer->format;
    if (decoder->format == TERRAIN_HEIGHTMAP_AUTO)
        decoder->format = trn_heightmap_recognize(decoder->layer->file, &decoder->input);
    switch (decoder->format) {
    case TERRAIN_HEIGHTMAP_AUTO:
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "it is not a PNG, PFM, .r16, .raw, .r32 or .hgt file; if it holds bare "
                        "samples, set layer%u.format",
                        decoder->number);
    case TERRAIN_HEIGHTMAP_PNG:
    case TERRAIN_HEIGHTMAP_TERRAIN_RGB:
    case TERRAIN_HEIGHTMAP_TERRARIUM:
        TRN_TRY(trn_decode_png(decoder, error));
        break;
    case TERRAIN_HEIGHTMAP_PFM:
        TRN_TRY(trn_decode_pfm(decoder, error));
        break;
    default:
        TRN_TRY(trn_decode_bare(decoder, error));
    }
    decoder->samples->format = decoder->format;
    return trn_samples_finish(decoder->samples, error);
}

bool trn_srtm_latitude(const char *path, float *latitude)
{
    for (const char *name = trn_path_name(path); *name; name++) {
        if (!strchr("NSns", name[0]) || strspn(name + 1, "0123456789") != 2 ||
            strspn(name + 3, "EWew") != 1 || strspn(name + 4, "0123456789") != 3)
            continue;
        const int southern_edge = (name[1] - '0') * 10 + name[2] - '0';
        *latitude = (float)(strchr("Ss", name[0]) ? -southern_edge : southern_edge) + 0.5f;
        return fabsf(*latitude) < 90.0f;
    }
    return false;
}

/* The length of a degree of longitude and of latitude on the WGS 84 ellipsoid. */
static void measure_degree(float latitude, double metres[2])
{
    metres[0] = 111412.84 * trn_cos_degrees(latitude) - 93.5 * trn_cos_degrees(3.0f * latitude);
    metres[1] = 111132.92 - 559.82 * trn_cos_degrees(2.0f * latitude) +
                1.175 * trn_cos_degrees(4.0f * latitude);
}

terrain_result trn_heightmap_spacing(const terrain_heightmap_layer *layer, unsigned number,
                                     const trn_samples *samples, double spacing[2],
                                     terrain_error *error)
{
    spacing[0] = spacing[1] = layer->spacing > 0.0f ? layer->spacing : DEFAULT_SPACING;
    if (layer->spacing == 0.0f && samples->format == TERRAIN_HEIGHTMAP_HGT) {
        float latitude;
        if (!trn_srtm_latitude(layer->file, &latitude))
            return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                            "its name gives no latitude, as N44W072.hgt does; set layer%u.spacing",
                            number);
        measure_degree(latitude, spacing);
        spacing[0] /= samples->levels[0].columns - 1;
        spacing[1] /= samples->levels[0].rows - 1;
    }
    if (layer->spacing_z > 0.0f)
        spacing[1] = layer->spacing_z;
    if (fmin(spacing[0], spacing[1]) < LEAST_SPACING)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "layer%u.spacing and spacing_z must each be 0 or at least 0.001 m", number);
    return TERRAIN_OK;
}
