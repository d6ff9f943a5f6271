/* The order of the plates' passes. Distances are shares of the map, not counts of cells, which is
 * why every resolution gives the same continents. */
#include "world/plates/plan.h"

enum {
    BELT_PASSES = 3 /* enough for a bell-shaped profile */
};

typedef struct pass_list {
    const trn_plates_plan *plan;
    trn_plates_runner runner;
} pass_list;

static void run(pass_list list, int rule, int source, int target, int reach)
{
    trn_plate_pass pass = list.plan->pass;
    pass.rule = rule;
    pass.source = source;
    pass.target = target;
    pass.reach = reach;
    list.runner.run(list.runner.context, &pass);
}

static int other_plane(int plane)
{
    return plane == TRN_PLANE_EVEN ? TRN_PLANE_ODD : TRN_PLANE_EVEN;
}

static void flood(pass_list list)
{
    int plane = TRN_PLANE_EVEN;
    run(list, TRN_RULE_LOOK_UP, TRN_PLATE_POINTS, plane, 0);
    run(list, TRN_RULE_PLANT, TRN_PLATE_POINTS, plane, 0);
    /* A short round first saves the points that the long jumps would lose among close rivals. */
    run(list, TRN_RULE_FLOOD, plane, other_plane(plane), 1);
    plane = other_plane(plane);
    for (int reach = 1 << (list.plan->pass.bits - 1); reach > 0; reach /= 2) {
        run(list, TRN_RULE_FLOOD, plane, other_plane(plane), reach);
        plane = other_plane(plane);
    }
    run(list, TRN_RULE_WARP, plane, TRN_PLANE_OWNER, 1);
}

/* Spreads an array of the header over the cells and smooths it `count` times, into `target`. Passes
 * of ever shorter reach then fill in between the cells that those stepped over. */
static void spread(pass_list list, int array, int count, int reach, int target)
{
    int passes = count;
    for (int rest = reach; count > 0 && rest > 1; rest = (rest + 1) / 2)
        passes++;
    int plane = passes > 0 ? TRN_PLANE_EVEN : target;
    run(list, TRN_RULE_LOOK_UP, array, plane, 0);
    for (int i = 0; i < passes; i++) {
        const int next = i + 1 < passes ? other_plane(plane) : target;
        reach = i < count ? reach : (reach + 1) / 2;
        run(list, TRN_RULE_SMOOTH, plane, next, reach);
        plane = next;
    }
}

void trn_plates_prepare(const trn_plates_plan *plan, trn_plates_runner runner)
{
    const pass_list list = {plan, runner};
    const int unit = 1 << (plan->pass.bits - 8); /* cells in 1/256 of the map */
    const int smoothed = TRN_PLANE_FORCE;        /* free until the stress is known */
    flood(list);
    spread(list, TRN_PLATE_ELEVATIONS, plan->smoothing, unit, smoothed);
    run(list, TRN_RULE_REDUCE, smoothed, 0, 0);
    run(list, TRN_RULE_REMAP, smoothed, TRN_PLANE_CRUST, 0);
    spread(list, TRN_PLATE_VELOCITIES, BELT_PASSES, plan->belt_reach * unit, TRN_PLANE_MOTION);
    run(list, TRN_RULE_STRESS, TRN_PLANE_MOTION, TRN_PLANE_FORCE, plan->belt_reach * unit);
    run(list, TRN_RULE_START, TRN_PLANE_CRUST, TRN_PLANE_EVEN, 0);
}

void trn_plates_drift(const trn_plates_plan *plan, int first, int count, trn_plates_runner runner)
{
    trn_plate_pass pass = plan->pass;
    pass.rule = TRN_RULE_DRIFT;
    for (pass.step = first; pass.step < first + count; pass.step++) {
        pass.source = pass.step & 1;
        pass.target = other_plane(pass.source);
        runner.run(runner.context, &pass);
    }
}
