/* What every pass of the plates is given: the memory, and the description of the pass. */
#include "kernels/plate_layout.h"

layout(std430, binding = 0) buffer Memory
{
    uint words[];
};

layout(location = 0) uniform ivec4 pass_words[4];

/* There is one memory, so a rule's handle to it carries nothing. */
#define trn_plate_memory int

uint trn_plate_word(trn_plate_memory memory, int index)
{
    return words[index];
}

trn_plate_pass current_pass()
{
    ivec4 a = pass_words[0], b = pass_words[1], c = pass_words[2], d = pass_words[3];
    return trn_plate_pass(a.x, a.y, a.z, a.w, b.x, b.y, b.z, uint(b.w), c.x, c.y, c.z, c.w, d.x,
                          d.y, d.z, d.w);
}
