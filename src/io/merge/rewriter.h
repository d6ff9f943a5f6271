/* Copying a world file's text with a few changes, which are made from its start to its end. */
#ifndef TRN_IO_MERGE_REWRITER_H
#define TRN_IO_MERGE_REWRITER_H

#include "io/ini.h"
#include "world/settings/table.h"

typedef struct trn_rewriter {
    trn_text *text; /* is replaced by `out` at the end */
    trn_text out;
    const char *copied; /* how far `text` has been dealt with */
    bool crlf;
} trn_rewriter;

trn_rewriter trn_rewriter_begin(trn_text *text);

/* Passes `result` on. After a failure the text is as it was. */
terrain_result trn_rewriter_end(trn_rewriter *writer, terrain_result result, terrain_error *error);

/* Copies the old text up to there. */
void trn_rewriter_keep(trn_rewriter *writer, const char *until);

/* Adds whole lines, with the file's own line ending. */
void trn_rewriter_add(trn_rewriter *writer, const char *lines, size_t length);
void trn_rewriter_add_setting(trn_rewriter *writer, const terrain_setting *setting,
                              const void *field);

/* Leaves a line out, but for its comment. With `as_comment`, all of it stays as one. */
void trn_rewriter_drop(trn_rewriter *writer, const trn_ini_entry *entry, bool as_comment);

/* Gives an entry another value, and keeps its spacing and its comment. */
void trn_rewriter_replace(trn_rewriter *writer, const trn_ini_entry *entry, const char *value,
                          bool is_text);

/* The same unless the entry already means the value at `field`, however it spells it. */
void trn_rewriter_update(trn_rewriter *writer, const trn_ini_entry *entry,
                         const terrain_setting *setting, const void *field);

bool trn_same_value(const terrain_setting *setting, const void *a, const void *b);

#endif
