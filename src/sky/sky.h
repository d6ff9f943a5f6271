/* The sky, and the light and haze that match it. */
#ifndef TRN_SKY_SKY_H
#define TRN_SKY_SKY_H

#include "field/camera.h"
#include "gpu/shaders.h"

/* Fills the frame's sun, sky, haze and clouds. */
void trn_sky_describe(const terrain_world_config *world, const terrain_renderer_config *config,
                      const trn_camera *camera, double time, trn_frame *frame);

/* `vertex_array` has no attributes. */
terrain_result trn_sky_draw(trn_shaders *shaders, GLuint vertex_array, terrain_error *error);

#endif
