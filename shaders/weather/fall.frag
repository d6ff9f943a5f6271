in mediump vec2 offset;
flat in mediump vec4 color;
layout(location = 0) out mediump vec4 fragment;

void main()
{
    fragment = vec4(color.rgb, color.a * clamp(1.3 - 1.3 * dot(offset, offset), 0.0, 1.0));
}
