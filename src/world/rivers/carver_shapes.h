/* A part of carver_body.h: the shapes of beds, banks, valleys and shores at one vertex. */

#define BANK_HEIGHT 0.55f /* of a floor above its river */
#define RIM_HEIGHT 0.6f   /* and above its lake */
#define MOIST_BELT 40.0f  /* metres */

/* A game's lake is whole from this many metres beside a lower river, and has its rim at 40%. */
#define LAKE_CLEARANCE 20.0f

/* A river that is no higher than this above a lake or the sea has arrived, and needs no banks. */
#define ARRIVAL 0.08f

/* What one body of water asks of a vertex. */
typedef struct demand {
    float floor, ceiling, cut;
    float level, flow_x, flow_z, moisture;
    float sinking; /* of a river's level, under its bank */
} demand;

/* How far a floor has fallen on its way out: gently at first, which makes a flood plain, and at the
 * end far under any land, so that it vanishes without a step. */
TRN_KERNEL float fall_at(float away)
{
    const float t = trn_max(away, 0.0f), cube = t * t * t;
    return cube * (30.0f + 330.0f * cube * t * t);
}

/* `chosen ? a : b`, in a form that compilers vectorise. */
TRN_KERNEL demand pick(bool chosen, demand a, demand b)
{
    return (demand){chosen ? a.floor : b.floor,       chosen ? a.ceiling : b.ceiling,
                    chosen ? a.cut : b.cut,           chosen ? a.level : b.level,
                    chosen ? a.flow_x : b.flow_x,     chosen ? a.flow_z : b.flow_z,
                    chosen ? a.moisture : b.moisture, chosen ? a.sinking : b.sinking};
}

/* `roughness` is noise that steepens a bank or flattens it. */
TRN_KERNEL demand river_demand(const trn_river_plan *plan, river_site river, float roughness,
                               int level)
{
    const float shown = trn_channel_shown(river.half_width, trn_level_cell(plan, level));
    const float steepness = 1.0f + 0.5f * trn_clamp(0.4f * roughness, -1.0f, 1.0f);
    const float outside = trn_max(river.edge, 0.0f);
    const float inside = trn_saturate(-river.edge / river.half_width);
    const float fullness = inside * (2.0f - inside);
    const float depth = trn_channel_depth(plan, river.half_width) * fullness *
                        (1.0f + 0.25f * (steepness - 1.0f)) * shown;
    const float rise = 1.0f - 1.0f / (1.0f + outside * steepness * 0.45f);
    const float fall = fall_at(river.away), away = trn_max(river.away, 0.0f);
    const float sinking = trn_sinking(plan, outside, level);
    const float dry = (1.0f - shown) * (1.0f - shown);
    const float speed = (0.35f + 0.65f * fullness) * trn_saturate(1.0f - 0.25f * sinking);
    const float moist =
        trn_saturate(1.0f - outside / MOIST_BELT) * trn_saturate(4.0f - 4.0f * away);
    return (demand){.floor = river.level - depth + BANK_HEIGHT * rise - fall,
                    .ceiling = river.level - depth + (BANK_HEIGHT + 0.9f * steepness) * rise +
                               trn_max(river.rounded_edge, 0.0f) * 0.12f * away,
                    .cut = 1.0f - trn_ease(away),
                    .level = river.level - sinking - 1.2f * fall - 2.0f * dry,
                    .flow_x = river.flow_x * speed,
                    .flow_z = river.flow_z * speed,
                    .moisture = moist * moist,
                    .sinking = sinking};
}

/* Takes the banks from a river, as far as it has arrived in standing water. Away from the channel,
 * where its level has sunk, a higher river has too: or a steep one would dam its own mouth. */
TRN_KERNEL void arrive(demand *river, float river_level, float standing_level, float within)
{
    const float above = river_level - standing_level;
    const float allowed = ARRIVAL + (above > 0.0f ? 0.3f * river->sinking : 0.0f);
    const float arrived = within * trn_ease(1.0f - trn_abs(above) / allowed);
    river->floor -= arrived * arrived * (20.0f + 80.0f * arrived * arrived);
    river->level -= above * arrived;
}

/* Above a lake's level. Inward it soon falls under any bed. */
TRN_KERNEL float rim_at(float away)
{
    const float in = trn_max(-away, 0.0f);
    return RIM_HEIGHT - in * (5.0f + 20.0f * in * in * in);
}

TRN_KERNEL demand lake_demand(lake_site lake)
{
    const float out = trn_max(lake.away, 0.0f);
    const float floor = lake.level + rim_at(lake.away) - fall_at(lake.away);
    return (demand){.floor = lake.cut > 0.0f ? trn_min(floor, lake.bowl) : floor,
                    .ceiling = lake.bowl,
                    .cut = lake.cut,
                    .level = lake.level - 40.0f * out - 1.2f * fall_at(lake.away),
                    .moisture = 0.7f * trn_ease(0.5f - lake.away)};
}

TRN_KERNEL demand join(demand a, demand b)
{
    /* The lower ceiling holds as far as its cut does, so that it leaves without a step. */
    const demand low = pick(a.ceiling < b.ceiling, a, b), high = pick(a.ceiling < b.ceiling, b, a);
    const float cut = trn_max(a.cut, b.cut), lifted = (cut - low.cut) / (cut + 1e-6f);
    return (demand){.floor = trn_max(a.floor, b.floor),
                    .ceiling = trn_mix(low.ceiling, high.ceiling, lifted),
                    .cut = cut,
                    .level = trn_max(a.level, b.level),
                    .flow_x = a.flow_x + b.flow_x,
                    .flow_z = a.flow_z + b.flow_z,
                    .moisture = trn_max(a.moisture, b.moisture)};
}

TRN_KERNEL demand add_lake(demand river, river_site site, lake_site lake)
{
    /* A river at the lake's level cuts through its rim. The rim goes round a lower one. */
    const float lower = trn_ease((lake.level - site.level) / 0.4f);
    const float clear = trn_max(site.away, lake.claim * trn_saturate(site.edge / LAKE_CLEARANCE));
    const float around = 1.0f + (LAKE_MIDDLE - 1.0f) * clear;
    lake.bowl = trn_mix(lake.bowl, trn_max(lake.bowl, lake.level + rim_at(around)), lower);
    lake.away = trn_mix(lake.away, trn_max(lake.away, around), lower);
    lake.cut *= 1.0f - lower * trn_saturate(around);
    demand own = lake_demand(lake);
    const float dam = 400.0f * lower * trn_ease(site.edge / 4.0f);
    own.floor = trn_min(own.floor, river.ceiling + dam + 4.0f * site.away * site.away);
    arrive(&river, site.level, lake.level, trn_ease(-4.0f * lake.away));
    return join(river, own);
}

TRN_KERNEL uint flow_bits(float flow)
{
    return (uint)(int)trn_floor(trn_clamp(flow, -7.9f, 7.9f) / TRN_FLOW_UNIT + 0.5f) & 0xfffu;
}

TRN_KERNEL trn_water_texel pack(demand wanted)
{
    const float most = (float)TRN_MOST_HEADROOM;
    const float headroom =
        wanted.cut > 0.0f
            ? trn_clamp((wanted.ceiling - wanted.floor) / TRN_HEADROOM_UNIT, 0.0f, most)
            : most;
    const int cut = (int)(wanted.cut * (float)TRN_WHOLE_CUT + 0.5f);
    return (trn_water_texel){.floor = wanted.floor,
                             .level = wanted.level,
                             .cut = (uint)(int)headroom | (uint)cut << 18,
                             .motion = flow_bits(wanted.flow_x) | flow_bits(wanted.flow_z) << 12 |
                                       (uint)(int)(wanted.moisture * 255.0f + 0.5f) << 24};
}
