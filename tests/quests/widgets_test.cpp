#include <xworld/quest_widgets.hpp>

#include <mingl/pass.hpp>

#include "input/menu_bench.hpp"
#include "quests/kit.hpp"
#include "support/drawing.hpp"

namespace {

struct QuestScreen : test::QuestGame, test::MenuBench {
    QuestScreen() {
        open_manual();
        menu = [this] {
            widgets.tracker();
            if (const auto given = widgets.dialogue(hero)) {
                answers.push_back(given->choice);
                quests.choose(hero, *given);
            }
            is_journal_open = is_journal_open && widgets.journal();
        };
    }

    xworld::QuestWidgets widgets{ui, quests};
    std::vector<int> answers;
    bool is_journal_open = false;
};

}  // namespace

TEST_CASE_METHOD(QuestScreen, "The mouse, the keys and a gamepad answer in the dialogue box") {
    const auto open = [&] {
        quests.talk(hero);
        frame();
    };
    open();
    click("Not now.");
    open();
    CHECK(focused() == "Of course.");
    tap(mingl::GamepadButton::down);
    tap(mingl::GamepadButton::a);
    open();
    tap(mingl::Key::escape);
    open();
    tap(mingl::Key::enter);
    open();
    click("Continue");
    CHECK(answers == std::vector{1, 1, -1, 0, 0});
    CHECK(game_saw == 0);
    CHECK(ui.rect_of("Drive off the rats  0/3"));
}

TEST_CASE_METHOD(QuestScreen,
                 "A press does not answer a line that has just changed, and long ones wrap") {
    const std::string speech = "100% <b>{0}</b> " + std::string(150, 'w');
    add("q", R"("dialogue": {"name": "l", "with": "sage", "choices": [
        {"text": "New", "if": {"flag": "new"}}, "Old", ")" +
                 speech + "\"]}");
    talk("sage");
    frame();
    CHECK(rect(speech).size.y > 40);
    input.send_button(mingl::Key::enter, true);
    quests.set_flag("new");
    frame();
    CHECK(answers.empty());
    click("3");
    CHECK(answers == std::vector{2});
}

TEST_CASE_METHOD(QuestScreen,
                 "The journal's page follows the focus, and a steady frame allocates nothing") {
    add("q",
        R"("title": "Old", "summary": "Long ago", "stages": {"name": "a", "next": "success"})");
    quests.start("well");
    quests.start("q");
    quests.talk(hero);
    is_journal_open = true;
    frame(3);
    CHECK(test::count_allocations([&] { frame(); }) == 0);
    CHECK(ui.rect_of("Mara has asked me to look at her well."));
    tap(mingl::Key::down);
    CHECK(ui.rect_of("Long ago"));
    tap(mingl::Key::escape);
    CHECK_FALSE(is_journal_open);
    CHECK(answers.empty());
}

TEST_CASE_METHOD(QuestScreen,
                 "A marker is over its object, or at the edge on the side to turn to") {
    mingl::Window window = test::headless({320, 180});
    xgfx::Overlay overlay(window.device());
    add("q", R"("title": "Q", "stages": {"name": "a", "objectives": {"reach": "well"}})");
    quests.start("q");
    // Returns the middle of what has the accent's colour.
    const auto marker_seen = [&](const glm::vec3& way) {
        xgfx::Camera camera{.position = {0, 0.8F, 0}};
        camera.look_at(camera.position + way);
        const mingl::Pass clearing(window.device());
        widgets.markers(overlay, camera, {320, 180}, glm::vec3(0.0F));
        overlay.draw();
        const mingl::Image picture = window.device().read_pixels();
        glm::vec3 sum(0.0F);
        for (int index = 0; index < 320 * 180; ++index) {
            const glm::ivec2 pixel(index % 320, index / 320);
            const glm::vec4 color = picture.pixel(pixel);
            sum += color.r > color.b + 0.4F ? glm::vec3(pixel, 1) : glm::vec3(0);
        }
        return glm::vec2(sum) / sum.z;
    };
    CHECK_NEAR(marker_seen({0, 0, -1}), glm::vec2(160, 90), 12);
    CHECK_NEAR(marker_seen({1, 0, 0}), glm::vec2(0, 90), 30);
    CHECK_NEAR(marker_seen({-1, 0, 0}), glm::vec2(320, 90), 30);
    CHECK_NEAR(marker_seen({0, 0, 1}), glm::vec2(160, 180), 36);
}
