/* The body of trn_plates_run_baseline and trn_plates_run_avx2. */
#include "world/plates/rules.h"
#include "world/plates/simulate.h"

enum {
    SPAN = 256, /* cells computed together; it divides every resolution */
    RUN = 8     /* cells whose corners the drift tries to fetch at once */
};

/* trn_plate_offset and trn_plate_corners, for each cell of a span. */
typedef struct upstream_span {
    int x[SPAN], z[SPAN];
    uint north_west[SPAN], north_east[SPAN], south_west[SPAN], south_east[SPAN];
} upstream_span;

/* For RUN cells from cell `i` of the span, which is (x, z). Their corners nearly always lie side by
 * side, and copying those is much faster than gathering them. */
TRN_KERNEL void fetch_run(const uint *memory, trn_plate_pass pass, int x, int z, int i,
                          upstream_span *span)
{
    int differing = 0;
    for (int j = i; j < i + RUN; j++)
        differing |= (span->x[j] ^ span->x[i]) | (span->z[j] ^ span->z[i]);
    const int last = (1 << pass.bits) - 1;
    const int west = x + (span->x[i] >> 10), north = z + (span->z[i] >> 10);
    if (differing >> 10 == 0 && west >= 0 && west + RUN <= last) {
        const uint *upper = memory + trn_plate_index(pass.bits, pass.source, west, north & last);
        const uint *lower =
            memory + trn_plate_index(pass.bits, pass.source, west, (north + 1) & last);
        memcpy(span->north_west + i, upper, RUN * sizeof(uint));
        memcpy(span->north_east + i, upper + 1, RUN * sizeof(uint));
        memcpy(span->south_west + i, lower, RUN * sizeof(uint));
        memcpy(span->south_east + i, lower + 1, RUN * sizeof(uint));
        return;
    }
    for (int j = i; j < i + RUN; j++) {
        const trn_plate_offset offset = {span->x[j], span->z[j]};
        const trn_plate_corners corners = trn_plate_fetch(memory, pass, x + j - i, z, offset);
        span->north_west[j] = corners.north_west;
        span->north_east[j] = corners.north_east;
        span->south_west[j] = corners.south_west;
        span->south_east[j] = corners.south_east;
    }
}

/* trn_plate_drift, with each of its three parts in a loop of its own. */
TRN_KERNEL void drift_span(const uint *memory, trn_plate_pass pass, int first, int z, uint *words)
{
    upstream_span span;
    for (int i = 0; i < SPAN; i++) {
        const trn_plate_offset offset = trn_plate_upstream(memory, pass, first + i, z);
        span.x[i] = offset.x;
        span.z[i] = offset.z;
    }
    for (int i = 0; i < SPAN; i += RUN)
        fetch_run(memory, pass, first + i, z, i, &span);
    for (int i = 0; i < SPAN; i++) {
        const trn_plate_corners corners = {span.north_west[i], span.north_east[i],
                                           span.south_west[i], span.south_east[i]};
        words[i] = trn_plate_arrive(memory, pass, first + i, z,
                                    (trn_plate_offset){span.x[i], span.z[i]}, corners);
    }
}

/* `rule` is a constant wherever this is inlined. The span is a local array so that the compiler can
 * see that it overlaps nothing, and vectorise. */
TRN_KERNEL void apply_rule(uint *memory, trn_plate_pass pass, int rule)
{
    const int side = 1 << pass.bits;
    for (int z = 0; z < side; z++) {
        for (int first = 0; first < side; first += SPAN) {
            uint span[SPAN];
            if (rule == TRN_RULE_DRIFT)
                drift_span(memory, pass, first, z, span);
            else
                for (int i = 0; i < SPAN; i++)
                    span[i] = trn_plate_cell(memory, pass, rule, first + i, z);
            memcpy(memory + trn_plate_index(pass.bits, pass.target, first, z), span, sizeof span);
        }
    }
}

static void plant(uint *memory, trn_plate_pass pass)
{
    for (int i = 0; i < pass.plate_count; i++)
        memory[trn_plate_home(pass, memory[TRN_PLATE_POINTS + i])] = memory[TRN_PLATE_POINTS + i];
}

static void reduce(uint *memory, trn_plate_pass pass)
{
    const uint *cells = memory + trn_plate_index(pass.bits, pass.source, 0, 0);
    uint lowest = memory[TRN_PLATE_LOWEST], highest = memory[TRN_PLATE_HIGHEST];
    for (int i = 0; i < 1 << 2 * pass.bits; i++) {
        lowest = cells[i] < lowest ? cells[i] : lowest;
        highest = cells[i] > highest ? cells[i] : highest;
    }
    memory[TRN_PLATE_LOWEST] = lowest;
    memory[TRN_PLATE_HIGHEST] = highest;
}

#define CELL_RULE(rule)                                                                            \
    case rule:                                                                                     \
        apply_rule(memory, pass, rule);                                                            \
        break

static void run_pass(uint *memory, trn_plate_pass pass)
{
    switch (pass.rule) {
        CELL_RULE(TRN_RULE_LOOK_UP);
        CELL_RULE(TRN_RULE_FLOOD);
        CELL_RULE(TRN_RULE_WARP);
        CELL_RULE(TRN_RULE_SMOOTH);
        CELL_RULE(TRN_RULE_REMAP);
        CELL_RULE(TRN_RULE_STRESS);
        CELL_RULE(TRN_RULE_START);
        CELL_RULE(TRN_RULE_DRIFT);
    case TRN_RULE_PLANT:
        plant(memory, pass);
        break;
    default:
        reduce(memory, pass);
    }
}
