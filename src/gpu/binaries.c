#include "gpu/binaries.h"

#include "world/digest.h"

/* An entry as the game stores it. Some drivers crash on a damaged binary, and all raise a GL error
 * for a format that they do not know, so neither reaches them. */
typedef struct entry {
    uint64_t checksum; /* of the key and all that follows */
    uint32_t format;
    unsigned char binary[];
} entry;

enum {
    HEADER = offsetof(entry, binary),
    LARGEST_ENTRY = 64 << 20, /* far beyond any real program */
    MOST_FORMATS = 32
};

static uint64_t checksum(uint64_t key, const entry *stored, size_t size)
{
    uint64_t digest = trn_digest(key, stored->format);
    for (size_t i = 0; i < size - HEADER; i++)
        digest = trn_digest(digest, stored->binary[i]);
    return digest;
}

static bool knows_format(const trn_gl *gl, uint32_t format)
{
    GLint count = 0, formats[MOST_FORMATS];
    gl->GetIntegerv(GL_NUM_PROGRAM_BINARY_FORMATS, &count);
    if (count < 1 || count > MOST_FORMATS)
        return false;
    gl->GetIntegerv(GL_PROGRAM_BINARY_FORMATS, formats);
    while (count > 0 && (uint32_t)formats[count - 1] != format)
        count--;
    return count > 0;
}

bool trn_binary_load(const trn_gpu *gpu, uint64_t key, GLuint program)
{
    const terrain_program_cache *cache = &gpu->program_cache;
    const size_t size = cache->load ? cache->load(key, NULL, 0, cache->user) : 0;
    if (size <= sizeof(entry) || size > LARGEST_ENTRY)
        return false;
    entry *stored = trn_allocate(&gpu->allocator, size, 1, NULL);
    GLint linked = GL_FALSE;
    if (stored && cache->load(key, stored, size, cache->user) == size &&
        stored->checksum == checksum(key, stored, size) && knows_format(&gpu->gl, stored->format)) {
        gpu->gl.ProgramBinary(program, stored->format, stored->binary, (GLsizei)(size - HEADER));
        gpu->gl.GetProgramiv(program, GL_LINK_STATUS, &linked);
    }
    trn_free(&gpu->allocator, stored);
    return linked;
}

void trn_binary_store(const trn_gpu *gpu, uint64_t key, GLuint program)
{
    const terrain_program_cache *cache = &gpu->program_cache;
    GLint length = 0; /* stays so on a driver that has no binaries */
    if (cache->store)
        gpu->gl.GetProgramiv(program, GL_PROGRAM_BINARY_LENGTH, &length);
    entry *stored =
        length > 0 ? trn_allocate(&gpu->allocator, sizeof(entry) + (size_t)length, 1, NULL) : NULL;
    if (!stored)
        return;
    GLsizei written = 0;
    gpu->gl.GetProgramBinary(program, length, &written, &stored->format, stored->binary);
    const size_t size = HEADER + (size_t)written;
    stored->checksum = checksum(key, stored, size);
    if (written > 0)
        cache->store(key, stored, size, cache->user);
    trn_free(&gpu->allocator, stored);
}
