/* Builds a library: grows each shape, uploads them all, paints each texture and bakes each
 * impostor. Each of those is one step. */
#include "objects/workshop.h"

#include "objects/bake.h"
#include "objects/forms/forms.h"
#include "world/objects/rules.h"

_Static_assert(TRN_MAX_SHAPES == TERRAIN_MAX_OBJECT_KINDS * TRN_OBJECT_VARIANTS, "four a kind");
_Static_assert(TRN_MAX_LISTS == TRN_FIRST_MODEL_LIST + TERRAIN_MAX_OBJECT_KINDS, "one a model");

#define PAINT_UNIFORMS(ONE, MANY)                                                                  \
    ONE(highp, int, kind) ONE(highp, int, compact) ONE(highp, float, fullness)
TRN_UNIFORM_STRUCT(paint_values, PAINT_UNIFORMS);
static const trn_uniform_group paint_uniforms = TRN_UNIFORM_GROUP("trn_paint_", PAINT_UNIFORMS);

const trn_shader trn_paint_shader = {.compute = "objects/paint.comp",
                                     .uniforms = &paint_uniforms,
                                     .standalone = true,
                                     .wanted = trn_world_has_objects};

typedef struct trn_workshop {
    int step;
    uint32_t paints;
    int layer_count;            /* of impostors: one for each shape that repeats no other */
    int shapes[TRN_MAX_SHAPES]; /* in each */
    trn_packed_shape packed[TRN_MAX_SHAPES]; /* for each layer; a model's are borrowed */
    trn_oven oven;
    trn_quad quads[TRN_MOST_FORM_QUADS];
    float scratch[TRN_SHADE_FLOATS];
} trn_workshop;

/* A small texture cannot show lacy sprays, and a small GPU cannot fill them. So its sprays are
 * painted fuller, and a crown needs only this share of the cards. */
static float card_share(int texture_size)
{
    return trn_clamp((float)texture_size / 512.0f, 0.5f, 1.0f);
}

void trn_library_plan_make(const terrain_world_config *world, trn_model *const *models,
                           const terrain_renderer_config *config, trn_library_plan *plan)
{
    const int texture_size = (int)config->object_texture_size;
    memset(plan, 0, sizeof *plan);
    plan->kind_count = (int)world->object_count;
    plan->texture_size = texture_size;
    plan->compact = config->shading != TERRAIN_SHADING_FULL;
    for (int i = 0; i < plan->kind_count; i++) {
        const terrain_object_kind kind = trn_object_kind_resolve(&world->objects[i]);
        terrain_object_kind *looks = &plan->kinds[i];
        looks->form = kind.form;
        looks->seed = kind.seed;
        looks->width = kind.width;
        looks->foliage =
            kind.foliage * (kind.form == TERRAIN_FORM_BOULDER ? 1.0f : card_share(texture_size));
        memcpy(looks->leaf_color, kind.leaf_color, sizeof kind.leaf_color);
        memcpy(looks->bark_color, kind.bark_color, sizeof kind.bark_color);
        looks->color_variation = kind.color_variation;
        looks->stiffness = kind.stiffness;
        plan->models[i] = models[i];
    }
}

static trn_model *model_of(const trn_library *library, int shape)
{
    return library->plan.models[shape / TRN_OBJECT_VARIANTS];
}

/* The first kind that looks just like this one: saplings share all with their trees. */
static int find_twin(const trn_library_plan *plan, int kind)
{
    const void *own = &plan->kinds[kind]; /* plans are zeroed, padding too */
    for (int other = 0; other < kind && !plan->models[kind]; other++)
        if (!plan->models[other] &&
            memcmp((const char *)&plan->kinds[other], own, sizeof *plan->kinds) == 0)
            return other;
    return kind;
}

terrain_result trn_library_begin(trn_gpu *gpu, const trn_library_plan *plan, trn_library **library,
                                 terrain_error *error)
{
    trn_library *made = trn_allocate(&gpu->allocator, 1, sizeof *made, error);
    trn_workshop *shop = made ? trn_allocate(&gpu->allocator, 1, sizeof *shop, error) : NULL;
    if (!shop) {
        trn_free(&gpu->allocator, made);
        return TERRAIN_ERROR_MEMORY;
    }
    memcpy(&made->plan, plan, sizeof *plan);
    made->workshop = shop;
    for (int kind = 0; kind < plan->kind_count; kind++) {
        trn_model *model = plan->models[kind];
        if (find_twin(plan, kind) != kind)
            continue;
        if (model)
            model->references++;
        else
            shop->paints |= trn_form_paints(plan->kinds[kind].form);
        for (int i = 0; i < (model ? model->variant_count : TRN_OBJECT_VARIANTS); i++)
            shop->shapes[shop->layer_count++] = kind * TRN_OBJECT_VARIANTS + i;
    }
    *library = made;
    return TERRAIN_OK;
}

static terrain_result grow(trn_library *library, int layer, const terrain_allocator *allocator,
                           terrain_error *error)
{
    trn_workshop *shop = library->workshop;
    const int shape = shop->shapes[layer], variant = shape % TRN_OBJECT_VARIANTS;
    if (model_of(library, shape)) {
        shop->packed[layer] = model_of(library, shape)->variants[variant];
        return TERRAIN_OK;
    }
    trn_quads quads = {shop->quads, .capacity = TRN_MOST_FORM_QUADS};
    trn_form_grow(&library->plan.kinds[shape / TRN_OBJECT_VARIANTS], variant, shop->paints, &quads);
    trn_quads_shade(&quads, 1.0f / sqrtf(card_share(library->plan.texture_size)), shop->scratch);
    return trn_quads_pack(&quads, allocator, &shop->packed[layer], error);
}

/* Enters a layer's shape in the table, with its meshlets from `first` on. */
static void enter_shape(trn_library *library, int layer, int first)
{
    const int index = library->workshop->shapes[layer];
    const terrain_object_kind *kind = &library->plan.kinds[index / TRN_OBJECT_VARIANTS];
    const trn_model *model = model_of(library, index);
    trn_shape shape = library->workshop->packed[layer].shape;
    for (int i = 0; i < 2 * TRN_REACH_STEPS; i++)
        shape.meshlets[i / 4][i % 4] += first << 16;
    const float give = kind->form == TERRAIN_FORM_BOULDER     ? 0.0f
                       : kind->form == TERRAIN_FORM_DEAD_TREE ? 0.3f
                       : kind->form == TERRAIN_FORM_BUSH      ? 3.0f
                       : kind->form == TERRAIN_FORM_FERN      ? 4.0f
                                                              : 2.0f;
    shape.flexibility = give * (1.0f - kind->stiffness);
    shape.color_variation = kind->color_variation;
    shape.brightness = trn_leaf_brightness(kind->leaf_color[0], kind->leaf_color[1]);
    shape.layer = layer;
    if (model && index % TRN_OBJECT_VARIANTS == 0)
        library->list_textures[library->list_count++] = &model->textures;
    else if (!model)
        library->list_textures[TRN_LIST_SOLID] = library->list_textures[TRN_LIST_LEAVES] =
            &library->paints;
    shape.list = model ? library->list_count - 1 : TRN_LIST_LEAVES;

    /* A model with fewer than four variants repeats them. */
    const int end = (index / TRN_OBJECT_VARIANTS + 1) * TRN_OBJECT_VARIANTS;
    for (int i = index; i < end; i += model ? model->variant_count : TRN_OBJECT_VARIANTS)
        library->shapes[i] = shape;
}

static void write_meshlets(trn_gpu *gpu, const trn_texture *geometry, int first,
                           const trn_packed_shape *packed)
{
    for (int i = 0; i < packed->meshlet_count; i++)
        trn_texture_write(gpu, geometry, trn_data_column(first + i, TRN_MESHLET_TEXELS),
                          trn_data_row(first + i, TRN_MESHLET_TEXELS), 0,
                          TRN_MESHLET_TEXELS / TRN_DATA_ROWS, TRN_DATA_ROWS,
                          &packed->texels[(size_t)i * TRN_MESHLET_TEXELS * 4]);
}

static terrain_result upload_shapes(trn_library *library, trn_gpu *gpu, terrain_error *error)
{
    const trn_workshop *shop = library->workshop;
    int total = 0;
    for (int layer = 0; layer < shop->layer_count; layer++)
        total += shop->packed[layer].meshlet_count;
    const trn_texture_plan plan =
        trn_data_plan("the objects' meshes", GL_RGBA32UI, total, TRN_MESHLET_TEXELS);
    TRN_TRY(trn_texture_create(gpu, plan, &library->geometry, error));
    library->list_count = TRN_FIRST_MODEL_LIST;
    for (int layer = 0, first = 0; layer < shop->layer_count; layer++) {
        enter_shape(library, layer, first);
        write_meshlets(gpu, &library->geometry, first, &shop->packed[layer]);
        first += shop->packed[layer].meshlet_count;
    }
    for (int i = 0; i < library->plan.kind_count * TRN_OBJECT_VARIANTS; i++) {
        const int twin = find_twin(&library->plan, i / TRN_OBJECT_VARIANTS);
        library->shapes[i] = library->shapes[twin * TRN_OBJECT_VARIANTS + i % TRN_OBJECT_VARIANTS];
    }
    return trn_buffer_create(gpu, plan.purpose, sizeof library->shapes, library->shapes,
                             GL_STATIC_DRAW, &library->shape_block, error);
}

static terrain_result create_vertex_array(trn_library *library, trn_gpu *gpu, terrain_error *error)
{
    uint16_t indices[6 * TRN_IMPOSTOR_BATCH];
    for (int i = 0; i < 6 * TRN_IMPOSTOR_BATCH; i++)
        indices[i] = (uint16_t)(4 * (i / 6) + (const int[]){0, 1, 2, 0, 2, 3}[i % 6]);
    TRN_TRY(trn_buffer_create(gpu, "the objects' indices", sizeof indices, indices, GL_STATIC_DRAW,
                              &library->indices, error));
    uint32_t *numbers = trn_allocate(&gpu->allocator, TRN_MOST_BATCHES, sizeof *numbers, error);
    if (!numbers)
        return TERRAIN_ERROR_MEMORY;
    for (uint32_t i = 0; i < TRN_MOST_BATCHES; i++)
        numbers[i] = i;
    const terrain_result result =
        trn_buffer_create(gpu, "the objects' instances", TRN_MOST_BATCHES * sizeof *numbers,
                          numbers, GL_STATIC_DRAW, &library->numbers, error);
    trn_free(&gpu->allocator, numbers);
    TRN_TRY(result);

    const trn_gl *gl = &gpu->gl;
    gl->GenVertexArrays(1, &library->vertex_array);
    gl->BindVertexArray(library->vertex_array);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, library->indices.name);
    gl->VertexAttribIFormat(0, 1, GL_UNSIGNED_INT, 0);
    gl->VertexBindingDivisor(0, 1);
    gl->EnableVertexAttribArray(0);
    return TERRAIN_OK;
}

static terrain_result create_parts(trn_library *library, trn_gpu *gpu, terrain_error *error)
{
    trn_workshop *shop = library->workshop;
    TRN_TRY(upload_shapes(library, gpu, error));
    TRN_TRY(create_vertex_array(library, gpu, error));
    const int size = library->plan.texture_size;
    const trn_texture_plan plan = {"leaves and bark",
                                   library->plan.compact ? GL_RGB565 : GL_RGBA8,
                                   size,
                                   size,
                                   trn_paint_layer(shop->paints, TRN_PAINTS),
                                   .filtered = true,
                                   .mipmapped = true,
                                   .repeats = true};
    if (shop->paints)
        TRN_TRY(trn_texture_create(gpu, plan, &library->paints, error));
    if (shop->paints && library->plan.compact) { /* see paint.comp */
        trn_texture_bind(gpu, 0, &library->paints);
        gpu->gl.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_SWIZZLE_B, GL_GREEN);
        gpu->gl.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_SWIZZLE_A, GL_BLUE);
    }
    return trn_oven_create(&shop->oven, gpu, library, shop->layer_count, error);
}

static terrain_result paint(const trn_library *library, trn_shaders *shaders, int kind,
                            terrain_error *error)
{
    const uint32_t paints = library->workshop->paints;
    if (!(paints >> kind & 1u))
        return TERRAIN_OK;
    TRN_TRY(trn_shaders_use(shaders, &trn_paint_shader, TERRAIN_PASS_FORWARD, error));
    trn_shaders_send(shaders, &(paint_values){kind, library->plan.compact,
                                              1.0f / card_share(library->plan.texture_size)});
    trn_image_bind(shaders->gpu, 0, &library->workshop->oven.paint, GL_WRITE_ONLY);
    trn_dispatch(shaders->gpu, library->paints.width, library->paints.height, 1);
    trn_oven_keep_paint(&library->workshop->oven, shaders->gpu, library,
                        trn_paint_layer(paints, kind));
    return TERRAIN_OK;
}

static void close_workshop(trn_library *library, trn_gpu *gpu)
{
    trn_workshop *shop = library->workshop;
    if (!shop)
        return;
    for (int layer = 0; layer < shop->layer_count; layer++)
        if (!model_of(library, shop->shapes[layer]))
            trn_free(&gpu->allocator, shop->packed[layer].texels);
    trn_oven_destroy(&shop->oven, gpu);
    trn_free(&gpu->allocator, shop);
    library->workshop = NULL;
}

terrain_result trn_library_advance(trn_library *library, trn_shaders *shaders, terrain_error *error)
{
    trn_workshop *shop = library->workshop;
    int step = shop->step++;
    if (step < shop->layer_count)
        return grow(library, step, &shaders->gpu->allocator, error);
    step -= shop->layer_count;
    if (step == 0)
        return create_parts(library, shaders->gpu, error);
    if (--step < TRN_PAINTS)
        return paint(library, shaders, step, error);
    step -= TRN_PAINTS;
    TRN_TRY(
        trn_oven_bake(&shop->oven, shaders, library, &library->shapes[shop->shapes[step]], error));
    if (step + 1 == shop->layer_count)
        close_workshop(library, shaders->gpu);
    return TERRAIN_OK;
}

void trn_library_destroy(trn_library *library, trn_gpu *gpu)
{
    if (!library)
        return;
    close_workshop(library, gpu);
    for (int kind = 0; kind < library->plan.kind_count; kind++)
        trn_model_release(library->plan.models[kind], gpu);
    trn_vertex_array_destroy(gpu, &library->vertex_array);
    trn_buffer_destroy(gpu, &library->shape_block);
    trn_buffer_destroy(gpu, &library->indices);
    trn_buffer_destroy(gpu, &library->numbers);
    trn_texture_destroy(gpu, &library->geometry);
    trn_texture_destroy(gpu, &library->paints);
    trn_texture_destroy(gpu, &library->impostor_colors);
    trn_texture_destroy(gpu, &library->impostor_shapes);
    trn_free(&gpu->allocator, library);
}
