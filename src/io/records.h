/* The kinds of record that world files hold. */
#ifndef TRN_IO_RECORDS_H
#define TRN_IO_RECORDS_H

#include "world/records.h"

/* The key of each of a record's points and stations. */
#define TRN_POINT_KEY "point"
#define TRN_STATION_KEY "station"

/* In the order in which they are saved, ending with NULL. */
extern const trn_record_kind *const trn_record_kinds[];

/* The kind whose sections have this name, or NULL. */
const trn_record_kind *trn_record_kind_named(const char *name);

#endif
