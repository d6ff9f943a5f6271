/* Checks of the library's own invariants. They are on in test builds and cost nothing otherwise. A
 * caller's mistake is never one of these: it gets an error. */
#ifndef TRN_BASE_ASSERT_H
#define TRN_BASE_ASSERT_H

#ifdef TRN_ASSERTIONS
#include <stdio.h>
#include <stdlib.h>

#define TRN_VALIDATES 1 /* whether to call the validators, which walk a whole structure */
#define TRN_ASSERT(condition)                                                                      \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : ((void)fprintf(stderr, "%s:%d: %s does not hold\n", __FILE__, __LINE__, #condition),    \
            abort()))
#else
#define TRN_VALIDATES 0
#define TRN_ASSERT(condition) ((void)sizeof(!(condition)))
#endif

#endif
