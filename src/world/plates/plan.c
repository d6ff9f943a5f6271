#include "world/plates/plan.h"

#include "base/error.h"
#include "kernels/math.h"
#include "world/plates/rules.h"

enum {
    SEED_STREAM = 200,             /* apart from the recipe's streams */
    POINT_UNITS = 4096,            /* across the map */
    LEAST_GAP = POINT_UNITS / 256, /* gives each point a cell of its own at every resolution */
    CANDIDATES = 3 /* for each of the seed's points; more would make the plates all one size */
};

static int round_to_int(double value)
{
    return (int)floor(value + 0.5);
}

static float next_random(uint *state)
{
    return trn_hash_unit(trn_hash(++*state));
}

/* The nearest of the map's POINT_UNITS, after wrapping. */
static uint to_units(double position, double size)
{
    return (uint)round_to_int(fmod(position, size) / size * POINT_UNITS) % POINT_UNITS;
}

static double snap(double position, double size)
{
    return to_units(position, size) * size / POINT_UNITS;
}

static uint point_word(const terrain_plate *plate, int index, double size)
{
    return (uint)index << 24 | to_units(plate->x, size) << 12 | to_units(plate->z, size);
}

/* Between two coordinates in the low 12 bits, the short way round. */
static int axis_gap(uint a, uint b)
{
    return trn_int_abs((int)((a - b) << 20) >> 20);
}

/* How far `point` is from the nearest of the first `count` points, along the farther axis. */
static int clearance(const trn_plates_plan *plan, int count, uint point, int *nearest)
{
    int least = POINT_UNITS;
    for (int i = 0; i < count; i++) {
        const uint other = plan->header[TRN_PLATE_POINTS + i];
        const int gap = trn_int_max(axis_gap(point >> 12, other >> 12), axis_gap(point, other));
        if (gap < least) {
            least = gap;
            *nearest = i;
        }
    }
    return least;
}

/* The roomiest of a few random points. */
static void choose_point(const trn_plates_plan *plan, int index, double size, uint *random,
                         terrain_plate *plate)
{
    int most = 0, nearest;
    for (int tries = 0; tries < CANDIDATES || most < LEAST_GAP; tries++) {
        terrain_plate candidate = *plate;
        candidate.x = next_random(random) * size;
        candidate.z = next_random(random) * size;
        const int room = clearance(plan, index, point_word(&candidate, index, size), &nearest);
        if (room > most) {
            most = room;
            *plate = candidate;
        }
    }
}

static terrain_plate invent_plate(const terrain_plates_config *config, const trn_plates_plan *plan,
                                  int index)
{
    uint random = trn_hash(~plan->pass.seed + (uint)index);
    const bool continent = (float)index < config->land * (float)config->count;
    terrain_plate plate = {0};
    plate.elevation =
        continent ? 0.78f + 0.22f * next_random(&random) : 0.3f * next_random(&random);
    plate.direction = 360.0f * next_random(&random);
    plate.speed = config->speed * (0.4f + 0.6f * next_random(&random));
    for (int channel = 0; channel < 3; channel++) { /* hues a golden angle apart */
        const float wave = trn_sin_turns(0.381966f * (float)index + (float)channel / 3.0f);
        plate.color[channel] = (0.6f + 0.35f * wave) * (0.6f + 0.35f * wave);
    }
    if (index > 0) {
        choose_point(plan, index, config->size, &random, &plate);
        return plate;
    }
    /* The first plate is the highest and rests under the origin, so a game starts on land. */
    const double unit = (double)config->size / (1 << TRN_PLATE_POSITION_BITS);
    plate.x = unit * trn_plate_push(plan->pass, TRN_STREAM_WARP_X, 0, 0);
    plate.z = unit * trn_plate_push(plan->pass, TRN_STREAM_WARP_Z, 0, 0);
    plate.elevation = continent ? 1.0f : plate.elevation;
    plate.speed = 0.0f;
    return plate;
}

static uint velocity_word(const terrain_plate *plate, double size)
{
    const double speed = plate->speed / size * (1 << TRN_PLATE_VELOCITY_BITS);
    const int x = round_to_int(speed * trn_sin_degrees(plate->direction));
    const int z = round_to_int(speed * -trn_cos_degrees(plate->direction));
    return trn_pair(trn_int_clamp(x, -INT16_MAX, INT16_MAX),
                    trn_int_clamp(z, -INT16_MAX, INT16_MAX));
}

static terrain_result add_plate(trn_plates_plan *plan, int index, float size, terrain_plate *plate,
                                terrain_error *error)
{
    plate->x = snap(plate->x, size);
    plate->z = snap(plate->z, size);
    plate->speed = trn_min(plate->speed, size / 512.0f);
    const uint point = point_word(plate, index, size);
    int nearest = 0;
    if (clearance(plan, index, point, &nearest) < LEAST_GAP)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "plate%d and plate%d coincide: on the repeating map, their points must lie "
                        "1/256 of plates.size apart along x or z",
                        nearest + 1, index + 1);
    plan->header[TRN_PLATE_POINTS + index] = point;
    plan->header[TRN_PLATE_ELEVATIONS + index] = (uint)round_to_int(plate->elevation * 32767.0);
    plan->header[TRN_PLATE_VELOCITIES + index] = velocity_word(plate, size);
    return TERRAIN_OK;
}

static terrain_result check_config(const terrain_plates_config *config, terrain_error *error)
{
    if (config->resolution & (config->resolution - 1))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "plates.resolution: %u is not 256, 512, 1024 or 2048",
                        (unsigned)config->resolution);
    if (config->placed_count == 1)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "plates.placed_count: place at least 2 plates, or none to use the seed's");
    if (config->start_low > config->start_high)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "plates.start_low is above plates.start_high");
    return TERRAIN_OK;
}

static trn_plate_pass common_pass(const terrain_plates_config *config, uint32_t world_seed)
{
    trn_plate_pass pass = {
        .plate_count = (int)(config->placed_count ? config->placed_count : config->count),
        .seed = trn_hash(trn_hash(trn_hash(world_seed) + SEED_STREAM) + config->seed),
        .noise_bits = 2,
        .low = round_to_int(config->start_low * 65535.0),
        .high = round_to_int(config->start_high * 65535.0),
        .uplift = round_to_int(config->uplift * 256.0),
        .rifting = round_to_int(config->rifting * 256.0),
    };
    while (1u << pass.bits < config->resolution)
        pass.bits++;
    while (1 << 2 * pass.noise_bits < pass.plate_count) /* a wave to a plate, or more */
        pass.noise_bits++;
    pass.warp =
        round_to_int(config->warp * (double)(1 << (TRN_PLATE_POSITION_BITS - pass.noise_bits)));
    pass.roughness = round_to_int((double)config->roughness * (pass.high - pass.low));
    if (trn_plate_relief(pass, 0, 0) < 0) /* keeps the origin out of a lake */
        pass.roughness = -pass.roughness;
    return pass;
}

terrain_result trn_plates_plan_make(const terrain_plates_config *config, uint32_t world_seed,
                                    trn_plates_plan *plan, terrain_plate plates[TERRAIN_MAX_PLATES],
                                    terrain_error *error)
{
    TRN_TRY(check_config(config, error));
    const double reaches_in_a_belt = 6.0;
    const int reach = round_to_int(256.0 * config->belt_width / config->size / reaches_in_a_belt);
    *plan = (trn_plates_plan){
        .pass = common_pass(config, world_seed),
        .smoothing = (int)config->smoothing,
        .belt_reach = trn_int_clamp(reach, 1, 11),
        .steps = (int)config->steps,
        .header[TRN_PLATE_LOWEST] = UINT32_MAX,
    };
    for (int i = 0; i < plan->pass.plate_count; i++) {
        plates[i] = config->placed_count ? config->placed[i] : invent_plate(config, plan, i);
        TRN_TRY(add_plate(plan, i, config->size, &plates[i], error));
    }
    return TERRAIN_OK;
}

trn_plate_scale trn_plates_scale(float spacing, float size)
{
    const double maps = fmod((double)spacing, (double)size) / size;
    const uint64_t fixed = (uint64_t)(maps * 0x1p64);
    return (trn_plate_scale){(uint)((fixed + 0x80000000u) >> 32), (int)(uint)fixed};
}
