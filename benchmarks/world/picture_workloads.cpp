// What each effect and each kind of light adds to one frame.

#include "workload.hpp"

#include <xgfx/xgfx.hpp>

#include <ctime>

namespace bench {
namespace {

// 64 glossy balls and a glowing one on a polished floor, in the sun.
struct Showroom {
    explicit Showroom(xgfx::Shading shading) {
        const xgfx::MaterialDesc finish{
            .color = {0.5F, 0.5F, 0.6F, 1.0F}, .shading = shading, .roughness = 0.3F};
        scene.add(xgfx::plane_mesh({60, 60}), scene.add_material(finish));
        const xgfx::Material material = scene.add_material(finish);
        for (int index = 0; index < 64; ++index) {
            scene.add(ball, material, {.position = place_of(index) + glm::vec3(0, 0.5F, 0)});
        }
        camera.look_at({0, 0, 0});
    }

    [[nodiscard]] static glm::vec3 place_of(int index) {
        return glm::vec3(index % 8, 0, index / 8) * 2.0F - glm::vec3(7, 0, 7);
    }
    void add_lamps(bool shadows) {
        for (int index = 0; index < 64; ++index) {
            scene.add_light({.range = 3.0F, .shadows = shadows},
                            {.position = place_of(index) + glm::vec3(1, 1.2F, 1)});
        }
    }
    void step() {
        camera.position.x += 0.05F;
        scene.update(1.0F / 60.0F);
    }

    xgfx::Scene scene;
    xgfx::Mesh ball = xgfx::sphere_mesh();
    xgfx::Node glowing =
        scene.add(ball, scene.add_material({.emissive = {8, 3, 1}}), {.position = {0, 3, 4}});
    xgfx::Camera camera{.position = {0, 6, 14}};
};

struct Addition {
    const char* name;
    std::function<void(Showroom&)> add;
    xgfx::Shading shading = xgfx::Shading::lit;
};

Addition effect(const char* name, const xgfx::Effects& effects) {
    return {name, [effects](Showroom& room) { room.scene.set_effects(effects); }};
}

std::vector<Addition> additions() {
    return {{"blinn_phong", [](Showroom& /*room*/) {}, xgfx::Shading::blinn_phong},
            {"sky_light",
             [](Showroom& room) {
                 room.scene.set_environment({.sky = xgfx::Sky{.lights_scene = true}});
             }},
            {"probe",
             [](Showroom& room) {
                 room.scene.add_probe({.size = glm::vec3(60.0F), .eye = {0, 2, 0}});
             }},
            {"64_lamps", [](Showroom& room) { room.add_lamps(false); }},
            {"64_lamps_with_shadows", [](Showroom& room) { room.add_lamps(true); }},
            {"64_decals",
             [](Showroom& room) {
                 for (int index = 0; index < 64; ++index) {
                     room.scene.add_decal({.color = {1, 0, 0, 1}},
                                          {.position = Showroom::place_of(index)});
                 }
             }},
            {"glass",
             [](Showroom& room) {
                 room.scene.set_material_desc(
                     room.scene.material(room.glowing),
                     {.roughness = 0.1F, .transmission = 1.0F, .thickness = 1.0F});
             }},
            {"fire_and_smoke",
             [](Showroom& room) {
                 for (xgfx::EmitterDesc emitter : {xgfx::fire_emitter(), xgfx::smoke_emitter()}) {
                     emitter.prewarm = true;
                     room.scene.add_emitter(emitter, {.position = {0, 0, 6}});
                 }
             }},
            effect("ambient_occlusion", {.ambient_occlusion = xgfx::AmbientOcclusion()}),
            effect("reflections", {.reflections = xgfx::Reflections()}),
            {"reflection_billboard",
             [](Showroom& room) {
                 room.scene.add_reflection_billboard({.size = {8, 8}}, {.position = {0, 5, -9}});
             }},
            effect("motion_blur", {.motion_blur = xgfx::MotionBlur()}),
            effect("auto_exposure", {.auto_exposure = xgfx::AutoExposure()}),
            effect("depth_of_field", {.depth_of_field = xgfx::DepthOfField()}),
            effect("bloom", {.bloom = xgfx::Bloom()}),
            effect("own_pass",
                   {.passes = {{"vec4 shade_pixel(Pixel pixel) { return pixel.color.bgra; }"}}}),
            effect("tone_curve", {.tone_curve = xgfx::ToneCurve::filmic}),
            effect("color_grading", {.color_grading = xgfx::ColorGrading{.saturation = 0.5F}}),
            effect("antialiasing", {.antialiasing = true}),
            effect("dithering", {.dithering = true}),
            effect("cinematic", xgfx::Effects::cinematic())};
}

// Each frame is timed right after a plain one, since the machine's speed drifts. An addition's
// figure is the median of those ratios times the first plain frame. It throws if one changes no
// pixel.
Figures time_additions() {
    mingl::Window window({.size = {800, 450}, .headless = true});
    xgfx::Renderer renderer(window.device());
    const auto time_frame = [&](Showroom& room) {
        const std::clock_t start = std::clock();
        room.step();
        renderer.draw(room.scene, room.camera);
        window.device().finish();
        return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    };
    Figures seconds;
    for (const auto& [name, add, shading] : additions()) {
        Showroom plain(xgfx::Shading::lit);
        Showroom room(shading);
        add(room);
        std::array<double, 7> ratios{};
        mingl::Image without;
        // The first frames compile shaders and fill caches.
        for (int frame = -2; frame < std::ssize(ratios); ++frame) {
            const double base = time_frame(plain);
            without = window.device().read_pixels();
            ratios.at(std::max(frame, 0)) = time_frame(room) / base;
            if (frame == 0) {
                seconds.try_emplace("plain", base);
            }
        }
        if (std::ranges::equal(window.device().read_pixels().pixels(), without.pixels())) {
            xcore::reject(name, " changes nothing");
        }
        std::ranges::sort(ratios);
        seconds[name] = seconds["plain"] * ratios[ratios.size() / 2];
    }
    return seconds;
}

}  // namespace

std::vector<Workload> picture_workloads() {
    return {{.name = "raster/picture", .rasterises = true, .measure = time_additions}};
}

}  // namespace bench
