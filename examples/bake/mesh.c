/* Meshes. Cells are split along the same diagonal as the world's own. */
#include "writers.h"

#include "support/failure.h"

#include <terrain/edit.h>

#include <math.h>
#include <string.h>

/* Further out, floats would place vertices worse than to a millimetre. */
#define FLOAT_REACH 16000.0

enum {
    GLB_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
    VERTEX_SIZE = 24,
    CELL_SIZE = 24
};

/* The corners of a cell's two triangles, anticlockwise from above, as {column, row}. */
static const uint32_t corners[2][3][2] = {{{0, 0}, {0, 1}, {1, 1}}, {{0, 0}, {1, 1}, {1, 0}}};

/* Finds triangle `index` of those that end at `row`. Returns false if its cell's middle is
 * a hole. */
static bool find_triangle(const grid *heights, uint32_t index, uint32_t row, uint32_t vertices[3])
{
    const uint32_t column = index / 2;
    for (int i = 0; i < 3; i++) {
        const uint32_t *corner = corners[index % 2][i];
        vertices[i] = (row - 1 + corner[1]) * heights->columns + column + corner[0];
    }
    const double x = 0.5 * (grid_x(heights, column) + grid_x(heights, column + 1));
    const double z = 0.5 * (grid_z(heights, row - 1) + grid_z(heights, row));
    terrain_underfoot ground;
    return terrain_world_edit_count(heights->world) == 0 ||
           !terrain_world_underfoot(heights->world, x, z, &ground) || !ground.hole;
}

terrain_result write_obj(grid *heights, FILE *file, terrain_error *error)
{
    fprintf(file, "# libterrain %s: metres, Y up\no terrain\n", terrain_version());
    for (uint32_t row = 0; row < heights->rows && !ferror(file); row++) {
        TRY(grid_advance(heights, error));
        for (uint32_t column = 0; column < heights->columns; column++) {
            float normal[3];
            grid_normal(heights, column, normal);
            fprintf(file, "v %.13g %.9g %.13g\nvn %.4f %.4f %.4f\n", grid_x(heights, column),
                    grid_height(heights, column), grid_z(heights, row), normal[0], normal[1],
                    normal[2]);
        }
        for (uint32_t i = 0; row > 0 && i < 2 * (heights->columns - 1); i++) {
            uint32_t at[3];
            if (find_triangle(heights, i, row, at))
                fprintf(file, "f %u//%u %u//%u %u//%u\n", at[0] + 1, at[0] + 1, at[1] + 1,
                        at[1] + 1, at[2] + 1, at[2] + 1);
        }
    }
    return TERRAIN_OK;
}

static void write_chunk_header(uint32_t size, const char type[4], FILE *file)
{
    unsigned char bytes[4];
    put_word(bytes, size);
    fwrite(bytes, 1, sizeof bytes, file);
    fwrite(type, 1, 4, file);
}

/* Writes all that comes before the vertices, which are relative to `origin`. */
static void write_glb_start(const grid *heights, const double origin[2], FILE *file)
{
    const uint32_t vertices = heights->columns * heights->rows;
    const uint32_t cells = (heights->columns - 1) * (heights->rows - 1);
    const uint32_t vertex_bytes = vertices * VERTEX_SIZE, index_bytes = cells * CELL_SIZE;
    char json[2048];
    int length = snprintf(
        json, sizeof json,
        "{'asset':{'version':'2.0','generator':'libterrain %s'},'scene':0,'scenes':[{'nodes':[0]}],"
        "'nodes':[{'name':'terrain','mesh':0,'translation':[%.17g,0,%.17g]}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1},'indices':2,"
        "'material':0}]}],'materials':[{'pbrMetallicRoughness':{'metallicFactor':0}}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':%u,'type':'VEC3',"
        "'min':[%.17g,%.17g,%.17g],'max':[%.17g,%.17g,%.17g]},"
        "{'bufferView':1,'componentType':5126,'count':%u,'type':'VEC3'},"
        "{'bufferView':2,'componentType':5125,'count':%u,'type':'SCALAR'}],"
        "'bufferViews':[{'buffer':0,'byteLength':%u,'target':34962},"
        "{'buffer':0,'byteOffset':%u,'byteLength':%u,'target':34962},"
        "{'buffer':0,'byteOffset':%u,'byteLength':%u,'target':34963}],"
        "'buffers':[{'byteLength':%u}]}   ",
        terrain_version(), origin[0], origin[1], vertices, (float)(grid_x(heights, 0) - origin[0]),
        heights->lowest, (float)(grid_z(heights, 0) - origin[1]),
        (float)(grid_x(heights, heights->columns - 1) - origin[0]), heights->highest,
        (float)(grid_z(heights, heights->rows - 1) - origin[1]), vertices, 6 * cells,
        vertex_bytes / 2, vertex_bytes / 2, vertex_bytes / 2, vertex_bytes, index_bytes,
        vertex_bytes + index_bytes);
    length -= length % 4; /* drops those of the last three blanks that are not padding */
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';

    unsigned char header[GLB_HEADER_SIZE] = "glTF\2";
    put_word(header + 8, GLB_HEADER_SIZE + 2 * CHUNK_HEADER_SIZE + (uint32_t)length + vertex_bytes +
                             index_bytes);
    fwrite(header, 1, sizeof header, file);
    write_chunk_header((uint32_t)length, "JSON", file);
    fwrite(json, 1, (size_t)length, file);
    write_chunk_header(vertex_bytes + index_bytes, "BIN", file);
}

static terrain_result write_vectors(grid *heights, bool normals, const double origin[2], FILE *file,
                                    terrain_error *error)
{
    for (uint32_t row = 0; row < heights->rows; row++) {
        TRY(grid_advance(heights, error));
        for (uint32_t column = 0; column < heights->columns && !ferror(file); column++) {
            float vector[3] = {(float)(grid_x(heights, column) - origin[0]),
                               grid_height(heights, column),
                               (float)(grid_z(heights, row) - origin[1])};
            if (normals)
                grid_normal(heights, column, vector);
            unsigned char bytes[3][4];
            for (int i = 0; i < 3; i++)
                put_float(bytes[i], vector[i]);
            fwrite(bytes, 1, sizeof bytes, file);
        }
    }
    return TERRAIN_OK;
}

terrain_result write_glb(grid *heights, FILE *file, terrain_error *error)
{
    const terrain_region region = heights->region;
    const double middle[2] = {region.x + 0.5 * region.width, region.z + 0.5 * region.depth};
    const bool far = fmax(fabs(middle[0]), fabs(middle[1])) > FLOAT_REACH;
    const double origin[2] = {far ? middle[0] : 0.0, far ? middle[1] : 0.0};
    write_glb_start(heights, origin, file);
    TRY(write_vectors(heights, false, origin, file, error));
    TRY(write_vectors(heights, true, origin, file, error));
    progress indexing = progress_start("writing triangles");
    for (uint32_t row = 0; row < heights->rows && !ferror(file); row++) {
        progress_report(&indexing, row + 1, heights->rows);
        for (uint32_t i = 0; row > 0 && i < 2 * (heights->columns - 1); i++) {
            uint32_t at[3];
            const bool solid = find_triangle(heights, i, row, at);
            unsigned char bytes[3][4];
            for (int corner = 0; corner < 3; corner++) /* the count is fixed, so holes collapse */
                put_word(bytes[corner], at[solid ? corner : 0]);
            fwrite(bytes, 1, sizeof bytes, file);
        }
    }
    return TERRAIN_OK;
}
