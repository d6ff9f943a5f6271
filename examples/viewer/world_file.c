#define _POSIX_C_SOURCE 200809L
#include "world_file.h"

#include "clock.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define LOOK_INTERVAL 0.15 /* seconds */

static file_stamp stamp_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || S_ISDIR(status.st_mode))
        return (file_stamp){0};
    return (file_stamp){status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_size,
                        (int64_t)status.st_ino};
}

static bool same(file_stamp a, file_stamp b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

static bool exists(const char *path)
{
    return !same(stamp_of(path), (file_stamp){0});
}

void world_file_init(world_file *file, const world_options *options)
{
    *file = (world_file){.overrides = *options, .save_path = "world.ini"};
    if (options->name && exists(options->name)) {
        snprintf(file->watched_path, sizeof file->watched_path, "%s", options->name);
        file->known = file->seen = stamp_of(options->name);
    }
    const char *ending = strrchr(file->watched_path, '.');
    if (ending && strcmp(ending, ".ini") == 0)
        memcpy(file->save_path, file->watched_path, sizeof file->save_path);
    for (int number = 2; world_file_would_overwrite(file); number++)
        snprintf(file->save_path, sizeof file->save_path, "world-%d.ini", number);
}

bool world_file_would_overwrite(const world_file *file)
{
    return strcmp(file->save_path, file->watched_path) != 0 && exists(file->save_path);
}

void world_file_save(world_file *file, viewer *shown)
{
    terrain_error error;
    if (!viewer_check(shown, terrain_world_save(shown->world, file->save_path, &error), &error))
        return;
    memcpy(file->watched_path, file->save_path, sizeof file->watched_path);
    file->known = file->seen = stamp_of(file->watched_path);
    file->overrides = (world_options){0};
    viewer_say(shown, "saved %s", file->save_path);
}

terrain_world *world_file_poll(world_file *file, viewer *shown)
{
    const double now = clock_seconds();
    if (now < file->next_look)
        return NULL;
    file->next_look = now + LOOK_INTERVAL;

    /* An editor may be halfway through writing, so a version must last for two looks. */
    const file_stamp before = file->seen;
    file->seen = stamp_of(file->watched_path);
    if (!same(file->seen, before) || same(file->seen, file->known) || !exists(file->watched_path))
        return NULL;
    file->known = file->seen;

    terrain_error error;
    terrain_world *world;
    world_options options = file->overrides;
    options.name = file->watched_path;
    return viewer_check(shown, world_options_open(&options, &world, &error), &error) ? world : NULL;
}
