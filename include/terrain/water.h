/* The water on the land: the sea, lakes and rivers. docs/water.md explains them.
 * docs/settings.md gives each field's range and default, under the same name. */
#ifndef TERRAIN_WATER_H
#define TERRAIN_WATER_H

#include <terrain/common.h>

struct terrain_world;

#define TERRAIN_MAX_LAKES 32
#define TERRAIN_MAX_COURSE_POINTS 128

/* Rivers and lakes that the land's own shape gives rise to. */
typedef struct terrain_rivers_config {
    bool enabled;
    uint32_t seed;
    float catchment; /* the square kilometres that feed the smallest stream */
    float width;     /* of that stream; a river grows to about eight times this */
    float depth;     /* scales every channel's */
    float meander;
    float lakes;       /* the share of the hollows on a river's way that hold a lake */
    float deepest_cut; /* by which a river leaves a hollow; in a deeper one it ends */
} terrain_rivers_config;

/* A lake of the game's own. */
typedef struct terrain_lake {
    double x, z;
    float radius;
    float level;
    float depth; /* of the bowl that is dug for it; with 0 it floods the land as that lies */
} terrain_lake;

/* A point on a river of the game's own, which flows through its points in their order. */
typedef struct terrain_course_point {
    double x, z;
    float width;
    bool starts; /* a new river, not joined to the point before */
} terrain_course_point;

typedef struct terrain_water_config {
    bool enabled;   /* whether there is a sea */
    float level;    /* the sea's */
    float color[3]; /* of deep water */
    float clarity;  /* the depth at which 63% of the bed is hidden */

    uint32_t lake_count;
    uint32_t course_count; /* of points, in all the game's rivers together */
    terrain_lake lakes[TERRAIN_MAX_LAKES];
    terrain_course_point course[TERRAIN_MAX_COURSE_POINTS];
} terrain_water_config;

typedef struct terrain_water_sample {
    double level;  /* the height of the water's surface */
    float depth;   /* from there down to the ground */
    float flow[2]; /* at the surface, in m/s along x and z */
} terrain_water_sample;

/* A bowl at the origin, 60 m in radius and 4 m deep, filled to a height of 0. */
TERRAIN_API terrain_lake terrain_lake_defaults(void);

/* At the origin, 8 m wide, and joined to the point before. */
TERRAIN_API terrain_course_point terrain_course_point_defaults(void);

/* The sea, lake or river at a place. Returns false on dry land, and where there is no answer. */
TERRAIN_API bool terrain_world_water(const struct terrain_world *world, double x, double z,
                                     terrain_water_sample *sample);

#endif
