/* The arguments that every program that draws shares: --quality, --size, --samples and
 * --set render.KEY=VALUE. */
#ifndef EXAMPLES_SUPPORT_RENDER_OPTIONS_H
#define EXAMPLES_SUPPORT_RENDER_OPTIONS_H

#include "world_options.h"

#define RENDER_OPTIONS_HELP                                                                        \
    "  --quality Q         low, medium, high or ultra (high; low on a software renderer)\n"        \
    "  --size WxH          the picture's size\n"                                                   \
    "  --samples N         multisampling; 1 for none (4 at high and ultra)\n"

typedef struct render_options {
    terrain_quality quality;
    bool quality_given;
    uint32_t width, height;
    uint32_t samples; /* 0 leaves it to the quality */
} render_options;

/* Indexed by terrain_quality; ends with NULL. */
extern const char *const render_quality_names[];

/* High quality at 1280 by 720. */
render_options render_options_defaults(void);

/* Works as world_options_parse does. */
int render_options_parse(render_options *options, char **argv, int *index, terrain_error *error);

/* If the current context draws on the CPU and no quality was given, picks low and says so. */
void render_options_fit_context(render_options *options);

uint32_t render_options_samples(const render_options *options);

/* The quality's settings, changed by each --set render.KEY=VALUE. It needs no context. */
terrain_result render_options_config(const render_options *options, const world_options *settings,
                                     terrain_gl_loader loader, terrain_renderer_config *config,
                                     terrain_error *error);

#endif
