/* What a file needs for its loops over a block's lanes to vectorise. It changes how all that
 * follows is compiled, so it comes first, and only in a file that is built for each instruction
 * set. */
#ifndef TRN_WORLD_RECIPE_LANE_LOOPS_H
#define TRN_WORLD_RECIPE_LANE_LOOPS_H

/* The first two passes turn a clamp into branches, and a loop with the power filter would stay
 * scalar. The other two interleave a kernel's corners, which gains 6% on x86-64. Before GCC 12 the
 * pragma would also discard the command line's options. */
#if defined(__GNUC__) && __GNUC__ >= 12 && !defined(__clang__)
#pragma GCC optimize("no-tree-pre", "no-thread-jumps", "schedule-insns", "sched-pressure")
#endif

#include "base/dialect.h"

/* The same values, where one vector instruction gives them. */
#if defined(__AVX2__) || defined(__aarch64__)
#define trn_floor floorf
#endif

#include "world/recipe/wide.h"

/* Compilers would unroll a short loop before they could vectorise it. */
#if defined(__clang__)
#define KEEP_LOOP _Pragma("clang loop unroll(disable)")
#elif defined(__GNUC__)
#define KEEP_LOOP _Pragma("GCC unroll 1")
#else
#define KEEP_LOOP
#endif

/* scripts/check-neon fails unless every one of these is vectorised for arm64. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define EACH_LANE(i) KEEP_LOOP for (int i = 0; (i) < lanes; (i)++)
#define EACH_COLUMN(i) KEEP_LOOP for (int i = 0; (i) < TRN_BLOCK_LANES; (i)++)
/* NOLINTEND(bugprone-macro-parentheses) */

typedef float lane_floats[TRN_BLOCK_SIZE];

#endif
