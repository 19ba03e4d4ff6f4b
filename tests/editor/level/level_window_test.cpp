#include "level_editor.hpp"

#include <xworld/components/models.hpp>
#include <xworld/components/solids.hpp>

#include "editor/support/driver.hpp"
#include "level/play.hpp"
#include "level_panels/level_markers.hpp"
#include "support/catch.hpp"

namespace {

struct YardWindow : test::TempFolder {
    YardWindow() {
        write("props/post.json",
              R"({"version": 1, "children": [{"name": "cap", "primitive": true}]})");
        app.with_path("file.open", write("yard.json", R"({"version": 1, "objects": [
            {"name": "floor", "transform": {"position": [0, -0.5, 0]}, "collider": true,
             "primitive": {"size": [16, 1, 16]}},
            {"name": "post", "prefab": "props/post.json", "transform": {"position": [-2, 0.5, 0]}},
            {"name": "lamp", "light": true, "transform": {"position": [1, 2, 0]}}]})"));
        driver.frames(30);
    }

    [[nodiscard]] glm::vec2 pixel(const glm::vec3& point) const {
        return app.level().view_camera().pixel_of(point).value_or(glm::vec2(-1.0F));
    }
    [[nodiscard]] std::string selected() const {
        std::string names;
        for (const char* name : {"floor", "post", "cap", "lamp"}) {
            names += app.level().is_selected(app.level().world.get(name)) ? name : "";
        }
        return names;
    }

    test::Driver driver;
    test::LevelActions app{driver.session()};
};

}  // namespace

TEST_CASE("Clicks and boxes select prefabs, their parts and icons, and a handle moves them") {
    YardWindow yard;
    test::Driver& driver = yard.driver;
    driver.press("Q");
    const glm::vec2 post = yard.pixel({-2, 0.5F, 0});
    const glm::vec2 lamp = yard.pixel({1, 2, 0});
    std::string seen;
    for (const auto& [pixel, keys] : {std::pair(post, ""),
                                      {post, ""},
                                      {lamp, "Shift"},
                                      {lamp, "Ctrl"},
                                      {yard.pixel({4, 0, 4}), ""}}) {
        driver.click(pixel, {.keys = keys});
        seen += yard.selected() + ' ';
    }
    CHECK(seen == "post cap caplamp cap floor ");
    driver.drag(glm::min(post, lamp) - 20.0F, glm::max(post, lamp) + 20.0F);
    CHECK(yard.selected() == "postlamp");

    driver.press("W");
    const std::string before = yard.app.text();
    driver.drag("handle.y", test::Driver::at("handle.y") - glm::vec2(0, 40));
    xworld::World& world = yard.app.level().world;
    const float lift = world.world_transform(world.get("lamp")).position.y - 2.0F;
    CHECK((lift > 0.1F && yard.app.is_at("cap", {-2, 0.5F + lift, 0})));
    driver.press("Ctrl+Z");
    CHECK(yard.app.text() == before);
}

TEST_CASE("An asset lands where it is dropped, and follows its file") {
    YardWindow yard;
    test::Driver& driver = yard.driver;
    driver.click("asset/props/");
    driver.drag("asset/props/post.json", yard.pixel({3, 0, 2}));
    xworld::World& world = yard.app.level().world;
    CHECK_NEAR(world.world_transform(world.get("post 2")).position, glm::vec3(3, 0, 2), 0.1F);

    yard.write("props/post.json",
               R"({"version": 1, "children": [{"primitive": true}, {"primitive": true}]})");
    driver.frames(2);
    CHECK(world.objects.count<xworld::Primitive>() == 1 + 2 * 2);
}

TEST_CASE("A search of the assets finds a file that was made after it began") {
    YardWindow yard;
    yard.driver.click(test::Driver::at("asset/props/") - glm::vec2(0, 24));
    yard.driver.type("post");
    REQUIRE(test::Driver::has("asset/props/post.json"));
    yard.write("signpost.json", R"({"version": 1})");
    for (int frame = 0; frame < 2000 && !test::Driver::has("asset/signpost.json"); ++frame) {
        yard.driver.frames();
    }
    CHECK(test::Driver::has("asset/signpost.json"));
}

TEST_CASE("A light that is added in front of a wall stands clear of it, and is framed") {
    YardWindow yard;
    yard.app.run("view.set", R"({"focus": [-2, 0.7, 0], "yaw": 0, "pitch": 0, "distance": 5})");
    yard.driver.frames(30);
    yard.app.run("add.point_light");
    xeditor::LevelDocument& level = yard.app.level();
    CHECK(level.world.world_transform(level.active()).position == glm::vec3(-2, 0.7F, 0.5F + 0.5F));
    CHECK(level.bounds().upper.y == 2.0F);  // The lamp is the highest thing.
}

TEST_CASE("Particles wait for a busy user only if they make frames slow") {
    YardWindow yard;
    yard.app.run("add.fire");
    xeditor::LevelMarkers markers(yard.app.level());
    std::string ran;
    for (const float seconds : {0.02F, 0.02F, 0.1F, 0.02F}) {
        ran += markers.update(seconds, true) > 0.0F ? 'y' : 'n';
    }
    for (int frame = 0; frame < 3; ++frame) {
        ran += markers.update(0.2F, false) > 0.0F ? 'y' : 'n';
    }
    CHECK(ran == "yynnnny");
}

TEST_CASE("A game's rules see each press of a key once during play") {
    int presses = 0;
    const auto start_game = [&](xworld::World& world, const xcore::Input& input) {
        world.objects.on<xworld::Primitive, xgame::Frame>([&](xgame::Object /*self*/,
                                                              xworld::Primitive& /*ground*/,
                                                              const xgame::Frame& /*frame*/) {
            presses += input.pressed(xcore::Key::j) ? 1 : 0;
        });
        return std::shared_ptr<void>();
    };
    test::Driver driver({.start_game = start_game});
    driver.perform("file.new_level");
    for (const char* key : {"J", "F5", "J", "J", "F5", "J"}) {
        driver.press(key);
    }
    CHECK(presses == 2);
}

TEST_CASE("The keys walk the player during play, and Escape stops") {
    YardWindow yard;
    test::Driver& driver = yard.driver;
    yard.app.run("add.player", R"({"position": [4, 0, 4]})");
    driver.press("F5");
    driver.hold("W");
    driver.frames(30);
    xeditor::Play& play = *yard.app.level().play;
    const glm::vec3 walked =
        play.world().world_transform(play.player()).position - glm::vec3(4, 0, 4);
    CHECK(glm::length(walked) == Approx(4.0 * 30 / 60).margin(0.25));
    CHECK(glm::dot(walked, yard.app.level().view_camera().forward()) > 1.0F);
    driver.release("W");
    driver.press("Escape");
    CHECK((yard.app.level().is_editable() && yard.app.is_at("player", {4, 0, 4})));
}
