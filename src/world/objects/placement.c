/* Each kind has a lattice, and each cell one candidate at a random place. A candidate thrives with
 * the chance that the rules give its site. It then stands unless it lies within the clearance of a
 * stronger one that thrives, whether or not that one stands (Matern's second hard-core process).
 * Larger kinds are the stronger. Only neighbours decide, so no tile depends on another's result. */
#include "world/objects/placement.h"

#include "base/assert.h"
#include "world/digest.h"
#include "world/world.h"

enum {
    MARGIN = TRN_MOST_CLEARANCE * TRN_STEPS_PER_METER, /* also the side of a bucket */
    SITE_STEPS = TRN_SITE_STEP * TRN_STEPS_PER_METER,
    BUCKETS_ACROSS = TRN_TILE_STEPS / MARGIN + 2,
    CLIFF_BATCH = TRN_BLOCK_SIZE / 2
};

/* A cliff is looked for between these distances uphill, in metres: about as far as rocks roll. */
#define CLIFF_NEAR 12.0f
#define CLIFF_FAR 44.0f

typedef struct placer {
    const terrain_world *world;
    const trn_sites *sites;
    int32_t tile_x, tile_z;
    trn_seedling *candidates;
    size_t count;
} placer;

/* The four sites around a point. */
typedef struct between {
    int first;
    float u, v;
} between;

static between find_between(int x, int z)
{
    const int column = (x + MARGIN) / SITE_STEPS, row = (z + MARGIN) / SITE_STEPS;
    return (between){row * TRN_SITES_ACROSS + column,
                     (float)((x + MARGIN) % SITE_STEPS) / SITE_STEPS,
                     (float)((z + MARGIN) % SITE_STEPS) / SITE_STEPS};
}

static float blend(const float *values, between at)
{
    const float *near = &values[at.first], *far = near + TRN_SITES_ACROSS;
    return trn_mix(trn_mix(near[0], near[1], at.u), trn_mix(far[0], far[1], at.u), at.v);
}

static bool is_near_water(const trn_sites *sites, between at)
{
    const bool *near = &sites->near_water[at.first], *far = near + TRN_SITES_ACROSS;
    return near[0] || near[1] || far[0] || far[1];
}

/* How many cells of a lattice beyond the tile's edge can hold a candidate within the margin. */
static int margin_cells(int cells)
{
    return (MARGIN * cells + TRN_TILE_STEPS - 1) / TRN_TILE_STEPS;
}

size_t trn_most_candidates(const trn_object_rules *rules)
{
    size_t most = 0;
    for (int kind = 0; kind < rules->woods.kind_count; kind++) {
        const int cells = rules->kinds[kind].cells, across = cells + 2 * margin_cells(cells);
        most += (size_t)across * (size_t)across;
    }
    return most;
}

/* Counts from the tile before, so that the division rounds alike for each tile that sees a cell. */
static int place_in_cell(int cell, int cells, uint64_t random)
{
    return ((cell + cells) * TRN_TILE_STEPS + (int)(random % TRN_TILE_STEPS)) / cells -
           TRN_TILE_STEPS;
}

static bool is_within(int x, int z, int margin)
{
    return x >= -margin && x < TRN_TILE_STEPS + margin && z >= -margin &&
           z < TRN_TILE_STEPS + margin;
}

/* Returns false if the kind thrives nowhere near the tile. */
static bool find_chances(const placer *self, int kind, float *chances, float *vigors)
{
    const trn_object_rules *rules = &self->world->state->objects;
    const trn_object_habitat habitat = rules->woods.habitats[kind];
    float best = 0.0f;
    for (int i = 0; i < TRN_SITE_COUNT; i++) {
        const trn_object_site site = self->sites->sites[i];
        const float admitted = (float)(habitat.biomes >> self->sites->biomes[i] & 1u);
        chances[i] = admitted * rules->kinds[kind].chance * trn_object_claim(habitat, site);
        /* A wood spreads outward, so the trees along its edge are young. */
        const float age = trn_saturate(0.35f + 3.0f * fabsf(site.depth));
        vigors[i] = trn_mix(1.0f, trn_object_vigor(habitat, site) * age, habitat.needs_soil);
        best = trn_max(best, chances[i]);
    }
    return best > 0.0f;
}

static void sow(placer *self, int kind)
{
    const trn_kind_rules *rules = &self->world->state->objects.kinds[kind];
    float chances[TRN_SITE_COUNT], vigors[TRN_SITE_COUNT];
    if (rules->cells == 0 || !find_chances(self, kind, chances, vigors))
        return;
    const int cells = rules->cells, margin = margin_cells(cells);
    for (int row = -margin; row < cells + margin; row++) {
        for (int column = -margin; column < cells + margin; column++) {
            const uint64_t cell = (uint64_t)(uint32_t)(self->tile_z * cells + row) << 32 |
                                  (uint32_t)(self->tile_x * cells + column);
            const uint64_t hash = trn_digest(rules->seed << 32 | rules->seed, cell);
            const int x = place_in_cell(column, cells, hash);
            const int z = place_in_cell(row, cells, hash >> 12);
            if (!is_within(x, z, MARGIN))
                continue;
            const between at = find_between(x, z);
            if (trn_hash_unit((uint)(hash >> 32)) >= blend(chances, at))
                continue;
            self->candidates[self->count++] = (trn_seedling){
                .hash = trn_digest(hash, 0),
                .vigor = blend(vigors, at),
                .shelter = trn_saturate(6.0f * self->sites->sites[at.first].depth),
                .x = (int16_t)x,
                .z = (int16_t)z,
                .cell = (uint16_t)(row * cells + column),
                .kind = (uint8_t)kind,
                .near_water = is_near_water(self->sites, at),
            };
        }
    }
}

/* Writes x and z of the two ends of the stretch uphill of a candidate. */
static void look_uphill(const placer *self, const trn_seedling *candidate, double *points)
{
    const between at = find_between(candidate->x, candidate->z);
    const float rise_x = blend(self->sites->rise_x, at), rise_z = blend(self->sites->rise_z, at);
    const float scale = 1.0f / sqrtf(rise_x * rise_x + rise_z * rise_z + 1e-8f);
    const double x =
        (double)self->tile_x * TRN_OBJECT_TILE + candidate->x / (double)TRN_STEPS_PER_METER;
    const double z =
        (double)self->tile_z * TRN_OBJECT_TILE + candidate->z / (double)TRN_STEPS_PER_METER;
    points[0] = x + rise_x * scale * CLIFF_NEAR;
    points[1] = z + rise_z * scale * CLIFF_NEAR;
    points[2] = x + rise_x * scale * CLIFF_FAR;
    points[3] = z + rise_z * scale * CLIFF_FAR;
}

/* Thins out the candidates from `first` on that have no cliff above them. */
static void keep_below_cliffs(placer *self, size_t first, float strictness)
{
    size_t kept = first;
    for (size_t start = first; start < self->count; start += CLIFF_BATCH) {
        const size_t size = self->count - start < CLIFF_BATCH ? self->count - start : CLIFF_BATCH;
        double points[4 * CLIFF_BATCH];
        float heights[2 * CLIFF_BATCH];
        for (size_t i = 0; i < size; i++)
            look_uphill(self, &self->candidates[start + i], &points[4 * i]);
        trn_rule_heights(self->world, points, 2 * (int)size, heights);
        for (size_t i = 0; i < size; i++) {
            const trn_seedling candidate = self->candidates[start + i];
            const float grade = (heights[2 * i + 1] - heights[2 * i]) / (CLIFF_FAR - CLIFF_NEAR);
            const float cliff = trn_ease((grade - 0.5f) / 0.35f); /* from 27 to 40 degrees */
            if (trn_hash_unit((uint)trn_digest(candidate.hash, 1)) <
                trn_mix(1.0f, cliff, strictness))
                self->candidates[kept++] = candidate;
        }
    }
    self->count = kept;
}

static int bucket_of(const trn_seedling *candidate)
{
    return (candidate->z + MARGIN) / MARGIN * BUCKETS_ACROSS + (candidate->x + MARGIN) / MARGIN;
}

static bool crowds(const trn_kind_rules *kinds, const trn_seedling *other, const trn_seedling *own)
{
    const float clearance = kinds[other->kind].clearance,
                own_clearance = kinds[own->kind].clearance;
    const int gap_x = other->x - own->x, gap_z = other->z - own->z;
    const trn_kind_rules *rules = &kinds[other->kind];
    const float body = rules->radius * rules->height * (1.0f + rules->size_variation);
    const float reach =
        TRN_STEPS_PER_METER *
        (kinds[own->kind].likes_shade ? trn_min(clearance, body + own_clearance) : clearance);
    return (float)(gap_x * gap_x + gap_z * gap_z) < reach * reach &&
           (clearance > own_clearance || (clearance == own_clearance && other->hash > own->hash));
}

static void thin(placer *self)
{
    const trn_kind_rules *kinds = self->world->state->objects.kinds;
    uint16_t buckets[BUCKETS_ACROSS * BUCKETS_ACROSS] = {0};
    for (size_t i = 0; i < self->count; i++) {
        uint16_t *bucket = &buckets[bucket_of(&self->candidates[i])];
        self->candidates[i].next = *bucket;
        *bucket = (uint16_t)(i + 1);
    }
    for (size_t i = 0; i < self->count; i++) {
        trn_seedling *own = &self->candidates[i];
        own->stands = is_within(own->x, own->z, 0);
        const int middle = bucket_of(own);
        for (int around = 0; own->stands && around < 9; around++) {
            uint16_t next = buckets[middle + (around / 3 - 1) * BUCKETS_ACROSS + around % 3 - 1];
            for (; next && own->stands; next = self->candidates[next - 1].next)
                own->stands = !crowds(kinds, &self->candidates[next - 1], own);
        }
    }
}

size_t trn_place_candidates(const terrain_world *world, int32_t tile_x, int32_t tile_z, bool whole,
                            const trn_sites *sites, trn_seedling *candidates)
{
    const trn_object_rules *rules = &world->state->objects;
    placer self = {world, sites, tile_x, tile_z, candidates, 0};
    for (int kind = 0; kind < rules->woods.kind_count; kind++) {
        const size_t first = self.count;
        if (whole || !rules->kinds[kind].minor)
            sow(&self, kind);
        if (rules->kinds[kind].below_cliffs > 0.0f)
            keep_below_cliffs(&self, first, rules->kinds[kind].below_cliffs);
    }
    TRN_ASSERT(self.count <= trn_most_candidates(rules) && self.count < UINT16_MAX);
    thin(&self);
    return self.count;
}
