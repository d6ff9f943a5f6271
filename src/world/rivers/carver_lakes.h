/* A part of carver_body.h: boils the lakes near each vertex down to a few numbers. */

/* The root of the flooded nodes' share at a lake's rim. That lies about at the dry nodes around. */
#define RIM 0.4f

#define POND_RADIUS 1.0f /* in cells, of all that is dug; the inner 40% is dug right down */

#define LAKE_MIDDLE (-1.5f) /* in lake_site.away */

typedef struct lake_site {
    float away; /* 0 at its rim, which its water never passes, and 1 or more where it ends */
    float level;
    float bowl, cut; /* the share `cut` of the land above `bowl` is dug away */
    float claim; /* 1 for a game's lake, which gives way only near a river's water; otherwise 0 */
} lake_site;

static const lake_site no_lake = {1.0f, 0.0f, 0.0f, 0.0f, 0.0f};

typedef struct lane_lakes {
    lane_floats away, level, bowl, cut, claim;
} lane_lakes;

TRN_KERNEL lake_site lake_of(const lane_lakes *lakes, int i)
{
    return (lake_site){lakes->away[i], lakes->level[i], lakes->bowl[i], lakes->cut[i],
                       lakes->claim[i]};
}

TRN_KERNEL void store_lake(lake_site lake, lane_lakes *lakes, int i)
{
    lakes->away[i] = lake.away;
    lakes->level[i] = lake.level;
    lakes->bowl[i] = lake.bowl;
    lakes->cut[i] = lake.cut;
    lakes->claim[i] = lake.claim;
}

/* The nodes that may weigh on a block, and what they weigh. */
typedef struct lake_nodes {
    int count;
    const trn_tile_node *nodes[TRN_NEAR_SIDE * TRN_NEAR_SIDE];
    lane_floats weights[TRN_NEAR_SIDE * TRN_NEAR_SIDE];
    lane_floats total, flooded;
    lane_floats
        to_pond; /* the square of the distance to the nearest dug node, in TRN_NODE_RADIUS */
} lake_nodes;

/* Returns whether any of them is flooded. */
static bool list_nodes(const trn_vicinity *near, lake_nodes *found)
{
    const float radius = (TRN_NODE_RADIUS + 1.5f * TRN_RIM_WARP) * (float)near->plan->pitch;
    const trn_rect rect = near->rect;
    bool flooded = false;
    found->count = 0;
    for (int i = 0; i < TRN_NEAR_SIDE * TRN_NEAR_SIDE; i++) {
        const trn_tile_node *node =
            &near->nodes[i / TRN_NEAR_SIDE * TRN_TILE_SIDE + i % TRN_NEAR_SIDE];
        const float x =
            trn_clamp(0.0f, (float)(rect.min_x - node->x), (float)(rect.max_x - node->x));
        const float z =
            trn_clamp(0.0f, (float)(rect.min_z - node->z), (float)(rect.max_z - node->z));
        if (x * x + z * z >= radius * radius)
            continue;
        found->nodes[found->count++] = node;
        flooded |= node->lake_level != TRN_NO_WATER;
    }
    return flooded;
}

static void weigh_nodes(const trn_river_plan *plan, const trn_block *restrict block,
                        lake_nodes *restrict found)
{
    const int lanes = trn_block_lanes(block);
    const float scale = 1.0f / (TRN_NODE_RADIUS * (float)plan->pitch);
    const float warp = TRN_RIM_WARP / TRN_NODE_RADIUS;
    lane_noises bays;
    sample_noise(plan->bays, block, &bays);
    lane_floats warp_u, warp_v;
    EACH_LANE (i) {
        warp_u[i] = warp * bays.slope_v[i] / sqrtf(9.0f + bays.slope_v[i] * bays.slope_v[i]);
        warp_v[i] = warp * bays.slope_u[i] / sqrtf(9.0f + bays.slope_u[i] * bays.slope_u[i]);
        found->total[i] = found->flooded[i] = 0.0f;
        found->to_pond[i] = 1.0f;
    }
    for (int index = 0; index < found->count; index++) {
        const trn_tile_node node = *found->nodes[index];
        const float wet = node.lake_level != TRN_NO_WATER ? 1.0f : 0.0f;
        const float no_pond = node.dug ? 1.0f - wet : 1.0f;
        EACH_LANE (i) {
            const float u = (float)(block->x[i] - node.x) * scale + warp_u[i];
            const float v = (float)(block->z[i] - node.z) * scale + warp_v[i];
            const float squared = u * u + v * v, near = trn_max(1.0f - squared, 0.0f);
            const float weight = (near * near) * (near * near);
            found->weights[index][i] = weight;
            found->total[i] += weight;
            found->flooded[i] += wet * weight;
            found->to_pond[i] = trn_min(found->to_pond[i], squared + no_pond);
        }
    }
}

/* Claims the vertices for the lake at `level` as far as its nodes outweigh the dry ones and those
 * of other lakes. That is past its shore, which is where the land itself rises out of the water. */
static void add_routed_lake(const lake_nodes *restrict found, float level, int lanes,
                            lane_lakes *restrict lakes)
{
    lane_floats own = {0};
    for (int index = 0; index < found->count; index++)
        if (found->nodes[index]->lake_level == level)
            EACH_LANE (i)
                own[i] += found->weights[index][i];
    EACH_LANE (i) {
        const float lead = trn_max(2.0f * own[i] - found->flooded[i], 0.0f);
        const float away = 1.0f - sqrtf(lead / (found->total[i] + 1e-30f)) / RIM;
        const float bowl = level + TRN_POND_DEPTH * (4.0f * trn_max(away + 0.5f, 0.0f) - 1.0f);
        const float to_pond = sqrtf(found->to_pond[i]) * (TRN_NODE_RADIUS / POND_RADIUS);
        const float cut = trn_ease((1.0f - to_pond) / 0.6f) * trn_ease(1.0f - away);
        const lake_site other = lake_of(lakes, i);
        const bool wins = away < other.away;
        store_lake((lake_site){trn_min(away, other.away), wins ? level : other.level,
                               wins ? bowl : other.bowl, wins ? cut : other.cut, 0.0f},
                   lakes, i);
    }
}

static bool add_routed_lakes(const trn_vicinity *near, const trn_block *block, lane_lakes *lakes)
{
    lake_nodes found;
    if (!near->nodes || !list_nodes(near, &found))
        return false;
    weigh_nodes(near->plan, block, &found);
    for (int index = 0; index < found.count; index++) {
        const float level = found.nodes[index]->lake_level;
        int first = 0;
        while (found.nodes[first]->lake_level != level)
            first++;
        if (first == index && level != TRN_NO_WATER)
            add_routed_lake(&found, level, trn_block_lanes(block), lakes);
    }
    return true;
}

static lake_site placed_lake_site(const trn_river_plan *plan, const trn_placed_lake *lake,
                                  int32_t x, int32_t z)
{
    if (!trn_rects_overlap(lake->rect, (trn_rect){x, z, x, z}))
        return no_lake;
    const float u = (float)((double)x * plan->spacing - lake->wanted.x);
    const float v = (float)((double)z * plan->spacing - lake->wanted.z);
    const float bays = trn_simplex(trn_locate(lake->bays, x, z, 0.0f, 0.0f), lake->bays.seed).value;
    const float radius = lake->wanted.radius, depth = lake->wanted.depth;

    /* Bays only ever take from the disc, so no water lies beyond the radius. */
    const float out =
        sqrtf(u * u + v * v) * (1.0f + TRN_BAY_DEPTH * trn_saturate(0.5f + 0.4f * bays));
    const float beyond = out - radius, inner = trn_min(out / radius, 1.0f);
    const float shore = trn_min(0.3f * radius, 2.0f * plan->spacing + 2.0f);
    const float past_rim = beyond - (depth > 0.0f ? shore : 0.0f);
    return (lake_site){
        .away = trn_max(past_rim / (past_rim > 0.0f ? lake->margin : trn_min(0.4f * radius, 40.0f)),
                        LAKE_MIDDLE),
        .level = lake->wanted.level,
        .bowl = lake->wanted.level + depth * (inner * inner - 1.0f) + 0.15f * trn_max(beyond, 0.0f),
        .cut = depth > 0.0f ? trn_ease(1.0f - past_rim / lake->margin) : 0.0f,
        .claim = 1.0f};
}

/* Returns false if no lake is near any vertex. Where lakes overlap, a vertex belongs to the one
 * that it lies deepest in. */
static bool find_lakes(const trn_vicinity *near, const trn_block *block, lane_lakes *lakes)
{
    const int lanes = trn_block_lanes(block);
    EACH_LANE (i)
        store_lake(no_lake, lakes, i);
    bool any = add_routed_lakes(near, block, lakes);
    for (uint32_t index = 0; index < near->lake_count; index++) {
        if (!trn_rects_overlap(near->lakes[index].rect, near->rect))
            continue;
        any = true;
        for (int i = 0; i < lanes; i++) {
            const lake_site lake =
                placed_lake_site(near->plan, &near->lakes[index], block->x[i], block->z[i]);
            if (lake.away < lakes->away[i])
                store_lake(lake, lakes, i);
        }
    }
    return any;
}
