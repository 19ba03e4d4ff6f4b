#pragma once

#include <xworld/saves.hpp>
#include <xworld/view.hpp>
#include <xworld/xworld.hpp>

#include <xgfx/shapes.hpp>

#include "support/catch.hpp"
#include "support/support.hpp"

namespace test {

/// A world whose files are in a folder of its own, and a view of it.
struct ShownWorld {
    explicit ShownWorld(const xworld::ViewOptions& options = {}) : view(world, options) {}

    void tick() { world.tick({0.1F}); }
    void frame(float fraction = 1.0F, float seconds = 0.05F) { view.update({seconds, fraction}); }
    [[nodiscard]] glm::vec3 drawn_at(xworld::Object object) const {
        return view.transform(object).position;
    }
    /// Returns the node of the object's one component.
    [[nodiscard]] xgfx::Node part_of(xworld::Object object) {
        return scene.children(view.node(object)).at(0);
    }
    [[nodiscard]] std::size_t warnings() const { return std::ranges::count(log.text(), '\n'); }
    void save_and_load() { xworld::load_from_bytes(world, xworld::save_to_bytes(world)); }

    LogCapture log;
    TempFolder folder;
    xworld::World world{{.mounts = {folder.path()}}};
    xgame::Objects& objects = world.objects;
    xworld::View view;
    xgfx::Scene& scene = view.scene();
};

[[nodiscard]] inline bool is_near(const glm::vec3& first, const glm::vec3& second) {
    return glm::distance(first, second) < 1e-4F;
}

[[nodiscard]] inline xgfx::MeshDesc box_desc(float size = 1.0F, int material = -1) {
    xgfx::Tile tile = xgfx::box_mesh(glm::vec3(size)).tiles().front();
    tile.material = material;
    return {.tiles = {tile}};
}

/// In two seconds, its clip "right" moves the joint "hand" to X = 2, and "up" moves it to Y = 2.
/// The clip "kick" moves the joint "foot" to Z = 2.
[[nodiscard]] inline xgfx::Model puppet() {
    const auto clip = [](const char* name, std::size_t joint, const glm::vec3& end) {
        return xanim::ClipDesc{name, {{.joint = joint, .keys = {{}, {2.0F, {end, 0.0F}}}}}};
    };
    return xgfx::Model({.nodes = {{.name = "hand", .mesh = 0}, {.name = "foot", .mesh = 0}},
                        .meshes = {box_desc()},
                        .clips = {clip("right", 0, {2, 0, 0}), clip("up", 0, {0, 2, 0}),
                                  clip("kick", 1, {0, 0, 2})}});
}

}  // namespace test
