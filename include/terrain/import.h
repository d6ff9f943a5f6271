/* terrain::import: more heightmap and picture formats, from libraries that the core does without.
 *
 *     terrain_load_options options = terrain_load_defaults();
 *     options.path = "alps.tif";
 *     options.importer = terrain_import_formats();
 */
#ifndef TERRAIN_IMPORT_H
#define TERRAIN_IMPORT_H

#include <terrain/file.h>

/* GeoTIFF, OpenEXR, WebP, BMP, TGA, JPEG and PPM, and any heightmap in a .zip or .gz file. The
 * result is constant, and serves any number of worlds and threads. */
TERRAIN_API const terrain_importer *terrain_import_formats(void);

#endif
