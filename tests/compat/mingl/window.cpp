// Windows, devices and input.

#include <mingl/caps.hpp>
#include <mingl/device.hpp>
#include <mingl/gpu_timer.hpp>
#include <mingl/input.hpp>
#include <mingl/mingl.hpp>
#include <mingl/window.hpp>

#include "../check.hpp"
#include "../pictures.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

using namespace compat;
using mingl::Feature;
using mingl::GamepadAxis;
using mingl::GamepadButton;
using mingl::Key;
using mingl::MouseButton;

namespace {

// clang-format off
constexpr std::array keys{
    Key::a, Key::b, Key::c, Key::d, Key::e, Key::f, Key::g, Key::h, Key::i, Key::j, Key::k, Key::l,
    Key::m, Key::n, Key::o, Key::p, Key::q, Key::r, Key::s, Key::t, Key::u, Key::v, Key::w, Key::x,
    Key::y, Key::z,
    Key::digit0, Key::digit1, Key::digit2, Key::digit3, Key::digit4,
    Key::digit5, Key::digit6, Key::digit7, Key::digit8, Key::digit9,
    Key::f1, Key::f2, Key::f3, Key::f4, Key::f5, Key::f6,
    Key::f7, Key::f8, Key::f9, Key::f10, Key::f11, Key::f12,
    Key::keypad0, Key::keypad1, Key::keypad2, Key::keypad3, Key::keypad4,
    Key::keypad5, Key::keypad6, Key::keypad7, Key::keypad8, Key::keypad9,
    Key::keypad_decimal, Key::keypad_divide, Key::keypad_multiply, Key::keypad_subtract,
    Key::keypad_add, Key::keypad_enter,
    Key::escape, Key::enter, Key::tab, Key::backspace, Key::insert, Key::del,
    Key::right, Key::left, Key::down, Key::up, Key::page_up, Key::page_down, Key::home, Key::end,
    Key::caps_lock, Key::scroll_lock, Key::num_lock, Key::print_screen, Key::pause,
    Key::left_shift, Key::left_control, Key::left_alt, Key::left_super,
    Key::right_shift, Key::right_control, Key::right_alt, Key::right_super, Key::menu,
    Key::space, Key::apostrophe, Key::comma, Key::minus, Key::period, Key::slash, Key::semicolon,
    Key::equal, Key::left_bracket, Key::backslash, Key::right_bracket, Key::grave};
// clang-format on

constexpr std::array mouse_buttons{MouseButton::left, MouseButton::right, MouseButton::middle,
                                   MouseButton::back, MouseButton::forward};

constexpr std::array gamepad_buttons{
    GamepadButton::a,     GamepadButton::b,           GamepadButton::x,
    GamepadButton::y,     GamepadButton::left_bumper, GamepadButton::right_bumper,
    GamepadButton::back,  GamepadButton::start,       GamepadButton::guide,
    GamepadButton::up,    GamepadButton::left_stick,  GamepadButton::right_stick,
    GamepadButton::right, GamepadButton::down,        GamepadButton::left};

// The names are those that XENGINE_HIDE takes.
constexpr auto features = std::to_array<std::pair<mingl::Feature, std::string_view>>({
    {Feature::shaders, "shaders"},
    {Feature::fixed_function, "fixed_function"},
    {Feature::vertex_buffers, "vertex_buffers"},
    {Feature::vertex_arrays, "vertex_arrays"},
    {Feature::instancing, "instancing"},
    {Feature::half_float_vertices, "half_float_vertices"},
    {Feature::non_power_of_two, "non_power_of_two"},
    {Feature::dxt, "dxt"},
    {Feature::bc4_bc5, "bc4_bc5"},
    {Feature::bc7, "bc7"},
    {Feature::srgb_textures, "srgb_textures"},
    {Feature::srgb_framebuffer, "srgb_framebuffer"},
    {Feature::red_green_textures, "red_green_textures"},
    {Feature::float_textures, "float_textures"},
    {Feature::mipmap_generation, "mipmap_generation"},
    {Feature::sampler_objects, "sampler_objects"},
    {Feature::anisotropy, "anisotropy"},
    {Feature::render_targets, "render_targets"},
    {Feature::multisampling, "multisampling"},
    {Feature::timers, "timers"},
});

mingl::Window small_window() {
    return mingl::Window({.size = {16, 8}, .headless = true});
}

}  // namespace

CASE(every_button_is_one_of_its_own) {
    static_assert(mingl::max_gamepads >= 4);
    std::vector<mingl::Button> buttons(keys.begin(), keys.end());
    buttons.insert(buttons.end(), mouse_buttons.begin(), mouse_buttons.end());
    for (const mingl::GamepadButton button : gamepad_buttons) {
        buttons.push_back(mingl::Button(button));
        buttons.push_back(mingl::Button(button, 3));
    }
    mingl::Input input;
    for (const mingl::Button button : buttons) {
        CHECK(!input.held(button));
        input.send_button(button, true);
        CHECK(input.held(button));
    }
    CHECK_THROWS(mingl::Button(GamepadButton::a, mingl::max_gamepads));
}

CASE(presses_motion_and_text_last_for_a_frame) {
    mingl::Input input;
    input.send_button(mingl::Key::w, true);
    input.send_button(mingl::MouseButton::left, true);
    input.send_button(MouseButton::left, false);
    input.send_cursor({10, 10}, true);
    input.send_cursor({13, 14});
    input.send_wheel({0, 2});
    input.send_character(U'\u00F8');
    CHECK(input.pressed(MouseButton::left) && input.released(MouseButton::left));
    CHECK(input.cursor_motion() == glm::vec2(3, 4) && input.wheel() == glm::vec2(0, 2));
    CHECK(input.text() == "\xC3\xB8");

    input.begin_frame();
    CHECK(input.held(Key::w) && !input.pressed(Key::w) && input.cursor() == glm::vec2(13, 14));
    CHECK(input.cursor_motion() == glm::vec2(0) && input.text().empty());
}

CASE(a_gamepad_has_sticks_and_triggers) {
    for (const mingl::GamepadAxis axis :
         {GamepadAxis::left_x, GamepadAxis::left_y, GamepadAxis::right_x, GamepadAxis::right_y,
          GamepadAxis::left_trigger, GamepadAxis::right_trigger}) {
        mingl::Input input;
        input.send_gamepad_connected(true);
        CHECK(input.gamepad_connected() && !input.gamepad_connected(1));
        input.send_gamepad_connected(true, 1);
        input.send_axis(axis, 1);
        input.send_axis(axis, 1, 1);
        input.send_gamepad_connected(false, 1);
        CHECK_CLOSE(input.axis(axis), 1.0F);
        CHECK(input.axis(axis, 1) == 0.0F);
    }
}

CASE(a_headless_window_runs_its_frames_and_saves_the_last) {
    mingl::Window window(mingl::WindowOptions{.title = "Compat",
                                              .size = {16, 8},
                                              .resizable = false,
                                              .vsync = false,
                                              .headless = true,
                                              .frames = 3,
                                              .screenshot = scratch("last.png"),
                                              .device = {},
                                              .fullscreen = false,
                                              .share_with = nullptr,
                                              .samples = 1});
    CHECK(window.headless() && window.native_handle() == nullptr && window.display_scale() > 0);
    mingl::Frame expected{.seconds = 1.0F / 60, .index = 0, .size = {16, 8}};
    while (const auto frame = window.next_frame()) {
        CHECK(frame->index == expected.index && frame->size == expected.size);
        CHECK_CLOSE(frame->seconds, expected.seconds, 1e-6F);
        const mingl::Pass pass(window.device(), {.clear_color = frame->index == 2 ? green : red});
        ++expected.index;
    }
    CHECK(expected.index == 3);
    CHECK(looks_like(middle_of(mingl::load_image(scratch("last.png"))), green));
}

CASE(a_window_is_changed_moved_and_closed) {
    mingl::Window window;  // XENGINE_HEADLESS is set.
    const mingl::Device* device = &window.device();
    mingl::Window moved(std::move(window));
    window = std::move(moved);
    CHECK(window.headless() && &window.device() == device);

    window.set_title("Another");
    window.set_vsync(false);
    window.set_fullscreen(false);
    window.set_cursor_captured(true);
    window.resize({20, 10});
    window.input().send_button(Key::space, true);
    CHECK(window.next_frame() && !window.input().pressed(Key::space));
    CHECK(window.next_frame().value().size == glm::ivec2(20, 10));
    window.close();
    CHECK(!window.next_frame());
}

CASE(tiers_and_features_have_their_names_in_code) {
    static_assert(mingl::Tier::fixed < mingl::Tier::gl2 && mingl::Tier::gl2 < mingl::Tier::gl3);
    CHECK(mingl::to_string(mingl::Tier::fixed) == "fixed");
    CHECK(mingl::parse_tier("gl2") == mingl::Tier::gl2 && !mingl::parse_tier("best"));
    for (const auto& [feature, name] : features) {
        CHECK(mingl::to_string(feature) == name);
    }
}

CASE(caps_say_how_a_feature_is_supported) {
    mingl::Caps caps{.tier = mingl::Tier::gl2,
                     .renderer = "Made up",
                     .version = 21,
                     .forward_compatible_core = false,
                     .extensions = {"GL_EXT_texture_sRGB"},
                     .max_texture_size = 2048,
                     .max_cube_size = 1024,
                     .max_texture_units = 8,
                     .max_vertex_uniforms = 256,
                     .max_samples = 4,
                     .max_anisotropy = 8.0F,
                     .features = {}};
    caps.features[static_cast<std::size_t>(Feature::dxt)] = mingl::Support::native;
    caps.features[static_cast<std::size_t>(Feature::bc7)] = mingl::Support::emulated;
    CHECK(caps.is_native(Feature::dxt) && caps.has(Feature::bc7) && !caps.is_native(Feature::bc7));
    CHECK(caps.support(Feature::timers) == mingl::Support::missing && !caps.has(Feature::timers));
}

CASE(a_device_can_be_held_back) {
    const mingl::DeviceOptions options{.tier = mingl::Tier::gl2,
                                       .validate = true,
                                       .hidden = {Feature::instancing, Feature::timers},
                                       .max_texture_size = 256,
                                       .max_vertex_uniforms = 128};
    mingl::Window window({.size = {8, 8}, .headless = true, .device = options});
    const mingl::Caps& caps = window.device().caps();
    CHECK(caps.tier == mingl::Tier::gl2 && caps.version >= 20 && !caps.renderer.empty());
    CHECK(caps.max_texture_size == 256 && caps.max_vertex_uniforms == 128);
    CHECK(caps.support(Feature::instancing) == mingl::Support::emulated);
    CHECK(std::ranges::is_sorted(caps.extensions));
    CHECK_FAILS(unsupported, mingl::GpuTimer(window.device()));
}

CASE(a_device_counts_its_objects_which_may_outlive_it) {
    std::optional<mingl::Window> window = small_window();
    mingl::Device& device = window->device();
    const mingl::DeviceStats before = device.stats();
    mingl::Texture texture(device, image_of(red));
    const mingl::DeviceStats at_least{
        .draw_calls = 0, .triangles = 0, .uploaded_bytes = 64, .objects = before.objects + 1};
    CHECK(device.stats().uploaded_bytes >= at_least.uploaded_bytes);
    CHECK(device.stats().objects >= at_least.objects && device.size() == glm::ivec2(16, 8));

    const std::weak_ptr<const void> identity = device.identity();
    CHECK(!identity.expired());
    window.reset();
    CHECK(identity.expired());
    CHECK_FAILS(invalid_handle, texture.load(image_of(blue)));
}

CASE(objects_live_on_in_a_window_that_shares_them) {
    std::optional<mingl::Window> first = small_window();
    const mingl::Window second({.size = {8, 8}, .share_with = &*first});
    const mingl::Texture texture(first->device(), image_of(blue));
    first.reset();
    CHECK(looks_like(middle_of(texture.read_pixels()), blue));
}

CASE(a_device_adopts_the_current_context) {
    // The window stands in for another library that has made a context.
    mingl::Window window = small_window();
    window.device().reset_state();
    mingl::Device device(
        mingl::AdoptOptions{.back_buffer = mingl::BackBuffer{.size = {16, 8}, .framebuffer = 0},
                            .make_current = {},
                            .device = {.validate = true}});
    CHECK(device.size() == glm::ivec2(16, 8));
    CHECK(looks_like(middle_of(mingl::Texture(device, image_of(red)).read_pixels()), red));
    device.set_back_buffer({{4, 4}});
    CHECK(device.size() == glm::ivec2(4));
    CHECK_THROWS(window.device().set_back_buffer({{4, 4}}));
}

CASE(a_timer_has_its_result_once_the_gpu_is_done) {
    mingl::Window window = small_window();
    mingl::GpuTimer timer(window.device());
    mingl::GpuTimer moved(std::move(timer));
    timer = std::move(moved);
    CHECK(!timer.seconds());
    CHECK_THROWS(timer.stop());
    timer.start();
    const mingl::Pass pass(window.device());
    timer.stop();
    window.device().finish();
    CHECK(timer.seconds().value() >= 0.0);
}
