/* The fine heights, which are kept in 16 bits each. A texel holds a square of four: the first one
 * exactly, and the others as differences from it, of 9 bits with a shared exponent. So the error is
 * under 1/255 of the largest difference, which is less than a normal's 8 bits can show. */

/* The differences count in units of 2^(exponent - 20) metres, from a micrometre to 2 km. */
float trn_square_unit(uint exponent)
{
    return uintBitsToFloat((exponent + 127u - 20u) << 23);
}

uvec4 trn_pack_square(vec4 heights)
{
    vec3 rises = heights.yzw - heights.x;
    float largest = max(abs(rises.x), max(abs(rises.y), abs(rises.z)));
    /* The smallest unit of which the largest difference is under 256. */
    uint exponent = clamp(floatBitsToUint(largest) >> 23, 114u, 145u) - 114u;
    uvec3 counts =
        uvec3(ivec3(clamp(roundEven(rises / trn_square_unit(exponent)), -255.0, 255.0) + 256.0));
    uvec2 words = uvec2(floatBitsToUint(heights.x),
                        counts.x | counts.y << 9 | counts.z << 18 | exponent << 27);
    return uvec4(words & 0xffffu, words >> 16);
}

/* `corner` is 0 or 1 along x and z. */
float trn_unpack_square(uvec4 texel, ivec2 corner)
{
    uvec2 words = texel.xy | texel.zw << 16;
    int index = corner.x + 2 * corner.y;
    float count = index == 0 ? 0.0 : float(words.y >> 9 * max(index - 1, 0) & 511u) - 256.0;
    return uintBitsToFloat(words.x) + count * trn_square_unit(words.y >> 27);
}
