/* The patterns of a wood: its floor, and its roof. This is a part of patterns.comp, which says what
 * each gives. */

/* Drops `count` pointed things in each of `cells` x `cells` squares, at any angle, on `under`. The
 * highest lies on top. `size` is half their length and half their width, in squares, and `most` is
 * the height of the highest, their mean brightness, and their mean accent. */
vec3 strew(vec3 under, vec2 uv, float cells, int count, vec2 size, vec3 most)
{
    vec2 point = uv * cells;
    for (int i = 0; i < 9 * count; i++) {
        vec2 cell = floor(point) + vec2(i % 3 - 1, i / 3 % 3 - 1);
        uint hash = trn_tiling_hash(cell, vec2(cells), uint(i / 9));
        vec4 pose = unpackUnorm4x8(hash), luck = unpackUnorm4x8(trn_hash(hash));
        vec2 heading = vec2(trn_sin_turns(pose.z), trn_sin_turns(pose.z + 0.25));
        vec2 offset = (point - cell - pose.xy) / (0.45 + 0.55 * pose.w);
        float along = dot(offset, heading) / size.x;
        float across = dot(offset, vec2(-heading.y, heading.x)) + 0.2 * size.x * along * along;
        float texels = (size.y * (1.0 - along * along) - abs(across)) * SIDE / cells;
        vec3 own = vec3(most.x * luck.x, most.y + 0.5 * luck.x + 0.5 * luck.y - 0.5,
                        most.z + 1.2 * (luck.z - 0.5));
        if (own.x > under.x && abs(along) < 1.0)
            under = mix(under, own, clamp(texels + 0.5, 0.0, 1.0));
    }
    return under;
}

/* Needles on dark humus, with dead leaves and a few twigs on them. */
vec3 leaves(vec2 uv, fields at)
{
    vec3 top = vec3(0.0, 0.12 * at.fine - 0.35, 0.0);
    top = strew(top, uv, 43.0, 4, vec2(0.9, 0.06), vec3(0.0012, 0.0, 0.2));
    top = strew(top, uv, 37.0, 1, vec2(0.75, 0.36), vec3(0.002, 0.1, 0.3));
    return strew(top, uv, 7.0, 1, vec2(0.9, 0.02), vec3(0.005, 0.0, -0.2));
}

/* The same from a few steps away, with fallen branches, and cushions of moss, which the accent
 * marks. */
vec3 moss(vec2 uv, fields at)
{
    float cushion = smoothstep(0.05, 0.3, at.broad + 0.4 * at.fine + 0.6 * (0.4 - at.large.x));
    float litter = (luck_of(at.small) - 0.5) * (1.0 - cushion);
    vec3 top = vec3(0.003 * cushion * (1.2 - at.large.x) + 0.0007 * at.fine,
                    0.7 * litter + 0.25 * at.fine + 0.2 * cushion, 0.6 - 1.7 * cushion);
    return strew(top, uv, 13.0, 1, vec2(0.7, 0.03), vec3(0.005, -0.45, 0.5));
}

/* Trees from the side and a little above, with v running up: see canopy.glsl. Each hides the feet
 * of those behind it, and darkens toward its own. Spires are darker than round crowns, and the
 * accent tells the two apart. The height is toward the eye. */
vec3 crowns(vec2 uv, fields at)
{
    const vec2 trees = vec2(39.0, 30.0);
    vec2 point = uv * trees;
    vec3 top = vec3(0.0, -0.9, 0.0);
    for (int i = 0; i < 12; i++) {
        vec2 cell = floor(point) + vec2(i % 3 - 1, 2 - i / 3);
        uint hash = trn_tiling_hash(cell, trees, 2u);
        vec4 own = unpackUnorm4x8(hash);
        vec2 offset = (cell + own.xy - point) / (0.6 + 0.45 * own.w);
        float spire = float(own.z < 0.5), down = max(offset.y, 0.0) / mix(1.6, 2.0, spire);
        float radius = mix(1.7 * sqrt(max(down - down * down, 0.0)), 0.8 * down, spire) *
                       (1.0 + 0.3 * at.fine);
        float inside = clamp((radius - abs(offset.x)) * SIDE / trees.x, 0.0, float(down < 1.0));
        float bulge = sqrt(max(radius * radius - offset.x * offset.x, 0.0));
        vec3 tree = vec3(0.5 * bulge / trees.x,
                         0.55 - 1.2 * down - 0.15 * spire + 0.7 * fract(17.0 * own.w) - 0.35,
                         1.7 * own.z - 0.85 - 0.3 * spire);
        top = mix(top, tree, inside);
    }
    return top + vec3(0.0, 0.16 * at.fine + 0.2 * at.broad, 0.3 * at.broad);
}
