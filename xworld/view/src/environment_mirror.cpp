// Mirrors `Environment`. While none counts, the scene has what the game gave it before.

#include <xworld/components/environment.hpp>

#include "mirror.hpp"

namespace xworld::detail {
namespace {

xgfx::Environment scene_environment(const Environment& from, const mingl::Image& panorama) {
    const Sun& sun = from.sun;
    xgfx::Environment to{
        .sun = {sun.direction, sun.color, sun.intensity, sun.shadows, sun.shadow_distance},
        .ambient = {from.ambient.sky, from.ambient.ground},
        .background = from.background,
        .exposure = from.exposure};
    if (const std::optional<Sky>& sky = from.sky) {
        to.sky = {.zenith = sky->zenith,
                  .horizon = sky->horizon,
                  .ground = sky->ground,
                  .cube_map = panorama.is_cube() ? panorama : mingl::Image(),
                  .panorama = panorama.is_cube() ? mingl::Image() : panorama,
                  .intensity = sky->intensity,
                  .rotation = sky->rotation,
                  .lights_scene = sky->lights_scene,
                  .visible = sky->visible};
    }
    if (from.fog) {
        to.fog = {from.fog->color, from.fog->start, from.fog->end};
    }
    return to;
}

// An effect that is on already keeps the settings that the component has no field for.
template <typename Effect>
Effect* switch_effect(std::optional<Effect>& effect, bool is_on) {
    if (!is_on) {
        effect.reset();
        return nullptr;
    }
    return effect ? &*effect : &effect.emplace();
}

xgfx::Effects scene_effects(const Effects& from, xgfx::Effects to) {
    if (auto* bloom = switch_effect(to.bloom, from.bloom != 0.0F)) {
        bloom->strength = from.bloom;
    }
    if (auto* occlusion = switch_effect(to.ambient_occlusion, from.ambient_occlusion != 0.0F)) {
        occlusion->strength = from.ambient_occlusion;
    }
    switch_effect(to.reflections, from.reflections);
    switch_effect(to.motion_blur, from.motion_blur);
    switch_effect(to.auto_exposure, from.auto_exposure);
    if (auto* curve = switch_effect(to.tone_curve, from.tone_curve != ToneCurve::none)) {
        *curve = from.tone_curve == ToneCurve::filmic ? xgfx::ToneCurve::filmic
                                                      : xgfx::ToneCurve::neutral;
    }
    const bool grades =
        from.filter != glm::vec3(1.0F) || from.contrast != 1.0F || from.saturation != 1.0F;
    if (auto* grading = switch_effect(to.color_grading, grades || to.color_grading.has_value())) {
        grading->filter = from.filter;
        grading->contrast = from.contrast;
        grading->saturation = from.saturation;
    }
    to.antialiasing = from.antialiasing;
    to.dithering = from.dithering;
    return to;
}

struct ShownEnvironment {
    std::optional<std::pair<int, xgame::ObjectId>> rank;  // It has none until it is loaded.
    xgfx::Environment environment;
    std::optional<Effects> effects;
};

class EnvironmentMirror final : public MirrorOf<Environment, ShownEnvironment> {
public:
    using MirrorOf::MirrorOf;

    void update() override {
        MirrorOf::update();
        if (!std::exchange(has_changed_, false)) {
            return;
        }
        const Entry* best = nullptr;
        for (const auto& [object, entry] : entries) {
            if (entry.rank && (best == nullptr || entry.rank > best->rank)) {
                best = &entry;
            }
        }
        if (best != nullptr) {
            context.warnings.guard(best->object, "environment", [&] { apply(*best); });
        } else if (own_environment_) {
            scene.set_environment(*own_environment_);
            own_environment_.reset();
        }
        if (own_effects_ && (best == nullptr || !best->effects)) {
            scene.set_effects(*own_effects_);
            own_effects_.reset();
        }
    }

private:
    void show(Entry& entry, const Environment& environment) override {
        const mingl::Image panorama =
            environment.sky ? context.need_image(environment.sky->panorama) : mingl::Image();
        if (context.is_waiting) {
            return;
        }
        entry.rank = {environment.priority, context.world.objects.id_of(entry.object)};
        entry.environment = scene_environment(environment, panorama);
        entry.effects = environment.effects;
        has_changed_ = true;
    }

    void hide(Entry& /*entry*/) override { has_changed_ = true; }

    void apply(const Entry& entry) {
        if (!own_environment_) {
            own_environment_ = scene.environment();
        }
        scene.set_environment(entry.environment);
        if (entry.effects) {
            if (!own_effects_) {
                own_effects_ = scene.effects();
            }
            scene.set_effects(scene_effects(*entry.effects, scene.effects()));
        }
    }

    bool has_changed_ = false;
    std::optional<xgfx::Environment> own_environment_;
    std::optional<xgfx::Effects> own_effects_;
};

}  // namespace

void add_environment_mirror(MirrorContext& context, Mirrors& mirrors) {
    mirrors.push_back(std::make_unique<EnvironmentMirror>(context));
}

}  // namespace xworld::detail
