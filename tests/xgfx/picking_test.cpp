#include "support/catch.hpp"
#include "support/random_geometry.hpp"
#include "xgfx/test_models.hpp"

#include <latch>
#include <thread>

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

// A ball of radius about 1 with 1,472 triangles, whose vertices are moved in or out.
Tile lumpy_ball(test::Random& random) {
    Tile tile = sphere_mesh({.radius = 1.0F, .segments = 32, .rings = 24}).tiles().front();
    for (glm::vec3& position : tile.positions) {
        position *= random.between(0.8F, 1.2F);
    }
    return tile;
}

// It passes near one of the node's triangles.
xcore::Ray ray_towards(const Scene& scene, Node node, test::Random& random) {
    const std::vector<Triangle> triangles = scene.triangles(node);
    const auto [first, second, third] = triangles[random.below(triangles.size())];
    const glm::vec3 target =
        first + (second - first) * random.between(-4, 4) + (third - first) * random.between(-4, 4);
    const glm::vec3 way = random.vector(-3, 3) * glm::length(scene.bounds(node).half_size());
    return {target - way, way};
}

// Gives the number of rays that hit.
int check_rays_at(const Scene& scene, Node node, test::Random& random, int count) {
    int hits = 0;
    for (; count > 0; --count) {
        const xcore::Ray ray = ray_towards(scene, node, random);
        const auto [expected, distance] = nearest_of(scene, {&node, 1}, ray);
        const std::optional<SceneHit> hit = scene.raycast(ray);
        REQUIRE(hit.has_value() == static_cast<bool>(expected));
        if (hit) {
            ++hits;
            REQUIRE(hit->distance == Approx(distance).epsilon(1e-4));
        }
    }
    return hits;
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

TEST_CASE("A ray at a large mesh finds what testing every triangle finds, however it is placed") {
    test::Random random(2);
    const Mesh mesh({.tiles = {lumpy_ball(random), lumpy_ball(random)}, .generate_lods = false});
    const Mesh other({.tiles = {test::box_tile(), lumpy_ball(random)}, .generate_lods = false});
    for (const glm::vec3& squeeze :
         {glm::vec3(1.0F), glm::vec3(1e-4F), {30, 1, 0.1F}, {1, 1e-3F, 1}, {1, 0, 1}}) {
        CAPTURE(squeeze.x, squeeze.y);
        Scene scene;
        const xcore::Transform shape = test::random_transform(random);
        const Node parent = scene.add_empty({.rotation = random.rotation(), .scale = squeeze});
        const Node node = scene.add(mesh, scene.add_material({}),
                                    {shape.position, shape.rotation, shape.scale, parent});
        CHECK(check_rays_at(scene, node, random, 60) > 10);
        scene.swap_tile(node, 0, other, 1);
        CHECK(check_rays_at(scene, node, random, 60) > 10);
    }
}

TEST_CASE("No ray slips between the triangles of a closed mesh, even far from the origin") {
    test::Random random(3);
    Scene scene;
    const glm::vec3 center = GENERATE(0.0F, 9000.0F) * glm::vec3(1, 0.5F, -1);
    const Node ball = scene.add(cube_sphere_mesh({.divisions = 16}), scene.add_material({}),
                                {center, random.rotation()});
    int misses = 0;
    for (const auto& [first, second, third] : scene.triangles(ball)) {
        for (const glm::vec3& target : {first, (second + third) / 2.0F}) {
            misses += scene.raycast({center, target - center}, {.max_distance = 1.01F}) ? 0 : 1;
        }
    }
    CHECK(misses == 0);
}

TEST_CASE("Rays follow a dynamic mesh as it changes, and then allocate nothing") {
    test::Random random(4);
    Scene scene;
    const DynamicMesh mesh = scene.add_dynamic_mesh();
    const Node node = scene.add(mesh, scene.add_material({}));
    for (const int rays : {30, 1, 30, 5, 30}) {
        Tile tile = lumpy_ball(random);
        tile.indices.resize(tile.indices.size() - 3 * random.below(400));
        scene.set_dynamic_mesh(mesh, tile);
        CHECK(check_rays_at(scene, node, random, rays) >= rays / 6);
    }
    const auto frame_with = [&](const Tile& tile) {
        scene.set_dynamic_mesh(mesh, tile);
        scene.update(0.01F);
        for (int ray = 0; ray < 30; ++ray) {
            static_cast<void>(scene.raycast(forward));
        }
    };
    frame_with(lumpy_ball(random));
    const Tile next = lumpy_ball(random);
    CHECK(test::count_allocations([&] { frame_with(next); }) == 0);
}

TEST_CASE("A ray meets a large mesh where its skin or its morph has taken it") {
    test::Random random(5);
    ModelDesc desc = test::puppet();
    Tile& body = desc.meshes[0].tiles[0] = lumpy_ball(random);
    if (GENERATE(false, true)) {
        body.influences.resize(body.positions.size());
    } else {
        body.morph_targets = {{lumpy_ball(random).positions}};
        desc.nodes[2].morph_weights = {0.7F};
    }
    const Model model(desc);
    Scene scene;
    // The mesh has a tree by then, which is for its shape at rest.
    const Node rigid = scene.add(model.meshes()[0], scene.add_material({}));
    CHECK(scene.raycast(forward));
    scene.remove(rigid);
    const Node puppet = scene.add(model);
    scene.set_visible(scene.part(puppet, "Hat"), false);
    scene.animux(puppet).play("Reach");
    scene.update(0.5F);
    CHECK(check_rays_at(scene, puppet, random, 50) > 10);
}

TEST_CASE("Scenes on several threads may cast the first rays at one mesh together") {
    test::Random random(6);
    constexpr int thread_count = 4;
    for (int trial = 0; trial < 10; ++trial) {
        const Mesh mesh({.tiles = {lumpy_ball(random)}, .generate_lods = false});
        const xcore::Ray ray{{0.1F, 0.05F, 5}, {0, 0, -1}};
        std::latch start(thread_count);
        std::array<float, thread_count> distances{};
        std::vector<std::thread> threads;
        threads.reserve(thread_count);
        for (float& distance : distances) {
            threads.emplace_back([&, &found = distance] {
                Scene scene;
                scene.add(mesh, scene.add_material({}));
                start.arrive_and_wait();
                found = scene.raycast(ray).value_or(SceneHit()).distance;
            });
        }
        std::ranges::for_each(threads, &std::thread::join);
        Scene scene;
        const Node node = scene.add(mesh, scene.add_material({}));
        const double expected = nearest_of(scene, {&node, 1}, ray).second;
        for (const float distance : distances) {
            REQUIRE(distance == Approx(expected));
        }
    }
}
