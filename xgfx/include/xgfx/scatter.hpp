#pragma once

#include <xgfx/scene.hpp>

#include <xcore/geometry/height_field.hpp>

#include <functional>

namespace xgfx {

struct ScatterDesc {
    /// Adds one plant at the placement, which has a turn, a scale and a parent, and gives its node.
    std::function<Node(Scene& scene, const Placement& placement)> add{};
    float density = 0.1F;  ///< To a square metre, where the map is white.
    /// Its red multiplies the density. It lies over the field as a blend map does.
    mingl::Image density_map{};
    float max_slope = 0.7F;  ///< Radians from level.
    float min_scale = 0.8F;
    float max_scale = 1.2F;
    float full_distance = 40.0F;  ///< Metres within which all are there.
    float max_distance = 100.0F;  ///< Metres by which they have thinned out to none.
    std::uint32_t seed = 0;
};

/// Keeps plants or stones on the ground round a point, so the size of the world costs nothing.
/// Each is always in the same place, and they follow edits to the field. As the point moves they
/// fade in and out, over half a second of `Scene::update`.
class Scatter {
public:
    /// Throws if the field is null, `add` is empty, a number is out of range, or over a million
    /// would be within `max_distance`.
    Scatter(Scene& scene, std::shared_ptr<const xcore::HeightField> field, ScatterDesc desc);
    Scatter(Scatter&&) noexcept;
    Scatter& operator=(Scatter&&) noexcept;
    ~Scatter();

    /// `focus` is the camera's position or, for an orthographic one, what it looks at.
    /// Throws for another scene, or once `root` has been removed.
    void update(Scene& scene, const glm::vec3& focus);

    /// The parent of all. They stay in the scene until it is removed.
    [[nodiscard]] Node root() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace xgfx
