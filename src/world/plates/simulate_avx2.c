/* The plates' passes again, compiled with -mavx2. Only x86-64 builds include this file. */
#include "world/plates/simulate_body.h"

void trn_plates_run_avx2(void *memory, const trn_plate_pass *pass)
{
    run_pass(memory, *pass);
}
