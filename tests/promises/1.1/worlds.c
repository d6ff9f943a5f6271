/* World files in format 2, as 1.1 saved them, and the heights that they give. */
#include "../1.0/promise.h"

static const struct {
    const char *name;
    uint64_t heights;
} worlds[] = {
    {"worlds/everything.ini", 0x93f919d35c1e2d48},
    {"worlds/heightmaps.ini", 0xaf87ce43e1ee62b5},
};

/* FNV-1a over the bits of the heights around the origin, across 5 km, and 10,000 km out. */
static uint64_t hash_heights(const terrain_world *world)
{
    static const double grids[][2] = {
        {-200.3, 8.41}, {-2500, 104.7}, {-1e7, 13.3}}; /* corner, step */
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < COUNT(grids); i++) {
        for (int point = 0; point < 48 * 48; point++) {
            const int column = point % 48, row = point / 48;
            const double x = grids[i][0] + column * grids[i][1],
                         z = grids[i][0] + row * grids[i][1];
            const double height = terrain_world_height(world, x, z);
            uint64_t bits;
            memcpy(&bits, &height, sizeof bits);
            for (int shift = 0; shift < 64; shift += 8)
                hash = (hash ^ (bits >> shift & 255)) * UINT64_C(0x100000001b3);
        }
    }
    return hash;
}

static terrain_underfoot underfoot(const terrain_world *world, double x, double z)
{
    terrain_underfoot ground;
    CHECK(terrain_world_underfoot(world, x, z, &ground));
    return ground;
}

static void what_is_not_height(const terrain_world *world)
{
    const terrain_world_config *config = terrain_world_get_config(world);
    CHECK(config->object_count == 2 && config->material_count == 1 && config->map_count == 5);
    CHECK(terrain_world_edit_count(world) == 5 && config->sky.rain == 0.25f);
    CHECK(underfoot(world, -100, 100).material == TERRAIN_MATERIAL_OWN); /* an edit */
    CHECK(underfoot(world, 70, 100).material == TERRAIN_MATERIAL_OWN);   /* the splat map */
    CHECK(underfoot(world, -145, -45).grass_height == 0);                /* the grass map */
    terrain_water_sample water;
    CHECK(terrain_world_water(world, 120, -120, &water) && water.level == 90);
}

int main(void)
{
    bool kept = true;
    for (size_t i = 0; i < COUNT(worlds); i++) {
        terrain_world *world, *copy;
        OK(terrain_world_load(worlds[i].name, &world, &error));
        const uint64_t found = hash_heights(world);
        if (found != worlds[i].heights)
            fprintf(stderr, "%s gives 0x%016llx\n", worlds[i].name, (unsigned long long)found);
        kept &= found == worlds[i].heights;
        if (i == 0)
            what_is_not_height(world);

        static char text[1 << 16];
        size_t length;
        OK(terrain_world_save_memory(world, text, sizeof text, &length, &error));
        OK(terrain_world_load_memory(text, length, &copy, &error));
        CHECK(terrain_world_hash(copy) == terrain_world_hash(world));
        terrain_world_destroy(copy);
        terrain_world_destroy(world);
    }
    CHECK(kept);
    return 0;
}
