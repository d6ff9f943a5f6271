/* terrain-bake: exports a region of a world, with no OpenGL. */
#include "output.h"
#include "plan.h"
#include "writers.h"

#include "support/arguments.h"
#include "support/failure.h"
#include "support/world_options.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static const char usage[] =
    "usage: terrain-bake [WORLD] --out FILE [options]\n\n" WORLD_OPTIONS_HELP
    "  --out FILE          .png (16 bits), .r16, .raw, .r32, .tif or .exr for heights; .glb or "
    ".obj\n"
    "                      for a mesh; .ini for the world file; .tiles for its heightmap, packed\n"
    "  --region X,Z,W,D    metres, from the corner with the lowest coordinates\n"
    "  --size WxH          samples; the first and last lie on the region's edges\n"
    "  --map KIND          what a .png shows: heights, relief, normals, biomes, plates,\n"
    "                      water or flow\n"
    "  --range LOW,HIGH    the heights of 16-bit levels 0 and 65535; by default, the region's own\n"
    "  --list-presets      print the presets' names\n"
    "  --list-settings     print every setting, as Markdown\n"
    "  --help, --version\n\n"
    "With heightmaps and no region or size, it writes their own grid.\n";

enum {
    MAP_HEIGHTS,
    MAP_PLATES = 4,
    MAP_WATER,
    MAP_FLOW
};
static const char *const maps[] = {"heights", "relief", "normals", "biomes",
                                   "plates",  "water",  "flow",    NULL};
static writer *const map_writers[] = {write_height_png, write_relief_png, write_normal_png,
                                      write_biome_png,  write_plate_png,  write_water_png,
                                      write_flow_png};

typedef terrain_result saver(const terrain_world *world, const char *path, terrain_error *error);

static terrain_result save_tiles(const terrain_world *world, const char *path, terrain_error *error)
{
    terrain_heightmap_info map;
    const int layer = find_heightmap(world, &map);
    if (layer < 0)
        return FAILURE(
            error, TERRAIN_ERROR_ARGUMENT,
            "the world has no heightmap to pack; bake one first, as a .tif or .r32 file");
    return terrain_world_save_tiles(world, (uint32_t)layer, path, error);
}

#ifdef WITH_IMPORT
#define IF_IMPORTED(write) write
#else
#define IF_IMPORTED(write) NULL
#endif

/* A format samples the world, or saves a part of it. */
static const struct {
    const char *ending;
    writer *write;
    saver *save;
} formats[] = {
    {".png", write_height_png, NULL},
    {".r16", write_r16, NULL},
    {".raw", write_r16, NULL},
    {".r32", write_r32, NULL},
    {".tif", IF_IMPORTED(write_geotiff), NULL},
    {".tiff", IF_IMPORTED(write_geotiff), NULL},
    {".exr", IF_IMPORTED(write_exr), NULL},
    {".glb", write_glb, NULL},
    {".obj", write_obj, NULL},
    {".ini", NULL, terrain_world_save},
    {".tiles", NULL, save_tiles},
};

typedef struct request {
    world_options world;
    const char *out;
    writer *write; /* one of these two is set */
    saver *save;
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
        job->save = formats[i].save;
        if (!job->write && !job->save)
            return FAILURE(error, TERRAIN_ERROR_UNSUPPORTED,
                           "--out: %s needs libtiff and OpenEXR, which this build lacks", ending);
        if (!is_png && job->map != MAP_HEIGHTS)
            return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "--map %s needs a .png", maps[job->map]);
        return TERRAIN_OK;
    }
    return FAILURE(
        error, TERRAIN_ERROR_ARGUMENT,
        "--out: %s does not end in .png, .r16, .raw, .r32, .tif, .exr, .glb, .obj, .ini or .tiles",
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
    if (job->save == save_tiles && (job->has_region || job->has_size))
        return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "a .tiles file takes no --region or --size");
    if (job->has_range && !writes_levels(job))
        return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "--range is only for 16-bit heights");
    if (job->has_range && job->range[0] >= job->range[1])
        return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "--range: LOW must be below HIGH");
    return TERRAIN_OK;
}

/* A map's own grid keeps its own levels, if the heights fit them. */
static void choose_levels(const request *job, grid *heights)
{
    heights->black = job->has_range ? job->range[0] : heights->lowest;
    heights->white = job->has_range ? job->range[1] : heights->highest;
    terrain_heightmap_info map;
    const int index = find_heightmap(heights->world, &map);
    if (job->has_range || job->has_region || job->has_size || index < 0 || !map.in_levels)
        return;
    const terrain_heightmap_layer *layer =
        &terrain_world_get_config(heights->world)->layers[index].heightmap;
    if (heights->lowest >= fminf(layer->height_min, layer->height_max) &&
        heights->highest <= fmaxf(layer->height_min, layer->height_max)) {
        heights->black = layer->height_min;
        heights->white = layer->height_max;
    }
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

static terrain_result sample_and_write(const request *job, terrain_world *world, grid *heights,
                                       FILE *file, terrain_error *error)
{
    terrain_region source = heights->region;
    if (!job->has_region && !job->has_size && job->map != MAP_WATER && job->map != MAP_FLOW)
        TRY(align_map(world, &source, error));
    TRY(grid_sample(heights, source, error));
    choose_levels(job, heights);
    return job->write(heights, file, error);
}

static terrain_result bake(const request *job, terrain_world *world, grid *heights,
                           terrain_error *error)
{
    if (job->save)
        return job->save(world, job->out, error);
    heights->world = world;
    TRY(plan_grid(job->has_region ? job->region : NULL, job->has_size ? job->size : NULL,
                  job->map == MAP_PLATES, heights, error));
    if (job->write == write_glb && heights->columns * heights->rows > GLB_MAX_VERTICES)
        return FAILURE(error, TERRAIN_ERROR_LIMIT, "a .glb file holds at most %d samples",
                       GLB_MAX_VERTICES);
    output out; /* is opened first, so that a refusal comes before the long work */
    TRY(output_open(&out, job->out, error));
    TRY(output_close(&out, sample_and_write(job, world, heights, out.file, error), error));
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
