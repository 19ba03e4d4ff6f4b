#pragma once

#include <xgfx/camera_rig.hpp>
#include <xgfx/lightmap.hpp>
#include <xgfx/occluder_fader.hpp>

#include <mingl/caps.hpp>

#include "adventure/cast.hpp"
#include "adventure/landscape.hpp"

namespace adventure {

/// The scene that shows a world. It reads the world's objects and news, and changes neither.
class View {
public:
    View(World& world, mingl::Tier tier);

    void update(World& world, const xgfx::Camera& camera, const xgame::Frame& frame, bool shadows);
    /// Fades the trees and walls that hide the hero from a camera at his back, and the hero himself
    /// if it comes too near. From above, he shows through them as a ghost instead.
    void clear_the_view(const xgfx::CameraRig& rig, bool is_at_his_back, float seconds);

    [[nodiscard]] const xgfx::Scene& scene() const { return scene_; }
    [[nodiscard]] const xgfx::Lightmap& lightmap() const { return *lightmap_; }
    [[nodiscard]] std::span<const xgame::Object> steppers() const { return cast_.steppers(); }

private:
    struct Fire {
        glm::vec3 position;
        float size;
        xgfx::Node flames;
        xgfx::Node lamp;
        xgfx::MapLightHandle light;
    };
    // What shows a pickup or a gate.
    struct Token {
        xgame::Object object;
        xgfx::Node node;
        xgfx::Node swaying{};
        xgfx::MapLightHandle light{};
    };

    void add_fire(const glm::vec3& position, float size);
    [[nodiscard]] Token add_treasure(const Pickup& pickup, xgame::Object object);
    void react(World& world, const News& news);
    void burn(const Fire& fire, float ground, bool shadows);
    void show_pickups(World& world);
    void show_gates(World& world, float seconds);
    void show_bolts(World& world, const xgame::Frame& frame);
    void show_destination(World& world);

    // Below `gl3`, lamps would shine through walls, so the lightmap gives all the firelight.
    bool has_lamps_;
    xgfx::Scene scene_;
    std::shared_ptr<xgfx::Lightmap> lightmap_;
    Finishes finishes_;
    Effects effects_;
    Landscape landscape_;
    Cast cast_;
    xgfx::OccluderFader fader_;
    float hero_opacity_ = 1.0F;
    xgfx::MapViewerHandle eyes_;
    std::vector<Fire> fires_;  // The first is the hero's torch.
    std::vector<Token> pickups_;
    std::vector<Token> gates_;
    Token home_;  // The chalice's place in the camp.
    xgfx::Mesh heart_;
    std::optional<glm::vec2> destination_;
    float time_ = 0.0F;
};

}  // namespace adventure
