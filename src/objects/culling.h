/* What one view draws. The CPU picks the pages that the view may see, and compute does the rest. */
#ifndef TRN_OBJECTS_CULLING_H
#define TRN_OBJECTS_CULLING_H

#include "objects/choice.h"

typedef struct trn_object_culling {
    trn_object_room room;
    trn_object_choice choice; /* of the latest update */
    trn_texture placed;
    trn_buffer work, instances;
    trn_stream job_stream;
    int turn;
    bool has_run; /* so the driver has made its programs and its buffers ready */
} trn_object_culling;

extern const trn_shader trn_thicket_fill_shader, trn_thicket_sum_shader, trn_object_cull_shader,
    trn_object_list_shader;

/* What a world's rules may ask of one view. */
trn_object_room trn_object_room_for(const trn_context *context, const trn_library *library);

/* Makes at least that room, and what was needed. A failure leaves it as it was. */
terrain_result trn_object_culling_reserve(trn_object_culling *culling, trn_gpu *gpu,
                                          trn_object_room room, terrain_error *error);
void trn_object_culling_destroy(trn_object_culling *culling, trn_gpu *gpu);

terrain_result trn_object_culling_run(trn_object_culling *culling, const trn_context *context,
                                      const trn_frame *frame, const trn_library *library,
                                      const trn_object_tiles *tiles, terrain_error *error);

terrain_result trn_object_culling_count(const trn_object_culling *culling, trn_gpu *gpu,
                                        terrain_object_count *count, terrain_error *error);

/* The eye as a homogeneous point: the origin, or with no perspective a direction. */
void trn_object_eye(const trn_frame *frame, vec4 eye);

#endif
