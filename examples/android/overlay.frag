in mediump vec4 color;
out mediump vec4 fragment;

void main()
{
    fragment = color;
}
