/* Works out how a crown shades itself. Its leaves are poured into a coarse grid, and light is swept
 * through that from 17 directions, each in one pass. A corner then takes the mean of what arrives,
 * and a leaf leans its normal toward where most comes from, so that clumps are lit as clumps. */
#include "objects/quads.h"

enum {
    SIDE = TRN_SHADE_SIDE,
    CELLS = SIDE * SIDE * SIDE,
    DIRECTIONS = 17 /* to a cell's neighbours, but for those below it */
};

/* The share of a card's area that stops a ray: half is cut out, and it is seen at a slant. */
#define STOPPING 0.26f

typedef struct grid {
    vec3s low;
    float per_unit;
    int size[3];
    float *clear; /* the share of light that crosses a cell */
    float *light; /* in the sweep under way */
    float *sums;  /* for each cell: of light, and of light times its direction */
} grid;

/* It leaves an empty cell all round. */
static void fit(grid *self, const trn_quads *quads)
{
    vec3s low = glms_vec3_zero(), high = trn_vector(0, 1, 0);
    for (int i = 0; i < 4 * quads->count; i++) {
        low = glms_vec3_minv(low, quads->list[i / 4].corners[i % 4].position);
        high = glms_vec3_maxv(high, quads->list[i / 4].corners[i % 4].position);
    }
    const vec3s extent = glms_vec3_sub(high, low);
    self->per_unit = (SIDE - 3.01f) / glms_vec3_max(extent);
    self->low = glms_vec3_subs(low, 1.001f / self->per_unit);
    for (int axis = 0; axis < 3; axis++)
        self->size[axis] = (int)(extent.raw[axis] * self->per_unit + 0.005f) + 3;
}

static vec3s in_cells(const grid *self, vec3s position)
{
    return glms_vec3_scale(glms_vec3_sub(position, self->low), self->per_unit);
}

static int cell_at(int x, int y, int z)
{
    return (y * SIDE + z) * SIDE + x;
}

static void pour(const grid *self, const trn_quad *quad, float weight)
{
    const trn_corner *corners = quad->corners;
    const vec3s along = glms_vec3_sub(corners[2].position, corners[0].position);
    const vec3s across = glms_vec3_sub(corners[3].position, corners[1].position);
    const float area = 0.5f * glms_vec3_norm(glms_vec3_cross(along, across));
    const float clear = expf(-0.25f * STOPPING * weight * area * self->per_unit * self->per_unit);
    for (int i = 0; i < 4; i++) {
        const vec3s at = in_cells(
            self, glms_vec3_lerp(corners[i].position, corners[(i + 2) % 4].position, 0.3f));
        self->clear[cell_at((int)at.x, (int)at.y, (int)at.z)] *= clear;
    }
}

/* Visits each cell after the one that its light comes from. */
static void sweep(const grid *self, int dx, int dy, int dz)
{
    const vec3s direction = glms_vec3_normalize(trn_vector((float)dx, (float)dy, (float)dz));
    const int width = self->size[0], height = self->size[1], depth = self->size[2];
    for (int y = height - 1; y >= 0; y--) {
        for (int row = 0; row < depth; row++) {
            const int z = dz > 0 ? depth - 1 - row : row;
            const bool outer = y + dy == height || z + dz < 0 || z + dz == depth;
            for (int column = 0; column < width; column++) {
                const int x = dx > 0 ? width - 1 - column : column;
                const int cell = cell_at(x, y, z), source = cell + cell_at(dx, dy, dz);
                const float light = outer || x + dx < 0 || x + dx == width
                                        ? 1.0f
                                        : self->light[source] * self->clear[source];
                self->light[cell] = light;
                self->sums[4 * cell] += light;
                for (int axis = 0; axis < 3; axis++)
                    self->sums[4 * cell + 1 + axis] += light * direction.raw[axis];
            }
        }
    }
}

static void shade_corner(const grid *self, trn_corner *corner, float translucency)
{
    const vec3s at = glms_vec3_subs(in_cells(self, corner->position), 0.5f);
    const int x = (int)at.x, y = (int)at.y, z = (int)at.z;
    const float shares[3] = {at.x - (float)x, at.y - (float)y, at.z - (float)z};
    float sum[4] = {0};
    for (int i = 0; i < 8; i++) {
        float weight = 1.0f / DIRECTIONS;
        for (int axis = 0; axis < 3; axis++)
            weight *= i >> axis & 1 ? shares[axis] : 1.0f - shares[axis];
        glm_vec4_muladds(&self->sums[4 * cell_at(x + (i & 1), y + (i >> 1 & 1), z + (i >> 2))],
                         weight, sum);
    }
    corner->open *= trn_saturate(1.15f * sum[0]);
    if (translucency == 0.0f) {
        corner->open *= corner->open; /* no light comes through wood from behind */
        return;
    }
    corner->open *= trn_saturate(0.5f + 2.0f * corner->position.y); /* the ground gives little */
    /* All directions together point up by 0.36. Most of that is taken out again. */
    const vec3s bent = glms_vec3_normalize(trn_vector(sum[1], sum[2] - 0.28f * sum[0], sum[3]));
    corner->normal = glms_vec3_normalize(trn_step(bent, corner->normal, 0.6f));
}

void trn_quads_shade(trn_quads *quads, float weight, float *scratch)
{
    grid self = {.clear = scratch, .light = &scratch[CELLS], .sums = &scratch[(size_t)2 * CELLS]};
    fit(&self, quads);
    for (int i = 0; i < CELLS; i++)
        scratch[i] = 1.0f;
    memset(self.sums, 0, sizeof(float[4]) * CELLS);
    bool leafy = false;
    for (const trn_quad *quad = quads->list; quad < quads->list + quads->count; quad++) {
        if (quad->translucency > 0.0f && quad->from == 0.0f) {
            pour(&self, quad, weight);
            leafy = true;
        }
    }
    if (!leafy)
        return;
    for (int i = 0; i < 18; i++)
        if (i != 4)
            sweep(&self, i % 3 - 1, i / 9, i / 3 % 3 - 1);
    for (int i = 0; i < 4 * quads->count; i++)
        shade_corner(&self, &quads->list[i / 4].corners[i % 4], quads->list[i / 4].translucency);
}
