#pragma once

// A scene's mesh, skeleton and materials as OGRE's resources.

#include "draw/draw_scene.hpp"

#include <Ogre.h>

namespace bench::ogre {

inline constexpr const char* vertex_source = R"(
uniform mat4 view_projection;
in vec4 vertex;
in vec3 normal;
#if defined(SKINNED)
uniform mat3x4 bones[48];
in vec4 blendIndices;
in vec4 blendWeights;
#elif defined(INSTANCED)
in vec4 uv0;
in vec4 uv1;
in vec4 uv2;
#else
uniform mat4 world_matrix;
#endif
out vec3 world_normal;
void main() {
#if defined(SKINNED)
    mat3x4 world = bones[int(blendIndices.x)] * blendWeights.x + bones[int(blendIndices.y)] * blendWeights.y;
#elif defined(INSTANCED)
    mat3x4 world = mat3x4(uv0, uv1, uv2);
#else
    mat3x4 world = mat3x4(transpose(world_matrix));
#endif
    gl_Position = view_projection * vec4(vertex * world, 1.0);
    world_normal = vec4(normal, 0.0) * world;
})";

inline constexpr const char* fragment_source = R"(#version 330
uniform vec3 to_sun;
uniform vec4 surface;
in vec3 world_normal;
out vec4 color;
void main() {
    color = surface * vec4(vec3(0.2 + 0.75 * max(dot(normalize(world_normal), to_sun), 0.0)), 1.0);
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

inline std::string material_name(std::size_t index) {
    return "material" + std::to_string(index);
}

inline void add_program(const char* name, Ogre::GpuProgramType stage, const std::string& source,
                        bool skins) {
    const auto program = Ogre::HighLevelGpuProgramManager::getSingleton().createProgram(
        name, Ogre::RGN_DEFAULT, "glsl", stage);
    program->setSource(source);
    program->setSkeletalAnimationIncluded(skins);
}

inline void add_materials(const DrawScene& scene, bool instanced) {
    using Parameters = Ogre::GpuProgramParameters;
    const bool skinned = scene.shape == Shape::character;
    add_program("vertex", Ogre::GPT_VERTEX_PROGRAM,
                std::string("#version 330\n") + (skinned ? "#define SKINNED" : "") +
                    (instanced ? "#define INSTANCED" : "") + vertex_source,
                skinned);
    add_program("fragment", Ogre::GPT_FRAGMENT_PROGRAM, fragment_source, false);

    const auto& surfaces = skinned ? scene.character.materials : scene.surfaces;
    for (std::size_t index = 0; index < surfaces.size(); ++index) {
        const Ogre::MaterialPtr material =
            Ogre::MaterialManager::getSingleton().create(material_name(index), Ogre::RGN_DEFAULT);
        Ogre::Pass& pass = *material->getTechnique(0)->getPass(0);
        pass.setLightingEnabled(false);  // Or it searches the scene's lights for every object.
        pass.setVertexProgram("vertex");
        pass.setFragmentProgram("fragment");
        Parameters& vertex = *pass.getVertexProgramParameters();
        vertex.setNamedAutoConstant("view_projection", Parameters::ACT_VIEWPROJ_MATRIX);
        if (skinned) {
            vertex.setNamedAutoConstant("bones", Parameters::ACT_WORLD_MATRIX_ARRAY_3x4);
        } else if (!instanced) {
            vertex.setNamedAutoConstant("world_matrix", Parameters::ACT_WORLD_MATRIX);
        }
        Parameters& fragment = *pass.getFragmentProgramParameters();
        fragment.setNamedConstant("to_sun", convert(-scene.environment.sun.direction));
        fragment.setNamedConstant("surface", convert(surfaces[index].color));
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

    const std::vector<xanim::Influence>& influences = scene.character.meshes[0].tiles[0].influences;
    for (unsigned vertex = 0; vertex < influences.size(); ++vertex) {
        for (const int slot : {0, 1}) {
            mesh.getSubMesh(0)->addBoneAssignment(
                {vertex, influences[vertex].bones[slot], influences[vertex].weights[slot]});
        }
    }
    mesh._compileBoneAssignments();
}

inline Ogre::MeshPtr add_mesh(const DrawScene& scene) {
    const xgfx::Tile& tile =
        scene.meshes.empty() ? scene.character.meshes[0].tiles[0] : scene.tile();
    Ogre::ManualObject builder("builder");
    builder.begin(material_name(0));
    for (std::size_t vertex = 0; vertex < tile.positions.size(); ++vertex) {
        builder.position(convert(tile.positions[vertex]));
        builder.normal(convert(tile.normals[vertex]));
    }
    for (const std::uint32_t index : tile.indices) {
        builder.index(index);
    }
    builder.end();
    Ogre::MeshPtr mesh = builder.convertToMesh("mesh");
    if (scene.shape == Shape::character) {
        add_skeleton(*mesh, scene);
    }
    return mesh;
}

}  // namespace bench::ogre
