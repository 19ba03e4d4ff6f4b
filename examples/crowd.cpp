// A crowd is one `Scene::add` for each character. Draw calls depend on the model, not the count.

#include <xgfx/import.hpp>

#include "common/character.hpp"
#include "common/stage.hpp"

#include <random>

namespace {

constexpr const char* usage = R"(usage: crowd [MODEL] [--count N] [FLAGS]

Draws a crowd of one animated model, each with its own clips, phase and equipment.

  --count N              How many. The default is 1000.)";

// The standard's distributions differ between libraries, and runs are to repeat everywhere.
float between(std::mt19937& random, float lowest, float highest) {
    return lowest + (highest - lowest) * std::ldexp(static_cast<float>(random() >> 8U), -24);
}

// What the characters choose from.
struct Repertoire {
    explicit Repertoire(const xgfx::Model& model)
        : attack(examples::find_clip(model, "attack")),
          upper_body(examples::upper_body(model.clips().skeleton())),
          slots(examples::find_slots(model)) {
        for (const char* word : {"idle", "walk", "run"}) {
            if (const auto clip = examples::find_clip(model, word)) {
                gaits.push_back(*clip);
            }
        }
        if (gaits.empty() && !model.clips().empty()) {
            gaits.push_back(model.clips()[0]);
        }
    }

    std::vector<xanim::Clip> gaits;
    std::optional<xanim::Clip> attack;
    xanim::JointMask upper_body;
    std::vector<examples::Slot> slots;
};

// Each stands, walks or runs, and one in three also attacks with its upper body.
void animate(xanim::Animux& animux, const Repertoire& repertoire, std::mt19937& random) {
    const auto play = [&](xanim::Layer& layer, const xanim::Clip& clip) {
        layer.play(clip, {.speed = between(random, 0.9F, 1.1F),
                          .time = between(random, 0.0F, clip.duration())});
    };
    if (!repertoire.gaits.empty()) {
        play(animux, repertoire.gaits[random() % repertoire.gaits.size()]);
    }
    if (repertoire.attack && random() % 3 == 0) {
        play(animux.add_layer({.mask = repertoire.upper_body}), *repertoire.attack);
    }
}

void crowd(examples::Arguments& arguments) {
    const int count = arguments.integer("--count", 1, 1'000'000).value_or(1000);
    examples::StageOptions options(arguments, "xengine: crowd");
    const std::string path = arguments.operand().value_or("character.glb");
    arguments.finish();

    const xgfx::Model model = xgfx::import_model(path);
    if (model.bounds().empty()) {
        throw std::runtime_error("'" + path + "' has nothing to draw");
    }
    const Repertoire repertoire(model);
    const glm::vec3 size = model.bounds().half_size() * 2.0F;
    const float spacing = std::max({0.8F * size.y, 1.1F * size.x, 1.1F * size.z});
    const int columns = std::min(count, static_cast<int>(std::ceil(std::sqrt(1.05 * count))));

    xgfx::Scene scene;
    std::mt19937 random(1);
    for (int index = 0; index < count; ++index) {
        const glm::ivec2 cell(index % columns, index / columns);
        const glm::vec2 place = glm::vec2(cell) + glm::vec2{between(random, -0.15F, 0.15F),
                                                            between(random, -0.15F, 0.15F)};
        const xgfx::Node character = scene.add(
            model, {.position = glm::vec3(place.x, 0.0F, -place.y) * spacing,
                    .rotation = glm::angleAxis(between(random, -0.6F, 0.6F), glm::vec3(0, 1, 0))});
        for (const examples::Slot& slot : repertoire.slots) {
            examples::equip(scene, character, slot, random());
        }
        animate(scene.animux(character), repertoire, random);
    }

    xcore::Aabb bounds = scene.bounds();
    bounds.lower.y = model.bounds().lower.y;
    const glm::vec3 meadow = glm::vec3(1, 0, 1) * (4.0F * glm::length(bounds.half_size()));
    examples::add_floor(scene, {bounds.lower - meadow, bounds.upper + meadow}, spacing, 0xD9CBA4,
                        0xD0C198);

    options.keys = {{"Left drag", "Orbit"}, {"Wheel", "Zoom"}};
    examples::Stage stage(options);
    examples::Orbit orbit(bounds, {.direction = {0.0F, -0.75F, -1.0F}, .margin = 1.02F});
    while (const auto frame = stage.next_frame()) {
        const xgfx::Camera camera = orbit.follow(stage.input(), frame->size);
        // Those that are out of sight or a few pixels tall get a new pose less often.
        scene.update(frame->seconds,
                     xgfx::AnimationFocus{.camera = camera, .distance = 60.0F * spacing});
        stage.draw(scene, camera);
    }
}

}  // namespace

int main(int argc, char** argv) {
    return examples::run(argc, argv, usage, crowd);
}
