// "Your first mod" of docs/mods.md, as it is typed there, on the adventure's own files.

#include <xscript/mods.hpp>
#include <xscript/quests.hpp>

#include <xworld/quests.hpp>

#include <xcore/files/files.hpp>

#include "kit.hpp"

namespace mods_page_test {

// Each paragraph that starts with a path in `mods` is followed by a block with that file's text.
static int type_files(test::TempFolder& folder) {
    const std::string page(xcore::text_of(xcore::read_file("docs/mods.md")));
    int count = 0;
    for (std::size_t at = 0; (at = page.find("\n`mods/", at)) != std::string::npos; ++count) {
        at += 2;
        const std::size_t text = page.find('\n', page.find("```", at)) + 1;
        folder.write(page.substr(at, page.find('`', at) - at),
                     page.substr(text, page.find("```", text) - text));
    }
    return count;
}

TEST_CASE("The manual's first mod places three orbs, and thanks whoever collects them") {
    test::TempFolder player;
    REQUIRE(type_files(player) == 4);

    test::ScriptGame game;
    game.world.assets.files().mount(std::filesystem::absolute("examples/assets/chalice"));
    xworld::Quests quests(game.world);
    xscript::expose_quests(game.scripts, quests);
    std::string told;
    game.scripts.expose("game.tell", [&](const std::string& text) { told += text; });
    game.scripts.expose("game.on_ground", [](glm::vec3 at) { return glm::vec3(at.x, 2, at.z); });
    const xscript::ModReport report = load_mods(game.scripts, player.path() / "mods");
    REQUIRE((report.loaded.size() == 1 && report.problems.empty()));

    game.objects.spawn(xworld::Name{"camp"}, xcore::Transform{{10, 2, 0}});
    const xgame::Object hero = game.objects.spawn(xworld::QuestPlayer{}, xcore::Transform{});
    game.expect({{"world.broadcast('set_out'); return world.count('floating')", "3"}});
    game.tick(100, 0.01F);
    for (const xgame::Object orb : game.objects.owners_of(game.objects.type("floating"))) {
        CHECK(told.empty());
        const glm::vec3 place = game.world.world_transform(orb).position;
        const float age = static_cast<float>(game.world.seconds());
        CHECK(place.y == Approx(3 + 0.3F * std::sin(age)).margin(0.002));
        CHECK(std::hypot(place.x - 10, place.z) == Approx(4));
        game.world.teleport(hero, {place});
        game.tick(2, 0.01F);
    }
    CHECK(told == "The orbs hum happily");
    CHECK(game.faults().empty());
}

}  // namespace mods_page_test
