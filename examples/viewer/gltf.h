/* Meshes from glTF files, for a kind of object. */
#ifndef EXAMPLES_VIEWER_GLTF_H
#define EXAMPLES_VIEWER_GLTF_H

#include <terrain/terrain.h>

/* Each of `paths`, a .gltf or .glb file, is one variant. A node whose name ends in _LOD1 is of
 * level 1, and so on. Materials that are not opaque are foliage. */
terrain_result gltf_set_model(terrain_renderer *renderer, uint32_t kind, const char *const *paths,
                              uint32_t path_count, terrain_error *error);

#endif
