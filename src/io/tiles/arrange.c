/* Tiles that know their place on a map are laid by that. Others are laid by the numbers in their
 * names, which leave two things open: which way y runs, and whether neighbours share their edge.
 * Exporters differ on both, so the tiles' edges are compared. */
#include "io/tiles/arrange.h"

#include "io/heightmap/decode.h"
#include "io/path.h"

#include <stdlib.h>

/* In samples: how far a tile may lie from the first one's grid, anywhere on it. */
#define MOST_MISALIGNMENT 0.1

enum {
    MOST_PAIRS = 12, /* of neighbours to compare, since some may meet in a flat sea */
    CLEARLY = 2      /* times better must one way of joining them fit than the other */
};

terrain_result trn_member_decode(const trn_decoder *model, const trn_member *member,
                                 trn_decoder *decoder, terrain_error *error)
{
    *decoder = *model;
    decoder->name = member->path;
    decoder->progress.report = NULL;
    decoder->is_new = true;
    terrain_result result = trn_input_open(member->path, NULL, 0, NULL, &decoder->input, error);
    if (result == TERRAIN_OK)
        result = trn_heightmap_decode(decoder, error);
    if (result != TERRAIN_OK)
        trn_error_prefix(error, "%s: ", member->path);
    return result;
}

static bool same_place(const trn_member *a, const trn_member *b)
{
    return a->place.east == b->place.east && a->place.north == b->place.north;
}

/* Tiles without a place are all taken to be as large as the first, and checked later. Some
 * exporters give every tile the same place, which is as good as none. */
static terrain_result read_headers(const trn_decoder *model, trn_members *members, bool *by_names,
                                   terrain_error *error)
{
    trn_member *first = members->list, *end = first + members->count;
    trn_decoder headers = *model, decoder = {0};
    headers.only_header = true;
    for (trn_member *member = first; member < end; member++) {
        if (member == first || first->place.projection != TRN_UNPLACED)
            TRN_TRY(trn_member_decode(&headers, member, &decoder, error));
        member->columns = decoder.plane.columns;
        member->rows = decoder.plane.rows;
        member->place = decoder.facts.place;
    }
    *by_names = first->indexed && (first->place.projection == TRN_UNPLACED ||
                                   (members->count > 1 && same_place(first, end - 1)));
    for (const trn_member *member = first; member < end; member++)
        if (*by_names ? !member->indexed : member->place.projection == TRN_UNPLACED)
            return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                            "%s has no place among the tiles: name each like N44W072.hgt, "
                            "land_x0_y0.png or ZOOM/X/Y.png, or pick them with a * in layer%u.file",
                            member->path, model->number);
    return TERRAIN_OK;
}

static terrain_result lay_by_places(trn_members *members, terrain_error *error)
{
    const trn_member *first = members->list;
    const trn_georeference *grid = &first->place;
    for (trn_member *member = members->list; member < members->list + members->count; member++) {
        const trn_georeference *place = &member->place;
        double east = place->east - grid->east;
        if (grid->projection == TRN_DEGREES)
            east = remainder(east, 360.0);
        const double left = east / grid->step_east,
                     top = (grid->north - place->north) / grid->step_south;
        const double misalignment =
            fabs(left - round(left)) + fabs(top - round(top)) +
            member->columns * fabs(place->step_east / grid->step_east - 1.0) +
            member->rows * fabs(place->step_south / grid->step_south - 1.0);
        if (place->projection != grid->projection || place->zone != grid->zone ||
            !(misalignment <= MOST_MISALIGNMENT && fabs(left) + fabs(top) < 1e12))
            return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                            "%s and %s do not lie on one grid: their projections or spacings "
                            "differ; gdalwarp can merge them",
                            first->path, member->path);
        member->left = (int64_t)round(left);
        member->top = (int64_t)round(top);
    }
    return TERRAIN_OK;
}

/* How much the last row or column of `a` differs from the first of `b`. With `a` twice and `inner`,
 * from its own last but one. */
static double misfit(const trn_plane *a, const trn_plane *b, bool rows, bool inner)
{
    const int length = rows ? a->columns : a->rows, last = (rows ? a->rows : a->columns) - 1;
    const int other = inner ? last - 1 : 0;
    double sum = 0.0;
    for (int i = 0; i < length; i++) {
        const float step = rows ? trn_plane_at(a, i, last) - trn_plane_at(b, i, other)
                                : trn_plane_at(a, last, i) - trn_plane_at(b, other, i);
        sum += isnan(step) ? 0.0 : fabsf(step);
    }
    return sum;
}

typedef struct joints {
    terrain_tile_rows rows;
    terrain_tile_edges edges;
} joints;

/* `next` has the following x, or with `rows` the following y. Settles what their edges show. */
static void judge(const trn_plane *tile, const trn_plane *next, bool rows, joints *found)
{
    const double southward = misfit(tile, next, rows, false),
                 northward = misfit(next, tile, rows, false);
    if (rows && !found->rows && CLEARLY * fmin(southward, northward) < fmax(southward, northward))
        found->rows =
            southward < northward ? TERRAIN_TILE_ROWS_SOUTHWARD : TERRAIN_TILE_ROWS_NORTHWARD;
    if (found->edges || (rows && !found->rows))
        return;
    const bool turned = rows && found->rows == TERRAIN_TILE_ROWS_NORTHWARD;
    const trn_plane *first = turned ? next : tile;
    const double seam = turned ? northward : southward, inside = misfit(first, first, rows, true);
    if (inside > 0.0)
        found->edges = CLEARLY * CLEARLY * seam < inside ? TERRAIN_TILE_EDGES_SHARED
                                                         : TERRAIN_TILE_EDGES_SEPARATE;
}

static int compare_indices(const void *a, const void *b)
{
    const trn_member *first = a, *second = b;
    return first->y != second->y ? first->y - second->y : first->x - second->x;
}

static terrain_result compare_pair(const trn_decoder *model, const trn_member *tile,
                                   const trn_member *next, joints *found, terrain_error *error)
{
    trn_decoder pair[2] = {{0}};
    terrain_result result = trn_member_decode(model, tile, &pair[0], error);
    if (result == TERRAIN_OK)
        result = trn_member_decode(model, next, &pair[1], error);
    if (result == TERRAIN_OK)
        judge(&pair[0].plane, &pair[1].plane, next->y != tile->y, found);
    trn_free(model->allocator, pair[0].plane.values);
    trn_free(model->allocator, pair[1].plane.values);
    return result;
}

/* From the middle of the set on, where an island's land is. The members are sorted by index. */
static terrain_result compare_neighbours(const trn_decoder *model, const trn_members *members,
                                         joints *found, terrain_error *error)
{
    for (int rows = 1; rows >= 0; rows--) {
        int pairs = 0;
        for (size_t i = 0; i < members->count && pairs < MOST_PAIRS; i++) {
            if (found->edges && (found->rows || !rows))
                break;
            const trn_member *tile = &members->list[(i + members->count / 2) % members->count];
            const trn_member wanted = {.x = tile->x + !rows, .y = tile->y + rows};
            const trn_member *next =
                bsearch(&wanted, members->list, members->count, sizeof wanted, compare_indices);
            pairs += next != NULL;
            if (next)
                TRN_TRY(compare_pair(model, tile, next, found, error));
        }
    }
    return TERRAIN_OK;
}

/* The place of the first sample of a tile in Web Mercator's pyramid. */
static trn_georeference place_in_pyramid(const trn_member *tile, bool northward, bool shared)
{
    const int across = 1 << tile->zoom, y = northward ? across - 1 - tile->y : tile->y;
    const double side = TRN_EARTH_GIRTH / across, inset = shared ? 0.0 : 0.5;
    const double step_east = side / (tile->columns - shared),
                 step_south = side / (tile->rows - shared);
    return (trn_georeference){TRN_WEB_MERCATOR,
                              0,
                              tile->x * side - 0.5 * TRN_EARTH_GIRTH + inset * step_east,
                              0.5 * TRN_EARTH_GIRTH - y * side - inset * step_south,
                              step_east,
                              step_south};
}

static terrain_result lay_by_names(const trn_decoder *model, const terrain_logger *logger,
                                   trn_members *members, terrain_error *error)
{
    trn_member *first = members->list;
    const trn_georeference own = first->place;
    qsort(members->list, members->count, sizeof *first, compare_indices);
    joints found = {model->layer->tile_rows, model->layer->tile_edges};
    if (first->zoom >= 0 && !found.edges && first->columns % 2 == 0)
        found.edges = TERRAIN_TILE_EDGES_SEPARATE;
    TRN_TRY(compare_neighbours(model, members, &found, error));
    const bool northward = found.rows == TERRAIN_TILE_ROWS_NORTHWARD;
    const bool shared = found.edges ? found.edges == TERRAIN_TILE_EDGES_SHARED : first->columns % 2;
    if (!model->layer->tile_rows || !model->layer->tile_edges)
        trn_log(logger, "%s: joined with layer%u.tile_rows = %s and tile_edges = %s", model->name,
                model->number, northward ? "northward" : "southward",
                shared ? "shared" : "separate");
    for (trn_member *member = first; member < first + members->count; member++) {
        member->columns = first->columns;
        member->rows = first->rows;
        member->left = (int64_t)(member->x - first->x) * (first->columns - shared);
        member->top =
            (int64_t)(member->y - first->y) * (first->rows - shared) * (northward ? -1 : 1);
    }
    first->place = first->zoom >= 0 ? place_in_pyramid(first, northward, shared) : own;
    return TERRAIN_OK;
}

static int compare_positions(const void *a, const void *b)
{
    const trn_member *first = a, *second = b;
    const int64_t order =
        first->top != second->top ? first->top - second->top : first->left - second->left;
    return (order > 0) - (order < 0);
}

terrain_result trn_members_arrange(const trn_decoder *model, trn_members *members,
                                   trn_georeference *place, terrain_error *error)
{
    trn_member *list = members->list;
    const terrain_logger silent = {0}; /* the tiles have their say when they are packed */
    trn_decoder quiet = *model;
    quiet.logger = &silent;
    bool by_names;
    TRN_TRY(read_headers(&quiet, members, &by_names, error));
    TRN_TRY(by_names ? lay_by_names(&quiet, model->logger, members, error)
                     : lay_by_places(members, error));
    *place = list->place;
    qsort(list, members->count, sizeof *list, compare_positions);
    int64_t left = 0;
    for (size_t i = 0; i < members->count; i++) {
        left = list[i].left < left ? list[i].left : left;
        if (i > 0 && compare_positions(&list[i - 1], &list[i]) == 0)
            return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                            "%s and %s lie in the same place; pick one kind of file with a * in "
                            "layer%u.file, as in height_*.png",
                            trn_path_name(list[i - 1].path), trn_path_name(list[i].path),
                            model->number);
    }
    const int64_t top = list->top;
    place->east += (double)left * place->step_east;
    place->north -= (double)top * place->step_south;
    for (size_t i = 0; i < members->count; i++) {
        list[i].left -= left;
        list[i].top -= top;
    }
    return TERRAIN_OK;
}
