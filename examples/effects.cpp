// A courtyard at dusk, with a key for each effect. effects/courtyard builds the scene, and
// effects/pictures and effects/meshes make its art.

#include "common/stage.hpp"
#include "effects/courtyard.hpp"

#include <algorithm>
#include <bitset>

namespace {

constexpr const char* usage = R"(usage: effects [--only NAME] [FLAGS]

Shows a courtyard at dusk with every effect. The keys 1 to 8 turn each one on and off.

  --only NAME            Start with one effect alone: none, bloom, occlusion, antialiasing,
                         depth-of-field, motion-blur, reflections, particles or decals.)";

enum Effect : std::size_t {
    bloom,
    occlusion,
    antialiasing,
    depth_of_field,
    motion_blur,
    reflections,
    particles,
    decals,
};

constexpr std::array<std::string_view, 8> names{"bloom",          "occlusion",   "antialiasing",
                                                "depth-of-field", "motion-blur", "reflections",
                                                "particles",      "decals"};

using Switches = std::bitset<names.size()>;

Switches only(const std::string& name) {
    Switches on;
    std::string known = "none";
    for (std::size_t effect = 0; effect < names.size(); ++effect) {
        on[effect] = names.at(effect) == name;
        known += xcore::concat(effect + 1 < names.size() ? ", " : " or ", names.at(effect));
    }
    if (on.none() && name != "none") {
        throw examples::UsageError(xcore::concat("--only needs ", known, ", not '", name, "'"));
    }
    return on;
}

xgfx::Effects chosen_effects(Switches on, float focus_distance) {
    xgfx::Effects effects{
        .tone_curve = xgfx::ToneCurve::filmic, .antialiasing = on[antialiasing], .dithering = true};
    if (on[bloom]) {
        effects.bloom = {.strength = 0.6F, .threshold = 0.6F};
    }
    if (on[occlusion]) {
        effects.ambient_occlusion = {.radius = 1.5F, .strength = 2.0F};
    }
    if (on[depth_of_field]) {
        effects.depth_of_field = {.focus_distance = focus_distance, .aperture = 0.1F};
    }
    if (on[motion_blur]) {
        effects.motion_blur = {.shutter = 1.0F / 24.0F};
    }
    if (on[reflections]) {
        effects.reflections = xgfx::Reflections();
    }
    return effects;
}

void show_effects(examples::Arguments& arguments) {
    const std::optional<std::string> name = arguments.text("--only");
    Switches on = name ? only(*name) : Switches().set();
    examples::StageOptions options(arguments, "xengine: effects");
    arguments.finish();
    for (std::size_t effect = 0; effect < names.size(); ++effect) {
        options.keys.push_back({std::to_string(effect + 1), std::string(names.at(effect)),
                                [&on, effect] { return on.test(effect); }});
    }
    options.keys.insert(options.keys.end(), {{"Left drag", "Orbit"}, {"Wheel", "Zoom"}});
    examples::Stage stage(options);

    xgfx::Scene scene;
    effects::Courtyard courtyard(scene);
    const glm::vec3 reach(2.0F, 2.0F, 1.0F);
    examples::Orbit orbit({effects::orrery_center - reach, effects::orrery_center + reach},
                          {.direction = {-0.22F, 0.02F, -1.0F}});

    const auto advance = [&](float seconds) {
        xgfx::Camera camera = orbit.follow(stage.input(), stage.window().device().size());
        camera.field_of_view = glm::radians(52.0F);
        camera.near_plane = 0.1F;
        camera.far_plane = 400.0F;
        scene.set_effects(
            chosen_effects(on, glm::distance(camera.position, effects::orrery_center)));
        courtyard.show(scene, {.particles = on[particles],
                               .decals = on[decals],
                               .reflection_billboards = on[reflections]});
        courtyard.update(scene, camera, seconds);
        return camera;
    };

    // Motion blur compares each picture with the one before, so the first is given one too.
    const xgfx::Camera first_camera = advance(1.0F / 60.0F);
    if (on[motion_blur]) {
        stage.renderer().draw(scene, first_camera);
    }
    while (const auto frame = stage.next_frame()) {
        for (std::size_t effect = 0; effect < names.size(); ++effect) {
            const auto key = static_cast<std::size_t>(mingl::Key::digit1) + effect;
            on[effect] = on[effect] != stage.input().pressed(static_cast<mingl::Key>(key));
        }
        stage.draw(scene, advance(frame->seconds));
    }
}

}  // namespace

int main(int argc, char** argv) {
    return examples::run(argc, argv, usage, show_effects);
}
