/* The inspector. The settings' controls come from the library's tables. */
#include <glad/gles2.h>

#include <GLFW/glfw3.h>
#include <algorithm>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <imgui.h>
#include <string>
#include <terrain/terrain.h>

extern "C" {
#include "inspector.h"
#include "map.h"
}

namespace
{

constexpr int graph_frames = 120;
constexpr double turn = 6.283185307179586;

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

} // namespace

struct inspector {
    editor *edited;
    Draft<terrain_world_config> world{terrain_world_section, terrain_world_config_get,
                                      terrain_world_config_set, viewer_configure_world};
    Draft<terrain_renderer_config> renderer{terrain_renderer_section, terrain_renderer_config_get,
                                            terrain_renderer_config_set, viewer_configure_renderer};
    struct map map {
    };
    float map_span = 8000;
    GLuint map_texture = 0;
    float milliseconds[graph_frames]{};
    int oldest_frame = 0;
};

namespace
{

/* ---- Controls for one setting, which edit its text ---- */

void tooltip(const std::string &text)
{
    if (!ImGui::IsItemHovered() || ImGui::IsItemActive())
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(ImGui::GetFontSize() * 24);
    ImGui::TextUnformatted(text.c_str());
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool button(const char *label, const char *help)
{
    const bool pressed = ImGui::Button(label);
    tooltip(help);
    return pressed;
}

/* Returns the index picked from `names`, which ends with NULL, or -1. */
int choose(const char *label, const char *current, const char *const *names)
{
    int picked = -1;
    if (ImGui::BeginCombo(label, current, ImGuiComboFlags_HeightLarge)) {
        for (int i = 0; names[i]; i++)
            if (ImGui::Selectable(names[i], std::strcmp(names[i], current) == 0))
                picked = i;
        ImGui::EndCombo();
    }
    return picked;
}

std::string to_text(double number, int digits)
{
    char text[32];
    std::snprintf(text, sizeof text, "%.*g", digits, number);
    return text;
}

bool edit_number(const char *label, const terrain_setting &row, std::string &text)
{
    const double *low = &row.minimum, *high = &row.maximum;
    const bool whole = row.type == TERRAIN_SETTING_UINT;
    const std::string format = std::string(whole ? "%.0f " : "%.7g ") + row.unit;
    double value = std::strtod(text.c_str(), nullptr);
    bool changed;
    if (*high - *low <= (whole ? 64 : 2) || std::strcmp(row.unit, "deg") == 0) {
        changed =
            ImGui::SliderScalar(label, ImGuiDataType_Double, &value, low, high, format.c_str());
    } else { /* too wide a range for a slider: dragging goes faster as the value grows */
        const double speed =
            whole ? 0.25
                  : std::max(std::fabs(value) / 200,
                             std::min((*high - *low) / 2000, *low > 0 ? *low / 10 : 0.1));
        changed = ImGui::DragScalar(label, ImGuiDataType_Double, &value, float(speed), low, high,
                                    format.c_str());
    }
    /* Four digits keep a saved file tidy. A typed value keeps all of its own. */
    const int digits = whole || !ImGui::IsMouseDown(0) || std::fabs(value) >= 1e4 ? 12 : 4;
    text = to_text(std::min(std::max(whole ? std::round(value) : value, *low), *high), digits);
    return changed;
}

bool edit_color(const char *label, const terrain_setting &row, std::string &text)
{
    const float scale = float(row.maximum), gamma = 2.2F; /* the picker works in display values */
    float color[3];
    char *next = &text[0];
    for (float &channel : color)
        channel = std::pow(std::strtof(next, &next) / scale, 1 / gamma);
    const bool changed = ImGui::ColorEdit3(label, color, ImGuiColorEditFlags_NoInputs);
    text.clear();
    for (const float channel : color)
        text += (text.empty() ? "" : " ") + to_text(std::pow(channel, gamma) * scale, 3);
    return changed;
}

bool edit_set(const char *label, const terrain_setting &row, uint32_t bits, std::string &text)
{
    if (!ImGui::BeginCombo(label, text.c_str()))
        return false;
    bool changed = false;
    text.clear();
    for (int member = 1; member <= int(row.maximum); member++) {
        const uint32_t bit = 1U << (member - 1);
        changed |= ImGui::CheckboxFlags(std::to_string(member).c_str(), &bits, bit);
        if (bits & bit)
            text += (text.empty() ? "" : " ") + std::to_string(member);
    }
    ImGui::EndCombo();
    text = text.empty() ? "none" : text;
    return changed;
}

bool edit_text(const char *label, const terrain_setting &row, std::string &text)
{
    text.resize(row.size);
    return ImGui::InputText(label, &text[0], row.size, ImGuiInputTextFlags_EnterReturnsTrue);
}

bool edit_setting(const terrain_setting &row, const char *field, std::string &text)
{
    std::string words = row.name;
    std::replace(words.begin(), words.end(), '_', ' ');
    const char *label = words.c_str();
    switch (row.type) {
    case TERRAIN_SETTING_BOOL: {
        bool value = text == "true";
        text = value ? "false" : "true";
        return ImGui::Checkbox(label, &value);
    }
    case TERRAIN_SETTING_CHOICE: {
        const int picked = choose(label, text.c_str(), row.choices);
        text = picked < 0 ? "" : row.choices[picked];
        return picked >= 0;
    }
    case TERRAIN_SETTING_COLOR:
        return edit_color(label, row, text);
    case TERRAIN_SETTING_SET:
        return edit_set(label, row, *reinterpret_cast<const uint32_t *>(field), text);
    case TERRAIN_SETTING_TEXT:
        return edit_text(label, row, text);
    default:
        return edit_number(label, row, text);
    }
}

/* ---- A table's sections ---- */

template <class Config>
void show_rows(Draft<Config> &draft, viewer *shown, const terrain_section &section, uint32_t entry,
               bool basic)
{
    const std::string prefix =
        section.name + (section.stride ? std::to_string(entry + 1) : "") + ".";
    const char *fields =
        reinterpret_cast<const char *>(&draft.config) + section.offset + entry * section.stride;
    for (size_t i = 0; i < section.setting_count; i++) {
        const terrain_setting &row = section.settings[i];
        const std::string key = prefix + row.name;
        char value[2048];
        if (row.basic != basic ||
            draft.get(&draft.config, key.c_str(), value, sizeof value, nullptr) != TERRAIN_OK)
            continue;
        terrain_error error;
        std::string text = value;
        if (edit_setting(row, fields + row.offset, text))
            draft.changed |= viewer_check(
                shown, draft.set(&draft.config, key.c_str(), text.c_str(), &error), &error);
        tooltip(std::string(row.help)
                    .append("\n\n")
                    .append(key)
                    .append(" = ")
                    .append(value)
                    .append("\nDefault: ")
                    .append(row.default_value));
    }
}

template <class Config>
void show_entry(Draft<Config> &draft, viewer *shown, const terrain_section &section, uint32_t entry)
{
    const terrain_setting *end = section.settings + section.setting_count;
    const auto basics =
        std::count_if(section.settings, end, [](const terrain_setting &row) { return row.basic; });
    show_rows(draft, shown, section, entry, true);
    if (basics == 0 || (size_t(basics) < section.setting_count &&
                        ImGui::TreeNodeEx("more", ImGuiTreeNodeFlags_NoTreePushOnOpen)))
        show_rows(draft, shown, section, entry, false);
}

template <class Config>
void show_entries(Draft<Config> &draft, viewer *shown, const terrain_section &section)
{
    uint32_t &count = *reinterpret_cast<uint32_t *>(reinterpret_cast<char *>(&draft.config) +
                                                    section.count_offset);
    for (uint32_t entry = 0; entry < count; entry++) {
        const std::string key = section.name + std::to_string(entry + 1);
        char name[64] = ""; /* some sections have one */
        draft.get(&draft.config, (key + ".name").c_str(), name, sizeof name, nullptr);
        if (ImGui::TreeNode(key.c_str(), "%s %u  %s", section.name, entry + 1, name)) {
            show_entry(draft, shown, section, entry);
            ImGui::TreePop();
        }
    }
    ImGui::BeginDisabled(count == section.capacity);
    if (button("Add", "Appends one with the default values.")) {
        const std::string prefix = section.name + std::to_string(count + 1) + ".";
        const terrain_setting &first = section.settings[0];
        draft.changed |= draft.set(&draft.config, (prefix + first.name).c_str(),
                                   first.default_value, nullptr) == TERRAIN_OK;
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    ImGui::BeginDisabled(count == 0);
    if (button("Remove", "Removes the last one.")) {
        count--;
        draft.changed = true;
    }
    ImGui::EndDisabled();
}

/* The section named `open` starts unfolded. */
template <class Config>
void show_table(Draft<Config> &draft, viewer *shown, const Config &live, const char *open)
{
    /* The error goes when anything else succeeds, which may have changed the config. */
    draft.refused = draft.refused && shown->status_is_error;
    if (!draft.refused)
        draft.config = live;
    for (uint32_t i = 0; const terrain_section *section = draft.section(i); i++) {
        ImGui::SetNextItemOpen(std::strcmp(section->name, open) == 0, ImGuiCond_Once);
        const bool unfolded = ImGui::CollapsingHeader(section->name);
        tooltip(section->help);
        ImGui::PushID(int(i));
        if (unfolded && section->stride)
            show_entries(draft, shown, *section);
        else if (unfolded)
            show_entry(draft, shown, *section, 0);
        ImGui::PopID();
    }
    if (draft.changed)
        draft.refused = !draft.apply(shown, &draft.config);
    draft.changed = false;
}

/* ---- The panel ---- */

void show_choices(viewer *shown)
{
    if (ImGui::BeginCombo("preset", "choose", ImGuiComboFlags_HeightLarge)) {
        for (uint32_t i = 0; const char *name = terrain_preset_name(i); i++)
            if (ImGui::Selectable(name))
                viewer_choose_preset(shown, name);
        ImGui::EndCombo();
    }
    tooltip("Replaces all of the world's settings. Its edits stay.");

    int picked = choose("quality", render_quality_names[shown->options.render.quality],
                        render_quality_names);
    tooltip("Replaces the renderer's settings.");
    if (picked >= 0)
        viewer_choose_quality(shown, terrain_quality(picked));

    picked = choose("show", viewer_show_names[shown->settings.show], viewer_show_names);
    tooltip("What the ground shows (V).");
    if (picked >= 0)
        viewer_choose_show(shown, terrain_show(picked));

    picked = choose("camera", pilot_mode_names[shown->pilot.mode], pilot_mode_names);
    tooltip("W, A, S, D, Q and E move, and dragging looks around. F flies over and G walks.");
    if (picked >= 0)
        pilot_set_mode(&shown->pilot, pilot_mode(picked));
}

void show_actions(editor *edited)
{
    world_file *file = &edited->file;
    if (button("New seed", "Another landscape from the same recipe (N)."))
        viewer_new_seed(edited->shown);
    ImGui::SameLine();
    if (button(world_file_would_overwrite(file) ? "Overwrite" : "Save",
               "Writes the world's settings and edits (Ctrl+S)."))
        world_file_save(file, edited->shown);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    ImGui::InputText("##path", file->save_path, sizeof file->save_path);
    tooltip("The file to save to. The viewer reads it again whenever it changes.");
}

void show_brush(editor *edited)
{
    static const char *const materials[] = {"grass", "rock", "sand", "snow", "soil", nullptr};
    brush *tool = &edited->brush;
    for (int i = 0; brush_tool_names[i]; i++) {
        if (i % 2)
            ImGui::SameLine(ImGui::GetFontSize() * 8);
        ImGui::RadioButton(brush_tool_names[i], &tool->tool, i);
        tooltip("The left button applies the brush, and the right one looks around (B).");
    }
    ImGui::SliderFloat("radius", &tool->radius, 0.5F, 200, "%.1f m",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    tooltip("How far the brush reaches.");
    ImGui::SliderFloat("strength", &tool->strength, 0, 1, "%.2f", ImGuiSliderFlags_AlwaysClamp);
    tooltip("How much each dab does.");
    const int picked = choose("material", materials[tool->material], materials);
    tooltip("What the brush paints.");
    if (picked >= 0)
        tool->material = terrain_material(picked);
    if (button("Undo", "Removes the latest stroke (Z)."))
        brush_undo(tool, edited->shown);
    ImGui::SameLine();
    ImGui::Text("edits: %zu", terrain_world_edit_count(edited->shown->world));
}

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

void show_tabs(inspector *self)
{
    viewer *shown = self->edited->shown;
    const auto tab = [](const char *name, auto content) {
        if (!ImGui::BeginTabItem(name))
            return;
        content();
        ImGui::EndTabItem();
    };
    if (!ImGui::BeginTabBar("tabs"))
        return;
    tab("World",
        [&] { show_table(self->world, shown, *terrain_world_get_config(shown->world), "sky"); });
    tab("Renderer", [&] { show_table(self->renderer, shown, shown->settings, "render"); });
    tab("Brush", [&] { show_brush(self->edited); });
    tab("Plates", [&] { show_plates(self->edited); });
    ImGui::EndTabBar();
}

void show_map(inspector *self, float side)
{
    viewer *shown = self->edited->shown;
    const camera &eye = shown->pilot.eye;
    if (map_update(&self->map, shown->world, eye.position[0], eye.position[2], self->map_span)) {
        glBindTexture(GL_TEXTURE_2D, self->map_texture);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, MAP_SIZE, MAP_SIZE, GL_RGBA, GL_UNSIGNED_BYTE,
                        self->map.pixels);
    }
    const map_sheet &sheet = self->map.shown;
    const ImVec2 corner = ImGui::GetCursorScreenPos(), mouse = ImGui::GetMousePos();
    const ImVec2 middle(corner.x + side / 2, corner.y + side / 2);
    const double scale = sheet.span / side; /* metres a screen unit; 0 before the first sheet */
    if (ImGui::ImageButton(reinterpret_cast<ImTextureID>(intptr_t(self->map_texture)), {side, side},
                           {0, 0}, {1, 1}, 0) &&
        scale > 0)
        pilot_jump(&shown->pilot, shown->world, sheet.x + (mouse.x - middle.x) * scale,
                   sheet.z + (mouse.y - middle.y) * scale);
    tooltip("-Z is up. Click to go there; the wheel zooms.");
    if (ImGui::IsItemHovered())
        self->map_span = std::min(
            std::max(self->map_span * std::exp2(-ImGui::GetIO().MouseWheel), 125.0F), 512000.0F);
    if (scale > 0) {
        const auto corner_at = [&](double angle, double length) {
            angle += eye.yaw / 360 * turn;
            return ImVec2(
                middle.x + float((eye.position[0] - sheet.x) / scale + std::sin(angle) * length),
                middle.y + float((eye.position[2] - sheet.z) / scale - std::cos(angle) * length));
        };
        ImGui::GetWindowDrawList()->AddTriangleFilled(
            corner_at(0, side / 20), corner_at(2.5, side / 30), corner_at(-2.5, side / 30),
            IM_COL32(230, 30, 30, 255));
    }
    ImGui::Text("%g km across", sheet.span / 1000);
    ImGui::Text("x %ld  z %ld", std::lround(eye.position[0]), std::lround(eye.position[2]));
    ImGui::Text("%.1f m up", pilot_clearance(&shown->pilot, shown->world));
}

void show_frame_times(const inspector *self, float width)
{
    float sorted[graph_frames];
    std::copy_n(self->milliseconds, graph_frames, sorted);
    std::sort(sorted, sorted + graph_frames);
    const float *first = std::upper_bound(sorted, sorted + graph_frames - 1, 0.0F);
    const float median = first[(sorted + graph_frames - first) / 2];
    ImGui::PlotLines("##frames", self->milliseconds, graph_frames, self->oldest_frame,
                     (to_text(std::round(median * 10) / 10, 6) + " ms").c_str(), 0, median * 3,
                     {width, width / 4});
    const terrain_stats stats = terrain_renderer_stats(self->edited->shown->renderer);
    ImGui::Text("%u draws, %.0f MB", stats.draws, double(stats.gpu_bytes) / 1e6);
    ImGui::Text("%u ground triangles", stats.ground_triangles);
    ImGui::Text("%u chunks pending", stats.pending_chunks);
}

/* A ring on the ground, drawn behind the windows. */
void show_brush_ring(const editor *edited)
{
    const brush &tool = edited->brush;
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    ImDrawList *list = ImGui::GetBackgroundDrawList();
    for (int i = 0; tool.aimed && i <= 48; i++) {
        double point[3] = {tool.target[0] + tool.radius * std::sin(turn * i / 48), 0,
                           tool.target[2] + tool.radius * std::cos(turn * i / 48)},
               at[2];
        point[1] = terrain_world_height(edited->shown->world, point[0], point[2]);
        if (camera_project(&edited->shown->pilot.eye, point, size.x / size.y, at))
            list->PathLineTo({float(1 + at[0]) * size.x / 2, float(1 - at[1]) * size.y / 2});
        else
            list->PathStroke(IM_COL32_WHITE, 0, 2);
    }
    list->PathStroke(IM_COL32_WHITE, 0, 2);
}

void show_windows(inspector *self)
{
    const viewer *shown = self->edited->shown;
    const float em = ImGui::GetFontSize(), margin = em / 2;
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const ImGuiWindowFlags fitted = ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove;

    ImGui::SetNextWindowPos({margin, margin});
    ImGui::SetNextWindowSizeConstraints({em * 23, 0}, {em * 23, size.y - 4 * em});
    if (ImGui::Begin("Inspector (H hides it)", nullptr, fitted)) {
        ImGui::PushItemWidth(-em * 11);
        show_actions(self->edited);
        show_choices(self->edited->shown);
        show_tabs(self);
        ImGui::PopItemWidth();
    }
    ImGui::End();

    ImGui::SetNextWindowPos({size.x - margin, margin}, ImGuiCond_Always, {1, 0});
    if (ImGui::Begin("Map", nullptr, fitted | ImGuiWindowFlags_NoScrollWithMouse)) {
        show_map(self, em * 13);
        show_frame_times(self, em * 13);
    }
    ImGui::End();

    if (shown->status[0] == '\0')
        return;
    ImGui::SetNextWindowPos({margin, size.y - margin}, ImGuiCond_Always, {0, 1});
    ImGui::Begin("Status", nullptr,
                 fitted | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PushTextWrapPos(size.x - 2 * em);
    ImGui::TextColored(shown->status_is_error ? ImVec4(1, 0.5F, 0.4F, 1) : ImVec4(1, 1, 1, 1), "%s",
                       shown->status);
    ImGui::PopTextWrapPos();
    ImGui::End();
}

/* Where screen units are pixels, as on X11 and Windows, a HiDPI monitor needs larger controls. */
void set_style(GLFWwindow *window)
{
    float scale;
    int units, pixels;
    glfwGetWindowContentScale(window, &scale, nullptr);
    glfwGetWindowSize(window, &units, nullptr);
    glfwGetFramebufferSize(window, &pixels, nullptr);
    scale = std::max(scale * float(units) / float(std::max(pixels, 1)), 1.0F);
    ImFontConfig font;
    font.SizePixels = std::round(13 * scale);
    ImGui::GetIO().Fonts->AddFontDefault(&font);
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowRounding = 5;
    style.FrameRounding = style.GrabRounding = 3;
    style.Colors[ImGuiCol_WindowBg].w = 0.85F;
    style.ScaleAllSizes(scale);
}

} // namespace

inspector *inspector_create(GLFWwindow *window, editor *edited)
{
    auto *self = new inspector{edited};
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    set_style(window);
    ImGui_ImplGlfw_InitForOpenGL(window, true);
    ImGui_ImplOpenGL3_Init("#version 300 es");
    glGenTextures(1, &self->map_texture);
    glBindTexture(GL_TEXTURE_2D, self->map_texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, MAP_SIZE, MAP_SIZE, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 self->map.pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return self;
}

void inspector_destroy(inspector *self)
{
    glDeleteTextures(1, &self->map_texture);
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    delete self;
}

inspector_claims inspector_update(inspector *self, bool hidden, double frame_seconds)
{
    self->milliseconds[self->oldest_frame] = float(frame_seconds * 1000);
    self->oldest_frame = (self->oldest_frame + 1) % graph_frames;
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    if (!hidden)
        show_windows(self);
    return {ImGui::GetIO().WantCaptureMouse, ImGui::GetIO().WantTextInput};
}

void inspector_draw(inspector *self)
{
    show_brush_ring(self->edited);
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}
