/* The files of shaders/, embedded at build time, and their assembly into one text. */
#ifndef TRN_GPU_SOURCES_H
#define TRN_GPU_SOURCES_H

#include "base/text.h"

typedef struct trn_source {
    const char *name; /* below shaders/ */
    const char *text;
} trn_source;

/* Ends with a NULL name. */
extern const trn_source trn_sources[];

/* Appends file `name` to `text`, with each #include replaced by its file, once. `overrides` (which
 * may be NULL, and ends with a NULL name) stand in for embedded files of the same name. */
terrain_result trn_source_expand(const char *name, const trn_source *overrides, trn_text *text,
                                 terrain_error *error);

/* Copies a driver's log about expanded text, with its locations rewritten as file and line. */
void trn_source_explain(const char *log, char *explained, size_t size);

#endif
