/* The renderer's insides: the facade that orders the features. */
#ifndef TRN_RENDERER_RENDERER_H
#define TRN_RENDERER_RENDERER_H

#include "field/shadows.h"
#include "gpu/guard.h"
#include "grass/grass.h"
#include "ground/ground.h"
#include "renderer/readback.h"

typedef struct trn_slot trn_slot;

/* What one view owns. */
struct trn_slot {
    bool updated;
    terrain_view view;      /* as it was updated */
    const trn_slot *lender; /* of its detail and shadows: itself, unless it borrows */
    trn_frame frame;
    trn_stream frame_block; /* the same, for the modules in a game's shaders */
    trn_selection selection;
    trn_shadows shadows;
    trn_grass grass;
};

/* All that is built for one config. Rebuilding makes a new scene before it drops the old. */
typedef struct trn_scene {
    terrain_renderer_config config;
    float most_reach; /* what the chunk tables were sized for */
    trn_shaders shaders;
    trn_field field;
    trn_ground ground;
    GLuint empty_vertex_array;
    trn_slot slots[];
} trn_scene;

struct terrain_renderer {
    trn_gpu gpu;
    const terrain_world *world;
    trn_scene *scene;
    trn_track tracks[TRN_TRAILS];
    terrain_stats stats;
    uint32_t paged_slots; /* a bit for each slot updated since pages were last released */
    double frame_time;    /* as reported, smoothed */

    trn_hooks hooks;
    trn_world_state *seen_state; /* whose height hook was last taken, or refused; retained */
    trn_readback readback;

    /* The plates' preview, made when it is first used. */
    void *plates;
    void (*release_plates)(terrain_renderer *renderer, bool context_lost);
};

terrain_result trn_renderer_config_check(const terrain_renderer_config *config,
                                         terrain_error *error);

/* Both need a TRN_GUARD_COMPUTE. */
terrain_result trn_scene_create(terrain_renderer *renderer, const terrain_renderer_config *config,
                                trn_scene **scene, terrain_error *error);
void trn_scene_destroy(trn_scene *scene, trn_gpu *gpu);

/* Whether the scene can take on `config` without being rebuilt. */
bool trn_scene_suits(const trn_scene *scene, const terrain_renderer_config *config);

/* Whether the scene's shaders compile with `hooks`. */
terrain_result trn_scene_check_hooks(const trn_scene *scene, const trn_hooks *hooks,
                                     terrain_error *error);

/* Fails for a scene of the sky alone, which holds no ground. */
terrain_result trn_scene_check_ground(const trn_scene *scene, terrain_error *error);

/* Takes the world's height hook if that changed. One that does not compile fails once, and the
 * last good one stays. */
terrain_result trn_renderer_follow_height_hook(terrain_renderer *renderer, terrain_error *error);

/* Binds all that a slot's shaders read. */
void trn_slot_bind(trn_scene *scene, const trn_slot *slot);

/* Describes an updated slot's view to its shaders. */
void trn_frame_make(const trn_scene *scene, const trn_slot *slot, trn_frame *frame);
extern const trn_uniform trn_frame_uniforms[];

static inline void trn_renderer_enter(terrain_renderer *renderer, trn_guard *guard,
                                      trn_guard_scope scope)
{
    trn_guard_enter(guard, &renderer->gpu, scope, renderer->scene->config.restore_state);
}

#endif
