#pragma once

// The handles, options and results of `Scene`.

#include <xgfx/camera.hpp>

#include <xcore/containers/handle.hpp>
#include <xcore/thread_pool.hpp>

namespace xgfx {

/// A thing in a scene: a mesh, a model's instance, one of its parts, a light or an empty.
using Node = xcore::Handle<struct NodeTag>;
/// A `MaterialDesc` in a scene. Nodes that share one and a mesh are drawn together.
using Material = xcore::Handle<struct MaterialTag>;
/// A tile in a scene that the game may replace every frame.
using DynamicMesh = xcore::Handle<struct DynamicMeshTag>;

using Triangle = std::array<glm::vec3, 3>;  ///< Its corners.

/// One bit for each of 32 layers. A node starts in the lowest alone.
using Layers = std::uint32_t;
inline constexpr Layers all_layers = 0xFFFF'FFFF;

/// Where a new node goes, relative to its parent.
struct Placement {
    glm::vec3 position{0.0F};
    glm::quat rotation = xcore::no_rotation;
    glm::vec3 scale{1.0F};
    Node parent{};  ///< Null is the world.
};

struct SceneOptions {
    /// Animates large crowds. By default the scene starts its own when it first needs one.
    std::shared_ptr<xcore::ThreadPool> thread_pool{};
};

/// Lets characters that are far away or out of sight get a new pose less often. Their clocks,
/// events and root motion stay exact.
struct AnimationFocus {
    Camera camera{};
    float max_aspect = 2.4F;  ///< Width over height of the widest picture.
    /// Metres. Nearer ones are posed at every update; up to twice as far at every other, and so on.
    float distance = 30.0F;
    int max_interval = 8;  ///< Updates from one pose to the next, at most and out of sight.
};

struct ViewTargetDesc {
    glm::ivec2 size{256};  ///< In pixels.
    int samples = 1;       ///< More than 1 smooths edges, if the device can.
};

struct RaycastOptions {
    float max_distance = FLT_MAX;
    Layers layers = all_layers;
    Node ignore{};  ///< With all below it.
};

/// Where a ray meets a scene.
struct SceneHit {
    Node node{};      ///< That has the mesh.
    Node instance{};  ///< The nearest model's instance at or above `node`, if there is one.
    std::size_t tile = 0;
    float distance = 0.0F;  ///< In multiples of the ray's direction.
    glm::vec3 position{0.0F};
    glm::vec3 normal{0.0F, 1.0F, 0.0F};  ///< The triangle's, on the side that the ray came from.
};

}  // namespace xgfx
