/* The body of trn_plates_run_baseline and trn_plates_run_avx2. */
#include "world/plates/rules.h"
#include "world/plates/simulate.h"

enum {
    SPAN = 256 /* cells computed together; it divides every resolution */
};

/* `rule` is a constant wherever this is inlined. The span is a local array so that the compiler can
 * see that it overlaps nothing, and vectorise. */
TRN_KERNEL void apply_rule(uint *memory, trn_plate_pass pass, int rule)
{
    const int side = 1 << pass.bits;
    for (int z = 0; z < side; z++) {
        for (int first = 0; first < side; first += SPAN) {
            uint span[SPAN];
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
