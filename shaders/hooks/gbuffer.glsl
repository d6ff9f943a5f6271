layout(location = 0) out mediump vec4 trn_albedo_occlusion;
layout(location = 1) out mediump vec4 trn_normal_roughness;
layout(location = 2) out mediump vec4 trn_translucency_sunlight;

void terrain_hook_gbuffer(terrain_surface surface)
{
    trn_albedo_occlusion = vec4(surface.albedo, surface.occlusion);
    trn_normal_roughness = vec4(surface.normal * 0.5 + 0.5, surface.roughness);
    trn_translucency_sunlight = vec4(surface.translucency, surface.sunlight, 0.0, 1.0);
}
