/* A view: one camera at one moment. */
#ifndef TERRAIN_VIEW_H
#define TERRAIN_VIEW_H

#include <terrain/common.h>

#define TERRAIN_MAX_VIEW_SLOTS 8
#define TERRAIN_MAX_PUSHERS 32
#define TERRAIN_OWN_DETAIL UINT32_MAX

typedef enum terrain_pass {
    TERRAIN_PASS_FORWARD,
    TERRAIN_PASS_DEPTH,  /* ground, grass and objects, with no colour: for shadow maps */
    TERRAIN_PASS_GBUFFER /* the same, unlit; docs/shaders.md gives the layout */
} terrain_pass;

/* A sphere that pushes grass aside and leaves a trail. */
typedef struct terrain_pusher {
    float position[3]; /* in the game's space */
    float radius;      /* 0 for an unused entry */
} terrain_pusher;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): fields are only ever appended */
typedef struct terrain_view {
    uint32_t slot; /* each view that is updated in a frame needs its own */
    terrain_pass pass;
    double time; /* moves the wind, the clouds and trails */

    double origin[3];       /* the world position of the game's (0, 0, 0) */
    float view[16];         /* column-major, from the game's space; no scale or shear */
    float projection[16];   /* perspective or orthographic */
    bool reversed_depth;    /* nearer is greater, and depth is cleared to 0 */
    bool zero_to_one_depth; /* the game has set glClipControl to GL_ZERO_TO_ONE */
    uint32_t width, height; /* of the viewport, in pixels */

    /* Another slot, already updated this frame, whose levels of detail and blades' shapes this view
     * takes while culling for itself: for shadows and a second eye. */
    uint32_t detail_slot;

    /* Keep each body at the same index from frame to frame, so that its trail follows it. */
    const terrain_pusher *pushers;
    uint32_t pusher_count;

    /* Detail follows size on screen: a narrow or orthographic view gets more where it looks. With a
     * focus, such as a player seen from behind, it is what an ordinary camera there would get. */
    bool has_focus;
    float focus[3]; /* in the game's space */
} terrain_view;

/* Slot 0, the forward pass, origin 0 and identity matrices. */
TERRAIN_API terrain_view terrain_view_defaults(void);

#endif
