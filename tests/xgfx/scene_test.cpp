#include "support/catch.hpp"
#include "support/random_geometry.hpp"
#include "xgfx/test_models.hpp"

using namespace xgfx;

namespace {

// A scene graph as a textbook has it.
struct PlainNode {
    Node parent;
    xcore::Transform transform;
    bool visible = true;
};

struct PlainScene {
    std::map<Node, PlainNode> nodes;

    [[nodiscard]] glm::mat4 world(Node node) const {
        return node
                   ? world(nodes.at(node).parent) * test::reference_matrix(nodes.at(node).transform)
                   : glm::mat4(1.0F);
    }
    [[nodiscard]] bool shown(Node node) const {
        return !node || (nodes.at(node).visible && shown(nodes.at(node).parent));
    }
    [[nodiscard]] bool is_below(Node root, Node node) const {
        return node && (node == root || is_below(root, nodes.at(node).parent));
    }

    void remove(Node root) {
        const PlainScene before = *this;
        std::erase_if(nodes, [&](const auto& entry) { return before.is_below(root, entry.first); });
    }
};

void change_at_random(Scene& scene, PlainScene& plain, const Mesh& mesh, Material material,
                      test::Random& random) {
    const auto pick = [&] {
        const std::size_t index = random.below(plain.nodes.size() * 3 / 2 + 1);
        return index < plain.nodes.size()
                   ? std::next(plain.nodes.begin(), static_cast<int>(index))->first
                   : Node();
    };
    const Node node = pick();
    const xcore::Transform transform = test::random_transform(random);
    const std::size_t choice = random.below(10);
    if (!node || choice == 0) {
        const Node parent = pick();
        plain.nodes[scene.add(
            mesh, material, {transform.position, transform.rotation, transform.scale, parent})] = {
            parent, transform};
    } else if (choice < 6) {
        scene.set_transform(node, plain.nodes[node].transform = transform);
    } else if (choice == 6) {
        scene.set_visible(node, plain.nodes[node].visible = random.below(3) != 0);
    } else if (choice == 7) {
        scene.remove(node);
        plain.remove(node);
    } else if (const Node parent = pick(); !plain.is_below(node, parent)) {
        scene.set_parent(node, plain.nodes[node].parent = parent);
    }
}

}  // namespace

TEST_CASE("Under random changes a scene agrees with a textbook scene graph") {
    test::Random random(GENERATE(1, 2, 3));
    Scene scene;
    PlainScene plain;
    const Mesh mesh = box_mesh();
    const Material material = scene.add_material({});
    for (int frame = 0; frame < 300; ++frame) {
        for (std::size_t changes = random.below(12); changes > 0; --changes) {
            change_at_random(scene, plain, mesh, material, random);
        }
        scene.update(0.01F);
        xcore::Aabb expected;
        for (const auto& [node, state] : plain.nodes) {
            REQUIRE(scene.parent(node) == state.parent);
            REQUIRE(test::difference(scene.world_matrix(node), plain.world(node)) < 1e-3F);
            expected.add(plain.shown(node)
                             ? transform_box(xcore::to_affine(plain.world(node)), mesh.bounds())
                             : xcore::Aabb());
        }
        REQUIRE(glm::distance(scene.bounds().lower, expected.lower) < 1e-2F);
        REQUIRE(glm::distance(scene.bounds().upper, expected.upper) < 1e-2F);
    }
    CHECK(plain.nodes.size() > 30);
}

TEST_CASE("World matrices that are read between changes are right, and so is the next update") {
    test::Random random(GENERATE(4, 5, 6));
    Scene scene;
    PlainScene plain;
    const Mesh mesh = box_mesh();
    const Material material = scene.add_material({});
    for (int step = 0; step < 3000; ++step) {
        change_at_random(scene, plain, mesh, material, random);
        if (plain.nodes.empty()) {
            continue;
        }
        const Node node =
            std::next(plain.nodes.begin(), static_cast<int>(random.below(plain.nodes.size())))
                ->first;
        if (random.below(3) != 0) {
            REQUIRE(test::difference(scene.world_matrix(node), plain.world(node)) < 1e-3F);
        }
        if (random.below(20) == 0 && plain.shown(node) && scene.children(node).empty()) {
            const xcore::Aabb box =
                transform_box(xcore::to_affine(plain.world(node)), mesh.bounds());
            REQUIRE(glm::distance(scene.bounds(node).lower, box.lower) < 1e-2F);
        }
    }
}

TEST_CASE("Each link of a long chain can be moved and read in turn, without allocating") {
    Scene scene;
    std::vector<Node> links{scene.add_empty()};
    while (links.size() < 20'000) {
        links.push_back(scene.add_empty());
        scene.set_parent(links.back(), links[links.size() - 2]);
    }
    std::size_t wrong = 0;
    const auto stretch = [&](float length) {
        float expected = 0.0F;
        for (const Node link : links) {
            scene.set_position(link, {length, 0, 0});
            expected += length;
            wrong += scene.world_matrix(link).position().x == expected ? 0 : 1;
        }
        scene.update(0.01F);
    };
    stretch(1.0F);
    CHECK(test::count_allocations([&] { stretch(2.0F); }) == 0);
    CHECK(wrong == 0);
}

TEST_CASE("The fog hides just the nodes that ask for it, as they come and go") {
    test::Random random(7);
    Scene scene;
    scene.set_lightmap(std::make_shared<Lightmap>(LightmapOptions{.fog_of_war = true}));
    const Mesh mesh = box_mesh();
    const Material material = scene.add_material({});
    std::vector<std::pair<Node, bool>> nodes(12);
    for (int step = 0; step < 400; ++step) {
        auto& [node, hidden] = nodes[random.below(nodes.size())];
        if (node && random.below(4) != 0) {
            scene.set_hidden_in_fog(node, hidden = random.below(2) == 0);
        } else {
            if (node) {
                scene.remove(node);
            }
            node = scene.add(mesh, material, {.position = {5, 0, 5}});
            hidden = false;
        }
        scene.update(0.0F);
        for (const auto& [each, expected] : nodes) {
            REQUIRE((each && scene.bounds(each).empty()) == expected);
        }
    }
}

TEST_CASE("A dynamic image can be removed once its last material has let go of it") {
    Scene scene;
    const DynamicImage image =
        scene.add_dynamic_image(mingl::Image({1, 1}, mingl::PixelFormat::rgba8, xcore::Bytes(4)));
    const MaterialDesc user{.color_map = {.dynamic_image = image}};
    const Material first = scene.add_material(user);
    const Material second = scene.add_material({});
    scene.set_material_desc(second, user);
    scene.set_material_desc(first, {});
    CHECK_ERROR(scene.remove_dynamic_image(image), invalid_argument, "still used");
    scene.remove_material(second);
    CHECK_NOTHROW(scene.remove_dynamic_image(image));
}

TEST_CASE("A change shows at once, with no update, and children are listed oldest first") {
    Scene scene;
    const Node parent = scene.add_empty({.position = {1, 0, 0}});
    const Node first = scene.add_empty({.position = {0, 0, 1}, .parent = parent});
    const Node second = scene.add_empty({.parent = parent});
    scene.set_scale(parent, glm::vec3(2.0F));
    scene.set_rotation(parent, glm::angleAxis(glm::radians(90.0F), glm::vec3(0, 1, 0)));
    CHECK_NEAR(scene.world_matrix(first).position(), glm::vec3(3, 0, 0), 1e-6F);
    CHECK(scene.children(parent) == std::vector{first, second});
}

TEST_CASE("A null, stale or foreign handle throws") {
    Scene scene;
    Scene other;
    const Node parent = scene.add_empty();
    const Node child = scene.add_empty({.parent = parent});
    scene.remove(parent);
    scene.add_empty();
    scene.add_empty();
    CHECK_FALSE(scene.contains(child));
    CHECK_ERROR(scene.set_transform(child, {}), invalid_handle, "node handle is stale");
    CHECK_ERROR(scene.add_empty({.parent = parent}), invalid_handle, "stale");
    CHECK_ERROR(scene.world_matrix({}), invalid_handle, "null");
    CHECK_ERROR(scene.remove(other.add_empty()), invalid_handle, "another owner");
    CHECK_ERROR(scene.add(box_mesh(), other.add_material({})), invalid_handle, "material");
    CHECK(scene.bounds().empty());
}

TEST_CASE("Numbers that are not finite and cycles are refused, and change nothing") {
    Scene scene;
    const Node parent = scene.add_empty({.position = {1, 2, 3}});
    const Node child = scene.add_empty({.parent = parent});
    CHECK_ERROR(scene.set_position(parent, {NAN, 0, 0}), invalid_argument, "finite");
    CHECK_ERROR(scene.add_empty({.scale = glm::vec3(INFINITY)}), invalid_argument, "finite");
    CHECK_ERROR(scene.set_parent(parent, child), invalid_argument, "below itself");
    CHECK_ERROR(scene.update(NAN), invalid_argument, "time step");
    CHECK_ERROR(scene.add_material({.color = glm::vec4(NAN)}), invalid_argument, "not finite");
    CHECK_ERROR(scene.set_environment({.sun = {.direction = glm::vec3(0.0F)}}), invalid_argument,
                "direction");
    CHECK(scene.world_matrix(child).position() == glm::vec3(1, 2, 3));
}

TEST_CASE("A material in use cannot be removed, and a model's go with their last user") {
    Scene scene;
    const Material own = scene.add_material({.name = "Gold"});
    const Node box = scene.add(box_mesh(), own);
    CHECK_ERROR(scene.remove_material(own), invalid_argument, "'Gold' is still in use");

    const Node instance = scene.add(Model(test::puppet()));
    const Material borrowed = scene.material(scene.part(instance, "Hat"));
    scene.set_material(box, borrowed);
    scene.remove_material(own);
    scene.remove(instance);
    CHECK(scene.material_desc(borrowed).color == glm::vec4(1.0F));
    scene.remove(box);
    CHECK_ERROR(scene.material_desc(borrowed), invalid_handle, "stale");
}
