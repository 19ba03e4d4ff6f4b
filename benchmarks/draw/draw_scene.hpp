#pragma once

#include <xgfx/camera.hpp>
#include <xgfx/environment.hpp>
#include <xgfx/model.hpp>

namespace bench {

inline constexpr glm::ivec2 picture_size{800, 600};
inline constexpr float picture_aspect = 4.0F / 3.0F;
inline constexpr float frame_seconds = 1.0F / 60.0F;

enum class Shape { sphere, cube, character };

/// Objects on a grid 2 m apart, centred on the origin. The defaults are `draw/static`.
struct SceneDesc {
    Shape shape = Shape::sphere;
    glm::ivec3 grid{32};
    float camera_z = 100.0F;
    float far_plane = 1000.0F;
    bool moving = false;   ///< Every object gets a new position and yaw each frame.
    bool blended = false;  ///< Half transparent, and drawn from back to front.
    int materials = 1;
    bool all_in_view = true;
    int replaced = 0;  ///< Objects that are removed and added again each frame. xengine only.
    bool lods = true;  ///< xengine only.
    int views = 1;     ///< Draws in each frame. xengine only.
    float angle_between_views = 0.0F;  ///< Round the origin.
};

/// `draw/inside`: the camera sees a tenth.
inline constexpr SceneDesc inside_scene{.camera_z = 2.0F, .all_in_view = false};

/// What every contender of a draw workload must show.
struct DrawScene : SceneDesc {
    explicit DrawScene(const SceneDesc& desc);

    [[nodiscard]] xgfx::Camera camera(std::size_t frame) const;

    /// A step in a table of small moves and turns.
    struct Motion {
        glm::vec3 offset;
        glm::quat rotation;
    };
    [[nodiscard]] const Motion& motion(std::size_t object, std::size_t frame) const {
        return motions[(object + frame) % motions.size()];
    }
    /// Seconds into its clip at which a character starts.
    [[nodiscard]] static float phase(std::size_t object) {
        return std::fmod(0.618F * static_cast<float>(object), 2.0F);
    }
    [[nodiscard]] const xgfx::Tile& tile() const { return mesh.tiles().front(); }

    std::vector<glm::vec3> homes;
    std::vector<std::uint8_t> material_of;  ///< For each object, an index into `colors`.
    std::vector<glm::vec4> colors;
    std::array<Motion, 256> motions{};
    xgfx::Mesh mesh;
    xgfx::ModelDesc character;  ///< Its first nodes are its bones. Empty for other shapes.
    xgfx::Environment environment;
};

/// 48 bones in chains of five, 1,536 triangles, and one clip that moves and turns every joint.
[[nodiscard]] xgfx::ModelDesc make_character();

}  // namespace bench
