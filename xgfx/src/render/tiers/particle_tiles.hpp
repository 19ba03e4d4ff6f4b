#pragma once

#include "particles/particle_quads.hpp"
#include "particles/sprite_instances.hpp"
#include "render/plan/surface.hpp"

namespace xgfx::detail {

/// The uniform through which the scene depth pass hands surfaces the depth of what is solid.
inline constexpr std::string_view scene_depth_uniform = "u_scene_depth";

/// Makes an emitter's particles into a dynamic tile, which every tier draws as it does any other.
/// Where the driver has instancing, plain sprites become instances of one quad instead.
class ParticleTiles {
public:
    ParticleTiles();

    /// Gives what takes the place of an emitter's surface until the next call. It is empty if that
    /// shows nothing, as in a shadow map.
    [[nodiscard]] std::optional<Surface> surface_for(const View& view, const Surface& emitter);

private:
    struct SharedTile {
        std::shared_ptr<MeshData> mesh = std::make_shared<MeshData>();
        TileUse use{mesh};
    };

    ParticleQuads quads_;
    SpriteInstances sprites_;
    // Without and with soft edges. A tile's GPU copy is made anew when it gains or loses an array.
    std::array<SharedTile, 2> tiles_;
    std::array<SharedTile, 2> sprite_quads_;
};

}  // namespace xgfx::detail
