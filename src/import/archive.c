/* Gzip and zip files, through zlib and minizip. Both say how large their content is, so a file that
 * claims too much is refused before anything is unpacked. */
#include "import/formats.h"

#include <string.h>
#include <unzip.h>
#include <zlib.h>

enum {
    BEST_COMPRESSION = 1032, /* that deflate can reach */
    GZIP_WINDOW = 16 + MAX_WBITS
};

static terrain_result damaged(terrain_error *error)
{
    return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "the archive is damaged or truncated");
}

static terrain_result make_room(const trn_input *input, const terrain_allocator *allocator,
                                uint64_t size, trn_bytes *content, terrain_error *error)
{
    if (size / BEST_COMPRESSION > input->size)
        return damaged(error);
    if (size > TRN_LARGEST_CONTENT)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT,
                        "it is truncated, or holds more than the limit of 1.5 GB");
    *content = (trn_bytes){trn_allocate(allocator, (size_t)size, 1, error), (size_t)size};
    return content->data ? TERRAIN_OK : TERRAIN_ERROR_MEMORY;
}

static int inflate_all(z_stream *inflater, trn_stream *stream)
{
    unsigned char bytes[16384];
    int status = Z_OK;
    while (status == Z_OK) {
        if (inflater->avail_in == 0) {
            inflater->next_in = bytes;
            inflater->avail_in = (uInt)trn_stream_read(stream, bytes, sizeof bytes);
        }
        status = inflate(inflater, Z_NO_FLUSH);
    }
    inflater->next_in = NULL;
    return status;
}

terrain_result trn_import_gzip(const trn_input *input, const terrain_allocator *allocator,
                               trn_bytes *content, terrain_error *error)
{
    unsigned char last[4];
    TRN_TRY(trn_input_read(input, input->size - sizeof last, last, sizeof last, error));
    const uint32_t size =
        (uint32_t)last[3] << 24 | (uint32_t)last[2] << 16 | (uint32_t)last[1] << 8 | last[0];
    TRN_TRY(make_room(input, allocator, size, content, error));
    z_stream inflater = {.next_out = content->data, .avail_out = size};
    if (inflateInit2(&inflater, GZIP_WINDOW) != Z_OK)
        return TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "out of memory");
    const int status = inflate_all(&inflater, &(trn_stream){input, 0});
    const bool whole =
        status == Z_STREAM_END && inflater.avail_out == 0 && inflater.total_in == input->size;
    inflateEnd(&inflater);
    return whole ? TERRAIN_OK : damaged(error);
}

/* minizip's file functions, for a trn_stream. */
static voidpf open_stream(voidpf stream, const void *name, int mode)
{
    (void)name, (void)mode;
    return stream;
}

static uLong read_stream(voidpf user, voidpf stream, void *bytes, uLong count)
{
    (void)user;
    return (uLong)trn_stream_read(stream, bytes, count);
}

static ZPOS64_T tell_stream(voidpf user, voidpf stream)
{
    (void)user;
    return ((const trn_stream *)stream)->offset;
}

static long seek_stream(voidpf user, voidpf stream, ZPOS64_T offset, int origin)
{
    (void)user;
    trn_stream_seek(stream, offset, origin);
    return 0;
}

static int succeed(voidpf user, voidpf stream)
{
    (void)user, (void)stream;
    return 0;
}

/* Leaves the archive at its one wanted member. */
static terrain_result find_member(unzFile zip, bool (*wanted)(const char *name),
                                  char name[TRN_MEMBER_NAME_SIZE], terrain_error *error)
{
    ZPOS64_T position = 0;
    int status = unzGoToFirstFile(zip);
    for (name[0] = '\0'; status == UNZ_OK; status = unzGoToNextFile(zip)) {
        char next[TRN_MEMBER_NAME_SIZE] = "";
        if (unzGetCurrentFileInfo64(zip, NULL, next, sizeof next - 1, NULL, 0, NULL, 0) != UNZ_OK)
            return damaged(error);
        if (!wanted(next))
            continue;
        if (name[0])
            return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                            "it holds both %s and %s; unpack it, and name one or their folder",
                            name, next);
        memcpy(name, next, sizeof next);
        position = unzGetOffset64(zip);
    }
    if (status != UNZ_END_OF_LIST_OF_FILE)
        return damaged(error);
    if (!name[0])
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "no file in it is named as a heightmap is");
    return unzSetOffset64(zip, position) == UNZ_OK ? TERRAIN_OK : damaged(error);
}

static terrain_result read_member(unzFile zip, const trn_input *input,
                                  const terrain_allocator *allocator, trn_bytes *content,
                                  terrain_error *error)
{
    unz_file_info64 member;
    if (unzGetCurrentFileInfo64(zip, &member, NULL, 0, NULL, 0, NULL, 0) != UNZ_OK)
        return damaged(error);
    if (member.flag & 1 || (member.compression_method && member.compression_method != Z_DEFLATED))
        return TRN_FAIL(error, TERRAIN_ERROR_UNSUPPORTED,
                        "it is encrypted, or packed by another method than deflate; unpack it");
    TRN_TRY(make_room(input, allocator, member.uncompressed_size, content, error));
    const bool whole =
        unzOpenCurrentFile(zip) == UNZ_OK &&
        unzReadCurrentFile(zip, content->data, (unsigned)content->size) == (int)content->size;
    return unzCloseCurrentFile(zip) == UNZ_OK && whole ? TERRAIN_OK
                                                       : damaged(error); /* by its CRC */
}

terrain_result trn_import_zip(const trn_input *input, const terrain_allocator *allocator,
                              bool (*wanted)(const char *name), char name[TRN_MEMBER_NAME_SIZE],
                              trn_bytes *content, terrain_error *error)
{
    trn_stream stream = {input, 0};
    zlib_filefunc64_def functions = {.zopen64_file = open_stream,
                                     .zread_file = read_stream,
                                     .ztell64_file = tell_stream,
                                     .zseek64_file = seek_stream,
                                     .zclose_file = succeed,
                                     .zerror_file = succeed,
                                     .opaque = &stream};
    unzFile zip = unzOpen2_64("", &functions);
    if (!zip)
        return damaged(error);
    terrain_result result = find_member(zip, wanted, name, error);
    if (result == TERRAIN_OK)
        result = read_member(zip, input, allocator, content, error);
    unzClose(zip);
    return result;
}
