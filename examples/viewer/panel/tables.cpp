#include "tables.h"

#include <algorithm>
#include <cstring>

namespace
{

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

} // namespace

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

template void show_table(Draft<terrain_world_config> &, viewer *, const terrain_world_config &,
                         const char *);
template void show_table(Draft<terrain_renderer_config> &, viewer *,
                         const terrain_renderer_config &, const char *);
