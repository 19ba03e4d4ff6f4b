#include <mingl/pass.hpp>

#include "input/menu_bench.hpp"
#include "support/drawing.hpp"

#include <algorithm>
#include <numbers>

using namespace mingl;

namespace {

struct Canvas {
    Image picture() {
        const Pass clearing(window.device());
        draw_calls = overlay.draw();
        return window.device().read_pixels();
    }
    /// Returns how many pixels' worth of white has been drawn.
    float ink() {
        const Image image = picture();
        const bool is_linear = window.device().caps().is_native(Feature::srgb_framebuffer);
        float sum = 0.0F;
        for (int index = 0; index < 64 * 64; ++index) {
            const float shown = image.pixel({index % 64, index / 64}).g;
            sum += is_linear ? srgb_to_linear(shown) : shown;
        }
        return sum;
    }
    Image picture_of(const std::function<void()>& widgets) {
        const std::optional<Frame> frame = window.next_frame();
        ui.begin(window.input(), frame.value_or(Frame()));
        ui.panel({}, widgets);
        ui.end(overlay);
        return picture();
    }

    Window window = test::headless({320, 240});
    xgfx::Overlay overlay{window.device()};
    xgfx::Ui ui;
    std::size_t draw_calls = 0;
};

// Has a red border of one texel round a green middle.
Image framed_green() {
    constexpr std::uint32_t r = 0xFF0000FF;
    constexpr std::uint32_t g = 0x00FF00FF;
    return test::image_of({4, 4}, {r, r, r, r, r, g, g, r, r, g, g, r, r, r, r, r});
}

}  // namespace

TEST_CASE_METHOD(Canvas, "A box covers the area of its shape, and a clip cuts anything",
                 "[drawing]") {
    constexpr float pi = std::numbers::pi_v<float>;
    overlay.box({4, 4}, {40, 20}, {});
    CHECK(ink() == Approx(800).epsilon(0.005));
    overlay.box({4.3F, 4.6F}, {50, 50}, {.radius = 99});
    CHECK(ink() == Approx(pi * 25 * 25).epsilon(0.02));
    overlay.box({4, 4}, {50, 40},
                {.color = {0, 0, 0, 1}, .radius = 10, .edge = glm::vec4(1), .edge_width = 3});
    CHECK(ink() == Approx(3 * 2 * (30 + 20) + pi * (10 * 10 - 7 * 7)).epsilon(0.02));

    overlay.set_clip(Rect{{10, 10}, {20, 30}});
    overlay.box({-100, -100}, {300, 300}, {.radius = 150});
    overlay.text("MMMM\nMMMM\nMMMM", {0, 0}, {.size = 24});
    overlay.line({0, 0}, {64, 50}, glm::vec4(1), 9);
    CHECK(ink() == Approx(600).epsilon(0.002));
    CHECK(draw_calls == 1);
    overlay.quad({0, 0}, {5, 5}, glm::vec4(1));
    CHECK(ink() == Approx(25));
    CHECK_ERROR(overlay.box({}, {1, 1}, {.radius = NAN}), invalid_argument, "box");
}

TEST_CASE_METHOD(Canvas, "A nine-slice image keeps its border's width at any size", "[drawing]") {
    const glm::vec2 size = GENERATE(glm::vec2(60, 20), glm::vec2(13, 50));
    overlay.image(framed_green(), {2, 2}, size,
                  {.sampler = {.magnify = Filter::nearest, .minify = Filter::nearest},
                   .slices = glm::vec4(1),
                   .slice_scale = 3});
    CHECK(ink() == Approx((size.x - 6) * (size.y - 6)));
}

TEST_CASE_METHOD(Canvas, "Widgets show their state in the theme's colours", "[drawing]") {
    xgfx::UiTheme theme{.accent = {1, 0, 0, 1}, .warning = {1, 0, 1, 1}, .track = {0, 0, 1, 1}};
    theme.focused_button = {.image = framed_green(), .slices = glm::vec4(1.5F)};
    ui.set_theme(theme);
    bool is_on = true;
    float volume = 0.5F;
    const Image red = test::image_of({1, 1}, {0xFF0000FF});
    xcore::Keymap keymap({{"jump", {Key::space}}, {"fire", {Key::space}}});
    const Image image = picture_of([&] {
        ui.button("Go");
        ui.toggle("On", is_on);
        ui.slider("Volume", volume);
        ui.progress_bar("Loading", 0.25F);
        ui.key_binder(keymap, "jump");
        ui.image(red, {4000, 400});
    });
    const auto color_at = [&](const char* label, glm::vec2 share) {
        const Rect rect = ui.rect_of(label).value_or(Rect());
        return glm::vec3(image.pixel(rect.position + glm::ivec2(glm::vec2(rect.size) * share)));
    };
    CHECK_NEAR(color_at("Go", {0.2F, 0.5F}), glm::vec3(0, 1, 0), 0.02F);
    CHECK_NEAR(color_at("On", {0.25F, 0.5F}), glm::vec3(1, 0, 0), 0.02F);
    CHECK_NEAR(color_at("Volume", {0.35F, 0.5F}), glm::vec3(1, 0, 0), 0.02F);
    CHECK_NEAR(color_at("Volume", {0.65F, 0.5F}), glm::vec3(0, 0, 1), 0.02F);
    CHECK_NEAR(color_at("Loading", {0.2F, 0.5F}), glm::vec3(1, 0, 0), 0.02F);
    CHECK_NEAR(color_at("Loading", {0.3F, 0.5F}), glm::vec3(0, 0, 1), 0.02F);
    CHECK_NEAR(color_at("Jump", {0.5F, 0.0F}), glm::vec3(1, 0, 1), 0.02F);
    // The picture is as wide as the button, and a tenth as high.
    CHECK_NEAR(color_at("Go", {0.02F, 6.6F}), glm::vec3(1, 0, 0), 0.02F);
    CHECK_NEAR(color_at("Go", {0.02F, 6.9F}), glm::vec3(test::encoded(theme.panel.color)), 0.02F);
}

TEST_CASE_METHOD(Canvas, "No text is drawn outside its widget or its list", "[drawing]") {
    xgfx::UiTheme theme;
    theme.button.text = theme.focused_button.text = theme.field.text = {0, 1, 0, 1};
    ui.set_theme(theme);
    std::string text(200, 'W');
    const bool in_list = GENERATE(false, true);
    const Image image = picture_of([&] {
        if (in_list) {
            ui.list({.height = 80}, [&] { ui.button("MMM"), ui.button("WWW"), ui.button("MMM"); });
        } else {
            ui.row([&] { ui.button(text), ui.space(200); });
        }
    });
    const Rect first = ui.rect_of(in_list ? "MMM" : text).value_or(Rect());
    const Rect last = ui.rect_of(in_list ? "WWW" : text).value_or(Rect());
    std::array<int, 2> counts{};
    for (glm::ivec2 pixel(0); pixel.y < 240; ++pixel.y) {
        for (pixel.x = 0; pixel.x < 320; ++pixel.x) {
            const glm::vec4 color = image.pixel(pixel);
            const bool is_inside =
                pixel == glm::clamp(pixel, first.position, last.position + last.size - 1);
            counts[is_inside ? 1 : 0] +=
                color.g > color.r + 0.2F && color.g > color.b + 0.2F ? 1 : 0;
        }
    }
    CHECK((counts[0] == 0 && counts[1] > 50));
    CHECK(draw_calls == 1);
}

TEST_CASE_METHOD(Canvas, "A steady frame of every widget allocates nothing", "[drawing]") {
    bool is_on = true;
    float volume = 0.5F;
    int index = 0;
    std::string name = "A name that is too long for the field and for a short string";
    const Image image = framed_green();
    xcore::Keymap keymap({{"jump", {Key::space, Tilt::right_stick_right}}, {"fire", {Key::space}}});
    const auto frame = [&] {
        ui.begin(window.input(), window.next_frame().value_or(Frame()));
        ui.panel({.title = "Options", .modal = true}, [&] {
            ui.text_field("Name", name);
            ui.row([&] { ui.image(image, {9, 9}), ui.label("Some words that are wrapped"); });
            ui.list([&] { ui.key_binders(keymap); });
            ui.toggle("On", is_on), ui.slider("Volume", volume), ui.progress_bar("Loading", volume);
            ui.choice("Size", index, {"Small", "Large"}), ui.button("Back");
        });
        ui.end(overlay);
        overlay.draw();
    };
    frame();
    window.input().send_text("!");
    frame(), frame(), frame();
    CHECK(name.ends_with('!'));
    CHECK(test::count_allocations([&] { frame(), frame(); }) == 0);
}

TEST_CASE_METHOD(Canvas, "Random input in changing menus and windows keeps every value in range") {
    using Pad = GamepadButton;
    const std::vector<Button> buttons{Key::up,
                                      Key::down,
                                      Key::left,
                                      Key::right,
                                      Key::tab,
                                      Key::enter,
                                      Key::escape,
                                      Key::backspace,
                                      Key::del,
                                      Key::home,
                                      Key::page_down,
                                      Key::left_shift,
                                      Key::left_control,
                                      Key::a,
                                      Key::v,
                                      Key::x,
                                      MouseButton::left,
                                      MouseButton::left,
                                      MouseButton::right,
                                      Pad::a,
                                      Pad::b,
                                      Pad::x,
                                      Pad::down,
                                      Pad::start,
                                      Pad::left_bumper,
                                      Tilt::right_stick_up};
    const std::array texts{"a",      " ",      "\u0301", "א",  "ب", "🇫",
                           "\u200D", "\u00AD", "\xC3",   "\n", "fi"};
    test::Random random(7);
    Input input;
    glm::ivec2 size(640, 480);
    std::array<std::string, 2> names;
    float volume = 0.0F;
    int index = 0;
    std::uint32_t shown = 0xFF;
    xcore::Keymap keymap({{"jump"}, {"fire"}});
    std::size_t longest = 0;
    const auto widgets = [&] {
        ui.text_field("Name", names[0], {.max_length = 5});
        ui.list({.height = 90}, [&] {
            ui.row({.enabled = (shown & 1U) != 0},
                   [&] { ui.text_field("", names[1]), ui.slider("", volume); });
            ui.list({.height = 30}, [&] { ui.label(names[1]); });
            ui.key_binders(keymap, {.keys = static_cast<int>(shown >> 1U & 3U)});
        });
        ui.choice(names[0], index, {"One", "Two"});
    };
    for (int frame = 0; frame < 2000; ++frame) {
        for (std::size_t count = random.below(4); count > 0; --count) {
            const Button button = buttons[random.below(buttons.size())];
            input.send_button(button, !input.is_down(button));
        }
        input.send_text(random.below(3) == 0 ? texts.at(random.below(texts.size())) : "");
        if (random.below(8) == 0) {
            input.send_cursor(glm::vec2(random.vector(0.2F, 0.8F)) * glm::vec2(size));
            input.send_wheel({0, random.between(-1, 1)});
        }
        if (random.below(40) == 0) {
            shown = random.next();
            size = glm::ivec2(random.below(900), random.below(900)) * (shown % 16 == 0 ? 0 : 1);
        }
        ui.begin(input, {.seconds = 0.1F, .size = size});
        ui.panel({.title = "Menu"}, widgets);
        if ((shown & 24U) == 0) {
            ui.panel({.modal = (shown & 32U) != 0}, widgets);
        }
        ui.end(overlay);
        overlay.draw({.viewport = Rect()});
        input.begin_frame();

        const auto starts_letter = [](char byte) {
            return byte > ' ' || byte == '\xD7' || byte == '\xD8';
        };
        REQUIRE((volume >= 0.0F && volume <= 1.0F &&
                 std::ranges::count_if(names[0], starts_letter) <= 5));
        REQUIRE(names[1].find('\n') == std::string::npos);
        longest = std::max(longest, names[1].size());
    }
    CHECK(longest > 5);
}
