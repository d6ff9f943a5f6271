/* A game server: the world, a world file, and no OpenGL. */
#include <stdio.h>

#include <terrain/file.h>
#include <terrain/query.h>

int main(void)
{
    const terrain_world_config config = terrain_world_defaults();
    terrain_world *made = NULL, *loaded = NULL;
    terrain_error error = {.message = "the saved world differs"};
    const bool same =
        terrain_world_create(&config, &made, &error) == TERRAIN_OK &&
        terrain_world_save(made, "server.ini", &error) == TERRAIN_OK &&
        terrain_world_load("server.ini", &loaded, &error) == TERRAIN_OK &&
        terrain_world_height(made, 300, 400) == terrain_world_height(loaded, 300, 400);
    terrain_world_destroy(made);
    terrain_world_destroy(loaded);
    puts(same ? "the server saved, loaded and queried a world" : error.message);
    return !same;
}
