#include "objects/choice.h"

#include <stdlib.h>

enum {
    BLOCK_TILES = 4 /* along a square that is culled as one */
};

typedef struct chooser {
    trn_object_choice *choice;
    trn_object_room room;
    const trn_object_tiles *tiles;
    const trn_frame *frame;
    bool frustum_culling;
    float distance;
    float mesh_distance;             /* through the camera's lens */
    float focus_x, focus_y, focus_z; /* from the eye */
    float tallest, widest;           /* of all objects: the latter from its axis */
    float width;                     /* the same, in its own heights */
    trn_page_job hiders[TRN_THICKET_PAGES];
} chooser;

/* Whether a tile is so near the focus's that it is tested against the hills by itself. */
static bool is_fine(int x, int z)
{
    return x * x + z * z <= 7 * 7;
}

static trn_box box_of(const chooser *self, int32_t x, int32_t z, int size)
{
    const double *eye = self->frame->camera->eye;
    const float left = (float)((double)x * TRN_OBJECT_TILE - eye[0]);
    const float top = (float)((double)z * TRN_OBJECT_TILE - eye[2]);
    const float side = (float)(size * TRN_OBJECT_TILE);
    return (trn_box){{left, -1e6f, top}, {left + side, 1e6f, top + side}};
}

static float gap_to(const chooser *self, const trn_box *box)
{
    const float x = trn_gap(self->focus_x, box->low[0], box->high[0]);
    const float z = trn_gap(self->focus_z, box->low[2], box->high[2]);
    return sqrtf(x * x + z * z);
}

/* What objects up to `tallest` may fill, if their feet are in `feet`. */
static trn_box box_around(const chooser *self, const trn_box *feet, float tallest)
{
    const float margin = trn_min(self->widest, self->width * tallest);
    return (trn_box){
        {feet->low[0] - margin, feet->low[1] - margin, feet->low[2] - margin},
        {feet->high[0] + margin, feet->high[1] + 1.1f * tallest, feet->high[2] + margin}};
}

static bool is_in_view(const chooser *self, const trn_box *feet, float tallest)
{
    const trn_box whole = box_around(self, feet, tallest);
    return !self->frustum_culling || trn_camera_sees(self->frame->camera, &whole);
}

/* Whether they may show past the hills too. Gives the box its heights. */
static bool may_show(const chooser *self, trn_box *feet, float tallest)
{
    if (!is_in_view(self, feet, tallest))
        return false;
    const trn_interval ground = trn_selection_heights(self->frame->ground, feet);
    if (!(ground.low <= ground.high))
        return false;
    feet->low[1] = trn_max(ground.low, -1e6f);
    feet->high[1] = trn_min(ground.high, 1e6f);
    const trn_box whole = box_around(self, feet, tallest);
    return is_in_view(self, feet, tallest) &&
           !trn_horizon_hides(&self->frame->ground->horizon, trn_footprint_of(&whole),
                              whole.high[1]);
}

/* A page is taken only if there is room for all of it. So the GPU never runs out, which would leave
 * it to the order of its invocations what is drawn. */
static void take_page(chooser *self, const trn_held_tile *tile, int page, const trn_box *feet,
                      float gap)
{
    trn_object_choice *choice = self->choice;
    const trn_object_page *own = &self->tiles->pages[page];
    const bool near = gap < self->mesh_distance * trn_mesh_range(own->tallest);
    trn_object_room *needed = &choice->needed;
    needed->meshes += near ? own->count : 0;
    needed->impostors += own->count;
    if (++needed->pages > self->room.pages || needed->impostors > self->room.impostors)
        return;
    trn_page_job *job = &choice->jobs[choice->job_count++];
    *job = trn_object_tiles_job(self->tiles, tile, page, self->frame->camera);
    job->low = feet->low[1];
    job->high = feet->high[1];
    job->has_room = near && needed->meshes <= self->room.meshes;
    job->away =
        hypotf(0.5f * (feet->low[0] + feet->high[0]), 0.5f * (feet->low[2] + feet->high[2]));
    choice->meshes += job->has_room ? own->count : 0;
    if (choice->hider_count < TRN_THICKET_PAGES && trn_thicket_wants(job, own->tallest, gap)) {
        self->hiders[choice->hider_count++] = *job;
        choice->hider_depth = trn_max(choice->hider_depth, job->away);
    }
}

/* Its pages are tested one by one if it is near, and so has no `block`. */
static void choose_tile(chooser *self, const trn_held_tile *tile, const trn_box *block)
{
    trn_box box = box_of(self, tile->x, tile->z, 1);
    if (block) {
        box.low[1] = block->low[1];
        box.high[1] = block->high[1];
    }
    if (!(block ? is_in_view(self, &box, tile->tallest) : may_show(self, &box, tile->tallest)))
        return;
    const float rise = 0.5f * trn_gap(self->focus_y, box.low[1], box.high[1]);
    for (int page = tile->first_page; page != TRN_NO_PAGE; page = self->tiles->pages[page].next) {
        const trn_object_page *own = &self->tiles->pages[page];
        const float left = box.low[0], top = box.low[2];
        const trn_box feet = {{left + (float)own->low[0], box.low[1], top + (float)own->low[1]},
                              {left + (float)own->high[0], box.high[1], top + (float)own->high[1]}};
        const float gap = gap_to(self, &feet),
                    end = self->distance * trn_object_range(own->tallest);
        if (gap * gap + rise * rise < end * end && /* as sighting.glsl has it */
            (block || is_in_view(self, &feet, own->tallest)))
            take_page(self, tile, page, &feet, gap);
    }
}

static void choose_block(chooser *self, int32_t x, int32_t z)
{
    trn_box box = box_of(self, x, z, BLOCK_TILES);
    if (gap_to(self, &box) >= self->distance || !may_show(self, &box, self->tallest))
        return;
    const int flip_x = box.low[0] + box.high[0] < 0.0f ? BLOCK_TILES - 1 : 0;
    const int flip_z = box.low[2] + box.high[2] < 0.0f ? BLOCK_TILES - 1 : 0;
    for (int i = 0; i < BLOCK_TILES * BLOCK_TILES; i++) {
        const trn_held_tile *tile = trn_object_tiles_find(
            self->tiles, x + (i % BLOCK_TILES ^ flip_x), z + (i / BLOCK_TILES ^ flip_z));
        if (tile && tile->first_page != TRN_NO_PAGE &&
            !is_fine(tile->x - self->tiles->x, tile->z - self->tiles->z))
            choose_tile(self, tile, &box);
    }
}

static int compare_jobs(const void *a, const void *b)
{
    const trn_page_job *first = a, *second = b;
    return first->away != second->away ? (first->away > second->away ? 1 : -1)
                                       : first->page - second->page;
}

/* From near to far, and so are the impostors drawn: first single tiles, and then blocks. */
static void choose_pages(chooser *self)
{
    const trn_object_tiles *tiles = self->tiles;
    for (int i = 0; i < tiles->offset_count && is_fine(tiles->offsets[i].x, tiles->offsets[i].z);
         i++) {
        const trn_held_tile *tile = trn_object_tiles_find(tiles, tiles->x + tiles->offsets[i].x,
                                                          tiles->z + tiles->offsets[i].z);
        if (tile && tile->first_page != TRN_NO_PAGE)
            choose_tile(self, tile, NULL);
    }
    qsort(self->choice->jobs, (size_t)self->choice->job_count, sizeof(trn_page_job), compare_jobs);
    const int reach = tiles->wanted_radius / BLOCK_TILES + 2;
    for (int i = 0; i < tiles->offset_count; i++) {
        const trn_tile_offset offset = tiles->offsets[i];
        if (offset.x * offset.x + offset.z * offset.z > reach * reach)
            break;
        choose_block(self, tiles->x - (tiles->x & (BLOCK_TILES - 1)) + offset.x * BLOCK_TILES,
                     tiles->z - (tiles->z & (BLOCK_TILES - 1)) + offset.z * BLOCK_TILES);
    }
}

void trn_objects_choose(trn_object_choice *choice, trn_object_room room, const trn_context *context,
                        const trn_frame *frame, const trn_library *library,
                        const trn_object_tiles *tiles)
{
    const double *focus = frame->ground->focus.position, *eye = frame->camera->eye;
    const float held_back = sqrtf(frame->governor_scale);
    *choice = (trn_object_choice){
        .jobs = choice->jobs,
        .distance = trn_frame_object_distance(context, frame) * held_back,
        .mesh_distance = context->config->object_mesh_distance * held_back,
    };
    chooser self = {choice,
                    room,
                    tiles,
                    frame,
                    context->config->frustum_culling,
                    choice->distance,
                    choice->mesh_distance * frame->ground->focus.zoom,
                    (float)(focus[0] - eye[0]),
                    (float)(focus[1] - eye[1]),
                    .focus_z = (float)(focus[2] - eye[2])};
    for (int i = 0; i < TRN_MAX_SHAPES; i++) {
        const float tallest = tiles->tallest[i / TRN_OBJECT_VARIANTS];
        const float width = trn_sway_radius(library->shapes[i].radius);
        self.tallest = trn_max(self.tallest, tallest);
        self.widest = trn_max(self.widest, width * tallest);
        self.width = trn_max(self.width, width);
    }
    choose_pages(&self);
    memcpy(&choice->jobs[choice->job_count], self.hiders, sizeof self.hiders);
}
