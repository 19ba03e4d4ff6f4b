#pragma once

// Models that fall. It belongs to the library `xengine::xworld_physics`.

#include <xworld/components/bodies.hpp>
#include <xworld/world.hpp>

#include <xgame/physics/physics_world.hpp>

namespace xanim {
class Animux;
}

namespace xworld {

/// Lets the models of the objects that have a `Ragdoll` fall. They land on the world's colliders
/// and act on nothing, so a game goes the same way with this and without. A model that has no
/// skeleton gives one warning.
class Ragdolls final : public System {
public:
    explicit Ragdolls(World& world, const xgame::PhysicsOptions& options = {});
    ~Ragdolls() override;

    /// Poses the models. Call it in each frame, after `View::update`. It is a template so that this
    /// library links no graphics.
    template <typename View>
    void update(View& view, const xgame::Frame& frame) {
        auto& scene = view.scene();
        const auto find = [&](Object object) {
            const auto node = view.instance(object);
            return node ? Figure{&scene.animux(node), to_transform(scene.world_matrix(node))}
                        : Figure{};
        };
        const auto triangles = [&](Object object) {
            scene.update(0.0F);
            return scene.triangles(view.instance(object));
        };
        if (pose(std::cref(find), std::cref(triangles), frame)) {
            scene.update(0.0F);
        }
    }

    /// Returns where the hips of the object's ragdoll are, or nothing if it has none yet. That
    /// depends on the frames that were drawn, so rules that use it do not repeat exactly.
    [[nodiscard]] std::optional<glm::vec3> position(Object object) const;

private:
    struct Figure {
        xanim::Animux* animux = nullptr;
        Transform place{};
    };
    using Triangles = std::function<std::vector<std::array<glm::vec3, 3>>(Object)>;
    struct State;

    // Returns whether any pose has changed.
    bool pose(const std::function<Figure(Object)>& find, const Triangles& triangles,
              const xgame::Frame& frame);
    void tick(const xgame::Tick& tick) override;
    void before_save() override;
    void after_restore() override;

    std::unique_ptr<State> state_;
};

}  // namespace xworld
