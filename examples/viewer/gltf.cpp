/* Turns what tinygltf has parsed into a terrain_object_model: each primitive of each node becomes
 * one mesh, in the scene's own space. tinygltf does not check that indices and offsets are in
 * range. */
#include <terrain/terrain.h>

#include <algorithm>
#include <cglm/cglm.h>
#include <cstring>
#include <map>
#include <set>
#include <stdexcept>
#include <tiny_gltf.h>

#ifndef __clang_analyzer__ /* stb's code is not ours to lint */
#define STB_IMAGE_RESIZE_STATIC
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#endif
#include <stb_image_resize.h>

extern "C" {
#include "failure.h"
#include "gltf.h"
}

namespace
{

/* A model's textures must all be of one size. This is ample for a tree, and small for a phone. */
constexpr int largest_side = 1024;

/* Deeper than any real scene, and shallow enough for the stack. */
constexpr int deepest_node = 256;

struct Picture {
    int width, height;
    std::vector<uint8_t> pixels; /* RGBA */
};

struct Mesh {
    terrain_mesh settings = terrain_mesh_defaults();
    std::vector<float> positions, normals, uvs;
    std::vector<uint32_t> indices;
};

struct Model {
    std::vector<Mesh> meshes;
    std::vector<Picture> pictures;
};

struct Source {
    tinygltf::Model file;
    uint32_t variant = 0;
    std::set<int> visited;                             /* nodes */
    std::map<std::pair<int, bool>, uint32_t> pictures; /* by image, and whether alpha counts */
};

void require(bool condition, const std::string &cause)
{
    if (!condition)
        throw std::runtime_error(cause);
}

template <class Item> const Item &item(const std::vector<Item> &list, int index, const char *what)
{
    require(index >= 0 && size_t(index) < list.size(),
            std::string(what) + " " + std::to_string(index) + " does not exist");
    return list[size_t(index)];
}

template <class Stored> double number_at(const unsigned char *bytes, bool normalized)
{
    Stored value;
    std::memcpy(&value, bytes, sizeof value);
    return double(value) / (normalized ? double(std::numeric_limits<Stored>::max()) : 1.0);
}

double number_at(const unsigned char *bytes, const tinygltf::Accessor &accessor)
{
    switch (accessor.componentType) {
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return number_at<uint8_t>(bytes, accessor.normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return number_at<uint16_t>(bytes, accessor.normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return number_at<uint32_t>(bytes, false);
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return number_at<float>(bytes, false);
    default:
        throw std::runtime_error("signed whole numbers in a mesh are not supported");
    }
}

/* An accessor's elements, of `width` numbers each. */
template <class Number> std::vector<Number> read(const tinygltf::Model &file, int index, int width)
{
    const tinygltf::Accessor &accessor = item(file.accessors, index, "accessor");
    const std::string name = "accessor " + std::to_string(index);
    require(!accessor.sparse.isSparse, name + " is sparse, which is not supported");
    require(tinygltf::GetNumComponentsInType(uint32_t(accessor.type)) == width &&
                (width > 1 || accessor.componentType != TINYGLTF_COMPONENT_TYPE_FLOAT),
            name + " is of the wrong type");
    const tinygltf::BufferView &view = item(file.bufferViews, accessor.bufferView, "buffer view");
    const std::vector<unsigned char> &bytes = item(file.buffers, view.buffer, "buffer").data;
    const int size = tinygltf::GetComponentSizeInBytes(uint32_t(accessor.componentType));
    const int stride = accessor.ByteStride(view);
    const double end = double(accessor.byteOffset) + (double(accessor.count) - 1) * stride +
                       double(width) * size; /* in doubles, which do not wrap */
    require(stride > 0 && accessor.count > 0 && end <= double(view.byteLength) &&
                double(view.byteOffset) + end <= double(bytes.size()),
            name + " is empty, or reaches outside its buffer");
    const unsigned char *element = &bytes[view.byteOffset + accessor.byteOffset];
    std::vector<Number> numbers;
    for (size_t i = 0; i < accessor.count; i++)
        for (int part = 0; part < width; part++)
            numbers.push_back(
                Number(number_at(&element[i * size_t(stride) + size_t(part * size)], accessor)));
    return numbers;
}

/* Empty if the primitive lacks it. */
std::vector<float> read_attribute(const tinygltf::Model &file, const tinygltf::Primitive &primitive,
                                  const std::string &name, int width)
{
    const auto found = primitive.attributes.find(name);
    return found == primitive.attributes.end() ? std::vector<float>()
                                               : read<float>(file, found->second, width);
}

/* tinygltf decodes to four channels, of 8 or 16 bits. */
Picture picture_of(const tinygltf::Image &image, bool has_alpha)
{
    require(!image.image.empty() && image.component == 4,
            "the image \"" + image.uri + "\" is missing, or is neither PNG nor JPEG");
    Picture picture = {image.width, image.height, {}};
    const size_t step = size_t(image.bits) / 8;
    for (size_t i = 0; i < image.image.size() / step; i++) {
        const unsigned char *channel = &image.image[i * step];
        const double value = step == 1 ? *channel : number_at<uint16_t>(channel, true) * 255;
        picture.pixels.push_back(has_alpha || i % 4 < 3 ? uint8_t(std::lround(value)) : 255);
    }
    return picture;
}

/* Image -1 is white. */
uint32_t find_picture(Model &model, Source &source, int image, bool has_alpha)
{
    const auto found =
        source.pictures.insert({{image, has_alpha && image >= 0}, uint32_t(model.pictures.size())});
    if (found.second)
        model.pictures.push_back(
            image < 0 ? Picture{1, 1, {255, 255, 255, 255}}
                      : picture_of(item(source.file.images, image, "image"), has_alpha));
    return found.first->second;
}

void read_material(Model &model, Source &source, const tinygltf::Primitive &primitive, Mesh &mesh)
{
    const tinygltf::Model &file = source.file;
    const tinygltf::Material material = primitive.material < 0
                                            ? tinygltf::Material()
                                            : item(file.materials, primitive.material, "material");
    const tinygltf::PbrMetallicRoughness &surface = material.pbrMetallicRoughness;
    for (size_t i = 0; i < 3 && i < surface.baseColorFactor.size(); i++)
        mesh.settings.color[i] = float(surface.baseColorFactor[i]);
    mesh.settings.foliage = material.alphaMode == "MASK" || material.alphaMode == "BLEND";
    const tinygltf::TextureInfo &texture = surface.baseColorTexture;
    int image = -1;
    mesh.uvs.resize(mesh.positions.size() / 3 * 2);
    if (texture.index >= 0) {
        image = item(file.textures, texture.index, "texture").source;
        mesh.uvs =
            read_attribute(file, primitive, "TEXCOORD_" + std::to_string(texture.texCoord), 2);
    }
    mesh.settings.texture = find_picture(model, source, image, mesh.settings.foliage);
}

void transform(Mesh &mesh, mat4 to_scene)
{
    mat4 for_normals;
    glm_mat4_inv(to_scene, for_normals);
    glm_mat4_transpose(for_normals);
    for (size_t i = 0; i < mesh.positions.size(); i += 3)
        glm_mat4_mulv3(to_scene, &mesh.positions[i], 1, &mesh.positions[i]);
    for (size_t i = 0; i < mesh.normals.size(); i += 3) {
        glm_mat4_mulv3(for_normals, &mesh.normals[i], 0, &mesh.normals[i]);
        glm_vec3_normalize(&mesh.normals[i]);
    }
    if (glm_mat4_det(to_scene) < 0) /* a mirror turns triangles over */
        std::reverse(mesh.indices.begin(), mesh.indices.end());
}

Mesh read_mesh(Model &model, Source &source, const tinygltf::Primitive &primitive)
{
    require(primitive.mode == TINYGLTF_MODE_TRIANGLES, "only lists of triangles are supported");
    Mesh mesh;
    mesh.positions = read_attribute(source.file, primitive, "POSITION", 3);
    mesh.normals = read_attribute(source.file, primitive, "NORMAL", 3);
    read_material(model, source, primitive, mesh);
    const size_t vertices = mesh.positions.size() / 3;
    require(vertices > 0 && mesh.uvs.size() == 2 * vertices &&
                (mesh.normals.empty() || mesh.normals.size() == 3 * vertices),
            "a mesh lacks the position, normal or texture coordinate of some vertex");
    if (primitive.indices >= 0)
        mesh.indices = read<uint32_t>(source.file, primitive.indices, 1);
    for (uint32_t i = 0; primitive.indices < 0 && i < vertices; i++)
        mesh.indices.push_back(i);
    return mesh;
}

/* Multiplies `matrix` by the node's own. Parts that a node leaves out are empty. */
void append_transform(const tinygltf::Node &node, mat4 matrix)
{
    const auto take = [](const std::vector<double> &from, size_t count, float *to) {
        require(from.empty() || from.size() == count, "a node's transform is of the wrong size");
        std::transform(from.begin(), from.end(), to, [](double value) { return float(value); });
    };
    mat4 own = GLM_MAT4_IDENTITY_INIT;
    vec3 translation = {0, 0, 0}, scale = {1, 1, 1};
    versor rotation = GLM_QUAT_IDENTITY_INIT;
    take(node.matrix, 16, &own[0][0]);
    take(node.translation, 3, translation);
    take(node.rotation, 4, rotation);
    take(node.scale, 3, scale);
    glm_translate(own, translation);
    glm_quat_rotate(own, rotation, own);
    glm_scale(own, scale);
    glm_mat4_mul(matrix, own, matrix);
}

void read_node(Model &model, Source &source, int index, mat4 parent, uint32_t level, int depth)
{
    const tinygltf::Node &node = item(source.file.nodes, index, "node");
    require(source.visited.insert(index).second && depth < deepest_node,
            "its nodes are not a tree, or lie too deep");
    mat4 to_scene;
    glm_mat4_copy(parent, to_scene);
    append_transform(node, to_scene);
    const size_t mark = node.name.rfind("_LOD");
    if (mark != std::string::npos && mark + 5 == node.name.size() && node.name.back() >= '0' &&
        node.name.back() <= '9')
        level = uint32_t(node.name.back() - '0');
    if (node.mesh >= 0) {
        for (const auto &primitive : item(source.file.meshes, node.mesh, "mesh").primitives) {
            Mesh mesh = read_mesh(model, source, primitive);
            transform(mesh, to_scene);
            mesh.settings.variant = source.variant;
            mesh.settings.level = level;
            model.meshes.push_back(std::move(mesh));
        }
    }
    for (const int child : node.children)
        read_node(model, source, child, to_scene, level, depth + 1);
}

void read_file(Model &model, const std::string &path, uint32_t variant)
{
    Source source;
    source.variant = variant;
    tinygltf::TinyGLTF loader;
    std::string cause, warnings;
    const bool binary = path.size() > 4 && path.compare(path.size() - 4, 4, ".glb") == 0;
    const bool loaded = binary ? loader.LoadBinaryFromFile(&source.file, &cause, &warnings, path)
                               : loader.LoadASCIIFromFile(&source.file, &cause, &warnings, path);
    require(loaded, cause.substr(0, cause.find('\n')));
    for (const std::string &extension : source.file.extensionsRequired)
        require(false, "it needs the extension " + extension);
    mat4 identity = GLM_MAT4_IDENTITY_INIT;
    const int scene = std::max(source.file.defaultScene, 0);
    for (const int root : item(source.file.scenes, scene, "scene").nodes)
        read_node(model, source, root, identity, 0, 0);
}

void make_one_size(std::vector<Picture> &pictures)
{
    int side = 1;
    for (const Picture &picture : pictures)
        side = std::min(std::max({side, picture.width, picture.height}), largest_side);
    for (Picture &picture : pictures) {
        if (picture.width == side && picture.height == side)
            continue;
        Picture resized = {side, side, std::vector<uint8_t>(size_t(side * side * 4))};
        require(stbir_resize_uint8_srgb(picture.pixels.data(), picture.width, picture.height, 0,
                                        resized.pixels.data(), side, side, 0, 4, 3, 0) != 0,
                "no memory to resize a texture");
        picture = std::move(resized);
    }
}

void hand_over(const Model &model, terrain_renderer *renderer, uint32_t kind)
{
    std::vector<terrain_mesh> meshes;
    for (const Mesh &own : model.meshes) {
        terrain_mesh mesh = own.settings;
        mesh.positions = own.positions.data();
        mesh.normals = own.normals.empty() ? nullptr : own.normals.data();
        mesh.uvs = own.uvs.data();
        mesh.vertex_count = uint32_t(own.positions.size() / 3);
        mesh.indices = own.indices.data();
        mesh.index_count = uint32_t(own.indices.size());
        meshes.push_back(mesh);
    }
    std::vector<terrain_image> textures(model.pictures.size());
    for (size_t i = 0; i < textures.size(); i++) {
        textures[i].pixels = model.pictures[i].pixels.data();
        textures[i].width = textures[i].height = uint32_t(model.pictures[i].width);
    }
    const terrain_object_model whole = {meshes.data(), uint32_t(meshes.size()), textures.data(),
                                        uint32_t(textures.size())};
    terrain_error error;
    if (terrain_renderer_set_object_model(renderer, kind, &whole, &error) != TERRAIN_OK)
        throw std::runtime_error(error.message);
}

} // namespace

terrain_result gltf_set_model(terrain_renderer *renderer, uint32_t kind, const char *const *paths,
                              uint32_t path_count, terrain_error *error)
{
    const char *path = paths[0];
    try {
        Model model;
        for (uint32_t i = 0; i < path_count; i++) {
            path = paths[i];
            read_file(model, path, i);
        }
        path = paths[0];
        make_one_size(model.pictures);
        hand_over(model, renderer, kind);
        return TERRAIN_OK;
    } catch (const std::exception &failure) {
        return FAILURE(error, TERRAIN_ERROR_FORMAT, "%s: %s", path, failure.what());
    }
}
