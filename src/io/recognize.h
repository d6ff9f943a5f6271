/* Telling a file's format from its name and its first bytes. */
#ifndef TRN_IO_RECOGNIZE_H
#define TRN_IO_RECOGNIZE_H

#include <terrain/heightmap.h>

#include "io/input.h"

typedef enum trn_archive {
    TRN_NO_ARCHIVE,
    TRN_ZIP,
    TRN_GZIP
} trn_archive;

typedef struct trn_file_kind {
    const char *title; /* as in "it is a GeoTIFF or TIFF file"; NULL if it is nothing known */
    terrain_heightmap_format format; /* AUTO for an archive, and for what nothing here reads */
    trn_archive archive;
} trn_file_kind;

trn_file_kind trn_recognize(const char *name, const trn_input *input);

/* What a layer's `format` names, which is not AUTO or an encoding in colours. */
trn_file_kind trn_kind_of(terrain_heightmap_format format);

/* Whether the name ends as a heightmap's does, or an archive's. */
bool trn_has_heightmap_ending(const char *name);

/* Unless the file can be read, says what it is and what to do about it. */
terrain_result trn_check_readable(trn_file_kind kind, const terrain_importer *importer,
                                  terrain_error *error);

#endif
