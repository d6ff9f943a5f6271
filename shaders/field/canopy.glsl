/* Woods as the ground sees them: a dark floor with little grass from near by, and a roof of crowns
 * from afar, where single trees are no longer drawn. The ground works this out once a chunk, and a
 * chunk's level stands for its distance, so the change costs nothing a pixel and morphs with the
 * ground itself. */
#include "field/ground.glsl"

struct trn_canopy {
    float closure; /* the share of the sky that crowns hide */
    vec3 color;    /* the mean of their leaves */
};

trn_woods trn_woods_at(ivec2 vertex, int level)
{
    trn_woods woods = trn_woods(-trn_look.woods.threshold, 0.0, 0.0);
    int octaves = trn_look.woods.kind_count > 0 ? TRN_WOOD_OCTAVES : 0;
    for (int i = 0; i < octaves; i++)
        woods = trn_add_wood_octave(woods, trn_look.woods.octaves[i], vertex.x, vertex.y, level);
    return woods;
}

/* `soil` is the share of the unedited ground that is not rock, sand or snow. */
trn_canopy trn_canopy_at(trn_woods woods, int biome, float height, float steepness, float dryness,
                         float soil, float water_level)
{
    trn_object_site site = trn_object_site(height, steepness, dryness, soil, height - water_level,
                                           woods.depth, woods.stand_u, woods.stand_v);
    vec4 sum = vec4(0.0);
    for (int kind = 0; kind < trn_look.woods.kind_count; kind++) {
        float cover = trn_look.woods.habitats[kind].crown_cover;
        if (cover <= 0.0 || (trn_look.woods.habitats[kind].biomes >> biome & 1u) == 0u)
            continue;
        cover *= trn_object_claim(trn_look.woods.habitats[kind], site);
        if (cover > 0.0)
            sum +=
                cover * vec4(trn_look.woods.habitats[kind].red, trn_look.woods.habitats[kind].green,
                             trn_look.woods.habitats[kind].blue, 1.0);
    }
    return trn_canopy(trn_canopy_closure(sum.a), sum.rgb / max(sum.a, 1e-6));
}

/* The share of the ground that is drawn as crowns, where a texel covers `texel_size` metres. A wood
 * is seen from the side more than from above, and then its crowns hide more. */
float trn_canopy_shown(float closure, float texel_size)
{
    /* The direct mode has vertices alone, where the cache would have four texels. */
    return smoothstep(0.0, 0.42, closure) *
           smoothstep(1.0, 6.0, TRN_DIRECT != 0 ? 0.25 * texel_size : texel_size);
}

/* Lit tops and the gaps between them, which even out once a texel holds many crowns. A wood's edge
 * is darker, since there the shade under its crowns shows. */
vec3 trn_canopy_color(trn_canopy canopy, ivec2 vertex, float texel_size)
{
    float speck = trn_hash_signed(trn_hash(trn_hash_cell(uint(vertex.x), uint(vertex.y), 0u)));
    float lit = TRN_CANOPY_LIT * mix(0.6, 1.0, smoothstep(0.3, 0.8, canopy.closure));
    return canopy.color * (lit * (1.0 + speck * min(0.15, 3.0 / texel_size)));
}
