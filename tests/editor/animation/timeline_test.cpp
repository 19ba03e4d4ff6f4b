#include <xworld/components/identity.hpp>

#include "editor/support/driver.hpp"
#include "puppet.hpp"

namespace {

struct Sheet {
    // The hips have keys at frames 0, 10 and 20, and the head at 0 and 10.
    Sheet() {
        puppet.move("Hips", 10.0F / 30, {0, 1, 0});
        puppet.move("Hips", 20.0F / 30, {0, 1, 0});
        puppet.move("Head", 10.0F / 30, {1, 0, 0});
        driver.frames(3);
    }

    [[nodiscard]] static glm::vec2 at(int frame, const std::string& row = {}) {
        const glm::vec2 ruler = glm::mix(test::Driver::at("frame/0"), test::Driver::at("frame/1"),
                                         static_cast<float>(frame));
        return {ruler.x, row.empty() ? ruler.y : test::Driver::at("row/" + row).y};
    }
    [[nodiscard]] std::string keys() const {
        return puppet.frames("Hips") + ", " + puppet.frames("Head");
    }
    [[nodiscard]] int frame() const { return puppet.mode().frame_at(puppet.mode().time()); }

    test::Driver driver;
    test::Animator puppet = test::new_puppet(driver.editor());
};

}  // namespace

TEST_CASE("A bone without a name is called the same in the Timeline as in the Outliner") {
    Sheet sheet;
    xeditor::Document& character = sheet.driver.document();
    character.objects.add(character.world.get("Hips"), xworld::Name{});
    character.commit();
    sheet.driver.frames(2);
    CHECK((test::Driver::has("row/Bone") && test::Driver::has("outliner/Bone")));
}

TEST_CASE("The mouse selects, moves, copies and sets keys, and each drag is one step") {
    Sheet sheet;
    test::Driver& driver = sheet.driver;
    driver.click("maximise/Timeline");
    driver.drag(Sheet::at(10, "Hips"), Sheet::at(13, "Hips"));
    CHECK(sheet.keys() == "0 13 20, 0 10");
    driver.press("Ctrl+Z");
    CHECK(sheet.keys() == "0 10 20, 0 10");
    driver.drag(Sheet::at(10, "all"), Sheet::at(25, "all"), {.keys = "Alt"});
    CHECK(sheet.keys() == "0 10 20 25, 0 10 25");

    driver.drag(Sheet::at(5, "Hips"), Sheet::at(22, "Head"));
    driver.click(Sheet::at(20, "Hips"), {.keys = "Ctrl"});
    driver.press("Delete");
    CHECK(sheet.keys() == "0 20 25, 0 25");

    // Keys that are passed over on the way are still there after Escape.
    driver.move(Sheet::at(25, "Hips"));
    driver.mouse_down();
    driver.move(Sheet::at(20, "Hips"));
    CHECK(sheet.keys() == "0 20, 0 25");
    driver.press("Escape");
    driver.mouse_up();
    CHECK(sheet.keys() == "0 20 25, 0 25");

    driver.click(Sheet::at(5));
    driver.press("Ctrl+C");
    driver.press("Ctrl+V");
    driver.click("fold/Hips");
    driver.double_click(Sheet::at(15, "Hips/Scale"));
    CHECK((sheet.keys() == "0 5 15 20 25, 0 25" && sheet.puppet.clip().tracks.size() == 3));
    driver.click(Sheet::at(20, "Hips/Position"), {.button = mingl::MouseButton::right});
    driver.click("keys.step");
    CHECK(sheet.puppet.clip().tracks[0].interpolation == xanim::Interpolation::step);
}

TEST_CASE("The ruler and the keyboard move the playhead, and the wheel zooms about the mouse") {
    Sheet sheet;
    test::Driver& driver = sheet.driver;
    const std::size_t steps = sheet.puppet.character.history().position();
    driver.drag(Sheet::at(3), Sheet::at(20));
    CHECK(sheet.puppet.place("Hips").y == Approx(3));
    driver.click("row/Hips");
    for (const auto& [keys, frame] : std::vector<std::pair<const char*, int>>{
             {"Left", 19}, {"Shift+Left", 10}, {"Shift+Right", 20}, {"End", 30}, {"Home", 0}}) {
        driver.press(keys);
        REQUIRE(sheet.frame() == frame);
    }
    driver.press("Space");
    const int start = sheet.frame();
    driver.frames(80);
    CHECK(std::abs(sheet.frame() - (start + 40 - 30)) <= 1);
    driver.click("timeline.play");
    CHECK((!sheet.puppet.mode().is_playing() &&
           sheet.puppet.character.history().position() == steps));

    driver.drag("clip end", test::Driver::at("clip end") + Sheet::at(0) - Sheet::at(6));
    CHECK(sheet.puppet.clip().duration == Approx(0.8));
    driver.drag("clip end", Sheet::at(2));
    CHECK(sheet.puppet.clip().duration == Approx(20.0 / 30));

    driver.frames(2);
    const glm::vec2 key = Sheet::at(10, "Hips");
    const float width = Sheet::at(1).x - Sheet::at(0).x;
    driver.move(key);
    driver.wheel(2);
    CHECK(Sheet::at(1).x - Sheet::at(0).x == Approx(width * 1.44F).epsilon(1e-3));
    CHECK_NEAR(Sheet::at(10, "Hips"), key, 1.0F);
}

TEST_CASE("Events are added, dragged and renamed in their row") {
    Sheet sheet;
    test::Driver& driver = sheet.driver;
    driver.double_click(Sheet::at(6, "events"));
    driver.click("OK");
    driver.drag(Sheet::at(6, "events"), Sheet::at(9, "events"));
    driver.double_click(Sheet::at(9, "events"));
    driver.fill("name", "100% ##left");
    if (test::Driver::has("OK")) {
        driver.click("OK");
    }
    CHECK((sheet.puppet.frames() == "9" && sheet.puppet.clip().events.at(0).name == "100% ##left"));
}

TEST_CASE("A handle and the Inspector both pose a bone at the playhead") {
    Sheet sheet;
    test::Driver& driver = sheet.driver;
    driver.click(Sheet::at(0));
    driver.perform("view.frame_all");
    driver.frames(30);
    const glm::vec3 shin = sheet.puppet.place("Shin.L", 0.5F);
    driver.click(sheet.puppet.character.view_camera().pixel_of(shin).value_or(glm::vec2(0)));
    driver.drag("handle.y", test::Driver::at("handle.y") - glm::vec2(0, 30));
    const glm::vec3 ankle = sheet.puppet.place("Foot.L");
    CHECK((ankle.y > 0.05F && std::abs(ankle.z) < 1e-3F && sheet.puppet.frames("Thigh.L") == "0"));
    driver.press("Ctrl+Z");
    CHECK(sheet.puppet.frames("Thigh.L").empty());

    driver.click(Sheet::at(5));
    sheet.puppet.character.select(sheet.puppet.node("Hips"));
    driver.frames(2);
    driver.fill("pose.position.y", "7");
    CHECK((sheet.puppet.place("Hips").y == Approx(7) && sheet.keys() == "0 5 10 20, 0 10"));
}

TEST_CASE("Clips are found by typing, and the preview's layers are set with the mouse") {
    Sheet sheet;
    test::Driver& driver = sheet.driver;
    sheet.puppet.run("clip.new", R"({"name": "Crouch low"})");
    sheet.puppet.move("Hips", 0, {0, -0.5F, 0});
    driver.frames(2);
    for (int count = 0; count < 30; ++count) {
        sheet.puppet.run("clip.new");
    }
    driver.click("clip");
    driver.type("wal");
    driver.press("Enter");
    REQUIRE(sheet.puppet.mode().clip_object() == sheet.puppet.node("Walk"));

    driver.click("preview.toggle");
    driver.click("Add layer");
    driver.click("layer.1.clip");
    driver.click("pick/Crouch low");
    driver.frames(30);
    CHECK(sheet.puppet.place("Hips").y == Approx(0.5));
    driver.click("Remove the layer");
    CHECK(sheet.puppet.place("Hips").y >= 1);
}
