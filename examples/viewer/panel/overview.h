/* The window on the right: a map to travel by, and the latest frames' times. */
#ifndef EXAMPLES_VIEWER_PANEL_OVERVIEW_H
#define EXAMPLES_VIEWER_PANEL_OVERVIEW_H

#include "controls.h"

extern "C" {
#include "map.h"
}

/* It owns a texture, so the context must outlive it. */
class Overview
{
  public:
    Overview();
    ~Overview();
    Overview(const Overview &) = delete;
    Overview &operator=(const Overview &) = delete;

    void note_frame(double seconds);
    void show_map(viewer *shown, float side);
    void show_frame_times(const viewer *shown, float width) const;

  private:
    static constexpr int graph_frames = 120;

    map atlas{};
    float span = 8000;
    unsigned texture = 0;
    float milliseconds[graph_frames]{};
    int oldest_frame = 0;
};

#endif
