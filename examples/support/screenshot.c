#include "screenshot.h"

#include "failure.h"

#include <ctype.h>
#include <errno.h>
#include <glad/gles2.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef __clang_analyzer__ /* stb's code is not ours to lint */
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

#define JPEG_QUALITY 85

static bool ends_with(const char *path, const char *ending)
{
    const size_t length = strlen(path), ending_length = strlen(ending);
    if (length < ending_length)
        return false;
    for (size_t i = 0; i < ending_length; i++)
        if (tolower((unsigned char)path[length - ending_length + i]) != ending[i])
            return false;
    return true;
}

terrain_result screenshot_check_name(const char *path, terrain_error *error)
{
    if (ends_with(path, ".png") || ends_with(path, ".jpg") || ends_with(path, ".jpeg"))
        return TERRAIN_OK;
    return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "%s: a screenshot's name ends in .png or .jpg",
                   path);
}

/* RGB from the top row down, for the caller to free; NULL if memory ran out. */
static uint8_t *read_picture(size_t width, size_t height)
{
    uint8_t *read = malloc(width * height * 4), *picture = malloc(width * height * 3);
    if (read && picture) {
        glReadPixels(0, 0, (GLsizei)width, (GLsizei)height, GL_RGBA, GL_UNSIGNED_BYTE, read);
        for (size_t y = 0; y < height; y++)
            for (size_t x = 0; x < width; x++)
                memcpy(&picture[(y * width + x) * 3], &read[((height - 1 - y) * width + x) * 4], 3);
    } else {
        free(picture);
        picture = NULL;
    }
    free(read);
    return picture;
}

/* stb's own file writing does not notice a full disk. */
static void write_bytes(void *file, void *bytes, int size)
{
    fwrite(bytes, 1, (size_t)size, file);
}

static bool write_picture(const char *path, const uint8_t *picture, int width, int height)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    const int encoded =
        ends_with(path, ".png")
            ? stbi_write_png_to_func(write_bytes, file, width, height, 3, picture, 0)
            : stbi_write_jpg_to_func(write_bytes, file, width, height, 3, picture, JPEG_QUALITY);
    const bool written = encoded && !ferror(file);
    return fclose(file) == 0 && written;
}

terrain_result screenshot_save(const char *path, uint32_t width, uint32_t height,
                               terrain_error *error)
{
    TRY(screenshot_check_name(path, error));
    uint8_t *picture = read_picture(width, height);
    if (!picture)
        return FAILURE(error, TERRAIN_ERROR_MEMORY, "no memory for a screenshot of %ux%u", width,
                       height);
    terrain_result result = TERRAIN_OK;
    if (!write_picture(path, picture, (int)width, (int)height))
        result = FAILURE(error, TERRAIN_ERROR_FILE, "cannot write %s: %s", path, strerror(errno));
    free(picture);
    return result;
}
