/* The edits as the GPU gets them: holes and beds at coarse levels, and piles worked on in pieces.
 */
#include "support/testing.h"

#include "world/channels.h"
#include "world/edits/lookup.h"
#include "world/world.h"

#define FLAT "world.layer_count=0;world.biome_count=1;biome1.height_offset=10;water.enabled=false;"

static uint32_t add(terrain_world *world, terrain_edit edit)
{
    uint32_t id = 0;
    assert_ok(terrain_world_add_edit(world, &edit, &id, &error));
    return id;
}

static trn_edit_texel texel_at(const terrain_world *world, int32_t x, int32_t z, int level)
{
    trn_texel words;
    trn_edit_texel texel;
    trn_channel_sample(world, TRN_CHANNEL_EDITS, &(trn_block){1, level, {x}, {z}}, &words);
    memcpy(&texel, words, sizeof texel);
    return texel;
}

/* In square metres, over the cells within 64 m of the origin. */
static double open_area(const terrain_world *world, int level)
{
    const double subcell = trn_spacing(world) * (1 << level) / TRN_SUBCELLS;
    double area = 0;
    for (int32_t z = 0; z < 128; z += 1 << level) {
        for (int32_t x = 0; x < 128; x += 1 << level) {
            trn_texel mask;
            trn_channel_sample(world, TRN_CHANNEL_HOLES, &(trn_block){1, level, {x}, {z}}, &mask);
            const int open = __builtin_popcount(mask[0]) + __builtin_popcount(mask[1]);
            if (open)
                assert_true(
                    trn_channel_touches(world, TRN_CHANNEL_HOLES, (trn_rect){x, z, x, z}, level));
            area += open * subcell * subcell;
        }
    }
    return area;
}

TEST(a_hole_keeps_its_size_in_cells_eight_times_as_wide)
{
    terrain_world *world = test_world("hills", FLAT);
    terrain_edit hole = test_disc(TERRAIN_EDIT_HOLE, 11, 11, 0, 0);
    hole.shape = TERRAIN_SHAPE_BOX;
    add(world, hole);
    for (int level = 0; level <= 6; level++)
        assert_near(open_area(world, level), 16, 0);
    terrain_world_destroy(world);
}

/* The height of a level's triangles, from its page, over vertex (x, z) of level 0. */
static double drawn_height(const terrain_world *world, const terrain_world *bare, int32_t x,
                           int32_t z, int level)
{
    const int32_t size = 1 << level;
    double corners[4];
    for (int i = 0; i < 4; i++) {
        trn_block corner = {1, level, {(x & -size) + i % 2 * size}, {(z & -size) + i / 2 * size}};
        float land[TRN_BLOCK_SIZE];
        trn_world_heights(bare, &corner, land);
        corners[i] = trn_edit_height(texel_at(world, corner.x[0], corner.z[0], level), land[0]);
    }
    const double u = (double)(x & (size - 1)) / size, v = (double)(z & (size - 1)) / size;
    return corners[0] * (1 - fmax(u, v)) + corners[u > v ? 1 : 2] * fabs(u - v) +
           corners[3] * fmin(u, v);
}

TEST(coarse_ground_does_not_cover_a_road)
{
    terrain_world *world = test_world("alps", ""), *bare = test_world("alps", "");
    terrain_path road = terrain_path_defaults();
    road.points = (const double[]){3000, 3000, 3150, 3040, 3260, 2920};
    road.point_count = 3;
    road.width = 6;
    assert_ok(terrain_world_add_path(world, &road, &road.id, &error));
    assert_ok(terrain_world_path(world, road.id, &road, &error));
    for (int level = 2; level <= 6; level++) {
        for (size_t i = 0; i < road.station_count; i += 5) {
            const int32_t x = (int32_t)lround(road.stations[i].x / trn_spacing(world));
            const int32_t z = (int32_t)lround(road.stations[i].z / trn_spacing(world));
            const double cell = trn_spacing(world) * (1 << level);
            const double bed =
                terrain_world_height(world, x * trn_spacing(world), z * trn_spacing(world));
            /* A subcell is 3 to 6 pixels at 1080p, so this is under one. */
            assert_between(drawn_height(world, bare, x, z, level) - bed, -cell,
                           cell / TRN_SUBCELLS / 6);
        }
    }
    terrain_world_destroy(world);
    terrain_world_destroy(bare);
}

TEST(a_trail_between_coarse_vertices_still_shows)
{
    terrain_world *world = test_world("hills", FLAT);
    terrain_path trail = terrain_path_defaults();
    trail.points = (const double[]){-100, 4, 100, 4};
    trail.point_count = 2;
    trail.width = 2;
    assert_ok(terrain_world_add_path(world, &trail, NULL, &error));
    const float painted =
        trn_edit_painted(texel_at(world, 0, 0, 4)) + trn_edit_painted(texel_at(world, 0, 16, 4));
    assert_between(8 * painted, 2, 3.5); /* its width and frayed edges, shared by rows 8 m apart */
    terrain_world_destroy(world);
}

/* Returns how many stamps a vertex then has to apply. */
static size_t prepare(const terrain_world *world, trn_rect rect, int *pieces)
{
    for (*pieces = 0; !trn_channel_prepare(world, TRN_CHANNEL_EDITS, rect, 0); ++*pieces)
        assert_true(*pieces < 10000);
    const trn_edit_node *leaf = world->edits.tree;
    for (trn_rect square = TRN_ROOT_SQUARE; !leaf->count;) {
        int quarter = 0;
        while (!trn_rect_contains(trn_quarter_of(square, quarter), (trn_rect){1, 1, 1, 1}))
            quarter++;
        square = trn_quarter_of(square, quarter);
        leaf = leaf->children[quarter];
    }
    trn_edit_texel texel;
    return trn_strata_apply(leaf, trn_spacing(world), TRN_EDITED_GROUND,
                            (trn_vertices){(int32_t[]){1}, (int32_t[]){1}, &texel, 1});
}

TEST(a_pile_of_wide_strokes_is_prepared_in_pieces_and_only_once)
{
    terrain_world *world = test_world("hills", FLAT), *twin = test_world("hills", FLAT);
    uint32_t seed = 1;
    for (int i = 0; i < 300; i++) {
        terrain_edit stroke = test_disc(i % 2 ? TERRAIN_EDIT_RAISE : TERRAIN_EDIT_PAINT,
                                        test_random(&seed, -80, 80), 0, 60, 0.1f);
        stroke.falloff = 20;
        stroke.strength = 0.3f;
        add(world, stroke);
        add(twin, stroke);
    }
    const trn_rect page = {0, 0, 31, 31};
    int pieces;
    assert_between((double)prepare(world, page, &pieces), 0, 2 * TRN_LEAST_STRATUM);
    assert_between(pieces, 15, 60);
    for (int32_t i = 0; i < 32 * 32; i += 7) {
        const trn_edit_texel quick = texel_at(world, i % 32, i / 32, 0),
                             slow = texel_at(twin, i % 32, i / 32, 0);
        assert_memory_equal(&quick, &slow, sizeof quick);
    }
    const uint32_t latest = add(world, test_disc(TERRAIN_EDIT_RAISE, 0, 0, 80, 1));
    prepare(world, page, &pieces);
    assert_between(pieces, 0, 5);
    assert_ok(terrain_world_remove_edit(world, latest, &error));
    prepare(world, page, &pieces);
    assert_between(pieces, 0, 5);
    terrain_world_destroy(world);
    terrain_world_destroy(twin);
}

static trn_change_kind touched_by(terrain_world *world, terrain_edit_kind kind)
{
    uint64_t since = terrain_world_revision(world);
    const uint32_t id = add(world, test_disc(kind, 50, -50, 1, 1));
    assert_ok(terrain_world_remove_edit(world, id, &error));
    trn_change made, undone;
    assert_true(trn_changes_next(&world->changes, &since, &made));
    assert_true(trn_changes_next(&world->changes, &since, &undone));
    assert_memory_equal(&made, &undone, sizeof made);
    assert_true(trn_rect_contains((trn_rect){93, -107, 107, -93}, made.rect));
    return made.kind & ~(trn_change_kind)TRN_CHANGE_EDITS;
}

TEST(a_change_says_only_what_it_touched)
{
    terrain_world *world = test_world("hills", FLAT);
    for (terrain_edit_kind kind = 0; kind < TERRAIN_EDIT_PATH; kind++)
        assert_int_equal(touched_by(world, kind), kind <= TERRAIN_EDIT_HOLE ? TRN_CHANGE_HEIGHTS
                                                  : kind <= TERRAIN_EDIT_CLEAR_GRASS
                                                      ? TRN_CHANGE_COVER
                                                      : TRN_CHANGE_OBJECTS);
    terrain_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hole_keeps_its_size_in_cells_eight_times_as_wide),
        cmocka_unit_test(coarse_ground_does_not_cover_a_road),
        cmocka_unit_test(a_trail_between_coarse_vertices_still_shows),
        cmocka_unit_test(a_pile_of_wide_strokes_is_prepared_in_pieces_and_only_once),
        cmocka_unit_test(a_change_says_only_what_it_touched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
