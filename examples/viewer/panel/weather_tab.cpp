#include "tabs.h"

namespace
{

void show_day(editor *edited)
{
    day *clock = &edited->day;
    const ImGuiSliderFlags clamped = ImGuiSliderFlags_AlwaysClamp;
    bool changed = ImGui::SliderFloat("hour", &clock->hour, 0, 24, "%.1f h", clamped);
    tooltip("Solar time, with noon at 12. It sets sky.sun_azimuth and sky.sun_elevation.");
    changed |= ImGui::SliderFloat("latitude", &clock->latitude, -90, 90, "%.0f deg", clamped);
    tooltip("Degrees north.");
    changed |= ImGui::SliderFloat("day of the year", &clock->of_year, 0, 365, "%.0f", clamped);
    tooltip("80 is the equinox in March, and 172 the solstice in June.");
    ImGui::Checkbox("let the day pass", &clock->passing);
    tooltip("An hour in four seconds (T).");
    if (changed)
        day_apply(clock, edited->shown);
}

void show_forecasts(viewer *shown)
{
    static const struct {
        const char *name;
        float clouds, mist, rain, snow;
    } forecasts[] = {{"Clear", 0.05F, 0, 0, 0},  {"Fair", 0.35F, 0, 0, 0},
                     {"Overcast", 1, 0, 0, 0},   {"Mist", 0.2F, 0.7F, 0, 0},
                     {"Rain", 0.8F, 0, 0.7F, 0}, {"Snow", 0.8F, 0, 0, 0.7F}};
    for (const auto &forecast : forecasts) {
        if (&forecast != forecasts)
            ImGui::SameLine(0, ImGui::GetFontSize() / 4);
        if (!button(forecast.name, "Sets sky.clouds, mist, rain and snow."))
            continue;
        terrain_sky_config sky = terrain_world_get_config(shown->world)->sky;
        sky.clouds = forecast.clouds;
        sky.mist = forecast.mist;
        sky.rain = forecast.rain;
        sky.snow = forecast.snow;
        if (viewer_configure_sky(shown, &sky))
            viewer_say(shown, "weather: %s", forecast.name);
    }
}

} // namespace

void show_weather(editor *edited)
{
    show_day(edited);
    show_forecasts(edited->shown);
    ImGui::TextDisabled("World has the rest, under sky and wind.");
}
