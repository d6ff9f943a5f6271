#include "graph.h"

#include <math.h>

#define WIDTH 0.5
#define HEIGHT 0.12
#define FULL_SCALE 0.05 /* seconds */
#define FRAME (1.0 / 60)

void graph_add(graph *self, double seconds)
{
    self->seconds[self->count++ % GRAPH_FRAMES] = seconds;
}

void graph_draw(const graph *self, const terrain_stats *stats, overlay *screen)
{
    const double left = screen->width - WIDTH - OVERLAY_LINE, floor = screen->height - OVERLAY_LINE;
    const double top = floor - HEIGHT - 2.5 * OVERLAY_LINE, bar = WIDTH / GRAPH_FRAMES;
    overlay_fill(screen, (box){left, top, WIDTH, floor - top}, OVERLAY_SHADE);
    double sum = 0, worst = 0;
    for (uint32_t i = 0; i < GRAPH_FRAMES; i++) {
        const double seconds = self->seconds[(self->count + i) % GRAPH_FRAMES];
        const double height = HEIGHT * fmin(seconds / FULL_SCALE, 1);
        overlay_fill(screen, (box){left + i * bar, floor - height, bar, height},
                     seconds > 1.2 * FRAME ? OVERLAY_RED : OVERLAY_GREEN);
        sum += seconds;
        worst = fmax(worst, seconds);
    }
    overlay_fill(screen, (box){left, floor - HEIGHT * FRAME / FULL_SCALE, WIDTH, bar / 2},
                 OVERLAY_WHITE);

    const double mean = sum / fmax(fmin((double)self->count, GRAPH_FRAMES), 1);
    const double x = left + OVERLAY_LINE / 2, y = top + OVERLAY_LINE / 2;
    overlay_print(screen, x, y, OVERLAY_WHITE, "%.1f ms, at worst %.0f", mean * 1e3, worst * 1e3);
    overlay_print(screen, x, y + OVERLAY_LINE, OVERLAY_PALE, "%.0f MB, detail %.0f%%",
                  (double)stats->gpu_bytes * 1e-6, stats->governor_scale * 100.0);
}
