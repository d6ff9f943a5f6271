/* Stands each object of the chosen pages on the ground as it is drawn, culls it, works out its
 * light and its wind, and writes it out as a mesh, an impostor, or for a while both. The impostor
 * opens out inside the mesh first, and then the mesh shrinks away, so there is never a gap or a
 * jump. */
#include "common/daylight.glsl"
#include "objects/sighting.glsl"
#include "objects/surface.glsl"

layout(local_size_x = TRN_PAGE_OBJECTS) in;

layout(binding = TRN_UNIT_OWN_1) uniform highp usampler2D trn_geometry;

#define SHAPE trn_shapes_of_kinds[own.shape]
#define OPENING 0.08       /* the reach over which an impostor opens out */
#define LEAST_SAVING 250.0 /* pixels, that pay for a second quad */
#define CLIP_STEPS 32.0
#define WIND_LEVEL 1.5 /* of the wind's texture: a crown evens out the smallest gusts */

struct object {
    vec3 foot;
    float height;
    vec2 visible; /* as trn_sighting's */
    mediump vec2 slope;
    mediump vec3 sway, sway_before;
    mediump float open_sun;
    uvec4 air; /* its second texel */
};

/* How far the wind bends its top, in heights (xy), and how much it stirs its boughs (z). A tall
 * tree swings more slowly than a bush. Each rate divides TRN_TIME_PERIOD. */
vec3 find_sway(trn_standing own, trn_wind wind, float time)
{
    vec2 push = vec2(wind.x, wind.z) * SHAPE.flexibility;
    float strength = length(push);
    push /= 1.0 + strength / 14.0;
    float rate = floor(256.0 * inversesqrt(own.height + 1.0) + float(own.random & 15u)) / 256.0;
    float phase = time * rate + own.turns;
    vec2 swing = vec2(trn_sin_turns(phase), trn_sin_turns(phase + 0.3));
    vec2 bend = push * (1.0 + 0.55 * swing.x) + vec2(push.y, -push.x) * (0.25 * swing.y);
    return vec3(0.0036 * bend, strength / (strength + 4.0));
}

/* The shares of sun and sky at its foot and at its top. Beyond the crowns' shadows it is taken to
 * stand in a wood. */
vec4 find_light(inout object self, trn_standing own)
{
    vec3 low = self.foot + vec3(0.0, 0.3 * self.height, 0.0);
    vec3 high = self.foot + vec3(0.0, 0.8 * self.height, 0.0);
    mediump vec2 open = trn_daylight_above(high);
    self.open_sun = open.x;
    float least = trn_crown_radii.x, sheet = 0.25 * self.height * trn_light_sun.y;
    vec3 mapped = vec3(trn_sun_past_crowns(trn_sun_ray(low, self.foot, self.slope, sheet), least),
                       trn_sun_past_crowns(trn_sun_ray(high, self.foot, self.slope, -sheet), least),
                       trn_fetch_crowns(own.position, least).g);
    float tall = smoothstep(2.0, 14.0, self.height);
    float known =
        clamp(3.0 - 3.0 * distance(own.position, trn_lod_focus.xz) / (trn_crown_radii.z + 1e-3),
              0.0, 1.0);
    vec3 seen = mapped * mix(mix(vec3(1.0), vec3(0.35, 0.95, 0.7), tall), vec3(1.0), known);
    return vec4(seen.x, seen.z, seen.y, mix(seen.z, 1.0, max(tall, 0.6))) * open.xyxy;
}

/* Leaves vary from blue-green to yellow-green, and all things in brightness. A tree that is far
 * off, and so `calm`, is also drawn toward the brightness of all the world's woods. */
vec3 find_tint(trn_standing own, float calm)
{
    vec2 random = (unpackUnorm4x8(own.random).yz * 2.0 - 1.0) * SHAPE.color_variation;
    float leafy = min(2.0 * SHAPE.translucency, 1.0);
    vec3 tint = (1.0 + 0.55 * random.x) * (1.0 + vec3(0.55, 0.0, -0.2) * (random.y + 0.1) * leafy);
    float leeway = 1.2 - 0.2 * trn_light_colorless, mean = trn_cull_wood_brightness;
    float evened =
        min(clamp(SHAPE.brightness, mean / leeway, mean * leeway) / (SHAPE.brightness + 1e-4), 1.9);
    float share = calm * (0.6 + 0.3 * trn_light_colorless);
    return mix(tint, vec3(mix(1.0, evened, leafy * step(1e-4, mean))), share);
}

/* The air among trees is thicker than the open sky's, or a wood's depths would be black. It shows
 * from within and from beside but not from above, and gives way to the true haze. Under a low
 * sun it is faint, so that woods stand dark against the sky. */
vec3 find_mist(vec3 middle, float height, float sun)
{
    float away = length(middle), fog = sign(trn_air_tint.g);
    float share = smoothstep(6.0, 80.0, away) * (1.0 - smoothstep(80.0, 320.0, away)) *
                  smoothstep(-40.0, -10.0, middle.y + 0.5 * height) * (1.0 - 0.7 * sun) *
                  clamp(5.0 * trn_light_sun.y, 0.3, 1.0);
    return trn_light_ambient * vec3(0.027, 0.028, 0.014) * (share * fog);
}

/* Marks the meshlets of one part that are hidden or outside the frustum's sides, and returns how
 * many are left. Each is bounded by an upright cylinder: see src/objects/pack.c. */
uint cull_meshlets(object self, float bound, uint index, int part, uint meshlets)
{
    float scale = bound * self.height, tilt = length(self.slope);
    float slack = (1.5 * length(self.sway.xy) + 0.02) * self.height;
    vec3 pivot = self.foot + vec3(0.0, TRN_IMPOSTOR_PIVOT * self.height, 0.0);
    mat4 sides = trn_cull_sides;
    vec4 inside = sides * vec4(pivot, 1.0), level = sqrt(sides[0] * sides[0] + sides[2] * sides[2]);

    int count = int(meshlets & 0xffffu), left = count;
    for (int word = 0; word < TRN_CULLED_WORDS && 32 * word < count; word++) {
        uint culled = 0u;
        for (int bit = 0; bit < min(count - 32 * word, 32); bit++) {
            int meshlet = int(meshlets >> 16) + 32 * word + bit;
            ivec2 texel = ivec2(trn_data_column(meshlet, TRN_MESHLET_TEXELS) + 16,
                                trn_data_row(meshlet, TRN_MESHLET_TEXELS));
            vec3 shares = unpackUnorm4x8(texelFetch(trn_geometry, texel, 0).w).yzw;
            float radius = shares.z * scale + slack;
            vec2 span = (2.0 * shares.xy - 1.0) * scale + vec2(-1.0, 1.0) * (slack + tilt * radius);
            vec4 most = inside + level * radius + max(sides[1] * span.x, sides[1] * span.y);
            bool hidden = any(lessThan(most, vec4(0.0))) || pivot.y + span.x > self.visible.y ||
                          pivot.y + span.y < self.visible.x;
            culled |= uint(hidden) << bit;
        }
        trn_near_objects[index].culled[part * TRN_CULLED_WORDS + word] = culled;
        left -= bitCount(culled);
    }
    return uint(left);
}

void add_mesh(object self, trn_standing own, float reach)
{
    uint index = atomicAdd(trn_tallies[trn_cull_turn].meshes, 1u);
    vec2 turn = vec2(trn_sin_turns(own.turns + 0.25), trn_sin_turns(own.turns));
    trn_store_placed(
        int(index), uvec4(floatBitsToUint(self.foot), packHalf2x16(vec2(self.height, reach))),
        self.air,
        uvec4(packHalf2x16(turn), packHalf2x16(self.sway.xy), packHalf2x16(self.slope),
              packUnorm4x8(vec4(self.sway.z, own.turns, self.open_sun, SHAPE.radius))),
        uvec4(packHalf2x16(self.sway_before.xy), packUnorm4x8(self.sway_before.zzzz), 0u, 0u));

    int step = int(reach * float(TRN_REACH_STEPS));
    ivec4 pair = SHAPE.meshlets[step >> 1];
    uvec2 meshlets = uvec2((step & 1) == 0 ? pair.xy : pair.zw);
    float depth = sqrt(length(self.foot.xz) * trn_lod_shrink / trn_cull_mesh_distance);
    int bin = min(int(depth * float(TRN_DEPTH_BINS)), TRN_DEPTH_BINS - 1);
    for (int part = 0; part < 2; part++) {
        int own_bin = (part == 0 ? TRN_LIST_SOLID : SHAPE.list) * TRN_DEPTH_BINS + bin;
        trn_near_objects[index].bins[part] = uint(own_bin);
        trn_near_objects[index].meshlets[part] = meshlets[part];
        trn_near_objects[index].offsets[part] =
            atomicAdd(trn_tallies[trn_cull_turn].bins[own_bin],
                      cull_meshlets(self, SHAPE.bound, index, part, meshlets[part]));
    }
}

/* An impostor's pixels only scale what the sky gives a surface, and what the sun gives one that
 * faces it. The wrap is the share of the latter that is left to a surface edge-on to the sun. */
uvec4 probe_light(object self, vec3 middle, float translucency)
{
    mediump vec3 to_eye = normalize(-middle), sun = trn_light_sun;
    mediump vec3 tint = mix(2.0 * unpackUnorm4x8(self.air.w).rgb, vec3(1.0), trn_light_snow);
    terrain_surface surface = terrain_surface(vec3(0.0), tint * unpackHalf2x16(self.air.y).y,
                                              vec3(0.0), 1.0, 1.0, 0.0, translucency, 0);
    trn_weather_surface(surface, 0.7, 0.6);
    surface.roughness = 1.0;
    mediump vec3 sky = terrain_default_light(surface, to_eye);
    surface.occlusion = 0.0;
    surface.sunlight = 1.0;
    mediump float edge_on = terrain_default_light(surface, to_eye).g;
    surface.normal = sun;
    mediump vec3 facing = terrain_default_light(surface, to_eye);
    return uvec4(packHalf2x16(sky.rg), packHalf2x16(vec2(sky.b, facing.r)), packHalf2x16(facing.gb),
                 packHalf2x16(vec2(edge_on / (facing.g + 1e-4), 0.0)));
}

void add_quad(uvec4 place, uvec4 air, uvec4 pose, uvec4 probes, vec2 shown)
{
    uint index = atomicAdd(trn_tallies[trn_cull_turn].impostors, 1u);
    pose.w |= uint(TRN_CLIP_WHOLE * shown.x) << 16 | uint(TRN_CLIP_WHOLE * shown.y) << 24;
    trn_store_placed(trn_cull_most_meshes + int(index), place, air, pose, probes);
}

void add_impostor(object self, trn_standing own, float opened)
{
    vec3 pivot = self.foot + vec3(0.0, TRN_IMPOSTOR_PIVOT * self.height, 0.0);
    vec3 facing = trn_impostor_facing(trn_cull_eye, pivot), right = trn_impostor_right(facing);
    vec2 frame = trn_find_frame(facing, own.turns);
    vec2 extent = trn_frame_extent(own.shape, frame.y) * self.height;
    vec3 middle = pivot + cross(facing, right) * (0.5 * (extent.x + extent.y));
    vec2 half_size = vec2(SHAPE.radius * self.height, 0.5 * (extent.y - extent.x));

    /* A frame is a quarter of the texture's size wide, and about 1.5 times as tall. */
    float texel = sqrt(half_size.x * half_size.y / 1.5) * 8.0 / trn_cull_texture_size;
    float w = max((trn_camera_clip * vec4(middle, 1.0)).w, 1e-3);
    /* Below level 0, generated broad leaves get their dabs. Needles are jagged enough. */
    bool leafy = SHAPE.list == TRN_LIST_LEAVES && SHAPE.translucency > 0.6;
    float mip = max(trn_camera_pixel_log + log2(w / texel), leafy ? -1.5 : 0.0);
    vec3 weights = trn_row_weights(frame.y);
    vec4 looks = vec4(0.5 * dot(SHAPE.bases.xyz, weights), 0.5 * dot(SHAPE.tops.xyz, weights),
                      float(SHAPE.layer) / 255.0, SHAPE.translucency);
    vec2 leans =
        vec2(dot(self.sway.xy, right.xz), dot(self.sway_before.xy, right.xz)) * self.height;
    uvec4 place = uvec4(floatBitsToUint(middle), packHalf2x16(half_size * vec2(opened, 1.0)));
    uvec4 pose = uvec4(packHalf2x16(frame + 0.5), packHalf2x16(vec2(leans.x, mip)),
                       packUnorm4x8(looks), packHalf2x16(vec2(leans.y - leans.x, 0.0)));
    uvec4 probes = probe_light(self, middle, SHAPE.translucency);

    /* The part of its height that is drawn, in coarse steps so that it seldom changes. */
    vec2 shown = 0.5 + (self.visible - middle.y) / (2.0 * half_size.y * length(facing.xz) + 1e-6);
    shown = clamp(floor(CLIP_STEPS * shown + vec2(0.0, 1.0)) / CLIP_STEPS, 0.0, 1.0);

    /* Below its crown a level impostor is nearly empty, so there its trunk gets a narrow quad. A
     * mip level blurs both by a texel. */
    float blur = exp2(max(mip, 0.0)) * 8.0 / trn_cull_texture_size;
    float waist =
        frame.y < 0.29 ? floor(CLIP_STEPS * (SHAPE.waist - 0.3 * blur)) / CLIP_STEPS : 0.0;
    uint narrow = packUnorm4x8(vec4(vec2(0.5 * min(SHAPE.trunk + blur, 1.0)), looks.zw));
    float pixel = w * exp2(trn_camera_pixel_log);
    if (shown.y <= waist) {
        pose.z = narrow;
    } else if (4.0 * half_size.x * half_size.y * (waist - shown.x) > LEAST_SAVING * pixel * pixel &&
               atomicAdd(trn_tallies[trn_cull_turn].trunks, 1u) < uint(trn_cull_most_trunks)) {
        atomicAdd(trn_tallies[trn_cull_turn].repeats, 1u);
        add_quad(place, self.air, uvec4(pose.xy, narrow, pose.w), probes, vec2(shown.x, waist));
        shown.x = waist;
    }
    add_quad(place, self.air, pose, probes, shown);
}

void main()
{
    trn_page_job job = trn_page_jobs[trn_cull_first_job + int(gl_WorkGroupID.x)];
    trn_sighting seen;
    if (!trn_sight(job, int(gl_LocalInvocationIndex), trn_cull_thicket_depth > 0.0, seen))
        return;
    trn_standing own = seen.own;
    trn_place place = seen.place;
    object self;
    self.foot = seen.foot;
    self.height = seen.height;
    self.visible = seen.visible;
    vec3 middle = self.foot + vec3(0.0, 0.5 * self.height, 0.0);

    int flags;
    vec3 normal =
        trn_ground_at(place.chunk, place.vertex, place.inside, place.height, place.morph, flags)
            .normal;
    self.slope = -normal.xz / max(normal.y, 0.6);
    self.sway = find_sway(own, trn_fetch_wind(own.position, WIND_LEVEL), trn_camera_time);
#if TRN_MOTION
    self.sway_before =
        find_sway(own, trn_fetch_wind_before(own.position, WIND_LEVEL), trn_before_time);
#else
    self.sway_before = self.sway;
#endif
    /* In a crown a few pixels tall, the contrast of its top with its foot and with its neighbours
     * is only noise. And with the sun behind the eye, trees hide their own shadows. */
    float calm = smoothstep(12.0, 45.0, trn_detail_distance(middle) / (own.height + 4.0));
    vec4 light = find_light(self, own), haze = trn_haze(middle);
    haze.rgb += haze.a * find_mist(middle, self.height, light.x);
    light.xy = mix(light.xy, light.zw,
                   calm * (0.4 + 0.4 * max(dot(normalize(-middle), trn_light_sun), 0.0)));
    self.air = uvec4(packHalf2x16(haze.rg), packHalf2x16(haze.ba), packUnorm4x8(light),
                     packUnorm4x8(vec4(0.5 * find_tint(own, calm), 0.0)) |
                         uint(flags & (TRN_HOLE_FLAG - 1)) << 24);

    /* From the nearest part of its trunk, so that a giant's foot is whole from beside it. */
    vec3 nearest = vec3(self.foot.x, clamp(trn_lod_focus.y, self.foot.y, self.foot.y + self.height),
                        self.foot.z);
    float reach =
        trn_detail_distance(nearest) / (trn_cull_mesh_distance * trn_mesh_range(own.height));
    float opened = (reach - 1.0 + TRN_FADE_SHARE) / OPENING + 1.0;
    if (job.has_room == 0) {
        opened = 1.0;
    } else if (reach < 1.0) {
        add_mesh(self, own, reach);
        if (opened > 0.0)
            atomicAdd(trn_tallies[trn_cull_turn].repeats, 1u);
    }
    if (opened > 0.0)
        add_impostor(self, own, min(opened, 1.0));
}
