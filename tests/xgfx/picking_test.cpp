#include "support/catch.hpp"
#include "support/random_geometry.hpp"
#include "xgfx/test_models.hpp"

using namespace xgfx;

namespace {

// Solves origin + distance * direction = corner + u * side + v * other side.
std::optional<double> distance_to(const xcore::Ray& ray, const Triangle& corners) {
    const glm::dmat3 system(corners[1] - corners[0], corners[2] - corners[0], -ray.direction);
    const glm::dvec3 answer = glm::inverse(system) * glm::dvec3(ray.origin - corners[0]);
    const bool inside =
        std::min({answer.x, answer.y, answer.z}) >= 0.0 && answer.x + answer.y <= 1.0;
    return inside ? std::optional(answer.z) : std::nullopt;
}

std::pair<Node, double> nearest_of(const Scene& scene, std::span<const Node> nodes,
                                   const xcore::Ray& ray) {
    std::pair<Node, double> nearest({}, DBL_MAX);
    for (const Node node : nodes) {
        for (const Triangle& triangle : scene.triangles(node)) {
            if (const double distance = distance_to(ray, triangle).value_or(DBL_MAX);
                distance < nearest.second) {
                nearest = {node, distance};
            }
        }
    }
    return nearest;
}

const xcore::Ray forward{{0, 0, 10}, {0, 0, -2}};

struct Row {
    [[nodiscard]] Node picked(const RaycastOptions& options = {}) const {
        return scene.raycast(forward, options).value_or(SceneHit()).node;
    }

    Scene scene;
    Material material = scene.add_material({});
    Node group = scene.add_empty();
    Node front = scene.add(box_mesh(), material, {.position = {0, 0, 4}, .parent = group});
    Node back = scene.add(box_mesh(), material);
};

}  // namespace

TEST_CASE("A ray through any pixel finds what testing every posed triangle finds") {
    test::Random random(1);
    Scene scene;
    const Model puppet(test::puppet());
    const Mesh ball = sphere_mesh({.segments = 6, .rings = 4});
    const Material material = scene.add_material({});
    std::vector<Node> nodes(80);
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const xcore::Transform shape = test::random_transform(random);
        const Placement placement{random.vector(-5.0F, 5.0F), shape.rotation, shape.scale};
        nodes[index] =
            index % 4 == 0 ? scene.add(puppet, placement) : scene.add(ball, material, placement);
        if (index % 4 == 0) {
            scene.animux(nodes[index]).play("Reach", {.time = random.between(0.0F, 0.4F)});
        }
    }
    Camera camera{.position = {3, 4, 12},
                  .projection = GENERATE(Projection::perspective, Projection::orthographic)};
    camera.look_at(glm::vec3(0.0F));
    int hits = 0;
    for (int index = 0; index < 400; ++index) {
        scene.set_position(nodes[random.below(20)], random.vector(-5.0F, 5.0F));
        scene.update(0.0001F);
        const xcore::Ray ray = camera.ray(random.vector(0.0F, 100.0F), {100, 100});
        const auto [node, distance] = nearest_of(scene, nodes, ray);
        const SceneHit hit = scene.raycast(ray).value_or(SceneHit());
        REQUIRE((hit.instance ? hit.instance : hit.node) == node);
        if (node) {
            ++hits;
            CHECK(hit.distance == Approx(distance));
            CHECK(glm::dot(hit.normal, ray.direction) < 0.0F);
        }
    }
    CHECK((hits > 100 && hits < 380));
}

TEST_CASE_METHOD(Row, "A hit has its place, its tile, and a normal on the ray's side") {
    const SceneHit hit = scene.raycast(forward).value_or(SceneHit());
    CHECK((hit.node == front && !hit.instance && hit.distance == 2.75F));
    CHECK((hit.position == glm::vec3(0, 0, 4.5F) && hit.normal == glm::vec3(0, 0, 1)));
    CHECK(scene.raycast({{}, {1, 0, 0}}).value_or(SceneHit()).normal == glm::vec3(-1, 0, 0));

    const Node nested = scene.add(Mesh({{test::box_tile(), test::box_tile(glm::vec3(2.0F))}}),
                                  material, {.position = {0, 0, 7}});
    CHECK(scene.raycast(forward).value_or(SceneHit()).tile == 1);
    scene.set_tile_visible(nested, 1, false);
    CHECK(scene.raycast(forward).value_or(SceneHit()).position.z == 7.5F);
}

TEST_CASE_METHOD(Row, "A ray passes what is hidden, ignored, in other layers or too far") {
    CHECK(picked({.ignore = group}) == back);
    CHECK(picked({.max_distance = 2.7F}) == Node());
    CHECK(picked({.max_distance = 2.8F}) == front);
    scene.set_layers(group, 2);
    CHECK(picked({.layers = 1}) == back);
    scene.set_visible(group, false);
    CHECK(picked() == back);
    scene.set_scale(back, glm::vec3(0.0F));
    CHECK(picked() == Node());
}

TEST_CASE_METHOD(Row, "A billboard is hit from any side") {
    const Node sprite =
        scene.add(Mesh({.tiles = {{.positions = {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}}}},
                        .billboard = Billboard::full}),
                  material, {.position = {0, 9, 0}});
    const SceneHit hit = scene.raycast({{5, 8.5F, 0.5F}, {-1, 0, 0}}).value_or(SceneHit());
    CHECK((hit.node == sprite && hit.distance == Approx(5.0F)));
}

TEST_CASE_METHOD(Row, "A ray without a direction is refused") {
    CHECK_ERROR(scene.raycast({{}, {}}), invalid_argument, "direction");
    CHECK_ERROR(scene.raycast({glm::vec3(NAN), {0, 0, 1}}), invalid_argument, "finite");
    scene.remove(group);
    CHECK_ERROR(picked({.ignore = group}), invalid_handle, "node");
}
