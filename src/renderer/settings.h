/* The renderer's rows of the table of settings, and the qualities that fill them in. */
#ifndef TRN_RENDERER_SETTINGS_H
#define TRN_RENDERER_SETTINGS_H

#include <terrain/renderer.h>

terrain_result trn_renderer_config_check(const terrain_renderer_config *config,
                                         terrain_error *error);

#endif
