// A crowd is one `Scene::add` for each character. Draw calls depend on the model, not the count.

#include <xgfx/import.hpp>

#include "common/stage.hpp"

#include <random>

namespace {

constexpr const char* usage = R"(usage: crowd [MODEL] [--count N] [FLAGS]

Draws a crowd of one animated model, each character at its own phase.

  --count N              How many. The default is 1000.)";

// The standard's distributions differ between libraries, and runs are to repeat everywhere.
float between(std::mt19937& random, float lowest, float highest) {
    return lowest + (highest - lowest) * std::ldexp(static_cast<float>(random() >> 8U), -24);
}

// The first clip for each everyday word, or else the model's first.
std::vector<xanim::Clip> everyday_clips(const xgfx::Model& model) {
    std::vector<xanim::Clip> chosen;
    for (const char* word : {"walk", "run", "attack"}) {
        const auto* clip =
            std::ranges::find_if(model.clips(), [word](const xanim::Clip& candidate) {
                return xcore::to_lower(candidate.name()).find(word) != std::string::npos;
            });
        if (clip != model.clips().end()) {
            chosen.push_back(*clip);
        }
    }
    if (chosen.empty() && !model.clips().empty()) {
        chosen.push_back(model.clips()[0]);
    }
    return chosen;
}

// The nodes that the artist has given a "slot" property, by slot. One of each is worn.
using Wardrobe = std::map<xgfx::Extras::mapped_type, std::vector<std::size_t>>;

Wardrobe find_wardrobe(const xgfx::Model& model) {
    Wardrobe wardrobe;
    for (std::size_t index = 0; index < model.nodes().size(); ++index) {
        if (const xgfx::Extras& extras = model.nodes()[index].extras; extras.contains("slot")) {
            wardrobe[extras.at("slot")].push_back(index);
        }
    }
    return wardrobe;
}

void dress(xgfx::Scene& scene, xgfx::Node character, const Wardrobe& wardrobe,
           std::mt19937& random) {
    for (const auto& [slot, choices] : wardrobe) {
        const std::size_t worn = choices[random() % choices.size()];
        for (const std::size_t choice : choices) {
            scene.set_visible(scene.part(character, choice), choice == worn);
        }
    }
}

void crowd(examples::Arguments& arguments) {
    const int count = arguments.integer("--count", 1, 1'000'000).value_or(1000);
    const examples::StageOptions options(arguments, "xengine: crowd");
    const std::string path = arguments.operand().value_or("character.glb");
    arguments.finish();

    const xgfx::Model model = xgfx::import_model(path);
    if (model.bounds().empty()) {
        throw std::runtime_error("'" + path + "' has nothing to draw");
    }
    const std::vector<xanim::Clip> clips = everyday_clips(model);
    const Wardrobe wardrobe = find_wardrobe(model);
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
        dress(scene, character, wardrobe, random);
        if (!clips.empty()) {
            const xanim::Clip& clip = clips[random() % clips.size()];
            scene.animux(character).play(clip, {.speed = between(random, 0.9F, 1.1F),
                                                .time = between(random, 0.0F, clip.duration())});
        }
    }

    xcore::Aabb bounds = scene.bounds();
    bounds.lower.y = model.bounds().lower.y;
    const glm::vec3 meadow = glm::vec3(1, 0, 1) * (4.0F * glm::length(bounds.half_size()));
    examples::add_floor(scene, {bounds.lower - meadow, bounds.upper + meadow}, spacing, 0xD9CBA4,
                        0xD0C198);
    examples::show(options, scene,
                   examples::Orbit(bounds, {.direction = {0.0F, -0.75F, -1.0F}, .margin = 1.02F}));
}

}  // namespace

int main(int argc, char** argv) {
    return examples::run(argc, argv, usage, crowd);
}
