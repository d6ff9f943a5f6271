/* Stands in for gltf.cpp. It is in a static library, so it is linked only where that is not. */
#include "gltf.h"

#include "failure.h"

terrain_result gltf_set_model(terrain_renderer *renderer, uint32_t kind, const char *const *paths,
                              uint32_t path_count, terrain_error *error)
{
    (void)renderer;
    (void)kind;
    (void)path_count;
    return FAILURE(error, TERRAIN_ERROR_UNSUPPORTED,
                   "%s: this viewer was built without tinygltf and C++", paths[0]);
}
