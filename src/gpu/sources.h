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

enum {
    TRN_MAX_SOURCES = 384
};

/* Stands in for the embedded file of the same name. */
typedef struct trn_override {
    const char *name;
    const char *text;    /* NULL keeps the file's own */
    const char *prelude; /* a file to include before it, or NULL */
} trn_override;

/* One text in the making. Starts zeroed but for its first two members. */
typedef struct trn_expansion {
    trn_text *text;
    const trn_override *overrides; /* may be NULL; ends with a NULL name */
    bool included[TRN_MAX_SOURCES];
} trn_expansion;

/* Appends file `name`, with each #include replaced by its file. No file goes in twice. */
terrain_result trn_source_expand(trn_expansion *expansion, const char *name, terrain_error *error);

/* Copies a driver's log about expanded text, with its locations rewritten as file and line. */
void trn_source_explain(const char *log, char *explained, size_t size);

#endif
