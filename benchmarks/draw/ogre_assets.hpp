#pragma once

// A scene's mesh, skeleton and materials as OGRE's resources.

#include <xcore/text.hpp>

#include "draw/peer_shading.hpp"

#include <Ogre.h>

namespace bench::ogre {

inline constexpr const char* vertex_source = R"(
uniform mat4 view_projection;
uniform vec4 surface;
in vec4 vertex;
in vec3 normal;
in vec4 uv0;
#if BONES > 0
uniform mat3x4 bones[BONES];
in vec4 blendIndices;
in vec4 blendWeights;
#elif INSTANCED
in vec4 uv1;
in vec4 uv2;
#else
uniform mat4 world_matrix;
#endif
out vec3 world_position;
out vec3 world_normal;
out vec2 uv;
out vec4 tint;
void main() {
#if BONES > 0
    mat3x4 world = bones[int(blendIndices.x)] * blendWeights.x + bones[int(blendIndices.y)] * blendWeights.y;
#elif INSTANCED
    mat3x4 world = mat3x4(uv0, uv1, uv2);
#else
    mat3x4 world = mat3x4(transpose(world_matrix));
#endif
    world_position = vertex * world;
    gl_Position = view_projection * vec4(world_position, 1.0);
    world_normal = vec4(normal, 0.0) * world;
    uv = uv0.xy;
    tint = surface;
})";

inline Ogre::Vector3 convert(const glm::vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

inline Ogre::Quaternion convert(const glm::quat& turn) {
    return {turn.w, turn.x, turn.y, turn.z};
}

inline Ogre::ColourValue convert(const glm::vec4& color) {
    return Ogre::ColourValue(color.r, color.g, color.b, color.a);
}

inline std::string material_name(std::size_t index, bool skinned = false) {
    return xcore::concat(skinned ? "skinned" : "rigid", index);
}

inline Ogre::GpuProgramPtr add_program(const std::string& name, Ogre::GpuProgramType stage,
                                       const std::string& source, bool skins) {
    const auto program = Ogre::HighLevelGpuProgramManager::getSingleton().createProgram(
        name, Ogre::RGN_DEFAULT, "glsl", stage);
    program->setSource(source);
    program->setSkeletalAnimationIncluded(skins);
    return program;
}

inline void add_color_map(Ogre::Pass& pass, const mingl::Image& image) {
    const std::string name =
        xcore::concat("texture", reinterpret_cast<std::uintptr_t>(image.pixels().data()));
    Ogre::TextureManager& textures = Ogre::TextureManager::getSingleton();
    if (!textures.resourceExists(name, Ogre::RGN_DEFAULT)) {
        xcore::Bytes pixels(image.pixels().begin(), image.pixels().end());
        Ogre::Image copy;
        copy.loadDynamicImage(reinterpret_cast<Ogre::uchar*>(pixels.data()), image.size().x,
                              image.size().y, 1, Ogre::PF_BYTE_RGBA);
        textures.loadImage(name, Ogre::RGN_DEFAULT, copy, Ogre::TEX_TYPE_2D, Ogre::MIP_DEFAULT,
                           1.0F, false, Ogre::PF_UNKNOWN, true);
    }
    Ogre::TextureUnitState& unit = *pass.createTextureUnitState();
    unit.setTexture(textures.getByName(name, Ogre::RGN_DEFAULT));
    unit.setTextureFiltering(Ogre::TFO_ANISOTROPIC);
    unit.setTextureAnisotropy(static_cast<unsigned>(xgfx::TextureSlot().sampler.anisotropy));
}

/// Adds those of the scene's character if `skinned` is set, and otherwise those of its objects.
inline void add_materials(const DrawScene& scene, bool skinned, bool instanced) {
    using Parameters = Ogre::GpuProgramParameters;
    const auto& surfaces = skinned ? scene.character.materials : scene.surfaces;
    const bool textured = static_cast<bool>(surfaces.front().color_map.image);
    const auto vertex_program = add_program(
        xcore::concat("vertex", skinned), Ogre::GPT_VERTEX_PROGRAM,
        xcore::concat("#version 330\n#define BONES ", skinned ? scene.character.skins[0].size() : 0,
                      "\n#define INSTANCED ", instanced, vertex_source),
        skinned);
    const auto fragment_program =
        add_program(xcore::concat("fragment", skinned), Ogre::GPT_FRAGMENT_PROGRAM,
                    fragment_shader(scene, textured), false);

    for (std::size_t index = 0; index < surfaces.size(); ++index) {
        const Ogre::MaterialPtr material = Ogre::MaterialManager::getSingleton().create(
            material_name(index, skinned), Ogre::RGN_DEFAULT);
        Ogre::Pass& pass = *material->getTechnique(0)->getPass(0);
        pass.setGpuProgram(Ogre::GPT_VERTEX_PROGRAM, vertex_program);
        pass.setGpuProgram(Ogre::GPT_FRAGMENT_PROGRAM, fragment_program);
        Parameters& vertex = *pass.getVertexProgramParameters();
        vertex.setNamedAutoConstant("view_projection", Parameters::ACT_VIEWPROJ_MATRIX);
        vertex.setNamedConstant("surface", convert(surfaces[index].color));
        if (skinned) {
            vertex.setNamedAutoConstant("bones", Parameters::ACT_WORLD_MATRIX_ARRAY_3x4);
        } else if (!instanced) {
            vertex.setNamedAutoConstant("world_matrix", Parameters::ACT_WORLD_MATRIX);
        }
        // With lighting on, it searches the scene's lights for every object.
        pass.setLightingEnabled(!scene.lamps.empty());
        if (!scene.lamps.empty()) {
            pass.setMaxSimultaneousLights(lamps_per_draw);
            Parameters& fragment = *pass.getFragmentProgramParameters();
            fragment.setNamedAutoConstant("lamps", Parameters::ACT_LIGHT_POSITION_ARRAY,
                                          lamps_per_draw);
            fragment.setNamedAutoConstant("lamp_count", Parameters::ACT_LIGHT_COUNT);
        }
        if (textured) {
            add_color_map(pass, surfaces[index].color_map.image);
        }
        if (scene.blended) {
            pass.setSceneBlending(Ogre::SBT_TRANSPARENT_ALPHA);
            pass.setDepthWriteEnabled(false);
        }
    }
}

/// OGRE's keys are relative to the rest pose. Each joint has a channel of positions and then one of
/// rotations, with keys at the same times.
inline void add_clip(Ogre::Skeleton& skeleton, const xgfx::ModelDesc& character) {
    const std::vector<xanim::Channel>& channels = character.clips.front().channels;
    Ogre::Animation& animation = *skeleton.createAnimation("sway", channels[0].keys.back().time);
    for (std::uint16_t joint = 0; joint < skeleton.getNumBones(); ++joint) {
        const xcore::Transform& rest = character.nodes[joint].transform;
        const std::vector<xanim::Key>& positions = channels[std::size_t{2} * joint].keys;
        const std::vector<xanim::Key>& rotations = channels[std::size_t{2} * joint + 1].keys;
        Ogre::NodeAnimationTrack& track =
            *animation.createNodeTrack(joint, skeleton.getBone(joint));
        for (std::size_t index = 0; index < positions.size(); ++index) {
            const glm::vec4& turn = rotations[index].value;
            Ogre::TransformKeyFrame& key = *track.createNodeKeyFrame(positions[index].time);
            key.setTranslate(convert(glm::vec3(positions[index].value) - rest.position));
            key.setRotation(convert(rest.rotation).Inverse() *
                            Ogre::Quaternion(turn.w, turn.x, turn.y, turn.z));
        }
    }
}

inline void add_skeleton(Ogre::Mesh& mesh, const DrawScene& scene) {
    Ogre::SkeletonPtr skeleton =
        Ogre::SkeletonManager::getSingleton().create("skeleton", Ogre::RGN_DEFAULT, true);
    for (std::size_t joint = 0; joint < scene.character.skins.front().size(); ++joint) {
        const xgfx::ModelNode& node = scene.character.nodes[joint];
        Ogre::Bone* bone = skeleton->createBone(std::to_string(joint));
        bone->setPosition(convert(node.transform.position));
        bone->setOrientation(convert(node.transform.rotation));
        if (node.parent >= 0) {
            skeleton->getBone(static_cast<std::uint16_t>(node.parent))->addChild(bone);
        }
    }
    skeleton->setBindingPose();
    add_clip(*skeleton, scene.character);
    mesh._notifySkeleton(skeleton);

    for (std::size_t part = 0; part < mesh.getNumSubMeshes(); ++part) {
        const auto& influences = scene.character.meshes[part].tiles.front().influences;
        for (unsigned vertex = 0; vertex < influences.size(); ++vertex) {
            for (const int slot : {0, 1}) {
                mesh.getSubMesh(part)->addBoneAssignment(
                    {vertex, influences[vertex].bones[slot], influences[vertex].weights[slot]});
            }
        }
    }
    mesh._compileBoneAssignments();
}

/// Each tile becomes a submesh in the material that it names.
inline Ogre::MeshPtr add_mesh(const std::string& name, std::span<const xgfx::Tile> tiles,
                              bool with_uvs) {
    Ogre::ManualObject builder("builder");
    for (const xgfx::Tile& tile : tiles) {
        builder.estimateVertexCount(tile.positions.size());
        builder.estimateIndexCount(tile.indices.size());
        builder.begin(material_name(std::max(tile.material, 0), !tile.influences.empty()));
        for (std::size_t vertex = 0; vertex < tile.positions.size(); ++vertex) {
            builder.position(convert(tile.positions[vertex]));
            builder.normal(convert(tile.normals[vertex]));
            if (with_uvs) {
                builder.textureCoord(tile.uv0[vertex].x, tile.uv0[vertex].y);
            }
        }
        for (const std::uint32_t index : tile.indices) {
            builder.index(index);
        }
        builder.end();
    }
    return builder.convertToMesh(name);
}

inline Ogre::MeshPtr add_character(const DrawScene& scene) {
    add_materials(scene, true, false);
    std::vector<xgfx::Tile> parts;
    parts.reserve(scene.character.meshes.size());
    for (const xgfx::MeshDesc& mesh : scene.character.meshes) {
        parts.push_back(mesh.tiles.front());
    }
    Ogre::MeshPtr mesh = add_mesh("character", parts, false);
    add_skeleton(*mesh, scene);
    return mesh;
}

}  // namespace bench::ogre
