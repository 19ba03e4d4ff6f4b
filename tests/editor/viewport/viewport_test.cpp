#include "blocks.hpp"

namespace {

constexpr auto middle_button = mingl::MouseButton::middle;
constexpr auto right_button = mingl::MouseButton::right;

// Puts the block where the mouse is on the ground.
struct Carrier final : xeditor::ViewportHooks {
    explicit Carrier(test::Blocks& its_blocks) : blocks(its_blocks) {}

    xeditor::Stroke start_stroke(const xeditor::Pointer& /*pointer*/) override {
        return {"Carry",
                [this](const xeditor::Pointer& pointer) {
                    blocks.objects.get<xcore::Transform>(blocks.active()).position =
                        pointer.ray.at(intersect(pointer.ray, xcore::Plane{}).value_or(0.0F));
                },
                [this] { ++finished; }};
    }

    test::Blocks& blocks;
    int finished = 0;
};

}  // namespace

TEST_CASE("Clicks and boxes select, with Shift to add and Ctrl to toggle") {
    test::BlocksDriver driver;
    for (const char* view : {R"({"distance": 12})", R"({"distance": 12, "orthographic": true})"}) {
        driver.run("view.set", view);
        const glm::vec2 block = driver.pixel({1, 0.5F, -1});
        const glm::vec2 beside = block - glm::vec2(200, 100);
        std::string seen;
        const auto note = [&] { seen += driver.blocks.active() ? '1' : '0'; };
        for (const auto& [place, keys] : {std::pair{beside, "Shift"},
                                          {beside, ""},
                                          {block, ""},
                                          {block, "Ctrl"},
                                          {block, "Ctrl"}}) {
            driver.click(place, {.keys = keys});
            note();
        }
        for (const glm::vec2 corner : {block - 60.0F, block + 60.0F}) {
            driver.drag(beside, corner);
            note();
        }
        CHECK(seen == "1010101");
    }
    CHECK(driver.blocks.history().steps().empty());
    driver.click(glm::vec2(300, 300), {right_button});
    driver.click("view.grid");
    CHECK_FALSE(driver.blocks.shows_grid);
}

TEST_CASE("The mouse orbits, pans, zooms and flies, in perspective and without") {
    test::BlocksDriver driver;
    const glm::vec2 from(400, 400);
    CHECK(driver.orbit().focus == glm::vec3(1, 0.5F, -1));  // The first view frames what there is.
    for (const char* view : {"{}", R"({"orthographic": true})"}) {
        driver.run("view.set", view);
        const xeditor::Orbit start = driver.orbit();
        driver.drag(from, from + glm::vec2(50, 20), {middle_button});
        const xeditor::Orbit turned = driver.orbit();
        CHECK(
            (turned.yaw < start.yaw && turned.pitch < start.pitch && turned.focus == start.focus));
        CHECK(turned.is_orthographic == start.is_orthographic);
        driver.drag(from, from - glm::vec2(50, 20), {.keys = "Alt"});
        CHECK(driver.orbit().yaw == Approx(start.yaw));

        const glm::vec2 origin = driver.pixel({});
        driver.drag(from, from + glm::vec2(80, -30), {middle_button, "Shift"});
        CHECK_NEAR(driver.pixel({}), origin + glm::vec2(80, -30), 0.01F);

        const glm::vec3 held = start.is_orthographic ? glm::vec3(0.0F) : driver.orbit().focus;
        const glm::vec2 pixel = driver.pixel(held);
        driver.move(pixel);
        driver.wheel(3);
        CHECK(driver.orbit().distance < 0.7F * start.distance);
        CHECK_NEAR(driver.pixel(held), pixel, 1.0F);
    }

    driver.run("view.set", "{}");
    driver.press("Q");
    const glm::vec3 eye = driver.orbit().camera().position;
    driver.move(from);
    driver.mouse_down(right_button);
    driver.move(from + glm::vec2(100, 0));
    CHECK_NEAR(driver.orbit().camera().position, eye, 1e-4F);
    driver.hold("W");
    driver.frames(10);
    driver.release("W");
    driver.mouse_up(right_button);
    const glm::vec3 flown = driver.orbit().camera().position - eye;
    CHECK_NEAR(glm::normalize(flown), driver.blocks.view_camera().forward(), 1e-4F);
    CHECK(driver.blocks.tool == xeditor::Tool::select);
    CHECK_FALSE(driver.has("view.grid"));

    driver.press("F");
    CHECK_NEAR(driver.pixel({1, 0.5F, -1}), driver.at("viewport"), 0.01F);
}

TEST_CASE("The axis widget and the keys look along the axes, and each viewport has its camera") {
    test::BlocksDriver driver;
    const auto forward = [&] { return driver.blocks.view_camera().forward(); };
    driver.click("axes/Right");
    CHECK((forward() == glm::vec3(-1, 0, 0) && driver.orbit().is_orthographic));
    driver.click("axes/Right");
    CHECK(forward() == glm::vec3(1, 0, 0));
    driver.drag("axes/Top", driver.at("axes/Top") + 30.0F);
    CHECK_FALSE(driver.orbit().is_orthographic);
    driver.click("axes/projection");
    driver.press("Alt+7");
    CHECK(forward() == glm::vec3(0, -1, 0));
    driver.drag(glm::vec2(300, 300), glm::vec2(300, 250), {middle_button});
    CHECK(driver.orbit().is_orthographic);  // It was asked for, so turning keeps it.

    driver.perform("panel.split_right");
    driver.move(glm::vec2(1000, 400));
    driver.press("Shift+Alt+1");
    CHECK(forward() == glm::vec3(0, 0, 1));
    driver.move(glm::vec2(300, 400));
    CHECK(forward().y < -0.5F);
}

TEST_CASE("A brush's stroke is one step, and choosing a tool puts the brush away") {
    test::BlocksDriver driver;
    driver.run("view.set", "{}");
    const auto carrier = std::make_shared<Carrier>(driver.blocks);
    driver.blocks.brush = carrier;
    driver.drag(driver.pixel({}), driver.pixel({2, 0, 1}));
    CHECK_NEAR(driver.blocks.place().position, glm::vec3(2, 0, 1), 0.05F);
    driver.move(driver.pixel({}));
    driver.mouse_down();
    driver.press("Escape");
    driver.mouse_up();
    CHECK_NEAR(driver.blocks.place().position, glm::vec3(2, 0, 1), 0.05F);
    CHECK((driver.blocks.history().steps().size() == 1 && carrier->finished == 1));
    CHECK_FALSE(driver.has("handle.x"));
    driver.press("W");
    CHECK(driver.has("handle.x"));
}

TEST_CASE("The picture hides lines behind surfaces, and is rendered only after a change") {
    test::BlocksDriver driver({480, 360});
    driver.press("Q");
    driver.blocks.sketches = [](xeditor::Sketch& sketch) {
        sketch.line({0, 0.8F, -0.5F}, {2, 0.8F, -0.5F}, {0xFF0000, 1, 4});  // On the front face.
        sketch.line({0, 0.6F, -2}, {2, 0.6F, -2}, {0xFF0000, 1, 4});
        sketch.line({0, 0.4F, -2}, {2, 0.4F, -2}, {0xFF0000, 1, 4, 1});
        sketch.point({1, 0.2F, -0.5F}, {0xFF0000, 1, 8});
        sketch.triangle({0.5F, 0, -0.5F}, {0.9F, 0, -0.5F}, {0.5F, 0.4F, -0.5F}, {0xFF0000});
    };
    for (const char* orthographic : {"false", "true"}) {
        driver.run("view.set", xcore::concat(R"({"focus": [1, 0.5, -1], "yaw": 0, "pitch": 0,
            "distance": 3, "orthographic": )",
                                             orthographic, "}"));
        const mingl::Image picture = driver.picture();
        std::string reds;
        for (const glm::vec3 point : {glm::vec3(1, 0.8F, -0.5F),
                                      {1, 0.6F, -2},
                                      {0.1F, 0.6F, -2},
                                      {1, 0.4F, -2},
                                      {1, 0.2F, -0.5F},
                                      {0.6F, 0.1F, -0.5F}}) {
            reds += picture.pixel(driver.pixel(point)) == glm::vec4(1, 0, 0, 1) ? '1' : '0';
        }
        CHECK(reds == "101111");
    }
    driver.move(glm::vec2(100, 200));
    driver.frames(1, true);
    CHECK(driver.blocks.renders == 2);
    driver.blocks.redraw();
    driver.frames(1, true);
    CHECK(driver.blocks.renders == 3);
}
