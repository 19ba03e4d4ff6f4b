#pragma once

#include <xcore/fields/value.hpp>
#include <xcore/geometry/transform.hpp>

namespace xcore {

/// What the rules of a game need of a model. It has no materials and no poses, so a program with no
/// graphics can read it from a cooked model. -1 stands for none.
struct ModelOutline {
    struct Light {
        enum class Kind { point, spot, directional };

        Kind kind = Kind::point;
        glm::vec3 color{1.0F};
        float intensity = 1.0F;
        float range = 10.0F;
        float inner_angle = 0.4F;
        float outer_angle = 0.6F;
    };

    /// The nodes have the numbers that they have in the model.
    struct Node {
        std::string name{};
        int parent = -1;
        Transform transform{};  ///< Relative to the parent.
        int mesh = -1;
        bool visible = true;
        bool is_skinned = false;
        bool is_animated = false;  ///< It is a joint of the model's skeleton.
        std::optional<Light> light{};
        /// The artist's custom properties, in a map with dotted names such as "loot.gold".
        Value extras{};
    };

    /// The triangles at full detail and at rest, with three indices for each.
    struct Mesh {
        std::vector<glm::vec3> positions{};
        std::vector<std::uint32_t> indices{};
    };

    struct Event {
        std::string name{};
        float time = 0.0F;
    };

    struct Clip {
        std::string name{};
        float duration = 0.0F;
        std::vector<Event> events{};
    };

    std::vector<Node> nodes{};
    std::vector<Mesh> meshes{};
    std::vector<Clip> clips{};
};

/// Returns whether the bytes start as those of a cooked model do.
[[nodiscard]] bool is_cooked_model(ByteView file);

/// Reads the outline from a cooked model. Throws if the file is damaged or of a newer version.
[[nodiscard]] ModelOutline read_model_outline(ByteView file);

}  // namespace xcore
