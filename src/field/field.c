#include "field/field.h"

#include "field/palette.h"
#include "field/streaming.h"
#include "world/bounds/bounds.h"
#include "world/channels.h"
#include "world/uses.h"

static const trn_shader noise_shader = {.compute = "field/noise.comp"};

static terrain_result make_noise(trn_field *field, terrain_error *error)
{
    const trn_texture_plan plan = {"the noise texture", GL_RGBA8,         TRN_NOISE_SIZE,
                                   TRN_NOISE_SIZE,      .filtered = true, .mipmapped = true,
                                   .repeats = true};
    TRN_TRY(trn_texture_create(field->gpu, plan, &field->noise, error));
    TRN_TRY(trn_shaders_use(field->shaders, &noise_shader, 0, error));
    trn_image_bind(field->gpu, 0, &field->noise, GL_WRITE_ONLY);
    trn_dispatch(field->gpu, TRN_NOISE_SIZE, TRN_NOISE_SIZE, 1);
    trn_texture_make_mipmaps(field->gpu, &field->noise);
    return TERRAIN_OK;
}

terrain_result trn_field_create(trn_field *field, trn_shaders *shaders, const terrain_world *world,
                                const terrain_renderer_config *config, int capacity,
                                terrain_error *error)
{
    trn_gpu *gpu = shaders->gpu;
    *field = (trn_field){.gpu = gpu,
                         .shaders = shaders,
                         .world = world,
                         .config = config,
                         .outdated = true,
                         .pages = {.gpu = gpu, .world = world}};
    TRN_TRY(trn_buffer_create(gpu, "the recipe",
                              sizeof(trn_recipe) + sizeof field->plates_parameters, NULL,
                              GL_DYNAMIC_DRAW, &field->recipe_block, error));
    TRN_TRY(trn_buffer_create(gpu, "the palette", sizeof(trn_palette), NULL, GL_DYNAMIC_DRAW,
                              &field->palette_block, error));
    TRN_TRY(make_noise(field, error));
    if (capacity == 0)
        return TERRAIN_OK;

    TRN_TRY(trn_mesh_create(&field->mesh, gpu, (int)config->chunk_cells / 2, error));
    TRN_TRY(
        trn_tree_create(&field->tree, (int)config->chunk_cells, capacity, &gpu->allocator, error));
    field->requests = trn_requests_allocate(capacity, &gpu->allocator, error);
    if (!field->requests)
        return TERRAIN_ERROR_MEMORY;
    return trn_field_is_direct(field) ? TERRAIN_OK
                                      : trn_cache_create(&field->cache, shaders, capacity, error);
}

void trn_field_destroy(trn_field *field)
{
    trn_gpu *gpu = field->gpu;
    if (!gpu)
        return;
    trn_buffer_destroy(gpu, &field->recipe_block);
    trn_buffer_destroy(gpu, &field->palette_block);
    trn_texture_destroy(gpu, &field->noise);
    trn_mesh_destroy(&field->mesh, gpu);
    trn_pages_destroy(&field->pages);
    trn_tree_destroy(&field->tree, &gpu->allocator);
    trn_cache_destroy(&field->cache, gpu);
    trn_free(&gpu->allocator, field->requests);
}

static uint32_t find_page_sources(const trn_field *field)
{
    const trn_recipe *recipe = &field->world->state->recipe;
    uint32_t sources = trn_channels_present(field->world);
    for (int i = 0; field->plates_texture && i < recipe->layer_count; i++)
        if (recipe->layers[i].source == TRN_SOURCE_PLATES)
            sources &= ~(1u << i);
    return sources;
}

/* Cached chunks need their pages only while they are built; direct ones whenever they are drawn. */
static int pages_per_source(const trn_field *field)
{
    const int side =
        (int)(field->config->chunk_cells * field->config->normal_scale >> TRN_PAGE_SHIFT);
    const int for_roots = 9 * ((side + 2) * (side + 2) + 4), for_shadows = 64;
    const int for_chunks = field->tree.capacity * (field->tree.cells > 16 ? 8 : 4) / 5;
    return for_shadows + (trn_field_is_direct(field) ? for_chunks : for_roots);
}

static void apply_change(trn_field *field, trn_change change)
{
    trn_changes_record(&field->changes, change);
    trn_tree_invalidate(&field->tree, change, field->update);
    trn_pages_invalidate(&field->pages, change);
}

static void find_range(trn_field *field)
{
    const terrain_height_hook *hook = &field->world->state->config.height_hook;
    field->range = (field->plates_texture ? trn_world_height_range_any_plates
                                          : trn_world_height_range)(field->world);
    field->uncertainty =
        hook->glsl && !hook->function ? trn_max(fabsf(hook->minimum), fabsf(hook->maximum)) : 0.0f;
    if (field->plates_texture)
        field->uncertainty = INFINITY;
}

static terrain_result catch_up(trn_field *field, terrain_error *error)
{
    const trn_world_state *state = field->world->state;
    TRN_TRY(trn_pages_reserve(&field->pages, field->tree.capacity ? find_page_sources(field) : 0,
                              pages_per_source(field), error));
    field->shaders->variant.features = trn_world_uses(field->world, field->plates_texture != 0);
    find_range(field);

    trn_change changes[TRN_GATHERED_CHANGES + 1];
    size_t count = trn_changes_gather(&field->world->changes, field->revision, field->eye, changes);
    trn_palette palette;
    trn_palette_make(state, field->materials, &palette);
    const bool repainted = memcmp((char *)&palette, (char *)&field->palette, sizeof palette) != 0;
    if (field->outdated || repainted)
        changes[count++] =
            (trn_change){field->outdated ? TRN_CHANGE_HEIGHTS : TRN_CHANGE_COVER, TRN_RECT_ALL};
    for (size_t i = 0; i < count; i++)
        apply_change(field, changes[i]);

    field->palette = palette;
    trn_buffer_write(field->gpu, &field->palette_block, 0, sizeof palette, &palette);
    trn_buffer_write(field->gpu, &field->recipe_block, 0, sizeof state->recipe, &state->recipe);
    trn_buffer_write(field->gpu, &field->recipe_block, sizeof state->recipe,
                     sizeof field->plates_parameters, field->plates_parameters);
    field->revision = field->world->changes.revision;
    field->outdated = false;
    return TERRAIN_OK;
}

terrain_result trn_field_follow(trn_field *field, terrain_error *error)
{
    field->update++;
    if (field->outdated || field->revision != field->world->changes.revision)
        TRN_TRY(catch_up(field, error));
    const float spacing = field->world->state->config.spacing;
    const bool moved = spacing != field->spacing;
    field->spacing = spacing;
    if (field->tree.capacity == 0)
        return TERRAIN_OK;

    const int top = trn_tree_top(field->tree.cells, field->config->view_distance / spacing);
    if (moved || top != field->tree.top)
        trn_tree_reset(&field->tree, top);
    return trn_field_is_direct(field) ? TERRAIN_OK : trn_cache_prepare(field->shaders, error);
}

void trn_field_bind(trn_field *field)
{
    trn_gpu *gpu = field->gpu;
    gpu->gl.BindBufferBase(GL_UNIFORM_BUFFER, TRN_BLOCK_RECIPE, field->recipe_block.name);
    gpu->gl.BindBufferBase(GL_UNIFORM_BUFFER, TRN_BLOCK_PALETTE, field->palette_block.name);
    trn_texture_bind(gpu, TRN_UNIT_NOISE, &field->noise);
    trn_texture_bind(gpu, TRN_UNIT_PLATES,
                     &(trn_texture){.name = field->plates_texture, .target = GL_TEXTURE_2D});
    trn_pages_bind(&field->pages);
    trn_cache_bind(&field->cache, gpu);
}

void trn_field_preview_plates(trn_field *field, GLuint texture, const int32_t parameters[16])
{
    field->plates_texture = texture;
    if (texture)
        memcpy(field->plates_parameters, parameters, sizeof field->plates_parameters);
    field->outdated = true;
}
