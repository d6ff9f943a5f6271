/* Shows the vertex stage's answer as the red byte. */
flat in mediump uint trn_bits;
layout(location = 0) out mediump vec4 trn_color;

void main()
{
    trn_color = vec4(float(trn_bits) / 255.0, 0.0, 0.0, 1.0);
}
