/* The renderer: a disposable view of one world on OpenGL ES 3.1, or desktop OpenGL 4.3.
 *
 * Its calls need the context that created it to be current, and the world to stand still. They set
 * the GL state that they need, and put the game's back. */
#ifndef TERRAIN_RENDERER_H
#define TERRAIN_RENDERER_H

#include <terrain/settings.h>
#include <terrain/view.h>
#include <terrain/world.h>

typedef struct terrain_renderer terrain_renderer;

typedef void (*terrain_gl_function)(void);
typedef terrain_gl_function (*terrain_gl_loader)(const char *name);

typedef enum terrain_quality {
    TERRAIN_QUALITY_LOW,    /* a cheap phone */
    TERRAIN_QUALITY_MEDIUM, /* a mid-range phone */
    TERRAIN_QUALITY_HIGH,
    TERRAIN_QUALITY_ULTRA
} terrain_quality;

typedef enum terrain_height_mode {
    TERRAIN_HEIGHT_CACHED, /* compute shaders write each chunk once */
    TERRAIN_HEIGHT_DIRECT  /* the vertex shader evaluates the recipe; no chunk memory */
} terrain_height_mode;

enum {
    TERRAIN_LAYER_GROUND = 1,
    TERRAIN_LAYER_GRASS = 2,
    TERRAIN_LAYER_WATER = 4,
    TERRAIN_LAYER_SKY = 8,
    TERRAIN_LAYER_OBJECTS = 16, /* trees, bushes and rocks */
    TERRAIN_LAYER_WEATHER = 32, /* falling rain and snow */
    TERRAIN_LAYER_ALL = 63
};

typedef enum terrain_shading {
    TERRAIN_SHADING_BAKED,    /* colours baked per chunk; grass lit per vertex */
    TERRAIN_SHADING_TEXTURED, /* adds each material's texture */
    TERRAIN_SHADING_FULL      /* adds their normal maps; grass lit per pixel */
} terrain_shading;

typedef enum terrain_output {
    TERRAIN_OUTPUT_DISPLAY,          /* tone-mapped and sRGB-encoded, for a plain framebuffer */
    TERRAIN_OUTPUT_SRGB_FRAMEBUFFER, /* tone-mapped; the framebuffer encodes */
    TERRAIN_OUTPUT_LINEAR_HDR        /* neither */
} terrain_output;

/* What the ground shows in place of its materials. */
typedef enum terrain_show {
    TERRAIN_SHOW_SHADED,
    TERRAIN_SHOW_BIOMES,  /* unlit; biome i has the hue i * 0.382 turns */
    TERRAIN_SHOW_NORMALS, /* unlit; normal * 0.5 + 0.5 */
    TERRAIN_SHOW_LOD,
    TERRAIN_SHOW_WIREFRAME,
    TERRAIN_SHOW_OVERLAY /* see terrain_renderer_set_overlay */
} terrain_show;

/* The game's storage for compiled programs: set both functions or neither. They are called inside
 * the renderer's calls, on that thread. An entry that is stale or damaged is noticed, and compiled
 * and stored again. */
typedef struct terrain_program_cache {
    /* Returns the entry's size, or 0 if there is none, and copies it if `capacity` holds it. */
    size_t (*load)(uint64_t key, void *data, size_t capacity, void *user);
    void (*store)(uint64_t key, const void *data, size_t size, void *user);
    void *user;
} terrain_program_cache;

/* Threads that the game lends to terrain_renderer_update, which then streams more in its budget. */
typedef struct terrain_workers {
    /* Calls `task` once with each index below `count`, on any threads, and returns when all are
     * done. Tasks make no GL call, and may use the world's allocator. NULL lends none. */
    void (*run)(void (*task)(uint32_t index, void *data), uint32_t count, void *data, void *user);
    void *user;
    uint32_t count; /* how many tasks can run at once; `run` is never given more */
} terrain_workers;

/* docs/settings.md gives each field's range, as "render.<field>". */
typedef struct terrain_renderer_config {
    terrain_gl_loader get_proc_address;
    terrain_allocator allocator;
    terrain_logger logger;

    /* Changing any of these rebuilds the renderer: see terrain_renderer_configure. */
    terrain_height_mode height_mode;
    uint32_t layers; /* TERRAIN_LAYER_ bits; one left out costs nothing */
    terrain_shading shading;
    terrain_output output;
    uint32_t view_slots;
    uint32_t chunk_cells;    /* along a chunk's side: 16 or 32 */
    uint32_t normal_scale;   /* normals along a mesh cell: 1, 2 or 4 */
    uint32_t chunk_capacity; /* 0 fits the cache to detail, view_distance and view_slots */
    uint32_t blade_capacity; /* for each slot; 0 fits the buffer to the grass settings */
    uint32_t shadow_size;    /* texels along the hills' shadow map; 0 for no shadows */

    /* These change between frames. Only raising one past what a capacity of 0 was fitted to
     * rebuilds. */
    float view_distance;
    float detail;                /* each level of the ground reaches this many of its own cells */
    uint32_t chunk_budget;       /* chunks built in one update */
    uint32_t normal_crosses;     /* cross products in a normal: 2, 4 or 8 */
    uint32_t far_normal_crosses; /* the same for far levels */
    uint32_t far_normal_level;   /* the first far level */
    float grass_density;         /* blades per square metre, out to grass_near */
    float grass_near;            /* beyond it, blades thin out and widen */
    float grass_distance;        /* where they end */
    float grass_curve_distance;  /* blades have 15 vertices to here, 7 to thrice that, then 3 */
    float trail_recovery;        /* how long pushed grass takes to stand up */
    float target_frame_time;     /* for terrain_renderer_report_frame_time; 0 for none */
    bool fog;
    bool cloud_shadows;
    bool frustum_culling;
    bool occlusion_culling;
    bool skirts; /* cover the gaps that streaming leaves open */
    bool restore_state;
    terrain_show show;
    float cpu_budget; /* seconds of an update that streaming may take on the CPU; 0 for any */
    terrain_workers workers;

    bool motion_vectors; /* the G-buffer pass writes them too; changing it rebuilds */
    terrain_program_cache program_cache;

    /* These change between frames. Smaller objects than trees end sooner. */
    float object_distance;        /* where trees end, and the ground's shading stands in for them */
    float object_mesh_distance;   /* where their meshes end, and impostors stand in for them */
    uint32_t object_texture_size; /* of their leaves, bark and impostors; a multiple of 64 */
} terrain_renderer_config;

/* Since the latest update; with several slots, of the one updated last. */
typedef struct terrain_stats {
    uint32_t pending_chunks; /* 0: the view has settled, its blends and shadows included */
    uint32_t built_chunks;
    uint32_t resident_chunks;
    uint32_t draws;
    uint32_t dispatches;
    uint32_t ground_triangles; /* water's too */
    uint32_t grass_tiles;
    uint32_t blades_considered;
    uint64_t gpu_bytes;
    float governor_scale; /* 1, or less while the governor holds detail back */
} terrain_stats;

typedef struct terrain_blade_count {
    uint32_t blades; /* after all culling */
    uint32_t triangles;
} terrain_blade_count;

TERRAIN_API terrain_renderer_config terrain_renderer_defaults(terrain_quality quality);

/* The world must outlive the renderer. */
TERRAIN_API terrain_result terrain_renderer_create(const terrain_world *world,
                                                   const terrain_renderer_config *config,
                                                   terrain_renderer **renderer,
                                                   terrain_error *error);

TERRAIN_API void terrain_renderer_destroy(terrain_renderer *renderer);

/* Frees the renderer with no GL call, after its context was lost. */
TERRAIN_API void terrain_renderer_abandon(terrain_renderer *renderer);

/* A rebuild happens over the next updates, and the landscape is drawn as before until the new one
 * has settled. Only a change of height_mode, layers, output, view_slots or motion_vectors takes
 * hold at once, and streams the ground in afresh. If the rebuild runs out of memory later, that
 * update fails and the former settings come back. The loader, the program cache and the hooks for
 * memory and logging stay as they were created. */
TERRAIN_API terrain_result terrain_renderer_configure(terrain_renderer *renderer,
                                                      const terrain_renderer_config *config,
                                                      terrain_error *error);

/* The current settings, valid until they next change. */
TERRAIN_API const terrain_renderer_config *
terrain_renderer_get_config(const terrain_renderer *renderer);

/* What a game will use, besides the renderer's present settings. */
typedef struct terrain_prepare_options {
    uint32_t passes;                        /* 1 << pass, for each terrain_pass */
    const terrain_renderer_config *configs; /* other qualities, say */
    uint32_t config_count;
    bool readback; /* terrain_renderer_request_collider */
} terrain_prepare_options;

/* The forward pass alone. */
TERRAIN_API terrain_prepare_options terrain_prepare_defaults(void);

/* Builds, behind a loading screen, the programs that would otherwise be built when first used. Each
 * call takes one step, of about one program, and sets `progress`, from 0 to 1: call it until that
 * reaches 1. Set the hooks and materials first. `options` may be NULL for the defaults. */
TERRAIN_API terrain_result terrain_renderer_prepare(terrain_renderer *renderer,
                                                    const terrain_prepare_options *options,
                                                    float *progress, terrain_error *error);

typedef enum terrain_trim {
    TERRAIN_TRIM_SPARE, /* what the present picture does not need, other qualities' programs too */
    TERRAIN_TRIM_ALL    /* also the landscape, which the next updates stream in again */
} terrain_trim;

/* Gives memory back when the system is short of it. Settings, hooks and a game's textures and
 * models stay. After TERRAIN_TRIM_ALL, update each view before drawing it. */
TERRAIN_API void terrain_renderer_trim(terrain_renderer *renderer, terrain_trim level);

/* Chooses and culls what the view shows, and dispatches all compute work. Call it once a frame for
 * each view, before any render pass begins. It never waits for the GPU. */
TERRAIN_API terrain_result terrain_renderer_update(terrain_renderer *renderer,
                                                   const terrain_view *view, terrain_error *error);

/* Draws `layers` of an updated view into the bound framebuffer, which needs a depth buffer. The
 * viewport and the scissor are the game's. Water and weather blend, so draw them after all that is
 * opaque. */
TERRAIN_API terrain_result terrain_renderer_draw(terrain_renderer *renderer,
                                                 const terrain_view *view, uint32_t layers,
                                                 terrain_error *error);

TERRAIN_API terrain_stats terrain_renderer_stats(const terrain_renderer *renderer);

/* Reads back how much grass a slot's latest update grew. It waits for the GPU: for tools. */
TERRAIN_API terrain_result terrain_renderer_count_blades(terrain_renderer *renderer, uint32_t slot,
                                                         terrain_blade_count *count,
                                                         terrain_error *error);

/* Tells the governor how long the last frame's work took. It lowers detail and grass while frames
 * exceed target_frame_time, and brings them back when there is room. */
TERRAIN_API void terrain_renderer_report_frame_time(terrain_renderer *renderer, double seconds);

/* The renderer's part of the table of settings; see settings.h. Keys start with "render.". */
TERRAIN_API const terrain_section *terrain_renderer_section(uint32_t index);
TERRAIN_API terrain_result terrain_renderer_config_set(terrain_renderer_config *config,
                                                       const char *key, const char *value,
                                                       terrain_error *error);
TERRAIN_API terrain_result terrain_renderer_config_get(const terrain_renderer_config *config,
                                                       const char *key, char *value, size_t size,
                                                       terrain_error *error);

#endif
