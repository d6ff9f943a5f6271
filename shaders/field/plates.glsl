/* The plates' elevation while a preview runs on the GPU. */
layout(binding = TRN_UNIT_PLATES) uniform highp usampler2D trn_plates_map;

/* trn_plates_parameters, ivec4[4], is in the recipe's block. */
float trn_plates_preview(ivec2 vertex)
{
    return 0.0;
}
