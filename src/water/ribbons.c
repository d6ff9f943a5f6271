#include "water/ribbons.h"

#include "field/selection.h"
#include "water/layout.h"
#include "world/rivers/reach.h"
#include "world/rivers/rivers.h"
#include "world/water/water.h"

enum {
    CAPACITY = 16384, /* vertices; a view from 2 km up takes about half */
    REACH_VERTICES = 2 * TRN_REACH_POINTS + 2,

    /* In cells of the rivers' lattice. A view's tiles then fill half of the world's cache at most.
     */
    FURTHEST = 56
};

#define SEGMENT_PIXELS 10.0f

/* See shaders/water/ribbon.vert. */
struct trn_ribbon_vertex {
    float x, level, z, half_width;
    int8_t heading[2], speed, standing;
};

void trn_ribbons_destroy(trn_ribbons *ribbons, trn_gpu *gpu)
{
    trn_free(&gpu->allocator, ribbons->vertices);
    trn_stream_destroy(gpu, &ribbons->stream);
    trn_vertex_array_destroy(gpu, &ribbons->vertex_array);
    *ribbons = (trn_ribbons){0};
}

terrain_result trn_ribbons_prepare(trn_ribbons *ribbons, const trn_context *context,
                                   terrain_error *error)
{
    trn_gpu *gpu = context->gpu;
    const bool wanted = trn_has_rivers(&context->world->state->config);
    if (wanted && ribbons->vertex_array)
        return TERRAIN_OK;
    trn_ribbons_destroy(ribbons, gpu);
    if (!wanted)
        return TERRAIN_OK;
    ribbons->vertices = trn_allocate(&gpu->allocator, CAPACITY, sizeof *ribbons->vertices, error);
    if (!ribbons->vertices)
        return TERRAIN_ERROR_MEMORY;
    TRN_TRY(trn_stream_create(gpu, "distant rivers", CAPACITY * sizeof *ribbons->vertices,
                              &ribbons->stream, error));
    const trn_gl *gl = &gpu->gl;
    gl->GenVertexArrays(1, &ribbons->vertex_array);
    gl->BindVertexArray(ribbons->vertex_array);
    gl->VertexAttribFormat(0, 4, GL_FLOAT, GL_FALSE, 0);
    gl->VertexAttribFormat(1, 4, GL_BYTE, GL_TRUE, offsetof(trn_ribbon_vertex, heading));
    gl->VertexAttribBinding(1, 0);
    gl->EnableVertexAttribArray(0);
    gl->EnableVertexAttribArray(1);
    return TERRAIN_OK;
}

typedef struct weaver {
    trn_ribbons *ribbons;
    const terrain_world *world;
    const trn_frame *frame;
    float spacing;
    float furthest; /* in grid steps from the focus */
    float segment_pixels;
    bool full;
    uint32_t unrouted;
} weaver;

/* The box of a rectangle of vertices, between two world heights. */
static trn_box box_of(const weaver *self, trn_rect rect, float low, float high)
{
    const trn_camera *camera = self->frame->camera;
    const trn_grid_point eye = camera->place;
    return (trn_box){
        {((float)(rect.min_x - eye.x) - (float)eye.u) * self->spacing, low - (float)camera->eye[1],
         ((float)(rect.min_z - eye.z) - (float)eye.v) * self->spacing},
        {((float)(rect.max_x - eye.x) - (float)eye.u) * self->spacing, high - (float)camera->eye[1],
         ((float)(rect.max_z - eye.z) - (float)eye.v) * self->spacing}};
}

static bool is_near(const weaver *self, trn_rect rect, float furthest)
{
    const trn_grid_point focus = self->frame->ground->focus.place;
    const float x = trn_gap(0.0f, (float)(rect.min_x - focus.x), (float)(rect.max_x - focus.x));
    const float z = trn_gap(0.0f, (float)(rect.min_z - focus.z), (float)(rect.max_z - focus.z));
    return x * x + z * z < furthest * furthest;
}

static bool enters(trn_rect part, bool routed, void *user)
{
    weaver *self = user;
    const int32_t stray = 2 * trn_rivers_plan(self->world->state->rivers)->pitch;
    const trn_box box = box_of(
        self,
        (trn_rect){part.min_x - stray, part.min_z - stray, part.max_x + stray, part.max_z + stray},
        -TRN_VALUE_LIMIT, TRN_VALUE_LIMIT);
    if (!is_near(self, part, self->furthest) || !trn_camera_sees(self->frame->camera, &box))
        return false;
    while (!routed && trn_budget_has_time(self->frame->budget)) {
        const double start = trn_clock();
        routed = trn_rivers_prepare(self->world, part, 0);
        trn_budget_charge(self->frame->budget, start);
    }
    self->unrouted += !routed;
    return routed;
}

/* How many of a reach's segments to draw as one. Each choice divides their number. */
static int find_stride(const weaver *self, const trn_reach *reach, const trn_box *box)
{
    const trn_camera *camera = self->frame->camera;
    float w = camera->clip[3][3];
    for (int axis = 0; axis < 3; axis++)
        w += camera->clip[axis][3] * 0.5f * (box->low[axis] + box->high[axis]);
    const float length = hypotf(reach->x[TRN_REACH_SEGMENTS], reach->z[TRN_REACH_SEGMENTS]);
    const float most =
        self->segment_pixels * camera->pixel_size * w * TRN_REACH_SEGMENTS / (length + 1.0f);
    static const int strides[] = {24, 12, 8, 6, 4, 3, 2};
    for (size_t i = 0; i < TRN_COUNT(strides); i++)
        if ((float)strides[i] <= most)
            return strides[i];
    return 1;
}

static int8_t to_byte(float value)
{
    return (int8_t)(trn_clamp(value, -1.0f, 1.0f) * INT8_MAX);
}

static trn_ribbon_vertex vertex_at(const trn_reach *reach, int point, const float origin[2])
{
    const int before = point > 0 ? point - 1 : 0;
    const int after = point < TRN_REACH_SEGMENTS ? point + 1 : point;
    const float x = reach->x[after] - reach->x[before], z = reach->z[after] - reach->z[before];
    const float length = sqrtf(x * x + z * z) + 1e-6f;
    const float speed = reach->pace[before] * length / (float)(after - before);
    return (trn_ribbon_vertex){.x = origin[0] + reach->x[point],
                               .level = reach->level[point],
                               .z = origin[1] + reach->z[point],
                               .half_width = reach->half_width + reach->widening * (float)point,
                               .heading = {to_byte(x / length), to_byte(z / length)},
                               .speed = to_byte(speed / TRN_RIBBON_FASTEST),
                               .standing = trn_reach_stands_at(reach, point) ? INT8_MAX : 0};
}

static void weave(const trn_reach *reach, void *user)
{
    weaver *self = user;
    trn_ribbons *ribbons = self->ribbons;
    const trn_selection *ground = self->frame->ground;
    if (trn_reach_is_still(reach) || !is_near(self, reach->rect, ground->focus.view_distance))
        return;

    /* Coarse ground lifts a ribbon by less than its valley is wide. */
    const trn_box box = box_of(self, reach->rect, reach->level[TRN_REACH_SEGMENTS] - 1.0f,
                               reach->level[0] + reach->valley);
    if (!trn_camera_sees(self->frame->camera, &box) ||
        trn_horizon_hides(&ground->horizon, trn_footprint_of(&box), box.high[1]))
        return;
    self->full |= ribbons->count + REACH_VERTICES > CAPACITY;
    if (self->full)
        return;

    const trn_grid_point eye = self->frame->camera->place;
    const float origin[2] = {((float)(reach->origin_x - eye.x) - (float)eye.u) * self->spacing,
                             ((float)(reach->origin_z - eye.z) - (float)eye.v) * self->spacing};
    const int stride = find_stride(self, reach, &box);
    trn_ribbon_vertex *first = &ribbons->vertices[ribbons->count], *next = first + 1;
    for (int point = 0; point <= TRN_REACH_SEGMENTS; point += stride, next += 2) {
        next[0] = next[1] = vertex_at(reach, point, origin);
        next[0].half_width *= -1.0f;
    }
    first[0] = first[1]; /* repeated ends join the reaches with empty triangles */
    next[0] = next[-1];
    ribbons->count += (int)(next + 1 - first);
}

void trn_ribbons_update(trn_ribbons *ribbons, const trn_context *context, const trn_frame *frame)
{
    ribbons->count = 0;
    if (!ribbons->vertex_array || frame->view->pass == TERRAIN_PASS_DEPTH)
        return;
    const trn_focus *focus = &frame->ground->focus;
    const int32_t pitch = trn_rivers_plan(context->world->state->rivers)->pitch;
    weaver self = {ribbons, context->world, frame, focus->spacing,
                   .furthest = trn_min(focus->view_distance, (float)pitch * FURTHEST)};
    const trn_reach_visitor visitor = {enters, weave, &self};
    const trn_rect rect = trn_rect_around(focus->place.x, focus->place.z,
                                          pitch ? self.furthest : focus->view_distance);

    /* A view with too many rivers gets them coarser. */
    for (int tries = 0; tries == 0 || (self.full && tries < 4); tries++) {
        ribbons->count = 0;
        self.segment_pixels = SEGMENT_PIXELS * (float)(1 << tries);
        self.full = false;
        self.unrouted = 0;
        trn_rivers_visit(context->world, rect, &visitor);
    }
    frame->stats->pending_chunks += self.unrouted;
    if (ribbons->count)
        trn_stream_write(context->gpu, &ribbons->stream,
                         (size_t)ribbons->count * sizeof *ribbons->vertices, ribbons->vertices);
}

uint32_t trn_ribbons_draw(const trn_ribbons *ribbons, trn_gpu *gpu)
{
    gpu->gl.BindVertexArray(ribbons->vertex_array);
    gpu->gl.BindVertexBuffer(0, trn_stream_buffer(&ribbons->stream), 0, sizeof *ribbons->vertices);
    gpu->gl.DrawArrays(GL_TRIANGLE_STRIP, 0, ribbons->count);
    gpu->draws++;
    return (uint32_t)ribbons->count - 2;
}
