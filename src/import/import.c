#include <terrain/import.h>

#include "import/formats.h"

const terrain_importer *terrain_import_formats(void)
{
    static const terrain_importer formats = {
        .decode_tiff = trn_import_tiff,
        .decode_exr = trn_import_exr,
        .decode_webp = trn_import_webp,
        .decode_picture = trn_import_picture,
        .gunzip = trn_import_gzip,
        .unzip = trn_import_zip,
    };
    return &formats;
}
