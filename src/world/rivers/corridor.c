#include "world/rivers/corridor.h"

enum {
    LAST = TRN_REACH_SEGMENTS
};

/* The cosine of the widest angle at which a river that goes on from another doubles back on it. */
#define HAIRPIN 0.1f

#define EASING 0.2f /* of its offset that a point may regain on the last; more makes a kink */

/* Sets `toward` to the way from a point to the nearest of a link, and returns its length. */
static float gap_to(const trn_link *link, float x, float z, float toward[2])
{
    const float along_x = link->to[0] - link->from[0], along_z = link->to[1] - link->from[1];
    const float own_x = x - link->from[0], own_z = z - link->from[1];
    const float share = trn_saturate((own_x * along_x + own_z * along_z) /
                                     (along_x * along_x + along_z * along_z + 1e-6f));
    toward[0] = share * along_x - own_x;
    toward[1] = share * along_z - own_z;
    return sqrtf(toward[0] * toward[0] + toward[1] * toward[1]);
}

/* The nearest point to one of a reach's on its own link. */
static void foot_of(const trn_reach *reach, int point, float foot[2])
{
    const trn_link own = {.to = {reach->x[LAST], reach->z[LAST]}};
    gap_to(&own, reach->x[point], reach->z[point], foot);
    foot[0] += reach->x[point];
    foot[1] += reach->z[point];
}

/* The share of a point's offset from its foot that there is room for. */
static float share_kept(const trn_corridor *corridor, const float foot[2], float x, float z)
{
    float kept = 1.0f;
    for (const trn_link *other = corridor->others; other < corridor->others + corridor->count;
         other++) {
        float toward[2];
        const float gap = gap_to(other, foot[0], foot[1], toward);
        const float room = 0.5f * trn_max(gap - other->clearance, 0.0f);
        const float taken = (x * toward[0] + z * toward[1]) / (gap + 1e-3f);
        if (taken > 0.01f) /* it nears the limit smoothly, so that no bend is cut off flat */
            kept = trn_min(kept, room / sqrtf(room * room + taken * taken));
    }
    return kept;
}

void trn_corridor_confine(const trn_corridor *corridor, trn_reach *reach)
{
    float feet[LAST][2], kept[LAST];
    for (int i = 1; i < LAST; i++) {
        foot_of(reach, i, feet[i]);
        kept[i] = share_kept(corridor, feet[i], reach->x[i] - feet[i][0], reach->z[i] - feet[i][1]);
    }
    for (int i = 1; i < LAST; i++) {
        float eased = 1.0f;
        for (int other = 1; other < LAST; other++)
            eased = trn_min(eased, kept[other] + EASING * fabsf((float)(other - i)));
        reach->x[i] = trn_mix(feet[i][0], reach->x[i], eased);
        reach->z[i] = trn_mix(feet[i][1], reach->z[i], eased);
    }
}

static bool lies_at(const float place[2], const trn_reach *reach, int point)
{
    return fabsf(place[0] - reach->x[point]) + fabsf(place[1] - reach->z[point]) < 0.01f;
}

/* The segments from point `end` on, in steps of `step`, that lie too near to a link. */
static int count_near(const trn_link *other, const trn_reach *reach, int end, int step)
{
    int count = 1;
    for (; count < LAST; count++) {
        float foot[2], toward[2];
        foot_of(reach, end + count * step, foot);
        if (gap_to(other, foot[0], foot[1], toward) > other->clearance)
            break;
    }
    return count;
}

void trn_corridor_overlaps(const trn_corridor *corridor, const trn_reach *reach, int *head,
                           int *mouth)
{
    float own[2];
    trn_heading(reach->x[LAST], reach->z[LAST], own);
    for (const trn_link *other = corridor->others; other < corridor->others + corridor->count;
         other++) {
        float heading[2];
        trn_heading(other->to[0] - other->from[0], other->to[1] - other->from[1], heading);
        const bool hairpin = own[0] * heading[0] + own[1] * heading[1] < -HAIRPIN;
        if (lies_at(other->to, reach, LAST) || (hairpin && lies_at(other->from, reach, LAST))) {
            const int count = count_near(other, reach, LAST, -1);
            *mouth = count > *mouth ? count : *mouth;
        } else if (hairpin && lies_at(other->to, reach, 0)) {
            const int count = count_near(other, reach, 0, 1);
            *head = count > *head ? count : *head;
        }
    }
}
