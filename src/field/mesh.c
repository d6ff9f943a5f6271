#include "field/mesh.h"

#include "gpu/blocks.h"

enum {
    MOST_CELLS = 16,
    BAND = 8 /* cells across a band, whose last row of vertices stays in the GPU's vertex cache */
};

typedef struct builder {
    int cells, vertex_count, index_count;
    uint8_t vertices[2 * MOST_CELLS * MOST_CELLS][4];
    uint16_t indices[6 * 2 * MOST_CELLS * MOST_CELLS];
} builder;

static int add_vertex(builder *mesh, int x, int z, bool lowered)
{
    uint8_t *vertex = mesh->vertices[mesh->vertex_count];
    vertex[0] = (uint8_t)x;
    vertex[1] = (uint8_t)z;
    vertex[2] = lowered;
    return mesh->vertex_count++;
}

/* The corners run counter-clockwise, and the diagonal joins the first to the third. */
static void add_quad(builder *mesh, int a, int b, int c, int d)
{
    const int corners[] = {a, b, c, a, c, d};
    for (size_t i = 0; i < TRN_COUNT(corners); i++)
        mesh->indices[mesh->index_count++] = (uint16_t)corners[i];
}

static void add_grid(builder *mesh, int cells)
{
    const int side = cells + 1, first = mesh->vertex_count, width = cells < BAND ? cells : BAND;
    for (int i = 0; i < side * side; i++)
        add_vertex(mesh, i % side, i / side, false);
    for (int band = 0; band < cells; band += width) {
        for (int i = 0; i < width * cells; i++) {
            const int corner = first + i / width * side + band + i % width;
            add_quad(mesh, corner, corner + side, corner + side + 1, corner + 1);
        }
    }
}

/* Walks round the edge, hanging a wall that faces outward. */
static void add_skirt(builder *mesh)
{
    static const int steps[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const int side = mesh->cells + 1;
    int x = 0, z = 0, lower = add_vertex(mesh, x, z, true);
    for (int i = 0; i < 4 * mesh->cells; i++) {
        const int upper = z * side + x;
        x += steps[i / mesh->cells][0];
        z += steps[i / mesh->cells][1];
        const int next = add_vertex(mesh, x, z, true);
        add_quad(mesh, upper, z * side + x, next, lower);
        lower = next;
    }
}

terrain_result trn_mesh_create(trn_mesh *mesh, trn_gpu *gpu, int cells, terrain_error *error)
{
    builder built = {.cells = cells};
    add_grid(&built, cells);
    mesh->grid_indices = built.index_count;
    add_skirt(&built);
    mesh->skirt_indices = built.index_count - mesh->grid_indices;
    while (built.vertex_count % 4) /* Mali shades vertices in aligned fours */
        add_vertex(&built, 0, 0, false);
    add_grid(&built, cells / 2);
    mesh->block_indices = mesh->grid_indices / 4;
    TRN_TRY(trn_buffer_create(gpu, "the grid mesh", (size_t)built.vertex_count * 4, built.vertices,
                              GL_STATIC_DRAW, &mesh->vertices, error));
    TRN_TRY(trn_buffer_create(gpu, "the grid mesh", (size_t)built.index_count * sizeof(uint16_t),
                              built.indices, GL_STATIC_DRAW, &mesh->indices, error));

    mesh->vertex_array = trn_mesh_vertex_array(gpu, &mesh->vertices);
    gpu->gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->indices.name);
    return TERRAIN_OK;
}

GLuint trn_mesh_vertex_array(trn_gpu *gpu, const trn_buffer *vertices)
{
    const trn_gl *gl = &gpu->gl;
    GLuint vertex_array = 0;
    gl->GenVertexArrays(1, &vertex_array);
    gl->BindVertexArray(vertex_array);
    gl->BindVertexBuffer(0, vertices->name, 0, 4);
    gl->VertexAttribIFormat(0, 4, GL_UNSIGNED_BYTE, 0);
    gl->VertexAttribIFormat(1, 4, GL_INT, 0);
    gl->VertexBindingDivisor(1, 1);
    gl->EnableVertexAttribArray(0);
    gl->EnableVertexAttribArray(1);
    return vertex_array;
}

void trn_mesh_destroy(trn_mesh *mesh, trn_gpu *gpu)
{
    trn_vertex_array_destroy(gpu, &mesh->vertex_array);
    trn_buffer_destroy(gpu, &mesh->vertices);
    trn_buffer_destroy(gpu, &mesh->indices);
}

uint32_t trn_mesh_draw(const trn_mesh *mesh, trn_gpu *gpu, trn_patch_run patches, bool skirts)
{
    const int indices = patches.blocks ? mesh->block_indices
                                       : mesh->grid_indices + (skirts ? mesh->skirt_indices : 0);
    const size_t first = patches.blocks ? (size_t)(mesh->grid_indices + mesh->skirt_indices) : 0;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer */
    const void *offset = (const void *)(first * sizeof(uint16_t));
    gpu->gl.BindVertexArray(mesh->vertex_array);
    for (int done = 0; done < patches.count; done += TRN_MOST_INSTANCES) {
        const int left = patches.count - done;
        gpu->gl.BindVertexBuffer(1, patches.buffer,
                                 (patches.first + done) * (GLintptr)sizeof(trn_patch),
                                 sizeof(trn_patch));
        gpu->gl.DrawElementsInstanced(GL_TRIANGLES, indices, GL_UNSIGNED_SHORT, offset,
                                      left < TRN_MOST_INSTANCES ? left : TRN_MOST_INSTANCES);
        gpu->draws++;
    }
    return (uint32_t)(indices / 3 * patches.count);
}
