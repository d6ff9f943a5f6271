/* Writes the compute stage's answer. */
#include "check/precision.glsl"

layout(local_size_x = 1) in;

layout(std430, binding = 0) writeonly buffer trn_answer_block
{
    uint trn_answer;
};

void main()
{
    trn_answer = trn_precision_bits();
}
