#include "import/formats.h"

#include <stdio.h>

size_t trn_stream_read(trn_stream *stream, void *bytes, size_t count)
{
    const size_t moved = trn_input_peek(stream->input, stream->offset, bytes, count);
    stream->offset += moved;
    return moved;
}

uint64_t trn_stream_seek(trn_stream *stream, uint64_t offset, int origin)
{
    const uint64_t base = origin == SEEK_CUR   ? stream->offset
                          : origin == SEEK_END ? stream->input->size
                                               : 0;
    return stream->offset = base + offset;
}
