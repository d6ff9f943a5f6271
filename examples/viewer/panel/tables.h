/* The World and Renderer tabs. They are made from the library's tables of settings, so a new
 * setting or section appears here by itself. */
#ifndef EXAMPLES_VIEWER_PANEL_TABLES_H
#define EXAMPLES_VIEWER_PANEL_TABLES_H

#include "controls.h"

/* A config being edited. One that the library refuses stays on show, since some changes take two
 * steps: a heightmap layer needs both its source and its file. */
template <class Config> struct Draft {
    const terrain_section *(*section)(uint32_t index);
    terrain_result (*get)(const Config *, const char *key, char *value, size_t, terrain_error *);
    terrain_result (*set)(Config *, const char *key, const char *value, terrain_error *);
    bool (*apply)(viewer *, const Config *);
    Config config{};
    bool changed = false, refused = false;
};

/* For a world's config or a renderer's. The section named `open` starts unfolded. */
template <class Config>
void show_table(Draft<Config> &draft, viewer *shown, const Config &live, const char *open);

#endif
