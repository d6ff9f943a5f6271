#include "io/recognize.h"

#include "base/memory.h"
#include "base/text.h"
#include "io/path.h"

#include <string.h>

typedef struct known_kind {
    trn_file_kind kind;
    const char *endings[3];
    const char *starts[4]; /* a ? is any byte and a ~ is a zero */
} known_kind;

/* Bare samples can start with anything, so their endings count for more than the starts of the
 * rows after them. All other starts count for more than endings. */
static const known_kind known_kinds[] = {
    {{"a PNG", TERRAIN_HEIGHTMAP_PNG, 0}, {".png"}, {"\x89PNG\r\n\x1a\n"}},
    {{"a raw", TERRAIN_HEIGHTMAP_R16, 0}, {".r16", ".raw"}, {0}},
    {{"a raw", TERRAIN_HEIGHTMAP_R32, 0}, {".r32"}, {0}},
    {{"a raw", TERRAIN_HEIGHTMAP_R8, 0}, {".r8"}, {0}},
    {{"a raw", TERRAIN_HEIGHTMAP_S16, 0}, {".s16"}, {0}},
    {{"an SRTM", TERRAIN_HEIGHTMAP_HGT, 0}, {".hgt"}, {0}},
    {{"a PFM", TERRAIN_HEIGHTMAP_PFM, 0}, {".pfm"}, {"Pf\n", "Pf\r", "PF\n", "PF\r"}},
    {{"a PGM", TERRAIN_HEIGHTMAP_PGM, 0}, {".pgm"}, {"P5\n", "P5\r", "P5 "}},
    {{"an ESRI ASCII", TERRAIN_HEIGHTMAP_ASC, 0},
     {".asc"},
     {"ncols", "NCOLS", "\xef\xbb\xbfncols", "\xef\xbb\xbfNCOLS"}},
    {{"a .tiles", TERRAIN_HEIGHTMAP_TILES, 0}, {".tiles"}, {"\x89TILES\r\n"}},
    {{"a GeoTIFF or TIFF", TERRAIN_HEIGHTMAP_TIFF, 0},
     {".tif", ".tiff"},
     {"II*~", "MM~*", "II+~", "MM~+"}},
    {{"an OpenEXR", TERRAIN_HEIGHTMAP_EXR, 0}, {".exr"}, {"v/1\x01"}},
    {{"a WebP", TERRAIN_HEIGHTMAP_WEBP, 0}, {".webp"}, {"RIFF????WEBP"}},
    {{"a BMP", TERRAIN_HEIGHTMAP_PICTURE, 0}, {".bmp"}, {"BM????~~~~"}},
    {{"a JPEG", TERRAIN_HEIGHTMAP_PICTURE, 0}, {".jpg", ".jpeg"}, {"\xff\xd8\xff"}},
    {{"a TGA", TERRAIN_HEIGHTMAP_PICTURE, 0}, {".tga"}, {0}},
    {{"a PPM", TERRAIN_HEIGHTMAP_PICTURE, 0}, {".ppm"}, {"P6\n", "P6\r", "P6 "}},
    {{"a zip", 0, TRN_ZIP}, {".zip"}, {"PK\x03\x04"}},
    {{"a gzip", 0, TRN_GZIP}, {".gz"}, {"\x1f\x8b\x08"}},

    /* What people also download, so that it is refused by name. */
    {{"a NetCDF or HDF", 0, 0}, {0}, {"CDF\x01", "CDF\x02", "\x89HDF"}},
    {{"an Erdas Imagine", 0, 0}, {0}, {"EHFA_HEADER"}},
    {{"a JPEG 2000", 0, 0}, {0}, {"~~~\x0cjP  "}},
    {{"a DTED", 0, 0}, {0}, {"UHL1"}},
    {{"a Terragen", 0, 0}, {0}, {"TERRAGENTERRAIN"}},
    {{"a GeoPackage or MBTiles", 0, 0}, {0}, {"SQLite format 3"}},
    {{"a GDAL virtual", 0, 0}, {0}, {"<VRTDataset"}},
    {{"a plain-text PGM", 0, 0}, {0}, {"P2\n", "P2\r", "P2 "}},
    {{"a GIF", 0, 0}, {0}, {"GIF87a", "GIF89a"}},
};

static bool has_ending(const known_kind *known, const char *name)
{
    for (size_t i = 0; i < TRN_COUNT(known->endings) && known->endings[i]; i++)
        if (trn_path_ends_with(name, known->endings[i]))
            return true;
    return false;
}

static bool has_start(const known_kind *known, const char *bytes, size_t size)
{
    for (size_t i = 0; i < TRN_COUNT(known->starts) && known->starts[i]; i++) {
        const char *start = known->starts[i];
        size_t at = 0;
        while (start[at] && at < size &&
               (start[at] == '?' || bytes[at] == (start[at] == '~' ? '\0' : start[at])))
            at++;
        if (!start[at])
            return true;
    }
    return false;
}

static bool is_bare(terrain_heightmap_format format)
{
    return format == TERRAIN_HEIGHTMAP_R16 || format == TERRAIN_HEIGHTMAP_R32 ||
           format == TERRAIN_HEIGHTMAP_R8 || format == TERRAIN_HEIGHTMAP_S16 ||
           format == TERRAIN_HEIGHTMAP_HGT;
}

trn_file_kind trn_recognize(const char *name, const trn_input *input)
{
    char bytes[16];
    const size_t size = trn_input_peek(input, 0, bytes, sizeof bytes);
    trn_file_kind by_ending = {0};
    for (const known_kind *known = known_kinds; known < known_kinds + TRN_COUNT(known_kinds);
         known++) {
        const bool named = has_ending(known, name);
        if (has_start(known, bytes, size) || (named && is_bare(known->kind.format)))
            return known->kind;
        by_ending = named ? known->kind : by_ending;
    }
    return by_ending;
}

trn_file_kind trn_kind_of(terrain_heightmap_format format)
{
    const known_kind *known = known_kinds;
    while (known->kind.format != format)
        known++;
    return format == TERRAIN_HEIGHTMAP_PICTURE
               ? (trn_file_kind){"a BMP, TGA, JPEG or PPM", format, TRN_NO_ARCHIVE}
               : known->kind;
}

bool trn_has_heightmap_ending(const char *name)
{
    for (size_t i = 0; i < TRN_COUNT(known_kinds); i++)
        if (has_ending(&known_kinds[i], name))
            return true;
    return false;
}

terrain_result trn_check_readable(trn_file_kind kind, const terrain_importer *importer,
                                  terrain_error *error)
{
    if (kind.format == TERRAIN_HEIGHTMAP_AUTO && !kind.archive)
        return TRN_FAIL(error, TERRAIN_ERROR_UNSUPPORTED,
                        "it is %s file, which libterrain does not read; convert it to GeoTIFF or "
                        "PNG, as with: gdal_translate FILE out.tif",
                        kind.title);
    if (importer || (kind.format < TERRAIN_HEIGHTMAP_TIFF && !kind.archive))
        return TERRAIN_OK;
    return TRN_FAIL(error, TERRAIN_ERROR_UNSUPPORTED,
                    "it is %s file, which needs terrain::import: link that and set the options' "
                    "importer to terrain_import_formats(), or %s",
                    kind.title,
                    kind.archive
                        ? "unpack the file"
                        : "convert it: a picture to PNG, and a heightmap with terrain-bake "
                          "FILE --out map.tiles");
}
