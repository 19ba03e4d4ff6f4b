// Thousands of blended spheres, and the three ways of putting them over each other.

#include "common/stage.hpp"

#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <random>

namespace {

constexpr const char* usage = R"(usage: vector_field [--count N] [--transparency MODE] [FLAGS]

Draws transparent spheres that a field carries round a ring. T goes to the next mode.

  --count N              How many. The default is 8192.
  --transparency MODE    unsorted, sorted or order-independent. The default is sorted.)";

struct Mode {
    std::string_view name;
    xgfx::Transparency transparency;
};

constexpr std::array modes{Mode{"unsorted", xgfx::Transparency::unsorted},
                           Mode{"sorted", xgfx::Transparency::sorted},
                           Mode{"order-independent", xgfx::Transparency::order_independent}};

constexpr float ring_radius = 10.0F;
constexpr float tube_radius = 4.5F;
constexpr int streams = 8;

// A smoke ring: round the Y axis, and round the core of the ring.
glm::vec3 velocity_at(const glm::vec3& point) {
    const glm::vec3 outwards = glm::normalize(glm::vec3(point.x, 0.0F, point.z));
    const glm::vec3 along(outwards.z, 0.0F, -outwards.x);
    const glm::vec3 from_core = point - outwards * ring_radius;
    const float around = 0.25F * glm::dot(point, outwards);
    return along * around + glm::cross(along, from_core) * 0.5F;
}

// A plain Euler step would spiral outwards.
glm::vec3 carried(const glm::vec3& point, float seconds) {
    const glm::vec3 first = velocity_at(point);
    const glm::vec3 second = velocity_at(point + first * (seconds / 2.0F));
    const glm::vec3 third = velocity_at(point + second * (seconds / 2.0F));
    const glm::vec3 fourth = velocity_at(point + third * seconds);
    return point + (first + 2.0F * (second + third) + fourth) * (seconds / 6.0F);
}

struct Particle {
    xgfx::Node node;
    glm::vec3 position;
};

// In streams of one colour each, which wind round the ring as the field does.
std::vector<Particle> add_particles(xgfx::Scene& scene, int count) {
    const xgfx::Mesh mesh = xgfx::sphere_mesh({.radius = 0.27F, .segments = 16, .rings = 10});
    const xgfx::Material glass =
        scene.add_material({.alpha_mode = xgfx::AlphaMode::blended, .roughness = 0.35F});
    std::mt19937 random(1);
    const auto share = [&random] { return std::ldexp(static_cast<float>(random() >> 8U), -24); };
    std::vector<Particle> particles;
    for (int index = 0; index < count; ++index) {
        const glm::vec3 spread{share(), share(), share()};
        const float stream = static_cast<float>(index % streams) / streams;
        const float heading = glm::two_pi<float>() * spread.x;
        const float roll = glm::two_pi<float>() * (stream + 0.08F * spread.y) + 2.0F * heading;
        const float depth = tube_radius * (0.55F + 0.45F * spread.z);
        const float distance = ring_radius + depth * std::cos(roll);
        const glm::vec3 position(distance * std::sin(heading), -depth * std::sin(roll),
                                 distance * std::cos(heading));

        const xgfx::Node node = scene.add(mesh, glass, {.position = position});
        const glm::vec3 wave = 0.55F + 0.45F * glm::cos(glm::two_pi<float>() *
                                                        (stream + glm::vec3(0.0F, 0.33F, 0.67F)));
        scene.set_tint(node, {wave * wave, 0.4F});
        particles.push_back({node, position});
    }
    return particles;
}

std::size_t find_mode(const std::string& name) {
    const auto mode = std::ranges::find(modes, name, &Mode::name);
    if (mode == modes.end()) {
        throw examples::UsageError(
            "--transparency needs unsorted, sorted or order-independent, not '" + name + "'");
    }
    return mode - modes.begin();
}

void vector_field(examples::Arguments& arguments) {
    const int count = arguments.integer("--count", 1, 1'000'000).value_or(8192);
    std::size_t mode = find_mode(arguments.text("--transparency").value_or("sorted"));
    examples::StageOptions options(arguments, "xengine: vector field");
    options.keys = {{"T", "Next kind of transparency"}, {"Left drag", "Orbit"}, {"Wheel", "Zoom"}};
    arguments.finish();

    xgfx::Scene scene;
    scene.set_environment({.sun = {.intensity = 0.9F, .shadows = false},
                           .ambient = {glm::vec3(0.55F), glm::vec3(0.25F)},
                           .background = mingl::srgb(0x10141F)});
    std::vector<Particle> particles = add_particles(scene, count);
    const glm::vec3 reach(ring_radius + tube_radius, tube_radius, ring_radius + tube_radius);
    examples::Orbit orbit({-0.85F * reach, 0.85F * reach},
                          {.direction = {0.0F, -1.1F, -1.0F}, .margin = 1.15F});

    examples::Stage stage(options);
    while (const auto frame = stage.next_frame()) {
        mode = (mode + (stage.input().pressed(mingl::Key::t) ? 1 : 0)) % modes.size();
        for (Particle& particle : particles) {
            particle.position = carried(particle.position, std::min(frame->seconds, 0.1F));
            scene.set_transform(particle.node, {.position = particle.position});
        }
        scene.update(frame->seconds);
        stage.draw(scene, orbit.follow(stage.input(), frame->size),
                   {.transparency = modes.at(mode).transparency});
        stage.overlay().text(modes.at(mode).name, {12, 12}, stage.text_style());
    }
}

}  // namespace

int main(int argc, char** argv) {
    return examples::run(argc, argv, usage, vector_field);
}
