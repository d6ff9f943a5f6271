#include "overview.h"

#include <algorithm>
#include <cmath>
#include <glad/gles2.h>

Overview::Overview()
{
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, MAP_SIZE, MAP_SIZE, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 atlas.pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

Overview::~Overview()
{
    glDeleteTextures(1, &texture);
}

void Overview::note_frame(double seconds)
{
    milliseconds[oldest_frame] = float(seconds * 1000);
    oldest_frame = (oldest_frame + 1) % graph_frames;
}

void Overview::show_map(viewer *shown, float side)
{
    const camera &eye = shown->pilot.eye;
    constexpr double seconds = 0.002; /* of each frame */
    if (map_update(&atlas, shown->world, eye.position[0], eye.position[2], span, seconds)) {
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, MAP_SIZE, MAP_SIZE, GL_RGBA, GL_UNSIGNED_BYTE,
                        atlas.pixels);
    }
    const map_sheet &sheet = atlas.shown.world ? atlas.shown : atlas.next;
    const ImVec2 corner = ImGui::GetCursorScreenPos(), mouse = ImGui::GetMousePos();
    const ImVec2 middle(corner.x + side / 2, corner.y + side / 2);
    const double scale = sheet.span / side; /* metres a screen unit */
    ImGui::Image(ImTextureID(intptr_t(texture)), {side, side});
    ImGui::SetCursorScreenPos(corner);
    if (ImGui::InvisibleButton("map", {side, side}))
        pilot_jump(&shown->pilot, shown->world, sheet.x + (mouse.x - middle.x) * scale,
                   sheet.z + (mouse.y - middle.y) * scale);
    tooltip("-Z is up. Click to go there; the wheel zooms.");
    if (ImGui::IsItemHovered())
        span = std::min(std::max(span * std::exp2(-ImGui::GetIO().MouseWheel), 125.0F), 512000.0F);
    const auto corner_at = [&](double angle, double length) {
        angle += eye.yaw * RADIANS;
        return ImVec2(
            middle.x + float((eye.position[0] - sheet.x) / scale + std::sin(angle) * length),
            middle.y + float((eye.position[2] - sheet.z) / scale - std::cos(angle) * length));
    };
    ImGui::GetWindowDrawList()->AddTriangleFilled(
        corner_at(0, side / 20), corner_at(2.5, side / 30), corner_at(-2.5, side / 30),
        IM_COL32(230, 30, 30, 255));
    ImGui::Text("%g km across", sheet.span / 1000);
    ImGui::Text("x %ld  z %ld", std::lround(eye.position[0]), std::lround(eye.position[2]));
    ImGui::Text("%.1f m up", pilot_clearance(&shown->pilot, shown->world));
}

void Overview::show_frame_times(const viewer *shown, float width) const
{
    float sorted[graph_frames];
    std::copy_n(milliseconds, graph_frames, sorted);
    std::sort(sorted, sorted + graph_frames);
    const float *first = std::upper_bound(sorted, sorted + graph_frames - 1, 0.0F);
    const float median = first[(sorted + graph_frames - first) / 2];
    ImGui::PlotLines("##frames", milliseconds, graph_frames, oldest_frame,
                     (to_text(std::round(median * 10) / 10, 6) + " ms").c_str(), 0, median * 3,
                     {width, width / 4});
    const terrain_stats stats = terrain_renderer_stats(shown->renderer);
    ImGui::Text("%u draws, %.0f MB", stats.draws, double(stats.gpu_bytes) / 1e6);
    ImGui::Text("%u ground triangles", stats.ground_triangles);
    ImGui::Text("%u chunks pending", stats.pending_chunks);
}
