#include "field/field.h"

#include "kernels/uses.h"
#include "world/bounds/bounds.h"
#include "world/channels.h"
#include "world/uses.h"
#include "world/water/water.h"

enum {
    CHUNKS_PER_LAYER = 1 << 2 * TRN_ATLAS_SHIFT,
    MOST_CHUNKS = 256 * CHUNKS_PER_LAYER, /* fills the layers that a texture is sure to have */
    WORKING_PAGES = 32, /* of each channel: about what one update's chunks and shadows read */
    HOLE_PAGES = 96     /* beyond these, distant holes keep only their cells' outline */
};

/* The block of shaders/field/recipe.glsl. */
typedef struct recipe_block {
    trn_recipe recipe;
    int32_t plates_parameters[16];
} recipe_block;

static const trn_shader noise_shader = {.compute = "field/noise.comp", .standalone = true};

terrain_result trn_field_inputs_create(trn_field_inputs *inputs, trn_shaders *shaders,
                                       terrain_error *error)
{
    trn_gpu *gpu = shaders->gpu;
    const trn_texture_plan blank = {"a blank texture", GL_RGBA32UI, TRN_PAGE_TABLE_WIDTH,
                                    .height = 1};
    TRN_TRY(trn_texture_create(gpu, blank, &inputs->blank, error));
    trn_texture_write(gpu, &inputs->blank, 0, 0, 0, TRN_PAGE_TABLE_WIDTH, 1,
                      (const uint32_t[TRN_PAGE_TABLE_WIDTH][4]){{0}});

    const trn_texture_plan noise = {"the noise texture", GL_RGBA8,         TRN_NOISE_SIZE,
                                    TRN_NOISE_SIZE,      .filtered = true, .mipmapped = true,
                                    .repeats = true};
    TRN_TRY(trn_texture_create(gpu, noise, &inputs->noise, error));
    TRN_TRY(trn_shaders_use(shaders, &noise_shader, TERRAIN_PASS_FORWARD, error));
    trn_image_bind(gpu, 0, &inputs->noise, GL_WRITE_ONLY);
    trn_dispatch(gpu, TRN_NOISE_SIZE, TRN_NOISE_SIZE, 1);
    trn_texture_make_mipmaps(gpu, &inputs->noise);
    return TERRAIN_OK;
}

void trn_field_inputs_destroy(trn_field_inputs *inputs, trn_gpu *gpu)
{
    trn_texture_destroy(gpu, &inputs->noise);
    trn_texture_destroy(gpu, &inputs->blank);
}

void trn_field_preview_plates(trn_field_inputs *inputs, GLuint texture,
                              const int32_t parameters[16])
{
    inputs->plates_texture = texture;
    memcpy(inputs->plates_parameters, parameters, sizeof inputs->plates_parameters);
    inputs->heights_edition++;
}

trn_variant trn_field_variant(const terrain_world *world, const trn_field_inputs *inputs,
                              const terrain_renderer_config *config)
{
    const bool direct = config->height_mode == TERRAIN_HEIGHT_DIRECT;
    const bool crowns = config->layers & TERRAIN_LAYER_OBJECTS && world->state->config.object_count;
    return (trn_variant){
        /* Looking for edits costs a cached chunk next to nothing, and saves new programs at the
         * first one. The direct mode would pay for it at every vertex drawn. */
        .features =
            trn_world_uses(world, inputs->plates_texture != 0) | (direct ? 0 : TRN_USES_EDITS),
        .kinds = trn_world_kinds(world),
        .direct = direct,
        .chunk_cells = (int)config->chunk_cells,
        .normal_shift = (int)config->normal_scale / 2,
        .shading = (int)config->shading,
        .output = (int)config->output,
        .show = (int)config->show,
        .shadows = config->shadow_size == 0 ? 0
                   : crowns                 ? TRN_SHADOWS_OF_CROWNS
                                            : 1,
        .pictures = inputs->materials.any_replaced,
        .motion = config->motion_vectors,
    };
}

static float reach_of(const terrain_renderer_config *config)
{
    return trn_max(config->detail, trn_least_reach((int)config->chunk_cells));
}

static int chunk_capacity(const terrain_renderer_config *config, float spacing)
{
    if (!trn_config_has_ground(config))
        return 0;
    if (config->chunk_capacity)
        return (int)config->chunk_capacity;
    const int need =
        trn_tree_need((int)config->chunk_cells, reach_of(config), config->view_distance / spacing);
    const int layers = (need * (int)config->view_slots + CHUNKS_PER_LAYER - 1) / CHUNKS_PER_LAYER;
    const int capacity = layers * CHUNKS_PER_LAYER;
    return capacity < MOST_CHUNKS ? capacity : MOST_CHUNKS;
}

static int top_level(const terrain_renderer_config *config, float spacing)
{
    return trn_tree_top((int)config->chunk_cells, config->view_distance / spacing);
}

bool trn_field_suits(const trn_field *field, const terrain_renderer_config *config)
{
    return reach_of(config) <= field->most_reach &&
           chunk_capacity(config, field->spacing) <= field->tree.capacity &&
           (!field->tree.capacity || top_level(config, field->spacing) == field->tree.top);
}

terrain_result trn_field_create(trn_field *field, trn_shaders *shaders, const terrain_world *world,
                                const trn_field_inputs *inputs,
                                const terrain_renderer_config *config, terrain_error *error)
{
    trn_gpu *gpu = shaders->gpu;
    *field = (trn_field){
        .gpu = gpu,
        .shaders = shaders,
        .world = world,
        .inputs = inputs,
        .config = config,
        .spacing = world->state->config.spacing,
        .most_reach = reach_of(config),
        .pages = {gpu, world, .only_for_building = config->height_mode == TERRAIN_HEIGHT_CACHED}};
    TRN_TRY(
        trn_stream_create(gpu, "the recipe", sizeof(recipe_block), &field->recipe_block, error));
    TRN_TRY(
        trn_stream_create(gpu, "the palette", sizeof(trn_palette), &field->palette_block, error));
    const int capacity = chunk_capacity(config, field->spacing);
    if (capacity == 0)
        return TERRAIN_OK;

    TRN_TRY(trn_mesh_create(&field->mesh, gpu, (int)config->chunk_cells / 2, error));
    TRN_TRY(
        trn_tree_create(&field->tree, (int)config->chunk_cells, capacity, &gpu->allocator, error));
    trn_tree_reset(&field->tree, top_level(config, field->spacing));
    field->extents = trn_allocate(&gpu->allocator, (size_t)capacity, sizeof *field->extents, error);
    if (!field->extents)
        return TERRAIN_ERROR_MEMORY;
    return trn_field_is_direct(field) ? TERRAIN_OK
                                      : trn_cache_create(&field->cache, shaders, capacity, error);
}

void trn_field_destroy(trn_field *field)
{
    trn_gpu *gpu = field->gpu;
    if (!gpu)
        return;
    trn_stream_destroy(gpu, &field->recipe_block);
    trn_stream_destroy(gpu, &field->palette_block);
    trn_mesh_destroy(&field->mesh, gpu);
    trn_pages_destroy(&field->pages);
    trn_tree_destroy(&field->tree, &gpu->allocator);
    trn_free(&gpu->allocator, field->extents);
    trn_cache_destroy(&field->cache, gpu);
}

/* A bit for each channel that the GPU needs pages of. */
static uint32_t find_channels(const trn_field *field)
{
    const trn_recipe *recipe = &field->world->state->recipe;
    uint32_t channels = field->tree.capacity ? trn_channels_present(field->world) : 0;
    for (int i = 0; field->inputs->plates_texture && i < recipe->layer_count; i++)
        if (recipe->layers[i].source == TRN_SOURCE_PLATES)
            channels &= ~(1u << i);
    return channels;
}

static int count_channels(uint32_t channels)
{
    int count = 0;
    for (; channels; channels &= channels - 1)
        count++;
    return count;
}

/* The pages of one channel that so many direct chunks read, on average: neighbours share them. */
static float pages_per_chunk(const trn_field *field)
{
    return field->tree.cells > 16 ? 1.6f : 0.8f;
}

/* Cached chunks need their pages only while they are built, and the first update builds all roots
 * at once. They have room for edits from the start, so that a game's first costs no
 * hitch. Direct chunks need their pages whenever they are drawn. */
static terrain_result reserve_pages(trn_field *field, terrain_error *error)
{
    const uint32_t channels = find_channels(field);
    const bool direct = trn_field_is_direct(field), cached = !direct && field->tree.capacity;
    const bool holes = channels >> TRN_CHANNEL_HOLES & 1;
    const int count = count_channels((channels | (cached ? 1u << TRN_CHANNEL_EDITS : 0)) &
                                     ~(1u << TRN_CHANNEL_HOLES));
    const int side =
        (int)(field->config->chunk_cells * field->config->normal_scale >> TRN_PAGE_SHIFT);
    const int for_roots = (3 * side + 1) * (3 * side + 1) + 16;
    const int for_chunks = (int)((float)field->tree.capacity * pages_per_chunk(field));
    const int capacity = field->pages.capacity;
    TRN_TRY(trn_pages_reserve(&field->pages, channels, count * (WORKING_PAGES + cached * for_roots),
                              direct * count * for_chunks + holes * HOLE_PAGES, error));
    if (field->pages.capacity == capacity)
        return TERRAIN_OK;

    /* A larger pool is empty, so the chunks that draw from it must fetch their pages again. */
    field->pool_edition++;
    for (int slot = 0; slot < field->tree.resident; slot++)
        if (direct || field->tree.chunks[slot].holed)
            trn_change_merge(&field->tree.chunks[slot].changed,
                             (trn_change){TRN_CHANGE_HEIGHTS, TRN_RECT_ALL});
    return TERRAIN_OK;
}

int trn_field_room(const trn_field *field)
{
    const int channels = count_channels(field->pages.channels & ~(1u << TRN_CHANNEL_HOLES));
    float room = (float)field->tree.capacity;
    if (channels && trn_field_is_direct(field))
        room = trn_min(
            room,
            (float)field->pages.most_pinned / ((float)channels * pages_per_chunk(field)) + 1.0f);
    return (int)room / (int)field->config->view_slots;
}

static void apply_change(trn_field *field, trn_change change)
{
    trn_changes_record(&field->changes, change);
    trn_tree_invalidate(&field->tree, change);
    trn_pages_invalidate(&field->pages, change);
    field->edition++;
}

static void find_range(trn_field *field)
{
    const terrain_height_hook *hook = &field->world->state->config.height_hook;
    const bool previewed = field->inputs->plates_texture != 0;
    field->range =
        (previewed ? trn_world_height_range_any_plates : trn_world_height_range)(field->world);
    field->uncertainty =
        hook->glsl && !hook->function ? trn_max(fabsf(hook->minimum), fabsf(hook->maximum)) : 0.0f;
    if (previewed)
        field->uncertainty = INFINITY;
}

static void follow_palette(trn_field *field, bool first)
{
    trn_palette palette;
    trn_palette_make(field->world->state, field->inputs->materials.list, &palette);
    if (!first && memcmp((char *)&palette, (char *)&field->palette, sizeof palette) == 0)
        return;
    field->palette = palette;
    trn_stream_write(field->gpu, &field->palette_block, sizeof palette, &palette);
    /* Chunks hold colours, and pages do not. */
    trn_tree_invalidate(&field->tree, (trn_change){TRN_CHANGE_COLORS, TRN_RECT_ALL});
    field->edition++;
}

static void follow_heights(trn_field *field)
{
    const trn_world_state *state = field->world->state;
    recipe_block block = {.recipe = state->recipe};
    memcpy(block.plates_parameters, field->inputs->plates_parameters,
           sizeof block.plates_parameters);
    trn_stream_write(field->gpu, &field->recipe_block, sizeof block, &block);
    find_range(field);
    if (state->config.spacing != field->spacing && field->tree.capacity)
        trn_tree_reset(&field->tree, top_level(field->config, state->config.spacing));
    field->spacing = state->config.spacing;
}

terrain_result trn_field_follow(trn_field *field, trn_grid_point eye, terrain_error *error)
{
    const trn_field_inputs *inputs = field->inputs;
    const trn_changes *log = &field->world->changes;
    const bool first = field->update == 0;
    const bool replaced = first || inputs->heights_edition != field->heights_edition;
    const bool changed = replaced || log->revision != field->revision;
    if (changed)
        TRN_TRY(reserve_pages(field, error));
    field->update++;
    field->eye = eye;
    field->shaders->variant = trn_field_variant(field->world, inputs, field->config);
    if (changed || inputs->materials.edition != field->materials_edition)
        follow_palette(field, first);
    field->materials_edition = inputs->materials.edition;
    if (!changed)
        return TERRAIN_OK;

    const trn_change_kind kinds =
        replaced ? TRN_CHANGE_ALL : trn_changes_since(log, field->revision);
    if (kinds & TRN_CHANGE_HEIGHTS)
        follow_heights(field);
    field->highest_water = trn_world_water_ceiling(field->world, TRN_RECT_ALL);
    trn_change changes[TRN_GATHERED_CHANGES] = {{TRN_CHANGE_ALL, TRN_RECT_ALL}};
    const size_t count = replaced ? 1 : trn_changes_gather(log, field->revision, eye, changes);
    for (size_t i = 0; i < count; i++)
        apply_change(field, changes[i]);
    field->revision = log->revision;
    field->heights_edition = inputs->heights_edition;
    return TERRAIN_OK;
}

void trn_field_bind_blocks(const trn_field *field, GLuint first)
{
    const trn_gl *gl = &field->gpu->gl;
    gl->BindBufferBase(GL_UNIFORM_BUFFER, first + TRN_BLOCK_RECIPE,
                       trn_stream_buffer(&field->recipe_block));
    gl->BindBufferBase(GL_UNIFORM_BUFFER, first + TRN_BLOCK_PALETTE,
                       trn_stream_buffer(&field->palette_block));
}

void trn_field_bind_textures(const trn_field *field, GLuint first)
{
    trn_gpu *gpu = field->gpu;
    const trn_field_inputs *inputs = field->inputs;
    const trn_texture plates = {.name = inputs->plates_texture, .target = GL_TEXTURE_2D};
    trn_texture_bind(gpu, first + TRN_UNIT_NOISE, &inputs->noise);
    trn_texture_bind(gpu, first + TRN_UNIT_PLATES, plates.name ? &plates : &inputs->blank);
    if (trn_field_is_direct(field))
        trn_pages_bind(&field->pages, first + TRN_UNIT_HEIGHTS, &inputs->blank);
    else
        trn_cache_bind(&field->cache, gpu, first);
}

void trn_field_bind_pages(const trn_field *field)
{
    if (!trn_field_is_direct(field))
        trn_pages_bind(&field->pages, TRN_UNIT_PAGES, &field->inputs->blank);
}
