/* The inspector's windows, and its ties to GLFW and OpenGL. It keeps to the calls that Dear ImGui
 * 1.86 and 1.92 have in common. */
#include "overview.h"
#include "tables.h"
#include "tabs.h"

#include <GLFW/glfw3.h>
#include <algorithm>
#include <cmath>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

extern "C" {
#include "inspector.h"
}

struct inspector {
    editor *edited;
    Draft<terrain_world_config> world{terrain_world_section, terrain_world_config_get,
                                      terrain_world_config_set, viewer_configure_world};
    Draft<terrain_renderer_config> renderer{terrain_renderer_section, terrain_renderer_config_get,
                                            terrain_renderer_config_set, viewer_configure_renderer};
    Overview overview{};
};

namespace
{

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
        [&] { show_table(self->world, shown, *terrain_world_get_config(shown->world), ""); });
    tab("Renderer", [&] { show_table(self->renderer, shown, shown->settings, "render"); });
    tab("Brush", [&] { show_brush(self->edited); });
    tab("Sky", [&] { show_weather(self->edited); });
    tab("Plates", [&] { show_plates(self->edited); });
    ImGui::EndTabBar();
}

void show_windows(inspector *self)
{
    viewer *shown = self->edited->shown;
    const float em = ImGui::GetFontSize(), margin = em / 2;
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const ImGuiWindowFlags fitted = ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove;

    ImGui::SetNextWindowPos({margin, margin});
    ImGui::SetNextWindowSizeConstraints({em * 23, 0}, {em * 23, size.y - 4 * em});
    if (ImGui::Begin("Inspector (H hides it)", nullptr, fitted)) {
        ImGui::PushItemWidth(-em * 11);
        show_actions(self->edited);
        show_choices(shown);
        show_tabs(self);
        ImGui::PopItemWidth();
    }
    ImGui::End();

    ImGui::SetNextWindowPos({size.x - margin, margin}, ImGuiCond_Always, {1, 0});
    if (ImGui::Begin("Map", nullptr, fitted | ImGuiWindowFlags_NoScrollWithMouse)) {
        self->overview.show_map(shown, em * 13);
        self->overview.show_frame_times(shown, em * 13);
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
    return self;
}

void inspector_destroy(inspector *self)
{
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    delete self;
}

inspector_claims inspector_update(inspector *self, bool hidden, double frame_seconds)
{
    self->overview.note_frame(frame_seconds);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    if (!hidden)
        show_windows(self);
    return {ImGui::GetIO().WantCaptureMouse, ImGui::GetIO().WantTextInput};
}

void inspector_draw(inspector *self)
{
    show_brush_marks(self->edited);
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}
