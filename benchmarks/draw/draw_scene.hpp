#pragma once

#include <xgfx/camera.hpp>
#include <xgfx/emitter.hpp>
#include <xgfx/environment.hpp>
#include <xgfx/model.hpp>

namespace bench {

inline constexpr glm::ivec2 picture_size{800, 600};
inline constexpr float picture_aspect = 4.0F / 3.0F;
inline constexpr float frame_seconds = 1.0F / 60.0F;

enum class Shape {
    sphere,
    cube,
    character,
    pot,       ///< 80 triangles, and another shape for each mesh.
    dungeon,   ///< No grid, but a level with lamps and characters, through which the camera walks.
    fountain,  ///< Nothing but `fountain_emitter`.
};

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
    int shapes = 1;                    ///< Different meshes, which must be pots.
    int textures = 0;                  ///< Which the materials share.
    bool sun_shadows = false;
    float orbit_speed = 0.0F;  ///< Metres a second at which the camera circles the origin.
    /// If it is above 0, this many frames are timed, evenly spread over the walk.
    int timed_frames = 0;
    bool lamp_shadows = false;      ///< xengine only.
    bool occlusion_culling = true;  ///< xengine only.
};

/// The frames that the walk through the dungeon takes, at a run. Then it starts again.
inline constexpr int walk_frames = 600;
/// Every lamp of the dungeon.
inline constexpr xgfx::LightDesc torchlight{
    .color = {1.0F, 0.72F, 0.42F}, .intensity = 5.0F, .range = 8.0F};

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
    [[nodiscard]] const xgfx::Tile& tile(std::size_t mesh = 0) const {
        return meshes[mesh].tiles().front();
    }
    /// Where an object is while it does not move.
    [[nodiscard]] xcore::Transform placement(std::size_t object) const {
        return {homes[object], glm::angleAxis(yaws[object], glm::vec3(0, 1, 0))};
    }
    /// Of all the objects and characters, in full detail.
    [[nodiscard]] std::size_t triangles() const;

    std::vector<glm::vec3> homes;
    std::vector<float> yaws;
    std::vector<std::uint16_t> mesh_of;      ///< For each object, an index into `meshes`.
    std::vector<std::uint16_t> material_of;  ///< For each object, an index into `surfaces`.
    std::vector<xgfx::Mesh> meshes;          ///< Each has one tile.
    /// They are matt, and differ only in `color` and `color_map`.
    std::vector<xgfx::MaterialDesc> surfaces;
    std::array<Motion, 256> motions{};
    xgfx::ModelDesc character;      ///< Its first nodes are its bones. It may be empty.
    std::vector<glm::vec3> actors;  ///< Where the character stands.
    std::vector<glm::vec3> lamps;
    std::vector<glm::vec3> walk;  ///< The corners of the camera's path, on the floor.
    xgfx::Environment environment;
};

/// 48 bones in chains of five, 1,536 triangles, and one clip that moves and turns every joint.
[[nodiscard]] xgfx::ModelDesc make_character();
/// A man of 17 bones and five skinned parts, who marches on the spot.
[[nodiscard]] xgfx::ModelDesc make_guard();

/// It keeps 100,000 additive sparks alive. Its sizes are alike, and its curves are straight.
[[nodiscard]] xgfx::EmitterDesc fountain_emitter();

/// Fills an empty scene with the level.
void build_dungeon(DrawScene& scene);

}  // namespace bench
