/* A file that is written beside its destination and then renamed, so that a failure leaves an old
 * one as it was. A link stays one, a file keeps its mode, and a read-only file is refused. */
#ifndef EXAMPLES_BAKE_OUTPUT_H
#define EXAMPLES_BAKE_OUTPUT_H

#include <terrain/common.h>

#include <stdio.h>

typedef struct output {
    const char *name;
    char target[FILENAME_MAX]; /* at the end of any links */
    char partial[FILENAME_MAX + 32];
    FILE *file;
} output;

terrain_result output_open(output *out, const char *name, terrain_error *error);

/* Keeps the file only if `result` is no failure, and passes that on. */
terrain_result output_close(output *out, terrain_result result, terrain_error *error);

#endif
