#include "world/settings/sections.h"

#include "kernels/kinds.h"
#include "world/settings/heightmap_rows.h"

#define WORD(number, constant, word, ...) #word,

static const char *const sources[] = {"noise", "heightmap", "plates", NULL};
static const char *const combines[] = {"add", "multiply", "mask", "replace", NULL};
static const char *const noises[] = {TRN_NAMED_NOISES(WORD) NULL};
static const char *const interpolations[] = {"cosine", "linear", "quintic", NULL};
static const char *const sums[] = {TRN_SUMS(WORD) NULL};
static const char *const filters[] = {"none", TRN_FILTERS(WORD) NULL};

#define FILTER(key, index, help)                                                                   \
    TRN_ROW(key, filters[index], TERRAIN_SETTING_CHOICE, "", 0, 0, filters, "none", TRN_ADVANCED,  \
            help)

#define TRN_ROW_STRUCT terrain_height_layer
static const terrain_setting layer_rows[] = {
    TRN_CHOICE(source, sources, "noise", TRN_ADVANCED, "Where the layer's value comes from."),
    TRN_CHOICE(combine, combines, "add", TRN_ADVANCED,
               "How the layer meets the height of the layers before it."),
    TRN_FLOAT(amplitude, "m", -20000, 20000, 1, TRN_BASIC, "Multiplies the filtered value."),
    TRN_FLOAT(offset, "m", -20000, 20000, 0, TRN_ADVANCED, "Is added after the amplitude."),
    TRN_FLOAT(mask_low, "m", -20000, 20000, 0, TRN_ADVANCED,
              "A masked layer is absent where the height before it is this."),
    TRN_FLOAT(mask_high, "m", -20000, 20000, 100, TRN_ADVANCED,
              "A masked layer is whole where the height before it is this."),
    TRN_BOOL(follows_biomes, true, TRN_ADVANCED,
             "Lets each biome's octaves and sharpness shape this layer's noise."),

    TRN_CHOICE(noise, noises, "simplex", TRN_WIDER_1_1(TRN_ADVANCED, 0, TERRAIN_NOISE_WORLEY),
               "The kind of noise."),
    TRN_CHOICE(interpolation, interpolations, "cosine", TRN_ADVANCED,
               "How value noise passes from one lattice point to the next."),
    TRN_BOOL(smoothed, false, TRN_ADVANCED, "Averages value noise over its neighbours."),
    TRN_CHOICE(sum, sums, "fbm", TRN_ADVANCED, "How the octaves are added up."),
    TRN_UINT(seed, "", 0, UINT32_MAX, 0, TRN_ADVANCED, "Chooses another pattern for this layer."),
    TRN_FLOAT(wavelength, "m", 0.1, 1000000, 100, TRN_BASIC,
              "The zoom: the size of the first octave's features."),
    TRN_UINT(octaves, "", 1, TERRAIN_MAX_OCTAVES, 4, TRN_ADVANCED,
             "How many ever finer copies of the noise are added."),
    TRN_FLOAT(lacunarity, "", 1, 8, 2, TRN_ADVANCED,
              "How many times finer each octave is than the last."),
    TRN_FLOAT(persistence, "", 0, 1, 0.5, TRN_ADVANCED,
              "How high each octave is, relative to the last."),
    TRN_FLOAT(damping, "", 0, 16, 1, TRN_ADVANCED,
              "How strongly slopes weaken the damped sum's finer octaves."),
    TRN_FLOAT(stretch, "", 1, 16, 1, TRN_ADVANCED,
              "Makes features this many times longer along the angle."),
    TRN_FLOAT(angle, "deg", -360, 360, 0, TRN_ADVANCED, "The direction of the stretch."),

    TRN_FLOAT(warp, "m", 0, 20000, 0, TRN_ADVANCED, "How far the noise is pushed sideways."),
    TRN_FLOAT(warp_wavelength, "m", 1, 1000000, 500, TRN_ADVANCED,
              "The size of the warp's swirls."),
    TRN_UINT(warp_octaves, "", 1, TERRAIN_MAX_WARP_OCTAVES, 1, TRN_ADVANCED,
             "How many octaves the warp has."),

    FILTER("filter1", 0, "The first filter on the signed value."),
    FILTER("filter2", 1, "The second filter."),
    FILTER("filter3", 2, "The third filter."),
    FILTER("filter4", 3, "The fourth filter."),
    TRN_FLOAT(sin_frequency, "rad", 0.001, 32, 1, TRN_ADVANCED,
              "Multiplies the value inside the sin filters."),
    TRN_FLOAT(terrace_steps, "", 0.001, 64, 4, TRN_ADVANCED, "Terraces per unit of value."),
    TRN_FLOAT(terrace_sharpness, "", 0, 0.9, 0.5, TRN_ADVANCED,
              "The share of each terrace that is tread rather than riser."),
    TRN_FLOAT(exponent, "", 0.25, 8, 2, TRN_ADVANCED, "The power filter's exponent."),

    TRN_HEIGHTMAP_ROWS,
};

const terrain_section trn_layer_section =
    TRN_REPEATED_SECTION("layer", layers, layer_count, layer_rows, "One layer of the height.");

terrain_height_layer terrain_height_layer_defaults(void)
{
    terrain_height_layer layer;
    trn_section_reset(&trn_layer_section, &layer);
    return layer;
}
