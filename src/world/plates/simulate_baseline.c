/* The plates' passes, for any processor of the target. */
#include "world/plates/simulate_body.h"

void trn_plates_run_baseline(void *memory, const trn_plate_pass *pass)
{
    run_pass(memory, *pass);
}
