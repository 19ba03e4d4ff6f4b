#include <xcore/files/files.hpp>

#include "core/files.hpp"
#include "editor/support/driver.hpp"
#include "quest/quest_document.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

namespace {

xgame::Quest quest_in(test::Driver& driver) {
    return driver.document<xeditor::QuestDocument>().assemble("well");
}

glm::vec2 place_of_card(test::Driver& driver, const char* name) {
    auto& quest = driver.document<xeditor::QuestDocument>();
    return quest.card(quest.world.get(name)).at;
}

}  // namespace

TEST_CASE("Wires are dragged between cards, into the open and away, each as one step") {
    test::Driver driver;
    driver.perform("file.new_quest");
    const glm::vec2 open = test::Driver::at("card/begin") + glm::vec2(-60, 150);
    driver.drag("port/begin/Then", "card/failure");
    CHECK(quest_in(driver).stages[0].next.at(0).to == "failure");
    driver.drag("port/begin/Then", "card/quest");
    CHECK(driver.document().history().position() == 1);
    driver.drag("port/begin/Then", open);
    CHECK(quest_in(driver).stages[0].next.empty());

    driver.click("begin: it is a dead end; give it a 'next', which may be \"success\"");
    CHECK(driver.document().active() == driver.document().world.get("begin"));
    driver.drag("port/begin/Then", open);
    driver.drag("port/stage/Then", "card/success");
    CHECK(quest_in(driver).stages[0].next.at(0).to == "stage");
    CHECK(driver.document<xeditor::QuestDocument>().findings().empty());
    driver.drag("port/quest/Begins at once", "card/stage");
    CHECK(quest_in(driver).stages[0].name == "stage");
    CHECK(driver.document().history().position() == 5);
}

TEST_CASE("Cards are selected by a box, follow the mouse at any zoom, and go back with Escape") {
    test::Driver driver;
    driver.perform("file.new_quest");
    driver.move("card/begin");
    const glm::vec2 under_mouse = test::Driver::at("card/begin");
    driver.wheel(-2);
    CHECK(glm::distance(test::Driver::at("card/begin"), under_mouse) < 2);
    driver.drag(under_mouse, under_mouse + glm::vec2(30, 40), {mingl::MouseButton::right});
    CHECK(glm::distance(test::Driver::at("card/begin"), under_mouse + glm::vec2(30, 40)) < 2);

    driver.drag(test::Driver::at("card/begin") - glm::vec2(0, 60), "card/failure");
    CHECK(driver.document().selection().size() == 3);
    const glm::vec2 start = place_of_card(driver, "success");
    const glm::vec2 goal = test::Driver::at("card/success") + glm::vec2(-50, 100);
    driver.drag("card/begin", test::Driver::at("card/begin") + glm::vec2(-50, 100));
    CHECK(glm::distance(test::Driver::at("card/success"), goal) < 5);
    driver.press("Ctrl+Z");
    CHECK(place_of_card(driver, "success") == start);

    driver.move("card/success");
    driver.mouse_down();
    driver.move(goal);
    CHECK(place_of_card(driver, "success") != start);
    driver.press("Escape");
    driver.mouse_up();
    CHECK(place_of_card(driver, "success") == start);
}

TEST_CASE("A quest is written with the mouse and the keys, with objectives from the open level") {
    test::TempFolder folder;
    test::Driver driver;
    driver.session().files().open(folder.write("farm.json", R"({"version": 1, "objects": [
        {"name": "mara", "quest_talker": true}, {"quest_enemy": "rat"}, {"quest_enemy": "rat"}]})"));
    driver.perform("file.new_quest");
    driver.click("card/begin");
    driver.fill("stage.name", "hunt");
    const std::string text =
        "Mara's well is 100% dry, and ##something squeaks down there at night.";
    driver.click("stage.text");
    driver.type(text);
    driver.press("Enter");
    driver.click("stage.objectives/add");
    driver.click("pick/rat");

    driver.click("quest.add_line");
    driver.click("line.with/choices");
    driver.click("pick/mara");
    driver.click("line.choices/add");
    driver.fill("line.choices.0.text", "Yes.");
    driver.click("line.choices.0.do/add");
    driver.click("pick/Start");

    const xgame::Quest quest = quest_in(driver);
    CHECK(quest.stages.at(0).name == "hunt");
    CHECK(quest.stages[0].text == text);
    CHECK(quest.stages[0].objectives.at(0).full_name() == "defeat rat");
    CHECK(quest.stages[0].objectives[0].count == 2);
    CHECK(quest.dialogue.at(0).with == "mara");
    CHECK(quest.dialogue[0].choices.at(0).actions.at(0).target == "well");
    CHECK(driver.document<xeditor::QuestDocument>().findings().empty());

    driver.click("line.choices/add");
    driver.click("line.choices.1/more");
    driver.click("pick/Move up");
    driver.click("line.choices.0/more");
    driver.click("pick/Remove");
    CHECK(quest_in(driver).dialogue[0].choices.size() == 1);
    CHECK(quest_in(driver).dialogue[0].choices[0].text == "Yes.");
}

TEST_CASE("The dialog exports a folder, also into one that is there, and opens from a field") {
    test::TempFolder folder;
    folder.write("old/main.lua", "");
    test::Driver driver;
    driver.perform("file.new_quest");
    for (const std::string mod : {"new", "old"}) {
        driver.click("quest.title");
        driver.press("Ctrl+E");
        driver.frames(3);
        driver.click("folder");
        driver.fill("file name", xcore::to_utf8(folder.path() / mod));
        CHECK(std::filesystem::exists(folder.path() / mod / "quests" / (mod + ".json")));
    }
}
