/* A tool that opens a format which only terrain::import knows. */
#include <stdio.h>

#include <terrain/file.h>
#include <terrain/import.h>

int main(void)
{
    /* A grey TGA of 2 x 2 pixels. */
    static const unsigned char file[] = {
        [2] = 3, [12] = 2, [14] = 2, [16] = 8, [18] = 0, 80, 160, 240};
    terrain_load_options options = terrain_load_defaults();
    options.path = "hill.tga";
    options.data = file;
    options.data_size = sizeof file;
    terrain_world *world = NULL;
    terrain_error error = {.message = "the core opened a TGA by itself"};
    bool needed = terrain_world_load_with(&options, &world, NULL) != TERRAIN_OK;
    options.importer = terrain_import_formats();
    needed = needed && terrain_world_load_with(&options, &world, &error) == TERRAIN_OK;
    terrain_world_destroy(world);
    puts(needed ? "the converter opened a TGA" : error.message);
    return !needed;
}
