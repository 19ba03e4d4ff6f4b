#pragma once

// A scene's meshes, textures and shaders as OpenSceneGraph's objects.

#include "draw/draw_scene.hpp"

#include <osg/Geometry>
#include <osg/Program>
#include <osg/Texture2D>

#include <cstring>

namespace bench {

/// The nodes that a camera draws have this bit in their masks. The others are only updated.
inline constexpr osg::Node::NodeMask osg_drawn = 1;

inline osg::Vec2 to_osg(const glm::vec2& vector) {
    return {vector.x, vector.y};
}

inline osg::Vec3 to_osg(const glm::vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

inline osg::Vec4 to_osg(const glm::vec4& vector) {
    return {vector.x, vector.y, vector.z, vector.w};
}

inline osg::Matrix to_osg(const glm::mat4& matrix) {
    return osg::Matrix(std::bit_cast<std::array<float, 16>>(matrix).data());
}

template <typename Array, typename Vector>
osg::ref_ptr<Array> to_osg(const std::vector<Vector>& vectors) {
    osg::ref_ptr array = new Array(osg::Array::BIND_PER_VERTEX);
    array->reserve(vectors.size());
    for (const Vector& vector : vectors) {
        array->push_back(to_osg(vector));
    }
    return array;
}

inline osg::ref_ptr<osg::Geometry> make_geometry(const xgfx::Tile& tile, bool with_uvs) {
    osg::ref_ptr geometry = new osg::Geometry;
    geometry->setDataVariance(osg::Object::STATIC);
    geometry->setUseDisplayList(false);
    geometry->setUseVertexBufferObjects(true);
    geometry->setUseVertexArrayObject(true);
    geometry->setVertexArray(to_osg<osg::Vec3Array>(tile.positions));
    geometry->setNormalArray(to_osg<osg::Vec3Array>(tile.normals));
    if (with_uvs) {
        geometry->setTexCoordArray(0, to_osg<osg::Vec2Array>(tile.uv0));
    }
    if (!tile.colors.empty()) {
        geometry->setColorArray(to_osg<osg::Vec4Array>(tile.colors));
    }
    const auto [first, end] = std::pair(tile.indices.begin(), tile.indices.end());
    if (tile.positions.size() <= UINT16_MAX) {
        geometry->addPrimitiveSet(new osg::DrawElementsUShort(GL_TRIANGLES, first, end));
    } else {
        geometry->addPrimitiveSet(new osg::DrawElementsUInt(GL_TRIANGLES, first, end));
    }
    return geometry;
}

/// A colour at every vertex needs no change of state, and is quicker than one for the whole.
inline void paint(osg::Geometry& geometry, const glm::vec4& color) {
    geometry.setColorArray(
        to_osg<osg::Vec4Array>(std::vector(geometry.getVertexArray()->getNumElements(), color)));
}

/// `image` is in `srgba8`.
inline osg::ref_ptr<osg::Texture2D> make_texture(const mingl::Image& image) {
    constexpr GLint srgb8_alpha8 = 0x8C43;
    const osg::ref_ptr copy = new osg::Image;
    copy->allocateImage(image.size().x, image.size().y, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    std::memcpy(copy->data(), image.pixels().data(), image.pixels().size());
    osg::ref_ptr texture = new osg::Texture2D(copy);
    texture->setInternalFormat(srgb8_alpha8);
    texture->setWrap(osg::Texture::WRAP_S, osg::Texture::REPEAT);
    texture->setWrap(osg::Texture::WRAP_T, osg::Texture::REPEAT);
    texture->setMaxAnisotropy(xgfx::TextureSlot().sampler.anisotropy);
    return texture;
}

inline osg::ref_ptr<osg::Program> make_osg_program(const std::string& vertex,
                                                   const std::string& fragment) {
    osg::ref_ptr program = new osg::Program;
    program->addShader(new osg::Shader(osg::Shader::VERTEX, vertex));
    program->addShader(new osg::Shader(osg::Shader::FRAGMENT, fragment));
    return program;
}

/// Gives a vertex shader to go with `fragment_shader`. With `bones`, it skins.
[[nodiscard]] std::string osg_vertex_shader(std::size_t bones = 0);

/// Gives a node for each of the scene's actors, which osgAnimation poses.
[[nodiscard]] std::vector<osg::ref_ptr<osg::Node>> make_osg_actors(const DrawScene& scene);

/// Gives the fountain in osgParticle, as quads or as point sprites. Its first child draws it.
[[nodiscard]] osg::ref_ptr<osg::Group> make_osg_fountain(bool as_points);

}  // namespace bench
