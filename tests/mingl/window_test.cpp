#include "support/player.hpp"

// After Xlib, whose macros must not break our headers.
#include <xgfx/xgfx.hpp>

#include <chrono>

namespace {

using mingl::Key;
using mingl::MouseButton;
using test::Player;

// Runs frames until `arrived` says that the events are there.
bool wait_for(mingl::Window& window, const std::function<bool()>& arrived) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
    while (window.next_frame() && std::chrono::steady_clock::now() < deadline) {
        if (arrived()) {
            return true;
        }
    }
    return false;
}

void point_at(Player& player, mingl::Window& window, glm::ivec2 pixel) {
    player.move_to(pixel.x, pixel.y);
    REQUIRE(wait_for(window, [&] { return window.input().cursor() == glm::vec2(pixel); }));
}

}  // namespace

TEST_CASE("Real keys are pressed, held, released and typed") {
    Player player;
    mingl::Window window({.size = {200, 150}});
    const mingl::Input& input = window.input();
    point_at(player, window, {50, 40});
    const std::vector<std::pair<KeySym, Key>> keys{
        {XK_z, Key::z},           {XK_9, Key::digit9},
        {XK_F12, Key::f12},       {XK_KP_Enter, Key::keypad_enter},
        {XK_End, Key::end},       {XK_Left, Key::left},
        {XK_Pause, Key::pause},   {XK_Control_R, Key::right_control},
        {XK_slash, Key::slash},   {XK_space, Key::space},
        {XK_Escape, Key::escape}, {XK_bracketright, Key::right_bracket}};
    for (const auto& entry : keys) {
        const Key key = entry.second;
        CAPTURE(entry.first);
        player.key(entry.first, true);
        REQUIRE(wait_for(window, [&] { return input.pressed(key); }));
        REQUIRE(window.next_frame());
        CHECK((input.held(key) && !input.pressed(key)));
        player.key(entry.first, false);
        REQUIRE(wait_for(window, [&] { return input.released(key) && !input.held(key); }));
    }

    player.key(XK_Shift_L, true);
    player.key(XK_h, true);
    player.key(XK_h, false);
    player.key(XK_Shift_L, false);
    CHECK(wait_for(window, [&] { return input.text() == "H"; }));
}

TEST_CASE("The real mouse moves, clicks and scrolls") {
    Player player;
    mingl::Window window({.size = {200, 150}});
    const mingl::Input& input = window.input();
    point_at(player, window, {20, 30});
    point_at(player, window, {27, 25});
    CHECK(input.cursor_motion() == glm::vec2(7, -5));

    player.button(3, true);
    CHECK(wait_for(window, [&] { return input.pressed(MouseButton::right); }));
    player.button(3, false);
    CHECK(wait_for(window, [&] { return input.released(MouseButton::right); }));
    player.button(4, true);
    player.button(4, false);
    CHECK(wait_for(window, [&] { return input.wheel() == glm::vec2(0, 1); }));
}

TEST_CASE("Capturing the cursor makes no jump, and motion then goes past the window's edge") {
    Player player;
    mingl::Window window({.size = {200, 150}});
    point_at(player, window, {10, 10});
    glm::vec2 travelled(0.0F);
    int frames = 0;
    const auto travel = [&] {
        travelled += window.input().cursor_motion();
        return ++frames % 10 == 0;
    };
    window.set_cursor_captured(true);
    REQUIRE(wait_for(window, travel));
    CHECK(travelled == glm::vec2(0.0F));

    for (int step = 1; step <= 8; ++step) {
        player.move_by(40, 0);
        REQUIRE(wait_for(
            window, [&] { return travel() && travelled.x >= 40.0F * static_cast<float>(step); }));
    }
    window.set_cursor_captured(false);
    REQUIRE(wait_for(window, travel));
    CHECK(travelled == glm::vec2(320, 0));
}

TEST_CASE("A real window draws, resizes and closes, beside a headless one") {
    mingl::Window window({.size = {200, 150}});
    mingl::Window other({.size = {8, 8}, .headless = true});
    CHECK(window.device().caps().forward_compatible_core ==
          (window.device().caps().tier == mingl::Tier::gl3 &&
           window.device().caps().api == mingl::Api::gl));
    window.resize({320, 100});
    REQUIRE(wait_for(window, [&] { return window.device().size() == glm::ivec2(320, 100); }));
    REQUIRE(window.next_frame());
    const mingl::Pass pass(window.device(), {.clear_color = mingl::srgb(0x336699)});
    const mingl::Pass other_pass(other.device());
    CHECK_NEAR(window.device().read_pixels().pixel({319, 99}), glm::vec4(0.2F, 0.4F, 0.6F, 1.0F),
               0.01F);
    window.close();
    CHECK_FALSE(window.next_frame());
}

TEST_CASE("A window that is larger than the monitor opens as large as fits") {
    mingl::Window window({.size = {2560, 1440}});
    CHECK(wait_for(window, [&] { return window.device().size() == glm::ivec2(1280, 720); }));
}

TEST_CASE("A real window draws with OpenGL ES, with or without several samples") {
    const mingl::DeviceOptions es{.tier = mingl::Tier::gl3, .api = mingl::Api::gles};
    mingl::Window window({.size = {200, 150}, .device = es, .samples = GENERATE(1, 4)});
    CHECK(window.device().caps().api == mingl::Api::gles);
    REQUIRE(window.next_frame());
    const mingl::Pass pass(window.device(), {.clear_color = mingl::srgb(0x336699)});
    CHECK_NEAR(window.device().read_pixels().pixel({9, 9}), glm::vec4(0.2F, 0.4F, 0.6F, 1.0F),
               0.01F);
}

TEST_CASE("A window goes fullscreen and comes back, with or without vsync") {
    mingl::Window window({.size = {200, 150}});
    window.set_vsync(false);
    window.set_fullscreen(true);
    CHECK(wait_for(window, [&] { return window.device().size() == glm::ivec2(1280, 1024); }));
    window.set_vsync(true);
    window.set_fullscreen(false);
    CHECK(wait_for(window, [&] { return window.device().size() == glm::ivec2(200, 150); }));
}

TEST_CASE("One renderer draws a scene in two real windows that share") {
    mingl::Window first({.size = {100, 100}});
    mingl::Window second({.size = {60, 60}, .share_with = &first});
    CHECK(second.native_handle() != first.native_handle());
    xgfx::Renderer renderer(first.device());
    xgfx::Scene scene;
    scene.add(xgfx::box_mesh(), scene.add_material({.shading = xgfx::Shading::unlit}),
              {.position = {0, 0, -5}});
    for (mingl::Window* window : {&first, &second, &first, &second}) {
        const glm::ivec2 size = window->next_frame()->size;
        renderer.draw(scene, {}, {.device = &window->device()});
        CHECK(window->device().read_pixels().pixel(size / 2) == glm::vec4(1.0F));
        CHECK(window->device().read_pixels().pixel({0, 0}) != glm::vec4(1.0F));
    }
}

// GLFW reads the scale once a process, so each scale gets a process of its own.
TEST_CASE("At display scales of 1.5 and 2 the picture fills the pixels and picking stays aligned") {
    Player player;
    const int dots = GENERATE(144, 192);
    player.set_dots_per_inch(dots);
    const test::Outcome outcome =
        test::run(xcore::concat("TEST_DOTS_PER_INCH=", dots, " window_tests '[scaled]'"));
    player.set_dots_per_inch(96);
    INFO(outcome.output);
    CHECK(outcome.exit_code == 0);
    CHECK_THAT(outcome.output, CONTAINS_TEXT("1 test case"));
}

TEST_CASE("On a scaled display", "[.][scaled]") {
    const float scale = std::stof(std::getenv("TEST_DOTS_PER_INCH")) / 96.0F;
    Player player;
    mingl::Window window({.size = {200, 100}});
    CHECK(window.display_scale() == scale);
    const glm::ivec2 size(glm::vec2(200, 100) * scale);
    REQUIRE(window.device().size() == size);

    const glm::ivec2 spot = size - 20;
    point_at(player, window, spot);
    const xgfx::Camera camera;
    xgfx::Scene scene;
    scene.add(xgfx::box_mesh(glm::vec3(0.2F)),
              scene.add_material({.shading = xgfx::Shading::unlit}),
              {.position = camera.ray(window.input().cursor(), size).at(10.0F)});
    xgfx::Renderer(window.device()).draw(scene, camera);
    const mingl::Image picture = window.device().read_pixels();
    CHECK(picture.pixel(spot) == glm::vec4(1.0F));
    CHECK(picture.pixel(spot - 8) != glm::vec4(1.0F));
}

TEST_CASE("Keys are named as the real layout has them, and the clipboard is the system's") {
    Player player;
    mingl::Window window({.size = {200, 150}});
    mingl::Input& input = window.input();
    CHECK(input.name_of(Key::w) == "W");
    REQUIRE(test::run("setxkbmap fr").exit_code == 0);
    CHECK(wait_for(window, [&] { return input.name_of(Key::w) == "Z"; }));
    CHECK(input.name_of(Key::semicolon) == "M");
    REQUIRE(test::run("setxkbmap us").exit_code == 0);

    input.set_clipboard("Zoë 模型");
    mingl::Window other({.size = {50, 50}});
    CHECK(other.input().clipboard() == "Zoë 模型");
}

TEST_CASE("A window that loses the focus lets go of its keys") {
    Player player;
    mingl::Window window({.size = {200, 150}});
    const mingl::Input& input = window.input();
    point_at(player, window, {50, 40});
    player.key(XK_w, true);
    REQUIRE(wait_for(window, [&] { return input.held(Key::w) && input.focused(); }));
    const mingl::Window other({.size = {20, 20}});
    CHECK(wait_for(window, [&] { return !input.held(Key::w) && !input.focused(); }));
    player.key(XK_w, false);
}

TEST_CASE("Paced input gives each click its own frame, and a resting window wakes for it") {
    Player player;
    mingl::Window window({.size = {200, 150}, .paced_input = true});
    const mingl::Input& input = window.input();
    point_at(player, window, {5, 5});
    REQUIRE(wait_for(window, [&] { return !window.next_frame()->has_events; }));
    const auto start = std::chrono::steady_clock::now();
    window.rest(0.1F);
    const bool was_woken = window.next_frame()->has_events;
    CHECK((was_woken || std::chrono::steady_clock::now() - start >= std::chrono::milliseconds(99)));

    for (const int x : {20, 40, 60}) {
        player.move_to(x, 10);
        player.key(XK_Shift_L, x == 40);
        player.button(1, true);
        player.button(1, false);
    }
    window.set_cursor_icon(mingl::CursorIcon::hand);
    std::string clicks;
    window.rest(60.0F);
    CHECK(wait_for(window, [&] {
        if (input.pressed(MouseButton::left) && input.held(MouseButton::left)) {
            clicks +=
                xcore::concat(input.held(Key::left_shift) ? "Shift " : "", input.cursor().x, ", ");
        }
        return input.released(MouseButton::left) && input.cursor().x == 60.0F;
    }));
    CHECK(clicks == "20, Shift 40, 60, ");
}

TEST_CASE("A window that does not close itself reports the close button once, and stays") {
    Player player;
    mingl::Window window({.size = {200, 150}, .closes_itself = false});
    point_at(player, window, {50, 40});
    player.close_window();
    int requests = 0;
    for (int index = 0; index < 10; ++index) {
        const auto frame = window.next_frame();
        REQUIRE(frame);
        requests += frame->close_requested ? 1 : 0;
        window.rest(0.02F);
    }
    CHECK(requests == 1);
}
