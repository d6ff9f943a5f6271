/* A world's kinds of object, compiled: all that decides where each object stands. */
#ifndef TRN_WORLD_OBJECTS_RULES_H
#define TRN_WORLD_OBJECTS_RULES_H

#include <terrain/world.h>

#include "base/dialect.h"
#include "kernels/woods.h"

enum {
    TRN_OBJECT_TILE = 64, /* metres. Objects are placed, kept and streamed a tile at a time */
    TRN_OBJECT_VARIANTS = 4,
    TRN_MOST_CLEARANCE = 4, /* metres: the top of the setting's range */
    TRN_MOST_CELLS = 32     /* along a tile, which the top of the density's range needs */
};

/* Metres. What is shorter shows only from near by, so a renderer leaves it out of far tiles. */
#define TRN_SMALL_OBJECT 1.5f

typedef struct trn_kind_rules {
    uint64_t seed;
    int cells;    /* of its lattice along a tile; each holds one candidate. 0 places none */
    float chance; /* that a candidate stays, where the kind thrives */
    float clearance, below_cliffs;
    float height, size_variation;
    terrain_object_shape shape;
    float radius, middle, half_height; /* of the shape, in the object's own heights */
    bool is_tree;
    bool likes_shade; /* it keeps clear of others' shapes, and not of their crowns */
    bool minor;       /* all of it is small, and it has no say in where anything taller stands */
} trn_kind_rules;

/* The mean of a world's woods, in which each kind counts by the ground that its crowns cover. */
typedef struct trn_canopy {
    float height, brightness;      /* 0 if there are none */
    float tone[3], tone_spread[3]; /* the root of the leaves' colour, and its standard deviation */
} trn_canopy;

/* It holds no pointer and its padding is zero, so two can be compared as bytes. */
typedef struct trn_object_rules {
    trn_wood_rules woods;
    trn_canopy canopy;
    trn_kind_rules kinds[TERRAIN_MAX_OBJECT_KINDS];
} trn_object_rules;

void trn_object_rules_compile(const terrain_world_config *config, trn_object_rules *rules);

/* Leaves have next to no blue. */
static inline float trn_leaf_brightness(float red, float green)
{
    return 0.35f * red + 0.65f * green;
}

/* The same kind, with the form's own values wherever it asks for them. */
terrain_object_kind trn_object_kind_resolve(const terrain_object_kind *kind);

/* The radius of a resolved kind's crown, in its own heights. */
float trn_object_spread(const terrain_object_kind *kind);

/* The radius of a resolved kind's trunk near its foot, likewise. */
float trn_object_girth(const terrain_object_kind *kind);

#endif
