#include "blocks.hpp"

namespace {

const glm::vec3 block_start(1.0F, 0.5F, -1.0F);

struct TestView {
    const char* json;
    const char* arrows;  // Those that can be taken.
    std::vector<std::string> planes;
};

std::vector<TestView> test_views() {
    return {
        {R"({"yaw": 0.6, "pitch": -0.5, "distance": 8})", "xyz", {"xy", "yz", "zx"}},
        {R"({"focus": [3, 0, 0], "yaw": -2.4, "pitch": 0.6, "distance": 12})",
         "xyz",
         {"xy", "yz", "zx"}},
        {R"({"yaw": 0.8, "pitch": -0.6, "orthographic": true})", "xyz", {"xy", "yz", "zx"}},
        {R"({"yaw": 0, "pitch": 0, "orthographic": true})", "xy", {"xy"}},
        {R"({"yaw": {"degrees": 90}, "pitch": 0, "orthographic": true})", "yz", {"yz"}},
        {R"({"yaw": 0, "pitch": {"degrees": -90}, "orthographic": true})", "xz", {"zx"}},
    };
}

glm::vec3 unit_axis(char name) {
    glm::vec3 axis(0.0F);
    axis[name - 'x'] = 1.0F;
    return axis;
}

// Returns where the pixel's ray meets the plane through the block that has this normal.
glm::vec3 taken_point(test::BlocksDriver& driver, glm::vec2 pixel, const glm::vec3& normal) {
    const xeditor::ViewCamera view = driver.blocks.view_camera();
    const xcore::Ray ray = view.camera().ray(pixel - view.corner(), view.size());
    const auto plane = xcore::Plane::through(driver.blocks.place().position, normal);
    return ray.at(xcore::intersect(ray, plane).value_or(0.0F));
}

// Drags what is under a handle to where it shows after `way`, and returns how the block has moved.
glm::vec3 pull_handle(test::BlocksDriver& driver, const std::string& name, const glm::vec3& normal,
                      const glm::vec3& way) {
    const glm::vec2 grip = glm::floor(test::Driver::at("handle." + name));
    driver.drag(grip, glm::round(driver.pixel(taken_point(driver, grip, normal) + way)));
    const glm::vec3 moved = driver.blocks.place().position - block_start;
    driver.perform("edit.undo");
    return moved;
}

}  // namespace

TEST_CASE("A handle that moves stays under the mouse in every kind of view") {
    test::BlocksDriver driver;
    for (const TestView& view : test_views()) {
        INFO(view.json);
        driver.run("view.set", view.json);
        const glm::vec3 sight = driver.blocks.view_camera().direction_to(block_start);
        const float tolerance = 3.0F * driver.pixel_size();
        for (const char name : {'x', 'y', 'z'}) {
            const bool shows = std::string_view(view.arrows).find(name) != std::string_view::npos;
            REQUIRE(driver.has(std::string("handle.") + name) == shows);
            if (shows) {
                const glm::vec3 axis = unit_axis(name);
                const glm::vec3 normal = sight - axis * glm::dot(sight, axis);
                const glm::vec3 moved = pull_handle(driver, {name}, normal, axis * -1.5F);
                CHECK_NEAR(moved, axis * -1.5F, tolerance);
                CHECK(moved * (1.0F - axis) == glm::vec3(0.0F));
            }
        }
        for (const std::string& plane : view.planes) {
            const glm::vec3 way = unit_axis(plane[0]) - 0.5F * unit_axis(plane[1]);
            const glm::vec3 normal = glm::cross(unit_axis(plane[0]), unit_axis(plane[1]));
            const glm::vec3 moved = pull_handle(driver, plane, normal, way);
            CHECK_NEAR(moved, way, tolerance);
            CHECK(glm::dot(moved, normal) == 0.0F);
        }
        const xeditor::ViewCamera camera = driver.blocks.view_camera();
        const glm::vec3 way = camera.right() - camera.up();
        CHECK_NEAR(pull_handle(driver, "center", camera.forward(), way), way, tolerance);
    }
}

TEST_CASE("A ring follows the mouse round, and rolls when it is seen from its side") {
    test::BlocksDriver driver;
    driver.press("E");
    for (const TestView& view : test_views()) {
        INFO(view.json);
        driver.run("view.set", view.json);
        for (const char name : {'x', 'y', 'z'}) {
            const glm::vec3 axis = unit_axis(name);
            const glm::vec3 sight = driver.blocks.view_camera().direction_to(block_start);
            const glm::vec2 grip = glm::floor(driver.at(std::string("handle.") + name));
            const bool is_edge_on = std::abs(glm::dot(axis, sight)) < 0.01F;
            const float angle = is_edge_on ? 0.6F : 2.0F;
            const glm::vec3 spoke = taken_point(driver, grip, axis) - block_start;
            driver.move(grip);
            driver.mouse_down();
            for (const float part : {0.3F, 0.6F, 1.0F}) {
                // A ring's radius is 5.2 heights of the font, and rolling turns it by arc / radius.
                const glm::vec3 arc = glm::cross(axis, -sight) * angle * part * 5.2F *
                                      driver.blocks.view_camera().font_size() * driver.pixel_size();
                driver.move(glm::round(
                    is_edge_on ? grip + driver.pixel(block_start + arc) - driver.pixel(block_start)
                               : driver.pixel(block_start +
                                              glm::angleAxis(angle * part, axis) * spoke * 2.0F)));
            }
            driver.mouse_up();
            const glm::quat turned = driver.blocks.place().rotation;
            CHECK_NEAR(glm::axis(turned) * glm::angle(turned), axis * angle, 0.02F);
            CHECK(driver.blocks.place().position == block_start);
            driver.perform("edit.undo");
        }
    }
}

TEST_CASE("An arm scales by how far it is pulled, and never to nothing") {
    test::BlocksDriver driver;
    driver.press("R");
    for (const TestView& view : test_views()) {
        INFO(view.json);
        driver.run("view.set", view.json);
        const glm::vec2 center = driver.pixel(block_start);
        for (const char name : std::string_view(view.arrows)) {
            const glm::vec2 grip = driver.at(std::string("handle.") + name);
            driver.drag(grip, center + 2.0F * (grip - center));
            CHECK_NEAR(driver.blocks.place().scale, 1.0F + unit_axis(name), 0.04F);
            driver.perform("edit.undo");
        }
    }
    driver.drag("handle.center", driver.at("handle.center") + glm::vec2(60, 0));
    const glm::vec3 even = driver.blocks.place().scale;
    CHECK((even.x > 1.2F && even == glm::vec3(even.x)));
    driver.drag("handle.x", driver.at("handle.x") - glm::vec2(400, 0));
    CHECK_NEAR(driver.blocks.place().scale, even * glm::vec3(0.01F, 1, 1), 1e-6F);
}

TEST_CASE("A drag is one step, snaps with Ctrl, and can be cancelled") {
    test::BlocksDriver driver;
    test::Blocks& blocks = driver.blocks;
    driver.run("view.set", R"({"yaw": 0, "pitch": 0, "orthographic": true})");
    const glm::vec2 metre = driver.pixel(block_start + unit_axis('x')) - driver.pixel(block_start);

    driver.drag("handle.x", driver.at("handle.x") + 1.4F * metre, {.keys = "Ctrl"});
    CHECK(blocks.place().position.x == 2.5F);
    REQUIRE(blocks.history().steps().size() == 1);
    CHECK(blocks.history().steps()[0].label == "Move");

    driver.run("snap.steps", R"({"move": 0.25, "angle": {"degrees": 45}})");
    driver.click("snap.toggle");
    driver.drag("handle.x", driver.at("handle.x") - 0.7F * metre);
    CHECK(blocks.place().position.x == 1.75F);

    for (const bool by_key : {true, false}) {
        driver.move("handle.y");
        driver.mouse_down();
        driver.move(driver.at("handle.y") - glm::vec2(0, 90));
        driver.press("Ctrl+Z");  // Shortcuts wait.
        CHECK(blocks.place().position.y > 1.0F);
        by_key ? driver.press("Escape") : driver.mouse_down(mingl::MouseButton::right);
        driver.move(glm::vec2(300, 200));
        driver.mouse_up(mingl::MouseButton::right);
        driver.mouse_up();
        CHECK(blocks.place().position == glm::vec3(1.75F, 0.5F, -1.0F));
        CHECK(blocks.history().steps().size() == 2);
    }

    // After a snapped eighth of a turn, the block's own X points up and to the right.
    driver.press("E");
    driver.drag("handle.z", driver.pixel(blocks.place().position) + glm::vec2(10, -100));
    driver.press("W");
    driver.press("X");
    driver.drag("handle.x", driver.at("handle.x") + glm::vec2(metre.x, -metre.x) * std::sqrt(0.5F));
    CHECK_NEAR(blocks.place().position,
               glm::vec3(1.75F + std::sqrt(0.5F), 0.5F + std::sqrt(0.5F), -1), 1e-5F);
}

TEST_CASE("A drag past the horizon stays finite, and one that fails is put back") {
    test::BlocksDriver driver;
    driver.run("view.set", R"({"yaw": 0.4, "pitch": -0.4, "distance": 6})");
    const glm::vec2 sky(640.0F, test::Driver::area("viewport").min.y - 20.0F);
    for (const char* handle : {"handle.z", "handle.zx"}) {
        driver.drag(handle, sky);
        const glm::vec3 position = driver.blocks.place().position;
        CHECK((position.z < -2.0F && position.z > -500.0F && position.y == 0.5F));
        driver.perform("edit.undo");
    }
    driver.blocks.ceiling = 1.0F;
    driver.allows_errors = true;
    driver.drag("handle.y", sky);
    CHECK(driver.blocks.place().position == block_start);
    CHECK_THAT(driver.take_messages(), CONTAINS_TEXT("ceiling"));
}

TEST_CASE("The transform actions do what the handles do") {
    test::BlocksDriver driver;
    driver.run("transform.rotate", R"({"angle": {"degrees": 90}})");
    driver.run("transform.move", R"({"by": [2.1, 0, 0], "local": true})");
    driver.run("transform.scale", R"({"by": [2, -1, 3]})");
    CHECK_NEAR(driver.blocks.place().position, glm::vec3(1.0F, 0.5F, -3.1F), 1e-5F);
    CHECK(driver.blocks.place().scale == glm::vec3(2, -1, 3));
    driver.perform("snap.to_grid");
    CHECK(driver.blocks.place().position == glm::vec3(1.0F, 0.5F, -3.0F));
    CHECK_ERROR(driver.run("transform.rotate", R"({"axis": [0, 0, 0]})"), invalid_argument, "axis");
    driver.blocks.select(xgame::Object{});
    CHECK_FALSE(driver.editor().is_enabled("transform.move"));

    const xeditor::TransformDelta stretch{
        .kind = xeditor::TransformKind::scale,
        .pivot = {{1, 2, 3}, glm::angleAxis(glm::radians(90.0F), unit_axis('z'))},
        .scale = {3, 1, 1}};
    CHECK_NEAR(stretch.apply(glm::vec3(2, 4, 3)), glm::vec3(2, 8, 3), 1e-6F);
    CHECK_NEAR(transform_point(stretch.matrix(), {2, 4, 3}), glm::vec3(2, 8, 3), 1e-5F);
}
