#include "io/tiles/store.h"

static void dispose(void *object)
{
    trn_tile_file *file = object;
    const terrain_allocator *allocator = &file->store.shared.allocator;
    trn_input_close(&file->input);
    trn_free(allocator, file->index);
    trn_free(allocator, file->store.ranges);
    trn_free(allocator, (void *)file->reported);
    trn_shared_release(file->keeper);
}

/* The bytes are read into the end of `values`, and widened from its start. Whatever a file holds,
 * no sample leaves the range that the index gives, since rays rely on it. */
static terrain_result read_tile(const trn_tile_file *file, uint32_t tile, float *values,
                                terrain_error *error)
{
    const trn_tile_entry entry =
        trn_get_tile_entry(file->index + (size_t)tile * TRN_TILE_ENTRY_SIZE);
    const size_t size = (size_t)entry.width * TRN_TILE_SAMPLES;
    unsigned char *bytes = (unsigned char *)(values + TRN_TILE_SAMPLES) - size;
    if (size)
        TRN_TRY(trn_input_read(&file->input, entry.offset, bytes, size, error));
    if (trn_digest_bytes(0, bytes, size) != entry.hash)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "it is damaged, or has changed");
    for (size_t i = 0; i < TRN_TILE_SAMPLES; i++) {
        float value = entry.base;
        if (entry.width == 4)
            value = trn_get_float(bytes + 4 * i);
        else if (entry.width == 2)
            value += entry.step * (float)(bytes[2 * i] | bytes[2 * i + 1] << 8);
        value = value > entry.range.low ? value : entry.range.low;
        values[i] = value < entry.range.high ? value : entry.range.high;
    }
    return TERRAIN_OK;
}

static bool load(trn_tile_store *store, uint32_t tile, float *values)
{
    trn_tile_file *file = (trn_tile_file *)store;
    terrain_error error;
    const bool failed = read_tile(file, tile, values, &error) != TERRAIN_OK;
    if (!atomic_exchange(&file->reported[tile], failed) && failed)
        trn_log(&file->logger, "%s: tile %u cannot be read, so its heights are NaN: %s", file->name,
                (unsigned)tile, error.message);
    return !failed;
}

static terrain_result damaged(terrain_error *error)
{
    return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "it is truncated, or its index is damaged");
}

static terrain_result read_footer(const trn_input *input, double numbers[TRN_FOOTER_NUMBERS],
                                  terrain_error *error)
{
    unsigned char bytes[TRN_FOOTER_SIZE];
    TRN_TRY(trn_input_read(input, 0, bytes, TRN_TILES_SIGNATURE_SIZE, error));
    if (memcmp(bytes, TRN_TILES_SIGNATURE, TRN_TILES_SIGNATURE_SIZE) != 0)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "it is not a .tiles file");
    TRN_TRY(trn_input_read(input, input->size - sizeof bytes, bytes, sizeof bytes, error));
    for (size_t i = 0; i < TRN_FOOTER_NUMBERS; i++) {
        const uint64_t bits = trn_get_bytes(bytes + 8 * i, 8);
        memcpy(&numbers[i], &bits, sizeof bits);
    }
    const double version = numbers[TRN_FOOTER_VERSION];
    if (version > TRN_TILES_VERSION && version < 100.0 && version == floor(version))
        return TRN_FAIL(error, TERRAIN_ERROR_UNSUPPORTED, "it needs a newer libterrain");
    static const int positive[] = {TRN_FOOTER_COLUMNS, TRN_FOOTER_ROWS, TRN_FOOTER_WHITE,
                                   TRN_FOOTER_ONE, TRN_FOOTER_METRES};
    bool valid = version == TRN_TILES_VERSION && numbers[TRN_FOOTER_PROJECTION] >= 0.0 &&
                 numbers[TRN_FOOTER_PROJECTION] <= TRN_UTM;
    for (size_t i = 0; i < TRN_FOOTER_NUMBERS; i++)
        valid &= fabs(numbers[i]) < 1e9;
    for (size_t i = 0; i < TRN_COUNT(positive); i++)
        valid &= numbers[positive[i]] > 1e-9;
    return valid ? TERRAIN_OK : damaged(error);
}

static trn_tiles_summary summary_of(const double numbers[TRN_FOOTER_NUMBERS])
{
    return (trn_tiles_summary){
        .facts = {.format = TERRAIN_HEIGHTMAP_TILES,
                  .in_levels = numbers[TRN_FOOTER_IN_LEVELS] != 0.0,
                  .white = numbers[TRN_FOOTER_WHITE],
                  .one = numbers[TRN_FOOTER_ONE],
                  .metres = numbers[TRN_FOOTER_METRES],
                  .place = {(trn_projection)numbers[TRN_FOOTER_PROJECTION],
                            (int)numbers[TRN_FOOTER_ZONE], numbers[TRN_FOOTER_EAST],
                            numbers[TRN_FOOTER_NORTH], numbers[TRN_FOOTER_STEP_EAST],
                            numbers[TRN_FOOTER_STEP_SOUTH]}},
        .has_sea = numbers[TRN_FOOTER_HAS_SEA] != 0.0,
        .is_island = numbers[TRN_FOOTER_IS_ISLAND] != 0.0,
        .surroundings = (float)numbers[TRN_FOOTER_SURROUNDINGS],
    };
}

static terrain_result read_index(trn_tile_file *file, terrain_error *error)
{
    const terrain_allocator *allocator = &file->store.shared.allocator;
    const uint32_t count = file->store.layout.count;
    const size_t size = (size_t)count * TRN_TILE_ENTRY_SIZE + TRN_FOOTER_SIZE;
    if (size > file->input.size)
        return damaged(error);
    file->index = trn_allocate(allocator, size, 1, error);
    file->store.ranges = trn_allocate(allocator, count, sizeof *file->store.ranges, error);
    file->reported = trn_allocate(allocator, count, sizeof *file->reported, error);
    if (!file->index || !file->store.ranges || !file->reported)
        return TERRAIN_ERROR_MEMORY;
    TRN_TRY(trn_input_read(&file->input, file->input.size - size, file->index, size, error));
    file->hash = trn_digest_bytes(0, file->index, size - 8);
    bool valid = file->hash == trn_get_bytes(file->index + size - 8, 8);
    for (size_t i = 0; i < count; i++) {
        const trn_tile_entry entry = trn_get_tile_entry(file->index + i * TRN_TILE_ENTRY_SIZE);
        file->store.ranges[i] = entry.range;
        valid &= entry.width <= 4 && entry.width % 2 == 0 && -1e9f < entry.range.low &&
                 entry.range.low <= entry.range.high && entry.range.high < 1e9f;
    }
    return valid ? TERRAIN_OK : damaged(error);
}

static terrain_result read_all_but_tiles(trn_tile_file *file, terrain_error *error)
{
    double numbers[TRN_FOOTER_NUMBERS];
    TRN_TRY(read_footer(&file->input, numbers, error));
    file->summary = summary_of(numbers);
    TRN_TRY(trn_tile_layout_make((uint64_t)numbers[TRN_FOOTER_COLUMNS],
                                 (uint64_t)numbers[TRN_FOOTER_ROWS], &file->store.layout, error));
    return read_index(file, error);
}

terrain_result trn_tile_file_open(const terrain_allocator *allocator, const terrain_logger *logger,
                                  trn_input *input, const char *name, void *keeper,
                                  trn_tile_file **file, terrain_error *error)
{
    trn_tile_file *made = trn_shared_create(allocator, sizeof *made, dispose, error);
    if (!made) {
        trn_input_close(input);
        return TERRAIN_ERROR_MEMORY;
    }
    made->store.load = load;
    made->input = *input;
    *input = (trn_input){0};
    made->keeper = trn_shared_retain(keeper);
    made->name = name;
    made->logger = *logger;
    const terrain_result result = read_all_but_tiles(made, error);
    if (result == TERRAIN_OK)
        *file = made;
    else
        trn_shared_release(made);
    return result;
}
