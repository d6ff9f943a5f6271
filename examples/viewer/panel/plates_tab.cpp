#include "tabs.h"

void show_plates(editor *edited)
{
    viewer *shown = edited->shown;
    if (!viewer_has_plates(shown)) {
        if (button("Load the continents preset", "This world has no plates layer."))
            viewer_choose_preset(shown, "continents");
        return;
    }
    if (button("Regenerate", "Deals new plates (R)."))
        editor_run_plates(edited, plates_control_regenerate);
    ImGui::SameLine();
    if (button("Step", "Drifts a little further (full stop)."))
        editor_run_plates(edited, plates_control_step);
    ImGui::SameLine();
    if (button(edited->plates.playing ? "Pause" : "Play",
               "The map, walking and Save follow once the plates are at rest (P)."))
        editor_run_plates(edited, plates_control_toggle);
    bool colored = shown->settings.show == TERRAIN_SHOW_OVERLAY;
    if (ImGui::Checkbox("colours and arrows", &colored))
        viewer_choose_show(shown, colored ? TERRAIN_SHOW_OVERLAY : TERRAIN_SHOW_SHADED);
    tooltip("Shows each plate, and where it is going.");
    const terrain_plates_config *plates = terrain_renderer_get_plates(shown->renderer);
    plates = plates ? plates : &terrain_world_get_config(shown->world)->plates;
    ImGui::Text("seed %u, step %u", plates->seed, plates->steps);
}
