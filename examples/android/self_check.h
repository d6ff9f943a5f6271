/* The screen of the library's self-check and benchmark: its progress, its results, and the report
 * that it saves. */
#ifndef EXAMPLES_ANDROID_SELF_CHECK_H
#define EXAMPLES_ANDROID_SELF_CHECK_H

#include "files.h"
#include "overlay.h"

#include <terrain/check.h>

/* Starts zeroed. */
typedef struct self_check {
    terrain_check *check;
    uint32_t width, height;
    char outcome[FILES_PATH_SIZE + 64]; /* "" until it has finished */
} self_check;

/* The benchmark's picture is `width` by `height`. */
terrain_result self_check_start(self_check *self, const terrain_world *world,
                                const terrain_renderer_config *renderer, uint32_t width,
                                uint32_t height, terrain_error *error);

/* Works for a moment. On finishing it saves the report, in the first of `folders` that takes it;
 * the list ends with NULL. */
terrain_result self_check_advance(self_check *self, const char *const *folders,
                                  terrain_error *error);

/* Shows the benchmark's latest frame in the window, which is `width` by `height` and bound. */
void self_check_show_picture(const self_check *self, uint32_t width, uint32_t height);

/* Lists the results so far, from `y` down. */
void self_check_draw(const self_check *self, overlay *screen, double y);

/* Without `has_context`, it makes no GL call. */
void self_check_stop(self_check *self, bool has_context);

#endif
