#include "menu.h"

#include "failure.h"
#include "pilot.h"
#include "render_options.h"

#include <math.h>
#include <string.h>

#define BUTTON_HEIGHT 0.11 /* 7 mm on a phone */
#define GAP 0.004
#define LATITUDE 45.0f
#define EQUINOX 80.0f

/* Somewhat over a sixtieth of a second, so that a frame which meets 60 Hz counts as on time. */
#define GOVERNOR_TARGET 0.0175f

static const char *const times[] = {"day", "evening", "sunset", "night", "morning", NULL};
static const double hours[] = {NAN /* the preset's own sun */, 16.8, 17.8, 23, 7};

static const char *const weathers[] = {"fair", "mist", "rain", "snow", NULL};

static const char *const scales[] = {"720p", "1080p", "native", "540p", NULL};
static const uint32_t lines[] = {720, 1080, UINT32_MAX, 540};

static const char *const switches[] = {"off", "on", NULL};
static const char *const check_actions[] = {"start", "close", NULL};

static const struct {
    const char *title;
    const char *const *choices; /* NULL for the presets */
} buttons[BUTTON_COUNT] = {
    [BUTTON_CAMERA] = {"camera", pilot_mode_names},
    [BUTTON_WORLD] = {"world", NULL},
    [BUTTON_TIME] = {"time", times},
    [BUTTON_WEATHER] = {"weather", weathers},
    [BUTTON_QUALITY] = {"quality", render_quality_names},
    [BUTTON_SCALE] = {"scale", scales},
    [BUTTON_GOVERNOR] = {"governor", switches},
    [BUTTON_CHECK] = {"self-check", check_actions},
};

const char *menu_title(button which)
{
    return buttons[which].title;
}

const char *menu_choice(const menu *self, button which)
{
    const uint32_t choice = self->choices[which];
    return buttons[which].choices ? buttons[which].choices[choice] : terrain_preset_name(choice);
}

menu menu_defaults(void)
{
    menu self = {0};
    while (strcmp(menu_choice(&self, BUTTON_WORLD), "highlands") != 0)
        self.choices[BUTTON_WORLD]++;
    return self;
}

void menu_press(menu *self, button pressed)
{
    self->choices[pressed]++;
    if (!menu_choice(self, pressed))
        self->choices[pressed] = 0;
}

/* One row on a wide screen, and two on a narrow one. */
static box place(double width, button which)
{
    const int columns = width > 1.5 ? BUTTON_COUNT : BUTTON_COUNT / 2;
    const int row = (int)which / columns, column = (int)which % columns;
    return (box){column * width / columns, row * BUTTON_HEIGHT, width / columns, BUTTON_HEIGHT};
}

button menu_button_at(double width, double x, double y)
{
    for (button which = 0; which < BUTTON_COUNT; which++) {
        const box area = place(width, which);
        if (x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height)
            return which;
    }
    return BUTTON_COUNT;
}

double menu_draw(const menu *self, overlay *screen)
{
    for (button which = 0; which < BUTTON_COUNT; which++) {
        const box area = place(screen->width, which);
        overlay_fill(screen,
                     (box){area.x + GAP, area.y + GAP, area.width - 2 * GAP, area.height - 2 * GAP},
                     OVERLAY_SHADE);
        const double x = area.x + OVERLAY_LINE * 0.75, y = area.y + OVERLAY_LINE * 0.75;
        overlay_print(screen, x, y, OVERLAY_PALE, "%s", menu_title(which));
        overlay_print(screen, x, y + OVERLAY_LINE, OVERLAY_WHITE, "%s", menu_choice(self, which));
    }
    return place(screen->width, BUTTON_COUNT - 1).y + BUTTON_HEIGHT;
}

terrain_result menu_world_config(const menu *self, terrain_world_config *config,
                                 terrain_error *error)
{
    TRY(terrain_preset_get(menu_choice(self, BUTTON_WORLD), config, error));
    float *const amounts[] = {NULL, &config->sky.mist, &config->sky.rain, &config->sky.snow};
    if (self->choices[BUTTON_WEATHER])
        *amounts[self->choices[BUTTON_WEATHER]] = 0.7f;
    const double hour = hours[self->choices[BUTTON_TIME]];
    return isnan(hour) ? TERRAIN_OK
                       : terrain_sky_set_time(&config->sky, hour, LATITUDE, EQUINOX, error);
}

terrain_renderer_config menu_renderer_config(const menu *self)
{
    terrain_renderer_config config =
        terrain_renderer_defaults((terrain_quality)self->choices[BUTTON_QUALITY]);
    config.target_frame_time = self->choices[BUTTON_GOVERNOR] ? GOVERNOR_TARGET : 0;
    return config;
}

uint32_t menu_lines(const menu *self)
{
    return lines[self->choices[BUTTON_SCALE]];
}
