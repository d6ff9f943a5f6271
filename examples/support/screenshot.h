#ifndef EXAMPLES_SUPPORT_SCREENSHOT_H
#define EXAMPLES_SUPPORT_SCREENSHOT_H

#include <terrain/common.h>

/* Fails unless `path` ends in .png, .jpg or .jpeg. */
terrain_result screenshot_check_name(const char *path, terrain_error *error);

/* Saves the framebuffer that is bound for reading, in the format that the name asks for. */
terrain_result screenshot_save(const char *path, uint32_t width, uint32_t height,
                               terrain_error *error);

#endif
