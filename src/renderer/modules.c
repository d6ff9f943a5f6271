/* Hands a game the files of shaders/modules/ as one text, and binds what they read. */
#include <terrain/modules.h>

#include "renderer/renderer.h"

struct terrain_modules {
    const terrain_renderer *renderer; /* NULL for the noise alone */
    terrain_modules_config config;
    trn_variant variant;
    trn_text text;
};

/* In the order of the TERRAIN_MODULE_ bits. */
static const char *const files[] = {"modules/noise.glsl", "modules/ground.glsl",
                                    "modules/wind.glsl", "modules/sky.glsl"};

/* The macros of common/layout.h that are moved to the game's places. The two height modes take
 * turns at the first three units. */
static const struct place {
    const char *macro;
    uint32_t offset;
} units[] = {{"TRN_UNIT_HEIGHTS", 0},    {"TRN_UNIT_PAGES", 0}, {"TRN_UNIT_SHAPE", 1},
             {"TRN_UNIT_PAGE_TABLE", 1}, {"TRN_UNIT_COLOR", 2}, {"TRN_UNIT_PLATES", 2},
             {"TRN_UNIT_COVER", 3},      {"TRN_UNIT_NOISE", 5}, {"TRN_UNIT_SHADOWS", 6},
             {"TRN_UNIT_CHUNK_TABLE", 4}},
  bindings[] = {{"TRN_BLOCK_FRAME", 0}, {"TRN_BLOCK_PALETTE", 1}, {"TRN_BLOCK_RECIPE", 2}};

terrain_modules_config terrain_modules_defaults(void)
{
    return (terrain_modules_config){.modules = TERRAIN_MODULE_ALL,
                                    .first_texture_unit = TERRAIN_FIRST_FREE_TEXTURE_UNIT,
                                    .first_uniform_binding = TERRAIN_FIRST_FREE_UNIFORM_BINDING};
}

/* Only what these modules' text depends on. */
static trn_variant find_variant(const terrain_modules *modules)
{
    trn_variant variant = {0};
    if (!modules->renderer)
        return variant;
    const trn_variant whole =
        trn_shaders_variant(&modules->renderer->scene->shaders, &(trn_shader){0});
    if (modules->config.modules & TERRAIN_MODULE_GROUND)
        variant = (trn_variant){.features = whole.features,
                                .direct = whole.direct,
                                .chunk_cells = whole.chunk_cells,
                                .normal_shift = whole.normal_shift,
                                .height_hook = whole.height_hook};
    if (modules->config.modules & TERRAIN_MODULE_SKY) {
        variant.output = whole.output;
        variant.shadows = whole.shadows;
    }
    return variant;
}

static void move_places(trn_text *text, const struct place *places, size_t count, uint32_t first)
{
    for (const struct place *place = places; place < places + count; place++)
        trn_text_format(text, "#undef %s\n#define %s %u\n", place->macro, place->macro,
                        (unsigned)(first + place->offset));
}

static terrain_result write_text(terrain_modules *modules, terrain_error *error)
{
    const terrain_modules_config *config = &modules->config;
    trn_override overrides[TRN_HOOK_COUNT + 1];
    trn_expansion expansion = {.text = &modules->text};
    TRN_TRY(trn_source_expand(&expansion, "common/dialect.glsl", error));
    if (modules->renderer) {
        trn_hooks_list(&modules->renderer->hooks, overrides);
        expansion.overrides = modules->variant.height_hook ? overrides : NULL;
        trn_text_format(&modules->text, "#define TRN_MODULES\n");
        trn_variant_define(&modules->variant, &modules->renderer->hooks, &modules->text);
        TRN_TRY(trn_source_expand(&expansion, "common/layout.h", error));
        move_places(&modules->text, units, TRN_COUNT(units), config->first_texture_unit);
        move_places(&modules->text, bindings, TRN_COUNT(bindings), config->first_uniform_binding);
    }
    for (size_t i = 0; i < TRN_COUNT(files); i++)
        if (config->modules >> i & 1)
            TRN_TRY(trn_source_expand(&expansion, files[i], error));
    trn_text_format(&modules->text, "#line 1\n");
    if (modules->text.failed)
        return TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "out of memory for the modules' text");
    return TERRAIN_OK;
}

static terrain_result check_room(const trn_gl *gl, const char *name, uint32_t first, GLint count,
                                 GLenum limit, terrain_error *error)
{
    GLint available = 0;
    gl->GetIntegerv(limit, &available);
    if ((int64_t)first + count > available)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT,
                        "%s is %u, but the modules take %d and this context has %d", name,
                        (unsigned)first, count, available);
    return TERRAIN_OK;
}

static terrain_result prepare_renderer(terrain_renderer *renderer,
                                       const terrain_modules_config *config, terrain_error *error)
{
    TRN_TRY(check_room(&renderer->gpu.gl, "first_texture_unit", config->first_texture_unit,
                       TERRAIN_MODULE_TEXTURE_UNITS, GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, error));
    TRN_TRY(check_room(&renderer->gpu.gl, "first_uniform_binding", config->first_uniform_binding,
                       TERRAIN_MODULE_UNIFORM_BINDINGS, GL_MAX_UNIFORM_BUFFER_BINDINGS, error));
    if (!(config->modules & TERRAIN_MODULE_GROUND))
        return TERRAIN_OK;
    TRN_TRY(trn_scene_check_ground(renderer->scene, error));
    trn_field *field = &renderer->scene->field;
    if (!trn_field_is_direct(field) || field->update)
        return TERRAIN_OK;

    /* The text depends on the recipe, which the renderer has not looked at yet. */
    TRN_TRY(trn_renderer_follow_height_hook(renderer, error));
    trn_guard guard;
    trn_renderer_enter(renderer, &guard, TRN_GUARD_COMPUTE);
    const terrain_result result = trn_field_follow(field, error);
    trn_guard_leave(&guard, &renderer->gpu);
    return result;
}

terrain_result terrain_modules_create(terrain_renderer *renderer,
                                      const terrain_modules_config *config,
                                      terrain_modules **modules, terrain_error *error)
{
    TRN_REQUIRE(modules, error);
    *modules = NULL;
    TRN_REQUIRE(config, error);
    TRN_TRY(trn_allocator_check(&config->allocator, error));
    if (config->modules == 0 || config->modules > TERRAIN_MODULE_ALL)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "modules is %u, not one or more TERRAIN_MODULE_ bits",
                        (unsigned)config->modules);
    const bool bound = config->modules != TERRAIN_MODULE_NOISE;
    if (bound) {
        TRN_REQUIRE(renderer, error);
        TRN_TRY(prepare_renderer(renderer, config, error));
    }

    terrain_modules *created = trn_allocate(&config->allocator, 1, sizeof *created, error);
    if (!created)
        return TERRAIN_ERROR_MEMORY;
    created->renderer = bound ? renderer : NULL;
    created->config = *config;
    created->variant = find_variant(created);
    created->text.allocator = &created->config.allocator;
    const terrain_result result = write_text(created, error);
    if (result == TERRAIN_OK)
        *modules = created;
    else
        terrain_modules_destroy(created);
    return result;
}

void terrain_modules_destroy(terrain_modules *modules)
{
    if (!modules)
        return;
    trn_text_free(&modules->text);
    trn_free(&modules->config.allocator, modules);
}

const char *terrain_modules_glsl(const terrain_modules *modules)
{
    return modules ? modules->text.characters : NULL;
}

bool terrain_modules_outdated(const terrain_modules *modules)
{
    if (!modules)
        return false;
    const trn_variant now = find_variant(modules);
    return memcmp(&now, &modules->variant, sizeof now) != 0;
}

static void bind_textures(const terrain_modules *modules, const trn_slot *slot)
{
    const trn_gl *gl = &modules->renderer->gpu.gl;
    const trn_field *field = &modules->renderer->scene->field;
    const bool direct = trn_field_is_direct(field);
    const trn_texture plates = {.name = field->plates_texture, .target = GL_TEXTURE_2D};
    const trn_texture *const textures[] = {direct ? &field->pages.texels : &field->cache.heights,
                                           direct ? &field->pages.table_texture
                                                  : &field->cache.surfaces[0],
                                           direct ? &plates : &field->cache.surfaces[1],
                                           &field->cache.surfaces[2],
                                           &slot->selection.table_texture,
                                           &field->noise,
                                           &slot->lender->shadows.light};
    GLint active = GL_TEXTURE0;
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (GLuint i = 0; i < TRN_COUNT(textures); i++) {
        const GLuint unit = modules->config.first_texture_unit + i;
        gl->BindSampler(unit, 0);
        trn_texture_bind(field->gpu, unit, textures[i]);
    }
    gl->ActiveTexture((GLenum)active);
}

static void bind_blocks(const terrain_modules *modules, const trn_slot *slot)
{
    const trn_gl *gl = &modules->renderer->gpu.gl;
    const trn_field *field = &modules->renderer->scene->field;
    const GLuint buffers[TERRAIN_MODULE_UNIFORM_BINDINGS] = {
        trn_stream_buffer(&slot->frame_block), field->palette_block.name, field->recipe_block.name};
    GLint general = 0;
    gl->GetIntegerv(GL_UNIFORM_BUFFER_BINDING, &general);
    for (GLuint i = 0; i < TRN_COUNT(buffers); i++)
        gl->BindBufferBase(GL_UNIFORM_BUFFER, modules->config.first_uniform_binding + i,
                           buffers[i]);
    gl->BindBuffer(GL_UNIFORM_BUFFER, (GLuint)general);
}

terrain_result terrain_modules_bind(terrain_modules *modules, uint32_t slot, terrain_error *error)
{
    TRN_REQUIRE(modules, error);
    if (!modules->renderer)
        return TERRAIN_OK;
    const trn_scene *scene = modules->renderer->scene;
    if (terrain_modules_outdated(modules))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "the modules are outdated: create them again, and rebuild their programs");
    if (modules->config.modules & TERRAIN_MODULE_GROUND)
        TRN_TRY(trn_scene_check_ground(scene, error));
    if (slot >= scene->config.view_slots || !scene->slots[slot].updated)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "slot %u has not been updated: call terrain_renderer_update first",
                        (unsigned)slot);
    bind_textures(modules, &scene->slots[slot]);
    bind_blocks(modules, &scene->slots[slot]);
    return TERRAIN_OK;
}
