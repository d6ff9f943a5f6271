/* The air around one view's eye: a small table of the sky and of the haze by direction, and the
 * values from which common/air.glsl works out how much haze lies in front of a point. */
#ifndef TRN_SKY_AIR_H
#define TRN_SKY_AIR_H

#include "scene/feature.h"
#include "world/sky/air.h"

extern const trn_uniform_group trn_air_uniforms; /* trn_air_ */
extern const trn_shader trn_air_table_shader;

typedef struct trn_air_table {
    trn_texture texture;
    trn_sky wanted, held; /* what the table should show, and what it does */
    trn_valley_survey survey;
    trn_rect window;     /* of the last survey whose heightmaps were ready */
    trn_valleys valleys; /* its answer; 0 deep before the first */
} trn_air_table;

terrain_result trn_air_table_create(trn_gpu *gpu, trn_air_table *table, terrain_error *error);
void trn_air_table_destroy(trn_gpu *gpu, trn_air_table *table);

/* Fills the struct of trn_air_uniforms, and decides what the table should show. */
void trn_air_describe(const trn_context *context, const trn_frame *frame, trn_air_table *table,
                      void *values);

/* Makes the table again if it shows something else, and shares it. */
terrain_result trn_air_table_update(const trn_context *context, const trn_frame *frame,
                                    trn_air_table *table, terrain_error *error);

#endif
