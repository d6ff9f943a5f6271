/* The buttons along the top of the screen, and the settings that they stand for. A tap moves a
 * button on to its next choice. */
#ifndef EXAMPLES_ANDROID_MENU_H
#define EXAMPLES_ANDROID_MENU_H

#include "overlay.h"

#include <terrain/terrain.h>

typedef enum button {
    BUTTON_CAMERA, /* its choice is a pilot_mode */
    BUTTON_WORLD,
    BUTTON_TIME,
    BUTTON_WEATHER,
    BUTTON_QUALITY,
    BUTTON_SCALE,
    BUTTON_GOVERNOR,
    BUTTON_CHECK, /* 1 while the self-check has the screen */
    BUTTON_COUNT
} button;

typedef struct menu {
    uint32_t choices[BUTTON_COUNT];
} menu;

/* A tour of the highlands, at low quality and 720p. */
menu menu_defaults(void);

/* The button at a point of a screen that is `width` wide, or BUTTON_COUNT. */
button menu_button_at(double width, double x, double y);

void menu_press(menu *self, button pressed);
const char *menu_title(button which);
const char *menu_choice(const menu *self, button which);

/* Returns the `y` below the buttons. */
double menu_draw(const menu *self, overlay *screen);

terrain_result menu_world_config(const menu *self, terrain_world_config *config,
                                 terrain_error *error);
terrain_renderer_config menu_renderer_config(const menu *self);

/* The most pixels to draw along the screen's shorter side. */
uint32_t menu_lines(const menu *self);

#endif
