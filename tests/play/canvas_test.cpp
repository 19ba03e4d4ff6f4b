#include <mingl/pass.hpp>

#include "played_game.hpp"

TEST_CASE("Widgets take the player's input, and give their values back to the script") {
    test::PlayedGame played;
    played.run(R"(
        presses, is_on, level, pick, name = 0, false, 0, 1, ""
        on("draw", function()
            ui.panel({ title = "Menu" }, function()
                presses = presses + (ui.button("<b>%s</b>") and 1 or 0)
                ui.row(function() is_on = ui.toggle("Switch", is_on) end)
                ui.list(200, function()
                    level = ui.slider("Level", level, { highest = 10, step = 1 })
                    pick = ui.choice("Pick", pick, { "one", "two" })
                end)
                name = ui.text_field("Name", name)
            end)
        end))");
    for (const char* label : {"<b>%s</b>", "Switch", "Level", "Pick", "Name"}) {
        played.click(label);
    }
    played.input.send_text("%d é");
    played.frames(2);
    played.expect({{"presses, is_on, level == 5, pick, name == '%d é'", "1, true, true, 2, true"}});
    CHECK(played.faults().empty());
}

TEST_CASE("A script that fails inside a group of widgets leaves the others working") {
    const char* failure =
        GENERATE("error('boom')", "ui.slider('x', 0, { highest = -1 })", "ui.panel({}, print)",
                 "wait(1)", "ui.button({})", "local function f() ui.row(f) end f()");
    test::PlayedGame played;
    played.run(R"(on("draw", function()
                      ui.panel({}, function() pressed = ui.button("Game") or pressed end) end))",
               xcore::concat("on('draw', function() ui.panel({ anchor = 'left', width = 200 }, "
                             "function() ui.row(function() ui.button('Mod') ",
                             failure, " end) end) end)"));
    played.frames();
    played.click("Game");
    CAPTURE(failure);
    played.expect({{"pressed", "true"}});
    CHECK_FALSE(played.game->scripts.is_running("guest"));
    CHECK_FALSE(played.game->canvas.ui().rect_of("Mod"));
}

TEST_CASE("A mod that draws too much is stopped, and the game may draw the same") {
    const auto [drawing, complaint] = GENERATE(table<const char*, const char*>({
        {"for n = 1, 2001 do draw.box(0, 0, 1, 1) end", "2000 shapes"},
        {"draw.text(('x'):rep(20001), 0, 0)", "20000 bytes"},
        {"for n = 1, 17 do draw.box(0, 0, 1e30, 1e30) end", "16 times"},
        {"for n = 1, 65 do draw.image(n .. '.png', 0, 0, 1, 1) end", "64 different"},
        {"ui.panel({ modal = true }, function() end)", "cannot be modal"},
    }));
    const std::string script = xcore::concat("on('draw', function() ", drawing, " end)");
    test::PlayedGame played;
    played.run(script, script);
    played.frames();
    CHECK_THAT(played.faults(), CONTAINS_TEXT(complaint));
    REQUIRE(played.game->scripts.faults().size() == 1);
    CHECK(played.game->scripts.faults()[0].script == "guest");
}

TEST_CASE("Drawing in a tick is an error that says where it belongs") {
    test::PlayedGame played;
    played.run("on('tick', function() draw.text('x', 0, 0) end)");
    played.frames(2);
    CHECK_THAT(played.faults(), CONTAINS_TEXT("belongs in a `draw` handler"));
}

TEST_CASE("Shapes, text and images land where their units say") {
    mingl::Window window({.size = {160, 90}, .headless = true});
    xgfx::Overlay overlay(window.device());
    test::PlayedGame played;
    played.size = {160, 90};  // A pixel is 8 units.
    played.overlay = &overlay;
    played.run(R"(on("draw", function()
        draw.box(0, 0, 320, 160, { color = "#ff0000" })
        draw.circle(640, 360, 80, { color = vec4(0, 1, 0, 1) })
        draw.line(0, 644, 1280, 644, { color = "#0000ff", width = 24 })
        draw.image("missing.png", 960, 0, 320, 320)
        draw.text("|", 404, 500, { size = 256, anchor = "center" })
        draw.box(1e38, -1e38, 1e38, -5, { blur = 1e5 })
    end))");
    REQUIRE(window.next_frame());
    played.frames();
    played.game->world.assets.wait();
    played.frames();
    static_cast<void>(mingl::Pass(window.device(), {.clear_color = glm::vec4(0, 0, 0, 1)}));
    overlay.draw();
    const mingl::Image picture = window.device().read_pixels();
    const auto shows = [&](int x, int y, glm::vec3 color) {
        return glm::distance(glm::vec3(picture.pixel({x, y})), color) < 0.05F;
    };
    CHECK((shows(39, 19, {1, 0, 0}) && shows(40, 19, {}) && shows(39, 20, {})));
    CHECK((shows(80, 37, {0, 1, 0}) && shows(72, 37, {})));
    CHECK((shows(100, 80, {0, 0, 1}) && shows(100, 83, {})));
    CHECK(shows(125, 5, {1, 0, 1}));
    CHECK((picture.pixel({50, 62}).g > 0.5F && shows(44, 62, {}) && shows(56, 62, {})));
    CHECK(played.faults().empty());
}
