#include "controls.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>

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

namespace
{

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

} // namespace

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
