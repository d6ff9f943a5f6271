#include "io/tiles/set.h"

#include "io/disk.h"
#include "io/heightmap/decode.h"
#include "io/tiles/arrange.h"
#include "io/tiles/pack.h"
#include "world/heightmap/sea.h"

#include <errno.h>

/* Of the rectangle around the tiles. Less means a stray file, whose gap would take long to pack. */
#define LEAST_COVERED 0.05

typedef struct packing {
    const trn_decoder *model;
    trn_members members;
    trn_rect *pieces;
    trn_tile_layout layout;
    trn_packer *packer;
    trn_tiles_summary summary;
    trn_rim rim;
} packing;

static terrain_result lay_out(packing *state, terrain_error *error)
{
    const trn_member *list = state->members.list;
    const size_t count = state->members.count;
    int64_t columns = 0, rows = 0;
    double covered = 0.0;
    for (const trn_member *member = list; member < list + count; member++) {
        columns =
            member->left + member->columns > columns ? member->left + member->columns : columns;
        rows = member->top + member->rows > rows ? member->top + member->rows : rows;
        covered += (double)member->columns * member->rows;
    }
    const double share = covered / ((double)columns * (double)rows);
    if (share < LEAST_COVERED)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT,
                        "its tiles lie too far apart, from %s to %s; give each group a layer",
                        list[0].path, list[count - 1].path);
    TRN_TRY(trn_tile_layout_make((uint64_t)columns, (uint64_t)rows, &state->layout, error));
    if (share < 1.0) {
        trn_log(state->model->logger, "%s: %.0f%% of it has no tile, and lies at 0, as a sea would",
                state->model->name, ceil(100.0 * (1.0 - share)));
        state->summary.has_sea = true;
        state->rim.counts[TRN_RIM_LOW]++;
    }
    state->pieces = trn_allocate(state->model->allocator, count, sizeof *state->pieces, error);
    for (size_t i = 0; state->pieces && i < count; i++)
        state->pieces[i] = (trn_rect){(int32_t)list[i].left, (int32_t)list[i].top,
                                      (int32_t)list[i].left + list[i].columns - 1,
                                      (int32_t)list[i].top + list[i].rows - 1};
    return state->pieces ? TERRAIN_OK : TERRAIN_ERROR_MEMORY;
}

static terrain_result check_alike(packing *state, size_t index, const trn_decoder *decoder,
                                  terrain_error *error)
{
    const trn_member *member = &state->members.list[index];
    trn_map_facts *facts = &state->summary.facts;
    if (decoder->plane.columns != member->columns || decoder->plane.rows != member->rows)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "it has %d x %d samples, but the first tile has %d x %d",
                        decoder->plane.columns, decoder->plane.rows, member->columns, member->rows);
    if (index == 0) {
        const trn_georeference place = facts->place;
        *facts = decoder->facts;
        facts->place = place;
    }
    if (decoder->facts.in_levels != facts->in_levels || decoder->facts.metres != facts->metres ||
        (facts->in_levels && decoder->facts.white != facts->white))
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "its samples are in another unit than those of %s; set layer%u.format",
                        state->members.list->path, decoder->number);
    return TERRAIN_OK;
}

/* Past a coast, many sets have tiles of nothing but voids. */
static terrain_result mend(trn_decoder *decoder, bool *has_sea, terrain_error *error)
{
    const trn_interval range = trn_plane_range(&decoder->plane);
    if (range.low <= range.high && range.high != 0.0f)
        return trn_heightmap_mend(decoder, has_sea, error);
    for (size_t i = 0; i < trn_plane_size(&decoder->plane); i++)
        if (isnan(decoder->plane.values[i]))
            decoder->plane.values[i] = 0.0f;
    *has_sea = true;
    return TERRAIN_OK;
}

static terrain_result add_decoded(packing *state, size_t index, trn_decoder *decoder,
                                  terrain_error *error)
{
    bool has_sea = false;
    terrain_result result = check_alike(state, index, decoder, error);
    if (result == TERRAIN_OK)
        result = mend(decoder, &has_sea, error);
    if (result != TERRAIN_OK) {
        trn_error_prefix(error, "%s: ", decoder->name);
        return result;
    }
    state->summary.has_sea |= has_sea;
    const trn_tile_level *whole = state->layout.levels;
    trn_rim_add(&state->rim, &decoder->plane, state->pieces[index], whole->columns, whole->rows);
    return trn_packer_add(state->packer, state->pieces[index], &decoder->plane, error);
}

static terrain_result add_members(packing *state, terrain_error *error)
{
    const terrain_logger silent = {0}; /* the first tile's remarks stand for all */
    trn_decoder model = *state->model;
    for (size_t i = 0; i < state->members.count; i++, model.logger = &silent) {
        trn_decoder decoder;
        terrain_result result = trn_member_decode(&model, &state->members.list[i], &decoder, error);
        if (result == TERRAIN_OK)
            result = add_decoded(state, i, &decoder, error);
        trn_free(model.allocator, decoder.plane.values);
        TRN_TRY(result);
        trn_decoder_advance(&model, 2 * (int64_t)i + 1, (int64_t)state->members.count);
    }
    return TERRAIN_OK;
}

static terrain_result pack(packing *state, trn_input *packed, terrain_error *error)
{
    const trn_decoder *model = state->model;
    TRN_TRY(trn_members_find(model->allocator, model->name, &state->members, error));
    TRN_TRY(trn_members_arrange(model, &state->members, &state->summary.facts.place, error));
    TRN_TRY(lay_out(state, error));
    const int file = trn_system_create_scratch();
    if (file < 0)
        return TRN_FAIL(error, TERRAIN_ERROR_FILE,
                        "cannot make a temporary file to pack it into: %s; set TMPDIR, or ship it "
                        "packed: terrain-bake FOLDER --out map.tiles",
                        strerror(errno));
    *packed = trn_input_of_file(file, 0);
    TRN_TRY(trn_packer_create(model->allocator, file, &state->layout, state->pieces,
                              state->members.count, &state->packer, error));
    TRN_TRY(add_members(state, error));
    state->summary.surroundings = trn_rim_surroundings(&state->rim, state->summary.has_sea);
    state->summary.is_island = state->summary.has_sea && !state->rim.counts[TRN_RIM_HIGH];
    return trn_packer_finish(state->packer, &state->summary, &packed->size, error);
}

terrain_result trn_tile_set_pack(trn_decoder *decoder, terrain_error *error)
{
    packing state = {.model = decoder};
    trn_input packed = {0};
    const terrain_result result = pack(&state, &packed, error);
    decoder->input = packed;
    trn_packer_destroy(state.packer);
    trn_free(decoder->allocator, state.pieces);
    trn_members_free(&state.members);
    return result;
}
