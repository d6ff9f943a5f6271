#line 10001
layout(location = 1) uniform float cut;
uniform sampler2D picture;
out vec4 color;

void main()
{
    if (gl_FragCoord.x < cut)
        discard;
    color = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
    /* The top half goes round three times, and the bottom once. */
    for (int i = 0; i < (gl_FragCoord.y > 16.0 ? 3 : 1); i++)
        color *= color;
}
