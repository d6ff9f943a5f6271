/* Saving a layer's heightmap as a .tiles file. */
#include <terrain/file.h>

#include "io/disk.h"
#include "io/source.h"
#include "io/tiles/pack.h"
#include "io/tiles/store.h"
#include "world/heightmap/heightmap.h"

enum {
    COPIED_AT_ONCE = 1 << 20
};

/* A set of tiles was packed when it was opened. */
static terrain_result copy_packed(int file, void *user, terrain_error *error)
{
    const trn_samples *samples = user;
    const trn_input *input = &((const trn_tile_file *)samples->tiles->store)->input;
    void *bytes = trn_allocate(&samples->shared.allocator, COPIED_AT_ONCE, 1, error);
    terrain_result result = bytes ? TERRAIN_OK : TERRAIN_ERROR_MEMORY;
    for (uint64_t done = 0; done < input->size && result == TERRAIN_OK; done += COPIED_AT_ONCE) {
        const size_t count =
            input->size - done < COPIED_AT_ONCE ? (size_t)(input->size - done) : COPIED_AT_ONCE;
        result = trn_input_read(input, done, bytes, count, error);
        if (result == TERRAIN_OK)
            result = trn_disk_write(file, bytes, count, error);
    }
    trn_free(&samples->shared.allocator, bytes);
    return result;
}

static terrain_result pack_plane(int file, void *user, terrain_error *error)
{
    const trn_samples *samples = user;
    const trn_plane *plane = samples->levels;
    const trn_rect whole = {0, 0, plane->columns - 1, plane->rows - 1};
    const trn_tiles_summary summary = {samples->facts, samples->has_sea, samples->is_island,
                                       samples->surroundings};
    trn_tile_layout layout;
    trn_packer *packer;
    uint64_t size;
    TRN_TRY(trn_tile_layout_make((uint64_t)plane->columns, (uint64_t)plane->rows, &layout, error));
    terrain_result result =
        trn_packer_create(&samples->shared.allocator, file, &layout, &whole, 1, &packer, error);
    if (result == TERRAIN_OK)
        result = trn_packer_add(packer, whole, plane, error);
    if (result == TERRAIN_OK)
        result = trn_packer_finish(packer, &summary, &size, error);
    trn_packer_destroy(packer);
    return result;
}

terrain_result terrain_world_save_tiles(const terrain_world *world, uint32_t layer,
                                        const char *path, terrain_error *error)
{
    TRN_REQUIRE(world, error);
    TRN_REQUIRE(path, error);
    const trn_heightmap *map = trn_heightmap_of(world, layer);
    if (!map)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "layers[%u] is not a heightmap",
                        (unsigned)layer);
    const trn_source *source = map->samples->source;
    if (trn_disk_same(source->path, path))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "%s: saving would overwrite the heightmap",
                        path);
    const terrain_result result =
        trn_disk_replace(path, map->samples->tiles ? copy_packed : pack_plane, map->samples, error);
    if (result != TERRAIN_OK)
        trn_error_prefix(error, "%s: ", path);
    return result;
}
