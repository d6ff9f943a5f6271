/* libterrain: an endless procedural landscape with grass, woods, rivers and weather, for OpenGL ES
 * 3.1. This header includes all the others but import.h. common.h states the conventions that they
 * share. */
#ifndef TERRAIN_TERRAIN_H
#define TERRAIN_TERRAIN_H

#include <terrain/check.h>
#include <terrain/collider.h>
#include <terrain/common.h>
#include <terrain/edit.h>
#include <terrain/file.h>
#include <terrain/heightmap.h>
#include <terrain/hooks.h>
#include <terrain/light.h>
#include <terrain/loading.h>
#include <terrain/modules.h>
#include <terrain/object_kinds.h>
#include <terrain/object_models.h>
#include <terrain/objects.h>
#include <terrain/plates.h>
#include <terrain/plates_preview.h>
#include <terrain/query.h>
#include <terrain/ray.h>
#include <terrain/readback.h>
#include <terrain/recipe.h>
#include <terrain/renderer.h>
#include <terrain/scatter.h>
#include <terrain/scenery.h>
#include <terrain/settings.h>
#include <terrain/sky.h>
#include <terrain/textures.h>
#include <terrain/view.h>
#include <terrain/water.h>
#include <terrain/wind.h>
#include <terrain/world.h>

#endif
