/* The self-check's report as JSON. docs/self-check.md gives the layout. */
#ifndef TRN_CHECK_JSON_H
#define TRN_CHECK_JSON_H

#include <terrain/check.h>

#include "base/text.h"
#include "check/stage.h"

/* Appends to `text`. It asks the driver for its extensions. */
void trn_check_write_json(trn_text *text, const terrain_check_report *report,
                          const terrain_check_config *config, const trn_stage *stage);

#endif
