#include "world/maps/picture.h"

#include "world/digest.h"

static void dispose_picture(void *object)
{
    trn_picture *picture = object;
    for (int i = 0; i < picture->level_count; i++)
        trn_free(&picture->shared.allocator, picture->levels[i].pixels);
    trn_shared_release(picture->source);
}

static terrain_result add_level(trn_picture *picture, int columns, int rows, terrain_error *error)
{
    trn_pixel *pixels = trn_allocate(&picture->shared.allocator, (size_t)columns * (size_t)rows,
                                     sizeof *pixels, error);
    picture->levels[picture->level_count++] = (trn_picture_level){columns, rows, pixels};
    return pixels ? TERRAIN_OK : TERRAIN_ERROR_MEMORY;
}

terrain_result trn_picture_create(const terrain_allocator *allocator, int columns, int rows,
                                  trn_picture **picture, terrain_error *error)
{
    trn_picture *created = trn_shared_create(allocator, sizeof *created, dispose_picture, error);
    if (!created || add_level(created, columns, rows, error) != TERRAIN_OK) {
        trn_shared_release(created);
        return TERRAIN_ERROR_MEMORY;
    }
    *picture = created;
    return TERRAIN_OK;
}

/* Each coarse pixel is the mean of four; an odd level's last column and row count twice. */
static void halve(const trn_picture_level *fine, const trn_picture_level *coarse)
{
    trn_pixel *next = coarse->pixels;
    for (int row = 0; row < fine->rows; row += 2) {
        trn_pixel *upper = fine->pixels + (size_t)row * (size_t)fine->columns;
        trn_pixel *lower = row + 1 < fine->rows ? upper + fine->columns : upper;
        for (int left = 0; left < fine->columns; left += 2, next++) {
            const int right = left + (left + 1 < fine->columns);
            for (int i = 0; i < 4; i++) {
                const int sum = upper[left][i] + upper[right][i] + lower[left][i] + lower[right][i];
                (*next)[i] = (uint8_t)((sum + 2) / 4);
            }
        }
    }
}

terrain_result trn_picture_finish(trn_picture *picture, terrain_error *error)
{
    const trn_picture_level *level = picture->levels;
    picture->hash = trn_digest((uint64_t)level->columns, (uint64_t)picture->channels);
    for (size_t i = 0; i < (size_t)level->columns * (size_t)level->rows; i++) {
        const uint8_t *pixel = level->pixels[i];
        picture->hash =
            trn_digest(picture->hash, (uint32_t)pixel[0] << 24 | (uint32_t)pixel[1] << 16 |
                                          (uint32_t)pixel[2] << 8 | pixel[3]);
    }
    for (; level->columns + level->rows > 2; level++) {
        if (add_level(picture, (level->columns + 1) / 2, (level->rows + 1) / 2, error) !=
            TERRAIN_OK)
            return TERRAIN_ERROR_MEMORY;
        halve(level, level + 1);
    }
    return TERRAIN_OK;
}
