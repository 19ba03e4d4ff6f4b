// Windows, devices and input.

#include <mingl/mingl.hpp>

#include "compat/check.hpp"
#include "compat/pictures.hpp"

#include <optional>

using namespace compat;
using mingl::Feature;
using mingl::Key;
using mingl::MouseButton;

namespace {

mingl::Window small_window() {
    return mingl::Window({.size = {16, 8}, .headless = true});
}

}  // namespace

TEST_CASE("Presses, motion and text last for a frame") {
    mingl::Input input;
    input.send_button(mingl::Key::w, true);
    input.send_button(mingl::MouseButton::left, true);
    input.send_button(MouseButton::left, false);
    input.send_cursor({10, 10}, true);
    input.send_cursor({13, 14});
    input.send_wheel({0, 2});
    input.send_character(U'\u00F8');
    CHECK((input.pressed(MouseButton::left) && input.released(MouseButton::left)));
    CHECK((input.cursor_motion() == glm::vec2(3, 4) && input.wheel() == glm::vec2(0, 2)));
    CHECK(input.text() == "\xC3\xB8");

    input.begin_frame();
    CHECK((input.held(Key::w) && !input.pressed(Key::w) && input.cursor() == glm::vec2(13, 14)));
    CHECK((input.cursor_motion() == glm::vec2(0) && input.text().empty()));
}

TEST_CASE("A gamepad has buttons and axes") {
    mingl::Input input;
    input.send_gamepad_connected(true);
    input.send_button(mingl::GamepadButton::a, true);
    input.send_axis(mingl::GamepadAxis::left_x, 1);
    CHECK(input.held(mingl::GamepadButton::a));
    CHECK_CLOSE(input.axis(mingl::GamepadAxis::left_x), 1.0F);
}

TEST_CASE("A headless window runs its frames and saves the last") {
    const test::TempFolder folder;
    mingl::Window window({.title = "Compat",
                          .size = {16, 8},
                          .headless = true,
                          .frames = 3,
                          .screenshot = folder.path() / "last.png"});
    mingl::Frame expected{.seconds = 1.0F / 60, .index = 0, .size = {16, 8}};
    while (const auto frame = window.next_frame()) {
        CHECK((frame->index == expected.index && frame->size == expected.size));
        CHECK_CLOSE(frame->seconds, expected.seconds, 1e-6F);
        const mingl::Pass pass(window.device(), {.clear_color = frame->index == 2 ? green : red});
        ++expected.index;
    }
    CHECK(expected.index == 3);
    CHECK(looks_like(middle_of(mingl::load_image(folder.path() / "last.png")), green));
}

TEST_CASE("A closed window has no more frames") {
    mingl::Window window = small_window();
    CHECK(window.next_frame());
    window.close();
    CHECK(!window.next_frame());
}

TEST_CASE("A device can be held back") {
    const mingl::DeviceOptions options{.tier = mingl::Tier::gl2,
                                       .hidden = {Feature::instancing, Feature::timers},
                                       .max_texture_size = 256,
                                       .max_vertex_uniforms = 128};
    mingl::Window window({.size = {8, 8}, .headless = true, .device = options});
    const mingl::Caps& caps = window.device().caps();
    CHECK(caps.tier == mingl::Tier::gl2);
    CHECK((caps.max_texture_size == 256 && caps.max_vertex_uniforms == 128));
    CHECK(caps.support(Feature::instancing) == mingl::Support::emulated);
    CHECK_REFUSED(mingl::GpuTimer(window.device()));
}

TEST_CASE("A device counts uploads and objects") {
    mingl::Window window = small_window();
    const auto before = window.device().stats();
    const mingl::Texture texture(window.device(), image_of(red));
    CHECK(window.device().stats().uploaded_bytes >= before.uploaded_bytes + 64);
    CHECK(window.device().stats().objects > before.objects);
}

TEST_CASE("Objects live on in a window that shares them") {
    std::optional<mingl::Window> first = small_window();
    const mingl::Window second({.size = {8, 8}, .headless = true, .share_with = &*first});
    const mingl::Texture texture(first->device(), image_of(blue));
    first.reset();
    CHECK(looks_like(middle_of(texture.read_pixels()), blue));
}

TEST_CASE("A device adopts the current context") {
    // The window stands in for another library that has made a context.
    mingl::Window window = small_window();
    window.device().reset_state();
    mingl::Device device({.back_buffer = {{16, 8}}});
    CHECK(device.size() == glm::ivec2(16, 8));
    CHECK(looks_like(middle_of(mingl::Texture(device, image_of(red)).read_pixels()), red));
    device.set_back_buffer({{4, 4}});
    CHECK(device.size() == glm::ivec2(4));
}

TEST_CASE("A timer has its result once the GPU is done") {
    mingl::Window window = small_window();
    mingl::GpuTimer timer(window.device());
    CHECK(!timer.seconds());
    timer.start();
    const mingl::Pass pass(window.device());
    timer.stop();
    window.device().finish();
    CHECK(timer.seconds().value() >= 0.0);
}
