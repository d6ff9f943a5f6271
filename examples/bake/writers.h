/* The file formats. The caller checks the stream for errors afterwards. */
#ifndef EXAMPLES_BAKE_WRITERS_H
#define EXAMPLES_BAKE_WRITERS_H

#include "grid.h"

typedef terrain_result writer(grid *heights, FILE *file, terrain_error *error);

writer write_r16, write_r32, write_height_png;
writer write_relief_png, write_normal_png, write_biome_png, write_plate_png;
writer write_water_png, write_flow_png;
writer write_glb, write_obj;
writer write_geotiff, write_exr; /* only WITH_IMPORT, whose libraries they need */

/* A .glb file holds 4 GB. */
#define GLB_MAX_VERTICES 89000000

/* Little-endian, whatever the machine. */
void put_word(unsigned char bytes[4], uint32_t word);
void put_float(unsigned char bytes[4], float value);

/* Writes one pixel of the grid's current row: three bytes of sRGB, or two of big-endian grey. */
typedef void painter(const grid *heights, const void *user, uint32_t column, uint32_t row,
                     unsigned char *pixel);

terrain_result write_picture(grid *heights, bool grey, painter *paint, const void *user, FILE *file,
                             terrain_error *error);

/* The reference page of every setting, as Markdown. */
void write_reference(FILE *file);

#endif
