#pragma once

#include <xworld/ragdolls.hpp>
#include <xworld/view.hpp>

#include <xgfx/camera_rig.hpp>
#include <xgfx/lightmap.hpp>
#include <xgfx/occluder_fader.hpp>

#include "adventure/rules/world.hpp"

#include <map>

namespace adventure {

/// Shows a world, and never changes it. `xworld::View` mirrors the built-in components. This adds
/// the game's own, and what depends on where the hero and the camera are.
class View {
public:
    /// Without lamps, as on the tiers where they would shine through walls, the lightmap gives all
    /// of the island's firelight.
    View(World& world, xoal::Mixer* mixer, bool has_lamps);

    /// Call this after the ticks, and `frame_for` once the camera has followed the hero.
    void update(const xgame::Frame& frame, const xgfx::Camera& camera);
    /// Hides all above `ceiling`, and for a camera at the hero's back fades what is in the way.
    void frame_for(const xgfx::CameraRig& rig, float ceiling, bool is_at_his_back, bool shadows,
                   float seconds);
    /// Returns whether the player can see someone who stands there.
    [[nodiscard]] bool shows(const glm::vec3& place) const;

    xworld::View mirror;

private:
    struct Figure {
        xgfx::Node instance{};
        std::size_t parts = 0;
        float flash = 0.0F;
    };

    void dress(Object object, const Costume& costume, xgfx::Node instance);
    void show_figures(float seconds);
    void show_stonework();
    void show_glows();

    World* world_;
    xgfx::Scene* scene_ = &mirror.scene();
    bool has_lamps_;
    xworld::Ragdolls ragdolls_{*world_};
    xgame::ChangeTracker<Stonework> stonework_{world_->objects};
    std::shared_ptr<xgfx::Lightmap> lightmap_;
    xgfx::MapViewerHandle eyes_ = lightmap_->add_viewer({.radius = 20.0F});
    std::array<xgfx::Node, 2> sea_;
    xgfx::Material matt_ = scene_->add_material({});
    xgfx::OccluderFader fader_{{.layers = 1}};
    std::map<xgame::ObjectId, Figure> figures_;
    std::map<xgame::ObjectId, xgfx::Node> walls_;
    std::map<xgame::ObjectId, xgfx::MapLightHandle> glows_;
    std::vector<std::pair<std::vector<glm::vec3>, xgfx::Material>> paints_;
    float time_ = 0.0F;
    float ceiling_ = FLT_MAX;
    float hero_opacity_ = 1.0F;
    bool is_below_ = false;
};

}  // namespace adventure
