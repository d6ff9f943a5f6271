/* The drawn ground for a reflection, which ripples blur. Its points lie far apart, so each fetch
 * costs a line of the cache: these leave out the morph, and read the coarser of two chunks where
 * that will do. For the cached height mode alone. */
#include "field/drawn.glsl"

/* As trn_find_place, on the chunk's own surface. */
trn_place trn_glimpse_place(vec2 position)
{
    trn_place place = trn_place_in_chunk(position);
    place.height = trn_triangle_height(place.chunk, place.vertex, trn_own_triangle(place));
    return place;
}

trn_ground trn_glimpse_ground(trn_place place, out int flags)
{
    trn_chunk coarse = trn_parent(place.chunk);
    coarse.parent_slot = coarse.slot;
    return trn_ground_at(coarse, place.vertex, place.inside, place.height, 0.0, flags);
}

/* The share of it that is under trees, whether those are drawn singly or as a canopy. */
mediump float trn_glimpse_woods(trn_ground ground)
{
    mediump int finish = ground.loose & 15;
    return finish == TRN_FINISH_LITTER || finish == TRN_FINISH_CROWNS
               ? clamp(2.0 * (0.9 - ground.grass - ground.rock - ground.snow), 0.0, 1.0)
               : 0.0;
}
