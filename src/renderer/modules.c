/* Hands a game the files of shaders/modules/ as one text, and binds what they read. */
#include <terrain/modules.h>

#include "renderer/hooks.h"

struct terrain_modules {
    terrain_renderer *renderer; /* NULL for the noise alone */
    terrain_modules_config config;
    trn_variant variant;
    trn_text text;
};

/* In the order of the TERRAIN_MODULE_ bits. */
static const char *const files[] = {"modules/noise.glsl", "modules/ground.glsl",
                                    "modules/wind.glsl", "modules/sky.glsl"};

/* The macros of common/layout.h that are moved up to the game's first unit and binding. */
#define PLACE(macro)                                                                               \
    {                                                                                              \
#macro, macro                                                                              \
    }
static const struct place {
    const char *macro;
    uint32_t offset;
} units[] = {PLACE(TRN_UNIT_HEIGHTS), PLACE(TRN_UNIT_SHAPE),   PLACE(TRN_UNIT_COLOR),
             PLACE(TRN_UNIT_PLATES),  PLACE(TRN_UNIT_COVER),   PLACE(TRN_UNIT_CHUNK_TABLE),
             PLACE(TRN_UNIT_NOISE),   PLACE(TRN_UNIT_SHADOWS), PLACE(TRN_UNIT_SKY)},
  bindings[] = {PLACE(TRN_BLOCK_FRAME), PLACE(TRN_BLOCK_PALETTE), PLACE(TRN_BLOCK_RECIPE)};

_Static_assert(TRN_UNIT_OWN_0 == TERRAIN_MODULE_TEXTURE_UNITS, "modules get the shared units");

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
    /* The recipe as the last update saw it, and the settings as the game last gave them. */
    const terrain_renderer *renderer = modules->renderer;
    const trn_core *core = &renderer->core;
    trn_variant whole = trn_field_variant(core->world, &core->inputs, &renderer->config);
    if (renderer->setup->field.update) {
        whole.features = renderer->setup->shaders.variant.features;
        whole.kinds = renderer->setup->shaders.variant.kinds;
    }
    whole = trn_variant_for(whole, &core->hooks, &(trn_shader){0});
    if (modules->config.modules & TERRAIN_MODULE_GROUND)
        variant = (trn_variant){.features = whole.features,
                                .kinds = whole.kinds,
                                .direct = whole.direct,
                                .chunk_cells = whole.chunk_cells,
                                .normal_shift = whole.normal_shift,
                                .height_hook = whole.height_hook};
    if (modules->config.modules & TERRAIN_MODULE_SKY) {
        variant.output = whole.output;
        /* So that a world may gain or lose objects, and no module is outdated. */
        variant.shadows = whole.shadows ? TRN_SHADOWS_OF_CROWNS : 0;
    }
    return variant;
}

static void move_places(trn_text *text, const struct place *places, size_t count, uint32_t first)
{
    for (const struct place *place = places; place < places + count; place++)
        trn_text_format(text, "#undef %s\n#define %s %u\n", place->macro, place->macro,
                        (unsigned)(first + place->offset));
}

/* A game's programs get the view as a block, since the library does not set their uniforms. */
static terrain_result declare_view(terrain_modules *modules, trn_expansion *expansion,
                                   terrain_error *error)
{
    trn_text_format(&modules->text,
                    "layout(std140, binding = TRN_BLOCK_FRAME) uniform trn_frame_block {\n");
    trn_uniforms_declare(modules->renderer->core.groups, "", &modules->text);
    trn_text_format(&modules->text, "};\n");
    return trn_source_expand(expansion, "modules/view.glsl", error);
}

static terrain_result write_text(terrain_modules *modules, terrain_error *error)
{
    const terrain_modules_config *config = &modules->config;
    trn_override overrides[TRN_HOOK_COUNT + 1];
    trn_expansion expansion = {.text = &modules->text};
    TRN_TRY(trn_source_expand(&expansion, "common/dialect.glsl", error));
    if (modules->renderer) {
        trn_hooks_list(&modules->renderer->core.hooks, overrides);
        expansion.overrides = modules->variant.height_hook ? overrides : NULL;
        trn_text_format(&modules->text, "#define TRN_MODULES\n");
        trn_variant_define(&modules->variant, &modules->renderer->core.hooks, &modules->text);
        TRN_TRY(trn_source_expand(&expansion, "common/layout.h", error));
        move_places(&modules->text, units, TRN_COUNT(units), config->first_texture_unit);
        move_places(&modules->text, bindings, TRN_COUNT(bindings), config->first_uniform_binding);
        TRN_TRY(declare_view(modules, &expansion, error));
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
    TRN_TRY(check_room(&renderer->core.gpu.gl, "first_texture_unit", config->first_texture_unit,
                       TERRAIN_MODULE_TEXTURE_UNITS, GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, error));
    TRN_TRY(check_room(&renderer->core.gpu.gl, "first_uniform_binding",
                       config->first_uniform_binding, TERRAIN_MODULE_UNIFORM_BINDINGS,
                       GL_MAX_UNIFORM_BUFFER_BINDINGS, error));
    if (!(config->modules & TERRAIN_MODULE_GROUND))
        return TERRAIN_OK;
    TRN_TRY(trn_config_check_ground(&renderer->config, error));
    /* The direct mode's text holds the height hook, which no update has looked for yet. */
    const bool unseen =
        renderer->config.height_mode == TERRAIN_HEIGHT_DIRECT && !renderer->setup->field.update;
    return unseen ? trn_renderer_follow_height_hook(renderer, error) : TERRAIN_OK;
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
    trn_gpu *gpu = &modules->renderer->core.gpu;
    const GLuint first = modules->config.first_texture_unit;
    GLint active = GL_TEXTURE0;
    gpu->gl.GetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (GLuint unit = 0; unit < TERRAIN_MODULE_TEXTURE_UNITS; unit++)
        gpu->gl.BindSampler(first + unit, 0);
    trn_slot_bind_shared(modules->renderer->setup, slot, first);
    gpu->gl.ActiveTexture((GLenum)active);
}

/* Most games never bind modules, so the block is written only now. */
static void write_block(trn_core *core, trn_slot *slot)
{
    const size_t size = trn_uniforms_pack(core->groups, slot->values, slot->packed_values);
    GLint bound = 0;
    core->gpu.gl.GetIntegerv(GL_COPY_WRITE_BUFFER_BINDING, &bound);
    trn_stream_write(&core->gpu, &slot->values_block, size, slot->packed_values);
    core->gpu.gl.BindBuffer(GL_COPY_WRITE_BUFFER, (GLuint)bound);
    slot->block_is_current = true;
}

static void bind_blocks(const terrain_modules *modules, const trn_slot *slot)
{
    const trn_gl *gl = &modules->renderer->core.gpu.gl;
    const GLuint first = modules->config.first_uniform_binding;
    GLint general = 0;
    gl->GetIntegerv(GL_UNIFORM_BUFFER_BINDING, &general);
    trn_field_bind_blocks(&modules->renderer->setup->field, first);
    gl->BindBufferBase(GL_UNIFORM_BUFFER, first + TRN_BLOCK_FRAME,
                       trn_stream_buffer(&slot->values_block));
    gl->BindBuffer(GL_UNIFORM_BUFFER, (GLuint)general);
}

terrain_result terrain_modules_bind(terrain_modules *modules, uint32_t slot, terrain_error *error)
{
    TRN_REQUIRE(modules, error);
    if (!modules->renderer)
        return TERRAIN_OK;
    trn_setup *setup = modules->renderer->setup;
    if (terrain_modules_outdated(modules))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "the modules are outdated: create them again, and rebuild their programs");
    if (modules->config.modules & TERRAIN_MODULE_GROUND)
        TRN_TRY(trn_config_check_ground(&setup->config, error));
    if (slot >= setup->config.view_slots || !setup->slots[slot].updated)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "slot %u has not been updated: call terrain_renderer_update first",
                        (unsigned)slot);
    if (!setup->slots[slot].block_is_current)
        write_block(setup->core, &setup->slots[slot]);
    bind_textures(modules, &setup->slots[slot]);
    bind_blocks(modules, &setup->slots[slot]);
    return TERRAIN_OK;
}
