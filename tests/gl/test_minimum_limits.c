/* The renderer on a driver that has ES 3.1's minimum limits and no extensions. The numbers are from
 * the state tables of the OpenGL ES 3.1 specification. */
#include "gl/support/spy.h"
#include "gl/support/worlds.h"

static const GLint minimum_limits[][2] = {
    {GL_MAJOR_VERSION, 3},
    {GL_MINOR_VERSION, 1},
    {GL_NUM_EXTENSIONS, 0},
    {GL_NUM_PROGRAM_BINARY_FORMATS, 0},
    {GL_MAX_TEXTURE_SIZE, 2048},
    {GL_MAX_ARRAY_TEXTURE_LAYERS, 256},
    {GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, 48},
    {GL_MAX_IMAGE_UNITS, 4},
    {GL_MAX_DRAW_BUFFERS, 4},
    {GL_MAX_VERTEX_ATTRIBS, 16},
    {GL_MAX_UNIFORM_BLOCK_SIZE, 16384},
    {GL_MAX_UNIFORM_BUFFER_BINDINGS, 36},
    {GL_MAX_SHADER_STORAGE_BLOCK_SIZE, 1 << 27},
    {GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS, 4},
    {GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS, 128},
    {GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT, 256},
    {GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT, 256},
};

static size_t excesses, programs_checked;

/* A failure here would jump out of the library, so it is only counted. */
#define LIMIT(value, most) check_limit((double)(value), most, __func__, #value)

static void check_limit(double value, double most, const char *where, const char *what)
{
    if (value > most && excesses++ < 10)
        print_error("%s: %s is %g, beyond %g\n", where, what, value, most);
}

static void GL_APIENTRY wrap_GetIntegerv(GLenum name, GLint *value)
{
    glGetIntegerv(name, value);
    for (size_t i = 0; i < COUNT(minimum_limits); i++)
        if (name == (GLenum)minimum_limits[i][0])
            *value = minimum_limits[i][1];
}

static const GLubyte *GL_APIENTRY wrap_GetString(GLenum name)
{
    return (const GLubyte *)(name == GL_VERSION ? "OpenGL ES 3.1" : "");
}

static void GL_APIENTRY wrap_TexStorage2D(GLenum target, GLsizei levels, GLenum format,
                                          GLsizei width, GLsizei height)
{
    LIMIT(fmax(width, height), 2048);
    glTexStorage2D(target, levels, format, width, height);
}

static void GL_APIENTRY wrap_TexStorage3D(GLenum target, GLsizei levels, GLenum format,
                                          GLsizei width, GLsizei height, GLsizei layers)
{
    LIMIT(fmax(width, height), target == GL_TEXTURE_3D ? 256 : 2048);
    LIMIT(layers, 256);
    glTexStorage3D(target, levels, format, width, height, layers);
}

static void GL_APIENTRY wrap_TexParameteri(GLenum target, GLenum name, GLint value)
{
    GLint red_bits = 0;
    glGetTexLevelParameteriv(target, 0, GL_TEXTURE_RED_SIZE, &red_bits);
    const bool filters = name == GL_TEXTURE_MIN_FILTER || name == GL_TEXTURE_MAG_FILTER;
    LIMIT(filters && value != GL_NEAREST ? red_bits : 0, 16);
    LIMIT(value == GL_CLAMP_TO_BORDER, 0);
    glTexParameteri(target, name, value);
}

static void GL_APIENTRY wrap_ActiveTexture(GLenum unit)
{
    LIMIT(unit - GL_TEXTURE0, 47);
    glActiveTexture(unit);
}

static void GL_APIENTRY wrap_BindImageTexture(GLuint unit, GLuint texture, GLint level,
                                              GLboolean layered, GLint layer, GLenum access,
                                              GLenum format)
{
    static const GLenum formats[] = {
        GL_RGBA32F, GL_RGBA16F, GL_R32F,    GL_RGBA32UI, GL_RGBA16UI, GL_RGBA8UI,    GL_R32UI,
        GL_R32I,    GL_RGBA32I, GL_RGBA16I, GL_RGBA8I,   GL_RGBA8,    GL_RGBA8_SNORM};
    bool unknown_format = true;
    for (size_t i = 0; i < COUNT(formats); i++)
        unknown_format &= format != formats[i];
    LIMIT(unknown_format, 0);
    LIMIT(unit, 3);
    glBindImageTexture(unit, texture, level, layered, layer, access, format);
}

static void GL_APIENTRY wrap_BindBufferBase(GLenum target, GLuint index, GLuint buffer)
{
    LIMIT(index, target == GL_UNIFORM_BUFFER ? 35 : target == GL_SHADER_STORAGE_BUFFER ? 3 : 0);
    glBindBufferBase(target, index, buffer);
    GLint size = 0;
    if (buffer)
        glGetBufferParameteriv(target, GL_BUFFER_SIZE, &size);
    LIMIT(size, 1 << 27);
}

static void GL_APIENTRY wrap_BindBufferRange(GLenum target, GLuint index, GLuint buffer,
                                             GLintptr offset, GLsizeiptr size)
{
    LIMIT(index, target == GL_UNIFORM_BUFFER ? 35 : target == GL_SHADER_STORAGE_BUFFER ? 3 : 0);
    LIMIT(offset % 256, 0);
    LIMIT(size, 1 << 27);
    glBindBufferRange(target, index, buffer, offset, size);
}

static void GL_APIENTRY wrap_BindVertexBuffer(GLuint index, GLuint buffer, GLintptr offset,
                                              GLsizei stride)
{
    LIMIT(index, 15);
    LIMIT(stride, 2048);
    glBindVertexBuffer(index, buffer, offset, stride);
}

static void GL_APIENTRY wrap_EnableVertexAttribArray(GLuint index)
{
    LIMIT(index, 15);
    glEnableVertexAttribArray(index);
}

static void GL_APIENTRY wrap_DispatchCompute(GLuint x, GLuint y, GLuint z)
{
    LIMIT(fmax(fmax(x, y), z), 65535);
    glDispatchCompute(x, y, z);
}

static GLint count_resources(GLuint program, GLenum kind)
{
    GLint count = 0;
    glGetProgramInterfaceiv(program, kind, GL_ACTIVE_RESOURCES, &count);
    return count;
}

static GLint property(GLuint program, GLenum kind, GLint index, GLenum name)
{
    GLint value = 0;
    glGetProgramResourceiv(program, kind, (GLuint)index, 1, &name, 1, NULL, &value);
    return value;
}

static void GL_APIENTRY wrap_ShaderSource(GLuint shader, GLsizei count, const GLchar *const *parts,
                                          const GLint *lengths)
{
    LIMIT(strncmp(parts[0], "#version 310 es\n", 16) != 0, 0);
    for (GLsizei i = 0; i < count; i++)
        LIMIT(strstr(parts[i], "#extension") != NULL, 0);
    glShaderSource(shader, count, parts, lengths);

    /* Only a fragment shader that stands alone lists its inputs. */
    GLint stage;
    glGetShaderiv(shader, GL_SHADER_TYPE, &stage);
    if (stage == GL_FRAGMENT_SHADER) {
        const GLuint alone = glCreateShaderProgramv(GL_FRAGMENT_SHADER, count, parts);
        GLint varyings = 0;
        for (GLint i = 0; i < count_resources(alone, GL_PROGRAM_INPUT); i++)
            varyings += property(alone, GL_PROGRAM_INPUT, i, GL_ARRAY_SIZE);
        LIMIT(varyings, 15);
        glDeleteProgram(alone);
    }
}

static bool is_image(GLint type)
{
    return type >= GL_IMAGE_2D && type <= GL_UNSIGNED_INT_IMAGE_CUBE_MAP_ARRAY;
}

static bool is_sampler(GLint type)
{
    return (type >= GL_SAMPLER_2D && type <= GL_SAMPLER_2D_SHADOW) ||
           (type >= GL_SAMPLER_2D_ARRAY && type <= GL_SAMPLER_CUBE_SHADOW) ||
           (type >= GL_INT_SAMPLER_2D && type <= GL_UNSIGNED_INT_SAMPLER_BUFFER);
}

/* Each limit of one stage is held against the whole program. */
static void check_program(GLuint program, bool compute)
{
    GLint images = 0, samplers = 0, loose_uniforms = 0;
    for (GLint i = 0; i < count_resources(program, GL_UNIFORM); i++) {
        const GLint type = property(program, GL_UNIFORM, i, GL_TYPE);
        const GLint length = property(program, GL_UNIFORM, i, GL_ARRAY_SIZE);
        images += length * is_image(type);
        samplers += length * is_sampler(type);
        loose_uniforms += length * (property(program, GL_UNIFORM, i, GL_BLOCK_INDEX) < 0);
    }
    LIMIT(samplers, 16);
    LIMIT(loose_uniforms, 128);
    LIMIT(images + count_resources(program, GL_SHADER_STORAGE_BLOCK), compute ? 4 : 0);
    LIMIT(count_resources(program, GL_ATOMIC_COUNTER_BUFFER), compute);
    LIMIT(count_resources(program, GL_PROGRAM_OUTPUT), 4);
    LIMIT(count_resources(program, GL_UNIFORM_BLOCK), 12);
    for (GLint i = 0; i < count_resources(program, GL_UNIFORM_BLOCK); i++)
        LIMIT(property(program, GL_UNIFORM_BLOCK, i, GL_BUFFER_DATA_SIZE), 16384);
    if (compute) {
        GLint group[3];
        glGetProgramiv(program, GL_COMPUTE_WORK_GROUP_SIZE, group);
        LIMIT(group[0] * group[1] * group[2], 128);
        LIMIT(group[2], 64);
    }
    programs_checked++;
}

static void GL_APIENTRY wrap_LinkProgram(GLuint program)
{
    GLint stages = 0;
    glGetProgramiv(program, GL_ATTACHED_SHADERS, &stages);
    glLinkProgram(program);
    check_program(program, stages == 1);
}

#define WRAPPED(X)                                                                                 \
    X(GetIntegerv)                                                                                 \
    X(GetString)                                                                                   \
    X(TexStorage2D)                                                                                \
    X(TexStorage3D)                                                                                \
    X(TexParameteri)                                                                               \
    X(ActiveTexture)                                                                               \
    X(BindImageTexture)                                                                            \
    X(BindBufferBase)                                                                              \
    X(BindBufferRange)                                                                             \
    X(BindVertexBuffer) X(EnableVertexAttribArray) X(DispatchCompute) X(ShaderSource) X(LinkProgram)

static terrain_gl_function load_minimum(const char *name)
{
    static const gl_wrapper wrappers[] = {WRAPPED(GL_WRAPPER)};
    static const char *const later[] = {"KHR",        "EXT",        "OES",
                                        "BaseVertex", "Enablei",    "Disablei",
                                        "Enabledi",   "ColorMaski", "Separatei"};
    for (size_t i = 0; i < COUNT(later); i++)
        if (strstr(name, later[i]))
            return NULL;
    return find_wrapper(wrappers, COUNT(wrappers), name);
}

static void check_quality(terrain_quality quality, terrain_height_mode mode)
{
    terrain_world_config world_config = test_config("hills", LAKESIDE "world.biome_count=16;"
                                                                      "world.grass_count=8;"
                                                                      "layer3.source=heightmap");
    static const float map[4099 * 3];
    terrain_heightmap_layer *layer = &world_config.layers[2].heightmap;
    layer->data = map;
    layer->data_size = sizeof map;
    layer->format = TERRAIN_HEIGHTMAP_R32;
    layer->byte_order = TERRAIN_BYTE_ORDER_LITTLE;
    layer->columns = 4099;
    layer->rows = 3;
    terrain_world *world;
    assert_ok(terrain_world_create(&world_config, &world, &error));
    add_disc(world, TERRAIN_EDIT_HOLE, 0, -6, 1, 0, 0);

    terrain_renderer_config config = terrain_renderer_defaults(quality);
    config.get_proc_address = load_minimum;
    config.height_mode = mode;
    config.view_slots = 2;
    scene stage = scene_open(world, config, 32, 24);
    static const uint8_t wide[4096 * 4];
    terrain_image image = {.pixels = wide, .width = 4096, .height = 1};
    assert_ok(terrain_renderer_set_material(stage.renderer, TERRAIN_MATERIAL_ROCK, &image, &image,
                                            2, &error));
    image.width = 2048;
    assert_ok(
        terrain_renderer_set_overlay(stage.renderer, &image, (terrain_region){0, 0, 9, 9}, &error));
    stage.camera.field_of_view = 20;
    for (terrain_pass pass = TERRAIN_PASS_FORWARD; pass <= TERRAIN_PASS_GBUFFER; pass++) {
        stage.view.pass = pass;
        scene_update(&stage);
        free(scene_draw(&stage, TERRAIN_LAYER_ALL));
    }
    assert_true(terrain_renderer_stats(stage.renderer).draws > 0);
    scene_close(&stage);
}

static void no_call_goes_beyond_the_minimum_limits(void)
{
    check_quality(TERRAIN_QUALITY_LOW, TERRAIN_HEIGHT_CACHED);
    check_quality(TERRAIN_QUALITY_MEDIUM, TERRAIN_HEIGHT_DIRECT);
    check_quality(TERRAIN_QUALITY_ULTRA, TERRAIN_HEIGHT_CACHED);
    assert_between((double)programs_checked, 15, INFINITY);
    assert_int_equal(excesses, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {gl_test(no_call_goes_beyond_the_minimum_limits)};
    return run_gl_tests(tests);
}
