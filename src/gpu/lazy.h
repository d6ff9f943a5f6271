/* Remedies for a driver that puts work off until a game is running.
 *
 * NVIDIA's finishes a program, and finds a buffer's memory, only at its first use, which takes up
 * to 2 ms. It also grows the memory behind glTexSubImage now and then, for 1.5 to 4 ms each time.
 * And while the GPU lags behind updates that draw nothing, as on a loading screen, shaders can miss
 * what glBufferSubData wrote, whatever the barriers. Other drivers are spared the remedies, since
 * they could not be measured there. */
#ifndef TRN_GPU_LAZY_H
#define TRN_GPU_LAZY_H

#include "gpu/gpu.h"

/* Both do nothing unless gpu->is_lazy. The first needs a guard. */
terrain_result trn_lazy_create(trn_gpu *gpu, terrain_error *error);
void trn_lazy_destroy(trn_gpu *gpu);

/* Uses a linked program for no work at all. It needs no guard. */
void trn_lazy_finish_program(trn_gpu *gpu, GLuint program, bool computes);

/* Has the GPU write a word of the empty buffer that is bound to GL_COPY_WRITE_BUFFER. It is for
 * those that shaders fill: ones that the CPU fills would then have to be moved back. */
void trn_lazy_place_buffer(trn_gpu *gpu, size_t size);

/* Replaces all that a buffer holds with `size` bytes, by mapping it. False if it is left to the
 * caller. */
bool trn_lazy_refill_buffer(trn_gpu *gpu, const trn_buffer *buffer, size_t size, const void *data);

/* As trn_texture_write, for a GL_TEXTURE_2D that changes during play. Its texels take 4 bytes or
 * more. */
void trn_texture_update(trn_gpu *gpu, const trn_texture *texture, int x, int y, int width,
                        int height, const void *texels);

#endif
