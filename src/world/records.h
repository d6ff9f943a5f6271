/* Records: what a world holds any number of beside its settings, such as edits. In a world file
 * each is a section without a number, whose keys are a table's rows, and which may list points:
 *
 *     [path]
 *     width = 5
 *     point = 0 0
 *     point = 120 -40
 *
 * A kind of record is one trn_record_kind beside its own code, and one row in io/records.c. */
#ifndef TRN_WORLD_RECORDS_H
#define TRN_WORLD_RECORDS_H

#include "world/settings/table.h"

/* In bytes, of a record's fields. */
#define TRN_LARGEST_RECORD 512

typedef struct trn_record {
    const void *fields;   /* the struct that the section's rows describe */
    const double *points; /* `point_size` finite numbers each */
    size_t point_count;
    const double *stations; /* a second list, for what the world worked out from the points */
    size_t station_count;
} trn_record;

typedef terrain_result trn_record_visitor(const trn_record *record, void *user,
                                          terrain_error *error);

typedef struct trn_record_kind {
    const terrain_section *section; /* with no offset or stride; one record needs its `added_in` */
    size_t size;                    /* of the fields; those without a row are read as zero */
    uint32_t point_size;            /* how many numbers a point has; 0 if there are no points */
    uint32_t station_size;          /* the same for a station */
    bool is_optional; /* written so that 1.0, which saved none, opens the file without it */

    /* Adds a record that was read, in the file's order. It lasts only for the call. */
    terrain_result (*add)(terrain_world *world, const trn_record *record, terrain_error *error);

    /* Shows `visit` every record to be saved, and passes on its first failure. */
    terrain_result (*list)(const terrain_world *world, trn_record_visitor *visit, void *user,
                           terrain_error *error);
} trn_record_kind;

#endif
