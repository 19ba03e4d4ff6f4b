// A listener walks past a fire and a bee, and through a hall where a loudspeaker turns.

#include <xoal/xoal.hpp>

#include <xcore/geometry/ray.hpp>

#include "common/sound_flags.hpp"
#include "common/stage.hpp"
#include "synth/score.hpp"

#include <algorithm>

namespace {

using mingl::Key;
using mingl::srgb;

constexpr const char* usage = R"(usage: sound [FILE] [FLAGS]

Plays sounds in space. The loudspeaker plays FILE, or else a music box's tune.

  --record-audio FILE.wav  With --headless: save the mix.)";

constexpr glm::vec3 up_axis{0, 1, 0};
constexpr glm::vec3 fire_place{-6.5F, 0.5F, 1.0F};
constexpr glm::vec3 speaker_place{6.5F, 1.3F, 0.0F};
const xcore::Aabb hall{{1, 0, -5}, {9, 3, 5}};
const std::array<xcore::Aabb, 4> walls{{{{0.8F, 0, -2}, {1.2F, 2, 2}},
                                        {{0.8F, 0, -5.2F}, {9.2F, 2, -4.8F}},
                                        {{8.8F, 0, -4.8F}, {9.2F, 2, 4.8F}},
                                        {{0.8F, 0, 4.8F}, {9.2F, 0.6F, 5.2F}}}};

float wall_between(const glm::vec3& ears, const glm::vec3& source) {
    const auto blocks = [&](const xcore::Aabb& wall) {
        return xcore::intersect({ears, source - ears}, wall).value_or(1.0F) < 1.0F;
    };
    return std::ranges::any_of(walls, blocks) ? 1.0F : 0.0F;
}

xoal::Sound music_box() {
    synth::Score score(0.45F);
    score.accompany({synth::harp, 0.5F}, 3, "C Am F G C Am G C", "034");
    score.tune({synth::bell, 0.6F}, 0,
               "E5 G5 C6 | A5:2 E5 | F5 A5 C6 | B5:2 G5 | E5 G5 C6 | E6:2 C6 | D6 G5 B5 | C6:3");
    return std::move(score).perform(0.12F, 24);
}

// A sound from samples made in code: one second of a sawtooth's first harmonics.
xoal::Sound buzz() {
    std::vector<float> samples(48'000);
    for (std::size_t index = 0; index < samples.size(); ++index) {
        const float angle = synth::tau * glm::fract(196.0F * static_cast<float>(index) / 48'000.0F);
        for (const float harmonic : {1.0F, 2.0F, 3.0F, 4.0F, 5.0F, 6.0F, 7.0F}) {
            samples[index] += 0.05F * std::sin(harmonic * angle) / harmonic;
        }
    }
    return xoal::Sound(std::move(samples));
}

glm::vec3 walk_at(float time) {
    const float angle = 0.3F * time - 0.85F;
    return {-0.3F + 4.6F * std::sin(angle), 1.5F, 3.8F * std::cos(angle)};
}

glm::vec3 flight_at(float time) {
    return {-4.5F + 4.0F * std::sin(1.6F * time), 2.4F, -1.0F + 3.0F * std::sin(3.2F * time)};
}

glm::vec3 velocity_on(glm::vec3 (*path)(float), float time) {
    return (path(time + 0.01F) - path(time - 0.01F)) / 0.02F;
}

struct Props {
    xgfx::Node listener, bee, speaker;
};

Props add_props(xgfx::Scene& scene) {
    const auto add = [&](const xgfx::Mesh& mesh, std::uint32_t color,
                         const xgfx::Placement& place) {
        return scene.add(mesh, scene.add_material({.color = srgb(color)}), place);
    };
    scene.set_environment({.sun = {.shadows = true}, .background = srgb(0x1C2433)});
    examples::add_floor(scene, {{-8, 0, -5}, {8.5F, 0, 5}}, 1.0F, 0x56704C, 0x4F6846);
    add(xgfx::box_mesh({8, 0.04F, 10}), 0x807C78, {{5, 0, 0}});
    for (const xcore::Aabb& wall : walls) {
        add(xgfx::box_mesh(2.0F * wall.half_size()), 0xC8B8A0, {wall.center()});
    }
    xgfx::EmitterDesc flames = xgfx::fire_emitter();
    flames.prewarm = true;
    scene.add_emitter(flames, {.position = fire_place - 0.2F * up_axis, .scale = glm::vec3(1.8F)});
    add(xgfx::cylinder_mesh({0.7F, 0.3F}), 0x4A3C34, {fire_place - 0.35F * up_axis});

    const Props props{add(xgfx::sphere_mesh({0.35F}), 0xF0E8E0, {}),
                      add(xgfx::sphere_mesh({0.18F}), 0xFFD020, {}),
                      add(xgfx::box_mesh({0.9F, 1.2F, 0.7F}), 0x8A4A2A, {})};
    add(xgfx::capsule_mesh({0.35F, 1.2F}), 0x3C78D8,
        {.position = -0.9F * up_axis, .parent = props.listener});
    add(xgfx::box_mesh({0.9F, 0.25F, 0.25F}), 0x202428, {.parent = props.listener});
    add(xgfx::sphere_mesh({0.36F}), 0x202428, {.position = {0, 0, 0.15F}, .parent = props.speaker});
    add(xgfx::cylinder_mesh({0.12F, 1.0F}), 0x202428,
        {.position = -0.8F * up_axis, .parent = props.speaker});
    return props;
}

// Rings spread from a source. The line to the listener is red while a wall is in the way.
void show_source(xgfx::Overlay& overlay, const glm::vec3& source, const glm::vec3& ears,
                 float time) {
    overlay.world_line(
        source, ears,
        {.color = srgb(wall_between(ears, source) > 0 ? 0xFF6050 : 0x90F0A0), .width = 2});
    for (const float lead : {0.0F, 0.33F, 0.67F}) {
        const float age = glm::fract(0.7F * time + lead);
        const auto point = [&](int step) {
            const float angle = synth::tau * static_cast<float>(step) / 40.0F;
            return source + (0.4F + 1.6F * age) * glm::vec3(std::sin(angle), 0, std::cos(angle));
        };
        for (int step = 0; step < 40; ++step) {
            overlay.world_line(point(step), point(step + 1),
                               {.color = {1, 1, 1, 0.8F * (1 - age)}, .width = 2});
        }
    }
}

void sound(examples::Arguments& arguments) {
    examples::StageOptions options(arguments, "xengine: sound");
    const xoal::MixerOptions mixer_options =
        examples::mixer_options(arguments, options.window.headless);
    const std::optional<std::string> file = arguments.operand();
    arguments.finish();

    xoal::Mixer mixer(mixer_options);
    mixer.set_occlusion(wall_between);
    mixer.add_reverb({.bounds = hall, .decay = 2.5F, .volume = 0.4F, .margin = 1.0F});
    mixer.set_ducking(xoal::Bus::music, xoal::Ducking{.by = xoal::Bus::ui});
    mixer.play(synth::fire(),
               {.loop = true, .position = fire_place, .falloff = {.min_distance = 3}});
    const xoal::Voice bee = mixer.play(buzz(), {.loop = true, .position = flight_at(0)});
    const xoal::Voice tune =
        mixer.play(file ? xoal::load_sound(*file, {.stream = true}) : music_box(),
                   {.loop = true,
                    .bus = xoal::Bus::music,
                    .position = speaker_place,
                    .falloff = {.min_distance = 4}});
    const xoal::Sound bell = synth::to_sound(synth::bell(72), 0.5F);
    const xoal::Sound drum = synth::to_sound(synth::drum(36), 0.9F);

    bool hrtf = false;
    options.keys = {{"B", "A bell, which ducks the tune"},
                    {"Space", "Fifty drums at once"},
                    {"H", "HRTF, for headphones", [&] { return hrtf; }}};
    xgfx::Scene scene;
    const Props props = add_props(scene);
    float time = 0.0F;
    const auto step = [&](mingl::Window& window, const mingl::Frame& frame) {
        if (window.input().pressed(Key::b)) {
            mixer.play(bell, {.bus = xoal::Bus::ui});
        }
        for (int count = window.input().pressed(Key::space) ? 50 : 0; count > 0; --count) {
            mixer.play(drum, {.pitch_variation = 0.3F});
        }
        hrtf = hrtf != window.input().pressed(Key::h);
        mixer.set_hrtf(hrtf);

        time += frame.seconds;
        const glm::quat turned = glm::angleAxis(-0.5F * time, up_axis);
        mixer.set_listener({.position = walk_at(time), .velocity = velocity_on(walk_at, time)});
        mixer.set_position(bee, flight_at(time), velocity_on(flight_at, time));
        mixer.set_cone(tune,
                       xoal::Cone{.direction = turned * glm::vec3(0, 0, 1), .outer_volume = 0.4F});
        mixer.update(frame.seconds);

        scene.set_position(props.listener, walk_at(time));
        scene.set_position(props.bee, flight_at(time));
        scene.set_transform(props.speaker, {speaker_place, turned});
    };
    const examples::Orbit orbit({{-9, 0, -6}, {9.5F, 1, 6}},
                                {.direction = {0, -1.1F, -1}, .margin = 1.0F});
    examples::show(options, scene, orbit, step, [&](examples::Stage& stage) {
        for (const glm::vec3& source : {fire_place, speaker_place, flight_at(time)}) {
            show_source(stage.overlay(), source, walk_at(time), time);
        }
    });
}

}  // namespace

int main(int argc, char** argv) {
    return examples::run(argc, argv, usage, sound);
}
