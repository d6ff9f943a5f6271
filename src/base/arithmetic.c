/* Stops a build whose arithmetic is not IEEE 754's, in which heights would differ from other
 * machines' while terrain_world_hash stayed equal. The project's CMake files set the right flags;
 * this is for other build systems, and for flags that are forced after ours. */
#include <float.h>

/* GCC has a macro for each liberty that -ffast-math takes. Clang has only the first two. */
#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||           \
    defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(_M_FP_FAST)
#error "fast math changes libterrain's heights: compile it with -ffp-contract=off -fno-fast-math"
#endif

#if FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2
#error "excess precision changes libterrain's heights: on 32-bit x86, add -msse2 -mfpmath=sse"
#endif

_Static_assert(FLT_RADIX == 2 && FLT_MANT_DIG == 24 && DBL_MANT_DIG == 53,
               "libterrain needs IEEE 754 floats and doubles");
