/* The controls that the inspector is built from. */
#ifndef EXAMPLES_VIEWER_PANEL_CONTROLS_H
#define EXAMPLES_VIEWER_PANEL_CONTROLS_H

#include <imgui.h>
#include <string>
#include <terrain/terrain.h>

extern "C" {
#include "editor.h"
}

/* For the latest control. */
void tooltip(const std::string &text);

bool button(const char *label, const char *help);

/* Returns the index picked from `names`, which ends with NULL, or -1. */
int choose(const char *label, const char *current, const char *const *names);

/* The control that suits a setting, whose value is at `field`. It edits the setting's text. */
bool edit_setting(const terrain_setting &row, const char *field, std::string &text);

std::string to_text(double number, int digits);

#endif
