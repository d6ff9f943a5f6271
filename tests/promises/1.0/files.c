/* World files in format 1, and the heights that they give. */
#include "promise.h"

typedef struct kept_world {
    const char *name;
    uint64_t heights;
} kept_world;

/* Each is written out in full, and its name still gives the same land. */
static const kept_world presets[] = {
    {"default", 0x7b17da9ba3e5b95e}, {"hills", 0xfece1fdfd48ccf09},
    {"perlin", 0x8b2277f1fe7244fb},  {"rivers", 0x49e3a824949bcbfc},
    {"alps", 0xd691d0b18a496947},    {"canyon", 0xce33f7b6aa94f159},
    {"dunes", 0xe6463ab74cb22c0e},   {"islands", 0xa7671bc52c95a5bc},
    {"biomes", 0x2e252a9026115436},  {"continents", 0x4a46119971fdb3a7},
};

static const kept_world others[] = {
    {"minimal", 0xdb38fe26ad02d984},     {"sparse", 0x450b51764966a0e8},
    {"from_preset", 0x910c97c797387b40}, {"edits", 0x599184cfe261f556},
    {"heightmaps", 0x8803504737e16b6f},  {"placed_plates", 0x9117f027d3d2b06b},
};

/* FNV-1a over the bits of the heights around the origin, across 100 km, and 10,000 km out. */
static uint64_t hash_heights(const terrain_world *world)
{
    static const double grids[][2] = {
        {-70.3, 2.21}, {-50000, 1571.7}, {-1e7, 13.3}}; /* corner, step */
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < COUNT(grids); i++) {
        double heights[64 * 64];
        const terrain_grid grid = {.x = grids[i][0],
                                   .z = grids[i][0],
                                   .step_x = grids[i][1],
                                   .step_z = grids[i][1],
                                   .columns = 64,
                                   .rows = 64};
        OK(terrain_world_sample_grid(world, &grid, &(terrain_samples){.heights = heights}, &error));
        for (size_t point = 0; point < COUNT(heights); point++) {
            uint64_t bits;
            memcpy(&bits, &heights[point], sizeof bits);
            for (int shift = 0; shift < 64; shift += 8)
                hash = (hash ^ (bits >> shift & 255)) * UINT64_C(0x100000001b3);
        }
    }
    return hash;
}

static void check_heights(const terrain_world *world, const kept_world *kept)
{
    const uint64_t found = hash_heights(world);
    if (found != kept->heights)
        fprintf(stderr, "%s gives 0x%016llx\n", kept->name, (unsigned long long)found);
    CHECK(found == kept->heights);
}

static terrain_world *load(const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "worlds/%s.ini", name);
    terrain_world *world;
    OK(terrain_world_load(path, &world, &error));
    return world;
}

static bool is_preset(const char *name)
{
    uint32_t i = 0;
    while (terrain_preset_name(i) && strcmp(terrain_preset_name(i), name) != 0)
        i++;
    return terrain_preset_name(i) != NULL;
}

static void heights(void)
{
    for (const kept_world *kept = presets; kept < presets + COUNT(presets); kept++) {
        terrain_world *world = load(kept->name);
        check_heights(world, kept);
        terrain_world_config config;
        CHECK(is_preset(kept->name));
        OK(terrain_preset_get(kept->name, &config, &error));
        OK(terrain_world_configure(world, &config, &error));
        check_heights(world, kept);
        terrain_world_destroy(world);
    }
    for (const kept_world *kept = others; kept < others + COUNT(others); kept++) {
        terrain_world *world = load(kept->name);
        check_heights(world, kept);
        OK(terrain_world_save(world, scratch_file, &error));
        terrain_world_destroy(world);
        OK(terrain_world_load(scratch_file, &world, &error));
        check_heights(world, kept);
        terrain_world_destroy(world);
    }
}

static terrain_underfoot underfoot(const terrain_world *world, double x, double z)
{
    terrain_underfoot ground;
    CHECK(terrain_world_underfoot(world, x, z, &ground));
    return ground;
}

static void edits_that_keep_the_height(void)
{
    terrain_world *world = load("edits");
    CHECK(underfoot(world, -30, 30).hole && !underfoot(world, -35, 30).hole);
    CHECK(underfoot(world, -40, 50).material == TERRAIN_MATERIAL_SNOW);
    CHECK(underfoot(world, 40, 50).material == TERRAIN_MATERIAL_SOIL);
    const float mown = underfoot(world, 0, 50).grass_height;
    OK(terrain_world_remove_edit(world, 6, &error));
    NEAR(mown / underfoot(world, 0, 50).grass_height, 0.5, 0.01);

    const terrain_edit edit = terrain_edit_defaults();
    uint32_t id;
    OK(terrain_world_add_edit(world, &edit, &id, &error));
    CHECK(id == 21);
    terrain_world_destroy(world);
}

static terrain_result reseed(terrain_world_config *config, void *seed, terrain_error *failure)
{
    return terrain_world_config_set(config, "world.seed", seed, failure);
}

static void memory(void)
{
    static const char text[] = "preset = hills\n";
    int live = 0, lines = 0;
    terrain_load_options options = terrain_load_defaults();
    options.path = "a name.ini";
    options.data = text;
    options.data_size = strlen(text);
    options.adjust = reseed;
    options.user = "12";
    options.allocator = counting_allocator(&live);
    options.logger = counting_logger(&lines);
    terrain_world *world, *copy;
    OK(terrain_world_load_with(&options, &world, &error));
    CHECK(live > 0 && terrain_world_get_config(world)->seed == 12);

    static char saved[1 << 16];
    size_t length;
    OK(terrain_world_save_memory(world, NULL, 0, &length, &error));
    FAILS(terrain_world_save_memory(world, saved, length, &length, &error), TERRAIN_ERROR_LIMIT);
    OK(terrain_world_save_memory(world, saved, sizeof saved, &length, &error));
    OK(terrain_world_load_memory(saved, length, &copy, &error));
    CHECK(terrain_world_hash(copy) == terrain_world_hash(world));
    terrain_world_destroy(copy);
    terrain_world_destroy(world);
    CHECK(live == 0);
}

void promise_files(void)
{
    heights();
    edits_that_keep_the_height();
    memory();

    terrain_world_config config;
    OK(terrain_world_config_load("worlds/sparse.ini", &config, &error));
    CHECK(config.seed == UINT32_MAX && strcmp(config.biomes[0].name, "it's; a = \"name\"") == 0);
    terrain_world *world;
    OK(terrain_world_load("worlds/tiny.png", &world, &error));
    check_heights(world, &(kept_world){"tiny.png", 0xf90015d5828719e4});
    terrain_world_destroy(world);
    FAILS(terrain_world_load("worlds/absent.ini", &world, &error), TERRAIN_ERROR_FILE);
    FAILS(terrain_world_load_memory("seed = soon", 11, &world, &error), TERRAIN_ERROR_FORMAT);
    CHECK(!world);
}
