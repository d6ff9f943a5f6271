/* terrain-bake: exports a region of a world, with no OpenGL. */
#include "writers.h"

#include "support/arguments.h"
#include "support/failure.h"
#include "support/world_options.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define DEFAULT_WIDTH 8192.0
enum {
    DEFAULT_SAMPLES = 1025,
    MAX_SAMPLES = 32769
};

static const char usage[] =
    "usage: terrain-bake [WORLD] --out FILE [options]\n\n" WORLD_OPTIONS_HELP
    "  --out FILE          .png (16 bits), .r16, .raw or .r32 for heights; .glb or .obj for a "
    "mesh;\n"
    "                      .ini for the world file\n"
    "  --region X,Z,W,D    metres, from the corner with the lowest coordinates\n"
    "  --size WxH          samples; the first and last lie on the region's edges\n"
    "  --map KIND          what a .png shows: heights, relief, normals, biomes or plates\n"
    "  --range LOW,HIGH    the heights of 16-bit levels 0 and 65535; by default, the region's own\n"
    "  --list-presets      print the presets' names\n"
    "  --list-settings     print every setting, as Markdown\n"
    "  --help, --version\n\n"
    "With a heightmap and no region or size, it writes the map's own grid.\n";

enum {
    MAP_HEIGHTS,
    MAP_PLATES = 4
};
static const char *const maps[] = {"heights", "relief", "normals", "biomes", "plates", NULL};
static writer *const map_writers[] = {write_height_png, write_relief_png, write_normal_png,
                                      write_biome_png, write_plate_png};

static const struct {
    const char *ending;
    writer *write;
} formats[] = {
    {".png", write_height_png}, {".r16", write_r16}, {".raw", write_r16}, {".r32", write_r32},
    {".glb", write_glb},        {".obj", write_obj}, {".ini", NULL}};

typedef struct request {
    world_options world;
    const char *out;
    writer *write; /* NULL for a world file */
    uint32_t map;
    bool has_region, has_size, has_range;
    double region[4], size[2], range[2];
} request;

static bool writes_levels(const request *job)
{
    return job->write == write_height_png || job->write == write_r16;
}

static terrain_result parse_option(request *job, const char *option, const char *word,
                                   terrain_error *error)
{
    if (strcmp(option, "--out") == 0)
        return argument_text(option, word, &job->out, error);
    if (strcmp(option, "--map") == 0)
        return argument_choice(option, word, maps, &job->map, error);
    if (strcmp(option, "--region") == 0) {
        job->has_region = true;
        return argument_numbers(option, word, "X,Z,WIDTH,DEPTH", ',', job->region, 4, error);
    }
    if (strcmp(option, "--size") == 0) {
        job->has_size = true;
        return argument_numbers(option, word, "WxH", 'x', job->size, 2, error);
    }
    if (strcmp(option, "--range") == 0) {
        job->has_range = true;
        return argument_numbers(option, word, "LOW,HIGH", ',', job->range, 2, error);
    }
    return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "unknown option %s; see --help", option);
}

static terrain_result choose_writer(request *job, terrain_error *error)
{
    if (!job->out)
        return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "--out FILE is missing; see --help");
    char ending[8] = "";
    const char *dot = strrchr(job->out, '.');
    for (size_t i = 0; dot && dot[i] && i + 1 < sizeof ending; i++)
        ending[i] = (char)tolower((unsigned char)dot[i]);
    for (size_t i = 0; i < COUNT(formats); i++) {
        if (strcmp(ending, formats[i].ending) != 0)
            continue;
        const bool is_png = formats[i].write == write_height_png;
        job->write = is_png ? map_writers[job->map] : formats[i].write;
        if (!is_png && job->map != MAP_HEIGHTS)
            return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "--map %s needs a .png", maps[job->map]);
        return TERRAIN_OK;
    }
    return FAILURE(error, TERRAIN_ERROR_ARGUMENT,
                   "--out: %s does not end in .png, .r16, .raw, .r32, .glb, .obj or .ini",
                   job->out);
}

static terrain_result parse(request *job, int argc, char **argv, terrain_error *error)
{
    for (int i = 1; i < argc; i++) {
        const int taken = world_options_parse(&job->world, argc, argv, &i, error);
        if (taken < 0)
            return TERRAIN_ERROR_ARGUMENT;
        if (!taken)
            TRY(parse_option(job, argv[i], argv[i + 1], error));
        i += !taken;
    }
    TRY(choose_writer(job, error));
    const int least = job->write == write_glb || job->write == write_obj ? 2 : 1;
    for (int i = 0; job->has_size && i < 2; i++)
        if (job->size[i] < least || job->size[i] > MAX_SAMPLES ||
            job->size[i] != floor(job->size[i]))
            return FAILURE(error, TERRAIN_ERROR_LIMIT, "--size: each side is from %d to %d samples",
                           least, MAX_SAMPLES);
    if (job->has_region && !(job->region[2] > 0.0 && job->region[3] > 0.0))
        return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "--region: width and depth must be above 0");
    if (job->has_range && !writes_levels(job))
        return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "--range is only for 16-bit heights");
    if (job->has_range && job->range[0] >= job->range[1])
        return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "--range: LOW must be below HIGH");
    return TERRAIN_OK;
}

/* The first heightmap layer's index, or -1. */
static int find_heightmap(const terrain_world *world, terrain_heightmap_info *info)
{
    for (int i = 0; i < TERRAIN_MAX_HEIGHT_LAYERS; i++)
        if (terrain_world_heightmap(world, (uint32_t)i, info))
            return i;
    return -1;
}

/* Without --region, it is the heightmap, the plates' map, or a square around the origin. */
static terrain_result plan_grid(const request *job, grid *heights, terrain_error *error)
{
    terrain_heightmap_info map;
    terrain_plate_map plates;
    terrain_region *region = &heights->region;
    const bool has_plates = terrain_world_plate_map(heights->world, &plates, error) == TERRAIN_OK;
    if (job->map == MAP_PLATES && !has_plates)
        return error->code;
    const bool has_map = job->map != MAP_PLATES && find_heightmap(heights->world, &map) >= 0;
    const double width = has_plates ? plates.size : DEFAULT_WIDTH;
    *region = (terrain_region){-0.5 * width, -0.5 * width, width, width};
    if (has_map)
        *region = (terrain_region){map.x, map.z, (map.columns - 1) * map.spacing_x,
                                   (map.rows - 1) * map.spacing_z};
    if (job->has_region)
        *region = (terrain_region){job->region[0], job->region[1], job->region[2], job->region[3]};

    const double reach =
        (double)TERRAIN_WORLD_HALF_CELLS * terrain_world_get_config(heights->world)->spacing;
    if (fmin(region->x, region->z) < -reach ||
        fmax(region->x + region->width, region->z + region->depth) >= reach)
        return FAILURE(error, TERRAIN_ERROR_LIMIT,
                       "the region leaves the world, which ends %.0f m from the origin", reach);

    const double longest = fmax(region->width, region->depth);
    heights->columns = (uint32_t)ceil(region->width / longest * (DEFAULT_SAMPLES - 1)) + 1;
    heights->rows = (uint32_t)ceil(region->depth / longest * (DEFAULT_SAMPLES - 1)) + 1;
    if (job->has_size || (has_map && !job->has_region)) {
        heights->columns = job->has_size ? (uint32_t)job->size[0] : map.columns;
        heights->rows = job->has_size ? (uint32_t)job->size[1] : map.rows;
    }
    if (job->write == write_glb && heights->columns * heights->rows > GLB_MAX_VERTICES)
        return FAILURE(error, TERRAIN_ERROR_LIMIT, "a .glb file holds at most %d samples",
                       GLB_MAX_VERTICES);
    return TERRAIN_OK;
}

/* A map's samples need not fall on the world's vertices, between which the surface is flat. Where
 * nothing else depends on the position, this moves them there, so that a round trip is exact. */
static terrain_result align_map(terrain_world *world, terrain_region *source, terrain_error *error)
{
    terrain_world_config config = *terrain_world_get_config(world);
    terrain_heightmap_info map;
    if (config.layer_count > 1 || config.biome_count > 1 || terrain_world_edit_count(world) > 0 ||
        !terrain_world_heightmap(world, 0, &map))
        return TERRAIN_OK;
    terrain_heightmap_layer *layer = &config.layers[0].heightmap;
    *source = (terrain_region){0.0, 0.0, map.columns - 1, map.rows - 1};
    config.spacing = layer->spacing = layer->spacing_z = 1.0f;
    layer->origin_x = 0.5 * source->width;
    layer->origin_z = 0.5 * source->depth;
    return terrain_world_configure(world, &config, error);
}

/* A map's own grid keeps its own levels, if the heights fit them. */
static void choose_levels(const request *job, grid *heights)
{
    heights->black = job->has_range ? job->range[0] : heights->lowest;
    heights->white = job->has_range ? job->range[1] : heights->highest;
    terrain_heightmap_info map;
    const int index = find_heightmap(heights->world, &map);
    if (job->has_range || job->has_region || job->has_size || index < 0 ||
        (map.format != TERRAIN_HEIGHTMAP_PNG && map.format != TERRAIN_HEIGHTMAP_R16))
        return;
    const terrain_heightmap_layer *layer =
        &terrain_world_get_config(heights->world)->layers[index].heightmap;
    if (heights->lowest >= fminf(layer->height_min, layer->height_max) &&
        heights->highest <= fmaxf(layer->height_min, layer->height_max)) {
        heights->black = layer->height_min;
        heights->white = layer->height_max;
    }
}

/* Writes beside the destination and renames, so that a failure leaves an old file as it was. */
static terrain_result write_file(const request *job, grid *heights, terrain_error *error)
{
    char partial[FILENAME_MAX];
    snprintf(partial, sizeof partial, "%s.part", job->out);
    FILE *file = fopen(partial, "wb");
    terrain_result result = file ? job->write(heights, file, error) : TERRAIN_OK;
    bool written = file && !ferror(file);
    written = file && fclose(file) == 0 && written;
#ifdef _WIN32
    if (result == TERRAIN_OK && written)
        remove(job->out);
#endif
    if (!written || (result == TERRAIN_OK && rename(partial, job->out) != 0))
        result = FAILURE(error, TERRAIN_ERROR_FILE, "%s: cannot write it: %s", job->out,
                         strerror(errno));
    if (result != TERRAIN_OK && file)
        remove(partial);
    return result;
}

static void summarise(const request *job, const grid *heights)
{
    const terrain_region *region = &heights->region;
    printf("%s: %ux%u samples of region %.10g,%.10g,%.10g,%.10g\nheights: %.9g to %.9g m\n",
           job->out, heights->columns, heights->rows, region->x, region->z, region->width,
           region->depth, heights->lowest, heights->highest);
    if (writes_levels(job))
        printf("levels: 0 is %.9g m and 65535 is %.9g m\n", heights->black, heights->white);
    if (job->has_range && (heights->lowest < heights->black || heights->highest > heights->white))
        fprintf(stderr, "note: heights outside --range were clipped\n");
}

static terrain_result bake(const request *job, terrain_world *world, grid *heights,
                           terrain_error *error)
{
    if (!job->write)
        return terrain_world_save(world, job->out, error);
    heights->world = world;
    TRY(plan_grid(job, heights, error));
    terrain_region source = heights->region;
    if (!job->has_region && !job->has_size)
        TRY(align_map(world, &source, error));
    TRY(grid_sample(heights, source, error));
    choose_levels(job, heights);
    TRY(write_file(job, heights, error));
    summarise(job, heights);
    return TERRAIN_OK;
}

/* Answers an option that needs no world, if it is one. */
static bool answer(const char *option)
{
    if (strcmp(option, "--help") == 0 || strcmp(option, "-h") == 0)
        fputs(usage, stdout);
    else if (strcmp(option, "--version") == 0)
        printf("terrain-bake %s\n", terrain_version());
    else if (strcmp(option, "--list-settings") == 0)
        write_reference(stdout);
    else if (strcmp(option, "--list-presets") == 0)
        for (uint32_t i = 0; terrain_preset_name(i); i++)
            puts(terrain_preset_name(i));
    else
        return false;
    return true;
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++)
        if (answer(argv[i]))
            return 0;
    request job = {0};
    grid heights = {0};
    terrain_world *world = NULL;
    terrain_error error = {0};
    int status = parse(&job, argc, argv, &error) == TERRAIN_OK ? 0 : 2;
    if (status == 0 && (world_options_open(&job.world, &world, &error) != TERRAIN_OK ||
                        bake(&job, world, &heights, &error) != TERRAIN_OK))
        status = 1;
    if (status != 0)
        fprintf(stderr, "terrain-bake: %s\n", error.message);
    grid_free(&heights);
    terrain_world_destroy(world);
    return status;
}
