/* Waiting for another of the game's threads. */
#ifndef TRN_BASE_YIELD_H
#define TRN_BASE_YIELD_H

/* Lets another thread run, such as the one that holds a lock. */
void trn_yield(void);

#endif
