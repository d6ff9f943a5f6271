#ifndef EXAMPLES_SUPPORT_SHADER_PROGRAM_H
#define EXAMPLES_SUPPORT_SHADER_PROGRAM_H

#include <terrain/modules.h>

/* Links two stages, each after a #version line and the text of `modules`, if any. A `program` that
 * is not 0 is deleted first. */
terrain_result shader_program_build(const terrain_modules *modules, const char *vertex,
                                    const char *fragment, uint32_t *program, terrain_error *error);

#endif
