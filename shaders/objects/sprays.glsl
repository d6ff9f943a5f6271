/* Sprays of leaves and needles. The stem runs along the texture's diagonal, with shoots to each
 * side like a herring's bones, so that a spray fills the kite that it is drawn on. Points here have
 * y from 0 to 1 along the stem, and x across it. */
#include "kernels/hash.h"
#include "objects/layout.h"

const vec3 trn_twig_color = vec3(0.9, 0.42, 1.1);

/* What is uppermost at the texel so far. */
struct trn_canvas {
    vec2 point;
    float texel;
    vec4 color;
    float depth;
};

/* Straight, from `root` along the unit vector `heading`. */
struct trn_shoot {
    vec2 root, heading;
    float size;
    uint seed;
};

vec4 trn_randoms(uint seed)
{
    return unpackUnorm4x8(trn_hash(seed));
}

vec2 trn_turn(vec2 heading, float angle)
{
    return heading * cos(angle) + vec2(heading.y, -heading.x) * sin(angle);
}

/* The texel's place across a shoot and along it. */
vec2 trn_beside(trn_canvas canvas, trn_shoot shoot)
{
    vec2 from = canvas.point - shoot.root;
    return vec2(from.x * shoot.heading.y - from.y * shoot.heading.x, dot(from, shoot.heading));
}

/* `inside` is the distance from the edge of what is painted. */
void trn_dab(inout trn_canvas canvas, float inside, float depth, vec3 color)
{
    float coverage = clamp(0.5 + inside / canvas.texel, 0.0, 1.0);
    if (coverage > 0.0 && (depth > canvas.depth || coverage > canvas.color.a)) {
        canvas.color.rgb = canvas.color.a > 0.0 ? mix(canvas.color.rgb, color, coverage) : color;
        canvas.depth = depth;
    }
    canvas.color.a = max(canvas.color.a, coverage);
}

void trn_paint_twig(inout trn_canvas canvas, trn_shoot shoot, float radius)
{
    vec2 at = trn_beside(canvas, shoot);
    if (at.y > 0.0 && at.y < shoot.size)
        trn_dab(canvas, radius * (1.0 - 0.6 * at.y / shoot.size) - abs(at.x), 0.1, trn_twig_color);
}

/* Each leaf has its own tilt, so one half of it is lighter, and its own brightness. */
void trn_paint_leaf(inout trn_canvas canvas, trn_shoot leaf, float light)
{
    vec2 at = trn_beside(canvas, leaf) / leaf.size;
    vec2 tip = leaf.root + leaf.heading * leaf.size;
    if (at.y < 0.1 || at.y > 1.0 || abs(at.x) > 0.4 || abs(tip.x) > min(tip.y, 1.0 - tip.y) - 0.012)
        return;
    vec4 random = trn_randoms(leaf.seed + 77u);
    float along = (at.y - 0.1) / 0.9, across = abs(at.x + (random.x - 0.5) * 0.3 * at.y * at.y);
    float rib = abs(fract(6.0 * (along - 0.9 * across)) - 0.5);
    float width = (0.62 + 0.33 * random.y) * sqrt(along) * (1.0 - along * along) * 0.68;
    float depth = light * (0.6 + 0.8 * random.z);
    light = depth * (1.0 + sign(at.x) * 0.3 * (random.x - 0.5)) * (0.7 + 0.45 * along + 0.14 * rib);
    vec3 color = light * vec3(0.75 + 0.5 * random.w, 1.0, 1.25 - 0.5 * random.w);
    trn_dab(canvas, (width * (0.94 + 0.12 * rib) - across) * leaf.size, depth, color);
}

/* Leaves grow in fans. From afar single leaves blur, but a fan still shows: as a light or a dark
 * dab, with gaps around it. */
void trn_paint_leafy_shoot(inout trn_canvas canvas, trn_shoot shoot, float leaf_size)
{
    trn_paint_twig(canvas, shoot, 0.003);
    float pitch = 1.35 * leaf_size;
    int leaves = int(4.0 + 2.0 * trn_paint_fullness);
    for (int fan = 0; fan <= int(min(shoot.size - 0.04, 0.4) / pitch); fan++) {
        uint seed = shoot.seed + 32u * uint(fan);
        vec4 own = trn_randoms(seed - 1u);
        vec2 heading = trn_turn(shoot.heading, fan == 0 ? 0.0 : (float(fan & 1) - 0.5) * 1.6);
        vec2 root = shoot.root + shoot.heading * (shoot.size - pitch * (float(fan) + 0.3 * own.x));
        if (distance(root, canvas.point) > 2.0 * leaf_size)
            continue;
        float light = (0.42 + 1.1 * own.y * own.y) * (fan == 0 ? 1.15 : 0.88);
        for (int i = 0; i < leaves; i++) {
            vec4 random = trn_randoms(seed + uint(i));
            float angle = 4.2 * ((float(i) + random.x) / float(leaves) - 0.5);
            vec2 stalk = heading * (0.6 * leaf_size * (random.z - abs(0.25 * angle)));
            trn_paint_leaf(canvas,
                           trn_shoot(root + stalk, trn_turn(heading, angle),
                                     leaf_size * (0.75 + 0.45 * random.y), seed + uint(i)),
                           light);
        }
    }
}

/* Needles are a comb along each side, slanting forward, and paler where they grew this year. */
void trn_paint_needles(inout trn_canvas canvas, trn_shoot shoot, float reach, float pitch,
                       float light)
{
    vec2 at = trn_beside(canvas, shoot);
    float across = abs(at.x),
          root = at.y - across * (0.7 + 1.5 * at.y * at.y / (shoot.size * shoot.size));
    if (across > reach || root < 0.0 || root > shoot.size)
        return;
    vec4 random = trn_randoms(shoot.seed + uint(root / pitch) * 2u + (at.x > 0.0 ? 1u : 0u));
    vec4 own = trn_randoms(shoot.seed - 1u);
    float out_share = across / (reach * (0.65 + 0.35 * random.x));
    float width = 0.58 * (1.0 - 0.8 * out_share * out_share) - abs(fract(root / pitch) - 0.5);
    float young = smoothstep(shoot.size - 0.06, shoot.size, root);
    vec3 color =
        mix(vec3(1.0, 1.0, 0.9), vec3(1.6, 1.4, 0.9), young * own.y) *
        ((0.55 + 0.65 * out_share) * (0.75 + 0.5 * random.y) * (0.55 + 0.9 * own.x) * light);
    trn_dab(canvas, min(0.7 * width * pitch, reach * (1.0 - out_share)), own.x + 0.2, color);
}

/* A spruce's shoots branch once more. A pine's are bare but for tufts at their ends. */
void trn_paint_needled_shoot(inout trn_canvas canvas, trn_shoot shoot, bool tufts)
{
    trn_paint_twig(canvas, shoot, 0.004);
    float pitch = tufts ? 0.085 : 0.036;
    int count = int(shoot.size / pitch);
    for (int i = tufts ? 0 : -1; i < count; i++) {
        trn_shoot twig = shoot;
        twig.seed += 512u * uint(i + 1);
        vec4 random = trn_randoms(twig.seed);
        if (i >= 0) {
            twig.root += shoot.heading * (shoot.size - pitch * (float(i) + 1.0 + 0.4 * random.z));
            twig.heading =
                trn_turn(shoot.heading,
                         tufts && i == 0 ? 0.0 : (float(i & 1) - 0.5) * (1.1 + 0.6 * random.x));
            twig.size = (tufts ? 0.1 : min(0.045 + 0.012 * float(i), 0.1)) * (0.7 + 0.5 * random.y);
        }
        float light =
            max(1.15 - 0.07 * float(max(i, 0)), 0.7) * (0.8 + 0.4 * trn_randoms(shoot.seed).w);
        vec2 tip = twig.root + twig.heading * twig.size * (tufts ? 1.5 : 1.05);
        if (abs(tip.x) < min(tip.y, 1.0 - tip.y) - 0.01)
            trn_paint_needles(canvas, twig, (tufts ? 0.045 : 0.0155) * pow(trn_paint_fullness, 0.4),
                              (tufts ? 0.011 : 0.0058) * sqrt(trn_paint_fullness), light);
    }
}

/* `texel` is a texel's side, along the stem. */
vec4 trn_paint_spray(vec2 uv, float texel)
{
    trn_canvas canvas =
        trn_canvas(0.5 * vec2(uv.x - uv.y, uv.x + uv.y), texel, vec4(1.0, 1.0, 1.0, 0.0), 0.0);
    int kind = trn_paint_kind;
    float leaf_size = kind == TRN_PAINT_LEAVES ? 0.072 : 0.056;
    int shoots = kind == TRN_PAINT_SMALL_LEAVES ? 10 : kind == TRN_PAINT_TUFTS ? 8 : 9;
    if (kind < TRN_PAINT_LEAVES)
        shoots += int(2.0 * trn_paint_fullness - 1.5);
    for (int i = 0; i <= shoots; i++) {
        uint seed = trn_hash(uint(i + 32 * kind));
        vec4 random = trn_randoms(seed + 999u);
        float start = i == shoots ? 0.0 : 0.07 + 0.74 * (float(i) + 0.4 * random.z) / float(shoots);
        float angle = i == shoots ? 0.0 : (float(i & 1) - 0.5) * (1.15 + 0.35 * random.x);
        vec2 heading = trn_turn(vec2(0.0, 1.0), angle);
        float room = (1.0 - start) / (abs(heading.x) + heading.y) - 0.07;
        trn_shoot shoot = trn_shoot(vec2(0.0, start), heading,
                                    room * (i == shoots ? 1.0 : 0.62 + 0.38 * random.y), seed);
        if (abs(trn_beside(canvas, shoot).x) > 0.14)
            continue;
        if (kind >= TRN_PAINT_LEAVES)
            trn_paint_leafy_shoot(canvas, shoot, leaf_size);
        else
            trn_paint_needled_shoot(canvas, shoot, kind == TRN_PAINT_TUFTS);
    }
    return canvas.color;
}

/* A fern's frond runs up the middle. Its leaflets sweep forward, and each is lobed in its turn. */
vec4 trn_paint_frond(vec2 uv, float texel)
{
    const float pitch = 0.046;
    trn_canvas canvas = trn_canvas(vec2(uv.x - 0.5, uv.y), texel, vec4(1.0, 1.0, 1.0, 0.0), 0.0);
    float across = abs(canvas.point.x), hand = step(0.0, canvas.point.x);
    float row = (uv.y - across * (0.1 + 1.2 * across)) / pitch + 0.4 * hand;
    float along = (floor(row) + 0.5) * pitch, off_rib = abs(fract(row) - 0.5);
    vec4 random = trn_randoms(uint(row + 8.0) * 2u + uint(hand));
    float outline = min(0.03 + 0.45 * along, min(0.225 - 0.15 * along, 0.375 * (1.0 - along)));
    float out_share = across / max(outline * (0.88 + 0.12 * random.x), 1e-3);
    float lobe = abs(2.0 * fract(across / 0.019 - 0.7 * off_rib) - 1.0);
    float width = 0.47 * (1.0 - out_share * out_share) * (1.0 - 0.5 * lobe * lobe);
    float light = (0.8 + 0.3 * random.y) * (0.8 + 0.35 * min(out_share, 1.0)) *
                  (1.15 - 0.25 * lobe - 0.3 * off_rib);
    if (along > 0.1)
        trn_dab(canvas, (width - off_rib) * pitch, 0.2, light * vec3(0.85 + 0.3 * random.z, 1, 1));
    trn_dab(canvas, 0.0045 * (1.0 - uv.y) - across, 0.3, vec3(1.2, 0.85, 0.8));
    return canvas.color;
}
