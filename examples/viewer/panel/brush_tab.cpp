#include "tabs.h"

#include <cmath>
#include <vector>

namespace
{

constexpr ImGuiSliderFlags clamped = ImGuiSliderFlags_AlwaysClamp;
constexpr ImGuiSliderFlags wide = ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_Logarithmic;

/* Names need not differ, so each entry goes by its index. */
bool choose_index(const char *label, uint32_t *index, const std::vector<std::string> &names)
{
    const uint32_t before = *index;
    *index = *index < names.size() ? *index : 0;
    if (ImGui::BeginCombo(label, names[*index].c_str(), ImGuiComboFlags_HeightLarge)) {
        for (uint32_t i = 0; i < names.size(); i++)
            if (ImGui::Selectable((names[i] + "##" + std::to_string(i)).c_str(), i == *index))
                *index = i;
        ImGui::EndCombo();
    }
    return *index != before;
}

std::string name_or_key(const char *name, const char *section, uint32_t index)
{
    return *name ? name : section + std::to_string(index + 1);
}

bool choose_material(const terrain_world_config &world, terrain_material *material)
{
    std::vector<std::string> names = {"grass", "rock", "sand", "snow", "soil"};
    for (uint32_t i = 0; i < world.material_count; i++)
        names.push_back(name_or_key(world.materials[i].name, "material", i));
    uint32_t index = *material;
    const bool changed = choose_index("material", &index, names);
    tooltip("World adds materials of your own.");
    *material = terrain_material(index);
    return changed;
}

void choose_kind(const terrain_world_config &world, uint32_t *kind)
{
    std::vector<std::string> names(world.object_count);
    for (uint32_t i = 0; i < world.object_count; i++)
        names[i] = name_or_key(world.objects[i].name, "object", i);
    if (names.empty())
        ImGui::TextWrapped("This world has no kinds of object. World adds them, under object.");
    else
        choose_index("kind", kind, names);
}

void show_route(brush *tool, viewer *shown)
{
    terrain_path *path = &tool->route.settings;
    bool changed = ImGui::SliderFloat("width", &path->width, 0.5F, 40, "%.1f m", wide);
    tooltip("Of the bed, which is level from side to side.");
    changed |= ImGui::SliderFloat("verge", &path->verge, 0.5F, 40, "%.1f m", wide);
    tooltip("The narrowest slope from the bed to the land.");
    changed |= ImGui::SliderFloat("max grade", &path->max_grade, 0, 1, "%.2f", clamped);
    tooltip("Rise over run. The path cuts and fills to keep to it.");
    changed |= choose_material(*terrain_world_get_config(shown->world), &path->material);
    if (changed)
        route_lay(&tool->route, shown);
    ImGui::BeginDisabled(tool->route.count == 0);
    if (button("End the path", "Each click adds a point until then (Enter)."))
        route_finish(&tool->route, shown, &tool->history);
    ImGui::EndDisabled();
}

void show_stroke(brush *tool, const terrain_world_config &world)
{
    ImGui::SliderFloat("radius", &tool->radius, 0.5F, 200, "%.1f m", wide);
    tooltip(tool->tool == BRUSH_PLANT ? "How far apart a stroke plants."
                                      : "How far the brush reaches.");
    if (tool->tool == BRUSH_PLANT) {
        choose_kind(world, &tool->object_kind);
    } else if (tool->tool != BRUSH_FELL && tool->tool != BRUSH_HOLE) {
        ImGui::SliderFloat("strength", &tool->strength, 0, 1, "%.2f", clamped);
        tooltip("How much each dab does.");
    }
    if (tool->tool == BRUSH_PAINT)
        choose_material(world, &tool->material);
}

/* Where the ground at (x, z) is on the screen. False if it is behind the eye. */
bool project(const viewer *shown, double x, double z, ImVec2 *place)
{
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const double point[3] = {x, terrain_world_height(shown->world, x, z), z};
    double at[2];
    if (!camera_project(&shown->pilot.eye, point, size.x / size.y, at))
        return false;
    *place = {float(1 + at[0]) * size.x / 2, float(1 - at[1]) * size.y / 2};
    return true;
}

void show_ring(const viewer *shown, const double middle[3], double radius)
{
    constexpr int step = 6; /* degrees */
    const auto on_ring = [&](int angle, ImVec2 *place) {
        return project(shown, middle[0] + radius * std::sin(angle * RADIANS),
                       middle[2] + radius * std::cos(angle * RADIANS), place);
    };
    for (int angle = 0; angle < 360; angle += step) {
        ImVec2 from, to;
        if (on_ring(angle, &from) && on_ring(angle + step, &to))
            ImGui::GetBackgroundDrawList()->AddLine(from, to, IM_COL32_WHITE, 2);
    }
}

} // namespace

void show_brush(editor *edited)
{
    brush *tool = &edited->brush;
    viewer *shown = edited->shown;
    for (int i = 0; brush_tool_names[i]; i++) {
        if (i % 3)
            ImGui::SameLine(ImGui::GetFontSize() * (i % 3 == 1 ? 7.5F : 16.5F));
        if (ImGui::RadioButton(brush_tool_names[i], tool->tool == brush_tool(i)))
            brush_choose(tool, shown, brush_tool(i));
        tooltip("The left button applies the brush, and the right one looks around (B).");
    }
    if (button("Undo", "Removes the latest stroke, path or point (Z)."))
        brush_undo(tool, shown);
    ImGui::SameLine();
    if (button("Redo", "Brings back the stroke or path that was undone last (Y)."))
        brush_redo(tool, shown);
    ImGui::SameLine();
    ImGui::Text("edits: %zu", terrain_world_edit_count(shown->world));
    if (tool->tool == BRUSH_PATH)
        show_route(tool, shown);
    else
        show_stroke(tool, *terrain_world_get_config(shown->world));
}

void show_brush_marks(const editor *edited)
{
    const brush &tool = edited->brush;
    if (tool.aimed)
        show_ring(edited->shown, tool.target,
                  tool.tool == BRUSH_PATH ? tool.route.settings.width / 2 : tool.radius);
    for (size_t i = 0; i < tool.route.count; i++) {
        ImVec2 place;
        if (project(edited->shown, tool.route.points[i][0], tool.route.points[i][1], &place))
            ImGui::GetBackgroundDrawList()->AddCircleFilled(place, 4, IM_COL32_WHITE);
    }
}
