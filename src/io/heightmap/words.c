/* Which way a file of bare 16-bit words is meant: little- or big-endian, signed or not. The file
 * does not say, but land is smooth, and read the wrong way it is not. */
#include "io/heightmap/formats.h"

#include "io/path.h"

#include <stdlib.h>

/* Evidence for a byte order: see gain_from_swapping. */
#define FEWEST_TO_JUDGE 64
#define CLEAR_GAIN 2.0
#define CERTAIN_GAIN 8.0

enum {
    HALF_RANGE = 32768,
    STEEPEST_SHORE = 32 /* in metres from one sample to the next */
};

static float swap_bytes(float level)
{
    return (float)(((unsigned)level & 255) << 8 | (unsigned)level >> 8);
}

/* How many times smoother the levels become with their bytes swapped; 0 if that changes nothing. It
 * is 1, which proves nothing, if there are few of them or one of their bytes is constant. */
static double gain_from_swapping(const trn_plane *plane)
{
    double as_read = 0.0, swapped = 0.0;
    unsigned changing_bits = 0;
    bool symmetric = true;
    for (int row = 0; row < plane->rows; row++) {
        const float *here = trn_plane_row(plane, row),
                    *above = trn_plane_row(plane, row - (row > 0));
        for (int column = 0; column < plane->columns; column++) {
            const float level = here[column], left = here[column - (column > 0)];
            const float other = swap_bytes(level);
            as_read += fabsf(level - left) + fabsf(level - above[column]);
            swapped += fabsf(other - swap_bytes(left)) + fabsf(other - swap_bytes(above[column]));
            changing_bits |= (unsigned)level ^ (unsigned)plane->values[0];
            symmetric &= level == other;
        }
    }
    if (symmetric || as_read == 0.0)
        return symmetric ? 0.0 : 1.0;
    const bool telling = plane->columns * plane->rows >= FEWEST_TO_JUDGE && changing_bits & 0xff &&
                         changing_bits & 0xff00;
    return telling ? as_read / swapped : 1.0;
}

static int signed_value(float word, bool swapped)
{
    const int value = (int)(swapped ? swap_bytes(word) : word);
    return value >= HALF_RANGE ? value - 2 * HALF_RANGE : value;
}

/* The steps between neighbours, with the words read as signed and -32768 as a void. */
typedef struct signed_steps {
    double sum;
    int largest, largest_across_zero, lowest, highest;
} signed_steps;

static signed_steps measure_signed(const trn_plane *plane, bool swapped)
{
    signed_steps steps = {0};
    for (int row = 0; row < plane->rows; row++) {
        for (int column = 0; column < plane->columns; column++) {
            const int here = signed_value(trn_plane_row(plane, row)[column], swapped);
            steps.lowest = here < steps.lowest ? here : steps.lowest;
            steps.highest = here > steps.highest ? here : steps.highest;
            for (int above = 0; above < 2 && here != -HALF_RANGE; above++) {
                const int other =
                    signed_value(trn_plane_at(plane, column - !above, row - above), swapped);
                const int step = other == -HALF_RANGE ? 0 : abs(here - other);
                steps.sum += step;
                steps.largest = step > steps.largest ? step : steps.largest;
                if ((here < 0) != (other < 0) && step > steps.largest_across_zero)
                    steps.largest_across_zero = step;
            }
        }
    }
    return steps;
}

/* Unsigned land that passes the middle of its range takes a huge step there when read as signed.
 * Two shapes do not: a white wall around dark ground, which reads as -1, and a plateau exactly in
 * the middle, which reads as voids; but the first is steep, and the second has land near it. */
static bool fit_as_signed(signed_steps steps)
{
    if (steps.lowest >= 0 || steps.highest <= 0 || steps.largest >= HALF_RANGE)
        return false;
    if (steps.lowest == -1)
        return steps.largest_across_zero <= STEEPEST_SHORE;
    return steps.largest_across_zero > 0 || steps.highest < HALF_RANGE / 2;
}

static bool looks_signed(const trn_plane *plane, bool order_known, bool *swapped)
{
    if (trn_plane_size(plane) < FEWEST_TO_JUDGE)
        return false;
    const signed_steps as_read = measure_signed(plane, false);
    *swapped = false;
    if (order_known)
        return fit_as_signed(as_read);
    const signed_steps other = measure_signed(plane, true);
    *swapped = other.sum < as_read.sum;
    return fit_as_signed(*swapped ? other : as_read) &&
           fmax(other.sum, as_read.sum) >= CLEAR_GAIN * fmin(other.sum, as_read.sum);
}

static void make_signed(trn_decoder *decoder, bool swapped)
{
    for (size_t i = 0; i < trn_plane_size(&decoder->plane); i++)
        decoder->plane.values[i] = (float)signed_value(decoder->plane.values[i], swapped);
    decoder->facts.format = TERRAIN_HEIGHTMAP_S16;
    decoder->facts.in_levels = false;
    decoder->facts.white = HALF_RANGE - 1;
}

/* A .raw file comes either way, but others are little-endian by custom, and it takes more to
 * overrule that. */
static terrain_result settle_byte_order(const trn_decoder *decoder, terrain_error *error)
{
    const trn_plane *plane = &decoder->plane;
    const bool is_raw = trn_path_ends_with(decoder->name, ".raw");
    const double gain = gain_from_swapping(plane);
    if (is_raw && gain > 1.0 / CLEAR_GAIN && gain < CLEAR_GAIN)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "its byte order cannot be told; set layer%u.byte_order to little or big",
                        decoder->number);
    const bool big = gain >= (is_raw ? CLEAR_GAIN : CERTAIN_GAIN);
    if (gain >= CLEAR_GAIN)
        trn_log(decoder->logger, "%s: read as %s-endian; layer%u.byte_order overrides that",
                decoder->name, big ? "big" : "little", decoder->number);
    for (size_t i = 0; big && i < trn_plane_size(plane); i++)
        plane->values[i] = swap_bytes(plane->values[i]);
    return TERRAIN_OK;
}

terrain_result trn_settle_words(trn_decoder *decoder, terrain_error *error)
{
    const trn_plane *plane = &decoder->plane;
    const bool order_known = decoder->layer->byte_order != TERRAIN_BYTE_ORDER_AUTO;
    if (decoder->facts.format == TERRAIN_HEIGHTMAP_S16) {
        make_signed(decoder, !order_known && CLEAR_GAIN * measure_signed(plane, true).sum <
                                                 measure_signed(plane, false).sum);
        return TERRAIN_OK;
    }
    bool swapped;
    if (looks_signed(plane, order_known, &swapped)) {
        if (decoder->layer->format == TERRAIN_HEIGHTMAP_R16) {
            trn_log(decoder->logger,
                    "%s: its samples look signed, and wrap around as r16; set layer%u.format = s16",
                    decoder->name, decoder->number);
        } else if (trn_decoder_corrects(decoder, "its samples look signed, and wrap around")) {
            trn_log(decoder->logger,
                    "%s: read as signed metres; layer%u.format = r16 overrides that", decoder->name,
                    decoder->number);
            make_signed(decoder, swapped);
            return TERRAIN_OK;
        }
    }
    return order_known ? TERRAIN_OK : settle_byte_order(decoder, error);
}
