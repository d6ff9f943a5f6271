/* Linked programs in the game's storage. A key stands for a program's whole text and for the
 * driver, so an update of either simply misses. Nothing here can fail: whatever goes wrong, the
 * program is compiled as if there were no cache. */
#ifndef TRN_GPU_BINARIES_H
#define TRN_GPU_BINARIES_H

#include "gpu/gpu.h"

/* Whether `program`, which is new, is now linked. */
bool trn_binary_load(const trn_gpu *gpu, uint64_t key, GLuint program);

void trn_binary_store(const trn_gpu *gpu, uint64_t key, GLuint program);

#endif
