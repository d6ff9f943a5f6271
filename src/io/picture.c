#include "io/picture.h"

#include "io/heightmap/stb.h"

terrain_result trn_picture_read(const terrain_world_config *config,
                                const terrain_allocator *allocator, const char *path,
                                const void *data, size_t size, uint32_t longest_side,
                                trn_picture *picture, terrain_error *error)
{
    (void)config;
    const uint64_t budget = UINT64_C(9) * longest_side * longest_side;
    trn_input input;
    TRN_TRY(trn_input_open(path, data, size, &input, error));
    trn_image image = {.channels = 4};
    const terrain_result result = trn_stb_decode(&input, allocator, budget, &image, error);
    trn_input_close(&input);
    *picture = (trn_picture){image.columns, image.rows, image.pixels};
    return result;
}
