/* Heights from a picture: its brightness, or metres that its three colours spell as one number. */
#include "io/heightmap/formats.h"

#include <stdlib.h>

/* In metres, with room to spare: no land or sea floor on Earth lies beyond these. */
#define DEEPEST (-12000.0f)
#define HIGHEST 20000.0f

/* In 16 bits. */
static uint32_t level_at(const trn_image *image, size_t pixel, int channel)
{
    const size_t index = pixel * (size_t)image->channels + (size_t)channel;
    return image->deep ? ((const uint16_t *)image->pixels)[index]
                       : ((const uint8_t *)image->pixels)[index] * 257u;
}

static size_t pixel_count(const trn_image *image)
{
    return (size_t)image->columns * (size_t)image->rows;
}

static bool is_clear(const trn_image *image, size_t pixel)
{
    return image->channels % 2 == 0 && level_at(image, pixel, image->channels - 1) == 0;
}

static uint32_t number_at(const trn_image *image, size_t pixel)
{
    return (level_at(image, pixel, 0) >> 8) << 16 | (level_at(image, pixel, 1) >> 8) << 8 |
           level_at(image, pixel, 2) >> 8;
}

/* Black is no data in both encodings. */
static float metres_of(terrain_heightmap_format encoding, uint32_t number)
{
    if (number == 0)
        return NAN;
    return (float)(encoding == TERRAIN_HEIGHTMAP_TERRARIUM ? number / 256.0 - 32768.0
                                                           : (number - 100000.0) / 10.0);
}

static float brightness_at(const trn_image *image, size_t pixel)
{
    if (image->channels < 3)
        return (float)level_at(image, pixel, 0);
    return (float)((299 * level_at(image, pixel, 0) + 587 * level_at(image, pixel, 1) +
                    114 * level_at(image, pixel, 2)) /
                   1000.0);
}

/* What the visible pixels of a picture in RGB are like. */
typedef struct survey {
    uint32_t least, greatest; /* as numbers, leaving black out */
    double changes[3];        /* of each colour, summed from pixel to pixel */
    bool colored;
} survey;

static survey survey_colors(const trn_image *image)
{
    survey found = {.least = UINT32_MAX};
    uint32_t before = 0;
    for (size_t i = 0; image->channels >= 3 && i < pixel_count(image); i++) {
        const uint32_t number = is_clear(image, i) ? 0 : number_at(image, i);
        if (number == 0)
            continue;
        found.least = number < found.least ? number : found.least;
        found.greatest = number > found.greatest ? number : found.greatest;
        found.colored |= number != (number & 255) * 0x010101;
        for (int color = 0, shift = 16; before && color < 3; color++, shift -= 8)
            found.changes[color] +=
                abs((int)(number >> shift & 255) - (int)(before >> shift & 255));
        before = number;
    }
    return found;
}

static bool is_earthly(const survey *found, terrain_heightmap_format encoding)
{
    return metres_of(encoding, found->least) >= DEEPEST &&
           metres_of(encoding, found->greatest) <= HIGHEST;
}

/* The digits of a number change the faster the lower they are, where a painted map's colours all
 * change about as much. AUTO if it is neither encoding. */
static terrain_heightmap_format guess_encoding(const survey *found)
{
    const double *changes = found->changes;
    if (!found->colored || changes[1] < 16.0 * changes[0])
        return TERRAIN_HEIGHTMAP_AUTO;
    if (is_earthly(found, TERRAIN_HEIGHTMAP_TERRARIUM))
        return TERRAIN_HEIGHTMAP_TERRARIUM;
    return is_earthly(found, TERRAIN_HEIGHTMAP_TERRAIN_RGB) && changes[2] >= 4.0 * changes[1]
               ? TERRAIN_HEIGHTMAP_TERRAIN_RGB
               : TERRAIN_HEIGHTMAP_AUTO;
}

static const char *setting_for(terrain_heightmap_format encoding)
{
    return encoding == TERRAIN_HEIGHTMAP_TERRARIUM     ? "terrarium"
           : encoding == TERRAIN_HEIGHTMAP_TERRAIN_RGB ? "terrain_rgb"
                                                       : "terrain_rgb or terrarium";
}

static terrain_result check_encoding(trn_decoder *decoder, const survey *found,
                                     terrain_error *error)
{
    const terrain_heightmap_format named = decoder->layer->format;
    const bool is_terrarium = named == TERRAIN_HEIGHTMAP_TERRARIUM;
    const terrain_heightmap_format other =
        is_terrarium ? TERRAIN_HEIGHTMAP_TERRAIN_RGB : TERRAIN_HEIGHTMAP_TERRARIUM;
    if (decoder->image.channels < 3)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "it is grey, but layer%u.format names an encoding in colours",
                        decoder->number);
    if (decoder->image.lossy)
        return TRN_FAIL(
            error, TERRAIN_ERROR_FORMAT,
            "its compression is lossy, which ruins heights that are encoded in colours");
    decoder->facts.format = named;
    const bool absurd =
        found->greatest && (is_terrarium ? metres_of(named, found->greatest) < DEEPEST
                                         : metres_of(named, found->least) > HIGHEST);
    if (!absurd ||
        !trn_decoder_corrects(
            decoder, is_terrarium ? "its heights are absurd, so its format may be terrain_rgb"
                                  : "its heights are absurd, so its format may be terrarium"))
        return TERRAIN_OK;
    return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "as %s it lies at %.0f m; %s layer%u.format = %s",
                    setting_for(named), metres_of(named, found->least),
                    is_earthly(found, other) ? "set" : "it holds no such heights, so try",
                    decoder->number, is_earthly(found, other) ? setting_for(other) : "auto");
}

/* A lone PNG stays brightness, as it was in 1.0, and only gets a remark. */
static void choose_encoding(trn_decoder *decoder, const survey *found)
{
    const terrain_heightmap_format guess =
        decoder->image.lossy ? TERRAIN_HEIGHTMAP_AUTO : guess_encoding(found);
    if (guess != TERRAIN_HEIGHTMAP_AUTO && decoder->is_new) {
        decoder->facts.format = guess;
    } else if (found->colored) {
        decoder->facts.seeming = guess;
        trn_log(decoder->logger,
                "%s: its colours are read as brightness; if they encode heights, set "
                "layer%u.format to %s",
                decoder->name, decoder->number, setting_for(guess));
    }
}

/* Some programs write an alpha channel and leave it empty. */
static bool has_clear_parts(const trn_image *image)
{
    size_t clear = 0;
    for (size_t i = 0; image->channels % 2 == 0 && i < pixel_count(image); i++)
        clear += is_clear(image, i);
    return clear > 0 && clear < pixel_count(image);
}

terrain_result trn_convert_image(trn_decoder *decoder, terrain_error *error)
{
    const trn_image *image = &decoder->image;
    const survey found = survey_colors(image);
    if (trn_is_color_encoding(decoder->layer->format))
        TRN_TRY(check_encoding(decoder, &found, error));
    else if (decoder->layer->format == TERRAIN_HEIGHTMAP_AUTO)
        choose_encoding(decoder, &found);

    const terrain_heightmap_format format = decoder->facts.format;
    if (!trn_is_color_encoding(format))
        trn_decoder_holds_levels(decoder, !image->deep);
    TRN_TRY(trn_decoder_begin(decoder, (uint64_t)image->columns, (uint64_t)image->rows, error));
    if (!decoder->plane.values)
        return TERRAIN_OK;
    const bool clear_is_void =
        has_clear_parts(image) &&
        trn_decoder_corrects(decoder, "its transparent pixels are read as ground, not as voids");
    for (size_t i = 0; i < pixel_count(image); i++)
        decoder->plane.values[i] = clear_is_void && is_clear(image, i) ? NAN
                                   : trn_is_color_encoding(format)
                                       ? metres_of(format, number_at(image, i))
                                       : brightness_at(image, i);
    return TERRAIN_OK;
}
