/* Heightmaps, plates and edits, as the CPU resampled them onto each level's vertices. */
#include "common/layout.h"
#include "kernels/edit.h"
#include "kernels/page.h"
#include "kernels/uses.h"
#include "kernels/water.h"

layout(binding = TRN_UNIT_PAGES) uniform highp usampler2D trn_pages;

/* A hash table with linear probing: a page's x, z, kind, and slot + 1. It is never full. */
layout(binding = TRN_UNIT_PAGE_TABLE) uniform highp usampler2D trn_page_table;

#define TRN_USES(feature) ((TRN_FEATURES & (feature)) != 0)

uvec4 trn_page_texel(int source, ivec2 vertex, int level, uvec4 absent)
{
    ivec2 texel = (vertex >> level) + TRN_PAGE_LEAD;
    uvec3 key = uvec3(texel >> TRN_PAGE_SHIFT, trn_page_kind(source, level));
    int mask = textureSize(trn_page_table, 0).y * TRN_PAGE_TABLE_WIDTH - 1;
    int first = int(trn_page_hash(key.x, key.y, key.z)) & mask;
    /* A return from within the loop would hold four registers through every loop around it. */
    uvec4 entry = uvec4(0u);
    for (int probe = 0; probe <= mask; probe++) {
        int index = (first + probe) & mask;
        entry = texelFetch(trn_page_table,
                           ivec2(index % TRN_PAGE_TABLE_WIDTH, index / TRN_PAGE_TABLE_WIDTH), 0);
        if (entry.w == 0u || entry.xyz == key)
            break;
    }
    if (entry.w == 0u)
        return absent;
    int slot = int(entry.w) - 1;
    ivec2 corner = ivec2(slot % TRN_PAGES_ACROSS, slot / TRN_PAGES_ACROSS) << TRN_PAGE_SHIFT;
    return texelFetch(trn_pages, corner + (texel & ((1 << TRN_PAGE_SHIFT) - 1)), 0);
}

trn_edit_texel trn_edits_at(ivec2 vertex, int level)
{
    uvec4 texel = uvec4(floatBitsToUint(1.0), 0u, 0u, 0u);
    if (TRN_USES(TRN_USES_EDITS))
        texel = trn_page_texel(TRN_CHANNEL_EDITS, vertex, level, texel);
    return trn_edit_texel(uintBitsToFloat(texel.x), uintBitsToFloat(texel.y), texel.z, texel.w);
}

trn_water_texel trn_water_texel_at(ivec2 vertex, int level)
{
    uvec4 texel = uvec4(uvec2(floatBitsToUint(TRN_NO_WATER)), 0u, 0u);
    texel = trn_page_texel(TRN_CHANNEL_WATER, vertex, level, texel);
    return trn_water_texel(uintBitsToFloat(texel.x), uintBitsToFloat(texel.y), texel.z, texel.w);
}

/* `sea_level` is the cover rules'. */
trn_water trn_water_at(ivec2 vertex, int level, float sea_level)
{
    if (!TRN_USES(TRN_USES_RIVERS))
        return trn_sea_water(sea_level);
    return trn_texel_water(trn_water_texel_at(vertex, level), sea_level);
}
