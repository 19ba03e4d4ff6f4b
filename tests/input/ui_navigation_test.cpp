#include "input/menu_bench.hpp"

#include <set>

using namespace mingl;
using test::MenuBench;

TEST_CASE_METHOD(
    MenuBench,
    "The press that opens a menu does not close it, and the one that closes it ends there") {
    const Button opener =
        GENERATE(Button(Key::escape), Button(Key::space), Button(GamepadButton::a));
    bool is_open = false;
    menu = [&] {
        is_open |= input.pressed(opener);
        if (is_open) {
            ui.panel({}, [&] { is_open = !ui.button("Resume") && !ui.back(); });
        }
    };
    input.send_button(opener, true);
    frame(60);
    CHECK(is_open);
    input.send_button(opener, false);
    frame();
    input.send_button(opener, true);
    frame(60);
    CHECK((!is_open && !input.held(opener) && game_saw == 1));
    input.send_button(opener, false);
    tap(opener);
    CHECK(is_open);
}

TEST_CASE_METHOD(MenuBench, "A held key or stick repeats after a pause, and stops at the end") {
    show([&] {
        for (int index = 0; index < 14; ++index) {
            ui.button(std::to_string(index));
        }
    });
    input.send_gamepad_connected(true);
    const bool by_stick = GENERATE(false, true);
    if (by_stick) {
        input.send_axis(GamepadAxis::left_y, 0.8F);
        input.send_axis(GamepadAxis::left_x, 0.55F);
    } else {
        input.send_button(Key::down, true);
    }
    frame(20);
    CHECK(focused() == "1");
    frame(24);  // Repeats come at 0.4 s and then every 0.07 s, which makes five by 0.72 s.
    CHECK(focused() == "6");
    if (by_stick) {
        input.send_gamepad_connected(false);
    }
    frame(120);
    CHECK(focused() == (by_stick ? "6" : "13"));
}

TEST_CASE_METHOD(MenuBench, "Arrows follow the layout, and Tab and the bumpers reach everything") {
    float level = 0.5F;
    menu = [&] {
        ui.panel({.anchor = xgfx::Anchor::left}, [&] {
            ui.row([&] { ui.button("a"), ui.button("b"), ui.button("c"); });
            ui.row([&] { ui.button("d"), ui.button("e"), ui.button("f"); });
            ui.row([&] { ui.slider("g", level), ui.slider("h", level); });
            ui.column({.enabled = false}, [&] { ui.button("off"); });
        });
        ui.panel({.anchor = xgfx::Anchor::right}, [&] { ui.button("i"); });
        ui.panel({.anchor = xgfx::Anchor::top, .takes_focus = false}, [&] { ui.button("tool"); });
    };
    frame();
    std::string path;
    for (const Key key : {Key::left, Key::right, Key::down, Key::right, Key::up, Key::right}) {
        tap(key);
        path += focused();
    }
    CHECK(path == "abefci");
    path.clear();
    const Button next = GENERATE(Button(Key::tab), Button(GamepadButton::right_bumper));
    for (int count = 0; count < 9; ++count) {
        tap(next);
        path += focused();
    }
    CHECK(path == "abcdefghi");
    tap_with(Key::left_shift, Key::tab);
    CHECK(focused() == "h");
}

TEST_CASE_METHOD(MenuBench,
                 "A modal panel has the input to itself, and the focus comes back from it") {
    bool asks = false;
    int plays = 0;
    int backs = 0;
    menu = [&] {
        ui.panel({.title = "Main", .anchor = xgfx::Anchor::top_left}, [&] {
            plays += ui.button("Play") ? 1 : 0;
            asks |= ui.button("Quit");
            backs += ui.back() ? 1 : 0;
        });
        if (asks) {
            ui.panel({.title = "Sure?", .modal = true},
                     [&] { asks = !ui.button("No") && !ui.back(); });
        }
    };
    frame();
    click("Quit");
    click("Play");
    tap(Key::up);
    CHECK((focused() == "No" && plays == 0));
    tap(GENERATE(Button(Key::escape), Button(GamepadButton::b), Button(MouseButton::back)));
    CHECK((focused() == "Quit" && !asks && backs == 0 && game_saw == 0));
}

TEST_CASE_METHOD(MenuBench, "The focus survives new labels, twins and the loss of its item") {
    std::vector<std::string> items{"Save", "Save", "Save##2", "Last"};
    std::size_t chosen = 9;
    show([&] {
        for (std::size_t index = 0; index < items.size(); ++index) {
            chosen = ui.button(items[index]) ? index : chosen;
        }
    });
    tap(Key::down);
    input.send_button(Key::enter, true);
    frame();
    CHECK((chosen == 1 && ui.feedback() == xgfx::UiFeedback::accepted));
    tap(Key::down);
    items.insert(items.begin(), "New");
    frame();
    CHECK(focused() == "Save##2");
    items[3] = "Renamed";
    frame();
    CHECK(focused() == "Renamed");
    items.erase(items.begin() + 3);
    frame();
    CHECK(focused() == "Last");
    items = {"Another", "menu", "in", "its", "place"};
    frame();
    CHECK(focused() == "Another");
}

TEST_CASE_METHOD(MenuBench,
                 "A panel for the mouse leaves the keys, and a bare one the gaps, to the game") {
    int presses = 0;
    menu = [&] {
        ui.panel({.background = false, .takes_focus = false}, [&] {
            ui.label("Score");
            presses += ui.button("Build") ? 1 : 0;
        });
    };
    frame();
    click("Build");
    CHECK((presses == 1 && game_saw == 0));
    click("Score");
    tap(Key::space);
    tap(Key::escape);
    CHECK((presses == 1 && game_saw == 3));
}

TEST_CASE_METHOD(MenuBench, "Anchors, rows and columns scale with the window's shorter side") {
    const int scale = GENERATE(1, 2);
    size = glm::ivec2(GENERATE(1280, 5000), 720) * scale;
    menu = [&] {
        ui.panel({.anchor = xgfx::Anchor::bottom_right,
                  .offset = {-10, 0},
                  .width = 412,
                  .background = false},
                 [&] {
                     ui.row([&] {
                         ui.column({.width = 100}, [&] { ui.button("a"), ui.button("b"); });
                         ui.button("c");
                         ui.button("d");
                     });
                 });
    };
    frame();
    // The window has a margin of 16, rows are 42 high, and gaps are 6.
    const glm::ivec2 corner = size - scale * glm::ivec2(16 + 10 + 412, 16 + 90);
    CHECK((rect("a") == Rect{corner, scale * glm::ivec2(100, 42)}));
    CHECK((rect("b").position == corner + scale * glm::ivec2(0, 48)));
    CHECK((rect("d") == Rect{corner + scale * glm::ivec2(262, 24), scale * glm::ivec2(150, 42)}));
}

TEST_CASE_METHOD(MenuBench, "In a tiny window every widget can still be brought into view") {
    size = GENERATE(glm::ivec2(160, 90), glm::ivec2(90, 400), glm::ivec2(3000, 60));
    show([&] {
        ui.button("First");
        ui.list([&] {
            for (int index = 0; index < 10; ++index) {
                ui.button(std::to_string(index));
            }
        });
        ui.button("Last");
    });
    std::set<std::string> seen;
    for (int count = 0; count < 12; ++count) {
        const Rect area = rect(focused());
        CHECK((area.size.y == 25 &&
               area.position == glm::clamp(area.position, {0, 0}, size - area.size)));
        seen.insert(focused());
        tap(Key::down);
    }
    CHECK(seen.size() == 12);
    size = {0, 0};
    tap(Key::down);
    CHECK(focused() == "0");
}
