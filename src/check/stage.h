/* Where the self-check draws: a renderer, a camera and a framebuffer of its own. It drives the
 * renderer through the public calls alone, so that it tries what a game would meet. */
#ifndef TRN_CHECK_STAGE_H
#define TRN_CHECK_STAGE_H

#include "gpu/guard.h"

enum {
    /* The side of a trial's picture. Far blades widen to a pixel, so less would hide their shape.
     */
    TRN_STAGE_SIZE = 128,
    TRN_STAGE_PIXELS = TRN_STAGE_SIZE * TRN_STAGE_SIZE
};

typedef struct trn_pose {
    double eye[3];
    float yaw, pitch;    /* degrees: a compass angle, and -90 for straight down */
    float field_of_view; /* degrees, from the picture's bottom to its top */
    float near_plane, far_plane;
    double time;
} trn_pose;

typedef struct trn_pixel {
    uint8_t red, green, blue, alpha;
} trn_pixel;

typedef struct trn_stage {
    trn_gpu gpu;
    const terrain_world *world;
    terrain_renderer *renderer;
    GLuint framebuffer, renderbuffers[2];
    uint32_t width, height;
    trn_pose pose;
    terrain_view view;                  /* of `pose`, at the latest update */
    trn_pixel pixels[TRN_STAGE_PIXELS]; /* as last read; the bottom row is first */
} trn_stage;

/* The game's state that the stage changes and a renderer never does. */
typedef struct trn_stage_guard {
    trn_guard drawing;
    GLint draw_framebuffer, read_framebuffer, renderbuffer, pack_buffer;
    GLint viewport[4], packing[4];
    GLfloat depth_range[2];
    GLboolean scissor;
} trn_stage_guard;

/* All other calls belong between these two. */
void trn_stage_enter(const trn_stage *stage, trn_stage_guard *guard);
void trn_stage_leave(const trn_stage *stage, const trn_stage_guard *guard);

/* Makes the framebuffer, or gives it another size. */
terrain_result trn_stage_resize(trn_stage *stage, uint32_t width, uint32_t height,
                                terrain_error *error);

/* Frees the renderer and the framebuffer, with no GL call if `gpu.lost`. It needs no guard. */
void trn_stage_close(trn_stage *stage);

/* Updates the renderer for `pose`. */
terrain_result trn_stage_update(trn_stage *stage, terrain_error *error);

bool trn_stage_settled(const trn_stage *stage);

void trn_stage_clear(const trn_stage *stage);

/* Clears and draws the latest update. */
terrain_result trn_stage_draw(trn_stage *stage, uint32_t layers, terrain_error *error);

/* Fills `pixels`. The framebuffer must have a trial's size. */
void trn_stage_read(trn_stage *stage);

/* Updates, draws and reads. */
terrain_result trn_stage_shoot(trn_stage *stage, uint32_t layers, terrain_error *error);

/* The same with the far plane at `distance`, so that only what is nearer shows. Culling is off
 * meanwhile: it would spare the GPU the very vertices that it might misplace. */
terrain_result trn_stage_shoot_nearer(trn_stage *stage, uint32_t layers, double distance,
                                      terrain_error *error);

/* Whether anything was drawn over the clear colour, which is a magenta that no light gives. */
static inline bool trn_pixel_covered(trn_pixel pixel)
{
    return pixel.red != UINT8_MAX || pixel.green != 0 || pixel.blue != UINT8_MAX;
}

#endif
