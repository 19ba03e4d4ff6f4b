#include <xworld/network.hpp>

#include "quests/kit.hpp"

#include <functional>

using test::QuestGame;

namespace {

// The manual's quest, as a player goes through it.
std::vector<std::function<void(QuestGame&)>> steps_of_the_well() {
    const auto talk = [](QuestGame& game) { game.quests.talk(game.hero); };
    const auto answer = [](QuestGame& game) { game.answer(); };
    return {talk,
            answer,
            [](QuestGame& game) { game.walk_to({0, 0, -18.5F}); },
            [](QuestGame& game) { game.quests.defeat(game.objects.first<xworld::QuestEnemy>()); },
            [](QuestGame& game) { game.walk_to({-3, 0, -20.5F}); },
            [](QuestGame& game) { game.defeat("rat", 2); },
            [](QuestGame& game) { game.walk_to({0, 0, 0}); },
            talk,
            answer,
            answer};
}

std::string hunt(std::string_view stage, int rats) {
    return test::quest_json(xcore::concat(R"("title": "Hunt", "autostart": true, "stages": {)",
                                          stage, R"(, "objectives": {"defeat": "rat", "count": )",
                                          rats, R"(}, "next": "success"})"));
}

}  // namespace

TEST_CASE("The manual's quest is won, and goes on bit for bit from a save at any step") {
    const auto steps = steps_of_the_well();
    std::vector<xcore::Bytes> saves;
    {
        QuestGame game;
        game.open_manual();
        CHECK(game.quests.check().empty());
        for (const auto& step : steps) {
            saves.push_back(xworld::save_to_bytes(game.world));
            step(game);
        }
        saves.push_back(xworld::save_to_bytes(game.world));
        CHECK(game.at("well") == "succeeded");
        CHECK(game.quests.items("gold") == 50 + 25);
        CHECK(game.healed == 20);
        CHECK(game.log.text().empty());
    }
    QuestGame later;
    later.open_manual();
    for (std::size_t step = 0; step < steps.size(); ++step) {
        later.load(saves[step]);
        steps[step](later);
        const bool is_same = xworld::save_to_bytes(later.world) == saves[step + 1];
        CHECK(is_same);
    }
}

TEST_CASE_METHOD(QuestGame, "The journal and the markers follow a quest, and allocate nothing") {
    open_manual();
    const xgame::Object near_rat =
        objects.spawn(xcore::Transform{{3, 0, 4}}, xworld::QuestEnemy{"rat"});
    quests.start("well");
    const auto marked = [&] {
        std::string text;
        for (const xworld::QuestMarker& marker : quests.markers({})) {
            text += xcore::concat(marker.text, " ", std::lround(marker.distance), ", ");
        }
        return text;
    };
    CHECK(marked() == "Go to the well 20, Drive off the rats 5, Find Mara's ring 21, ");
    quests.defeat(near_rat);
    quests.defeat(near_rat);
    walk_to({0, 0, -17.9F});
    CHECK(marked() == "Go to the well 20, Drive off the rats 22, Find Mara's ring 21, ");
    walk_to({0, 0, -18.1F});
    CHECK(marked() == "Drive off the rats 22, Find Mara's ring 21, ");
    CHECK(quests.journal().at(0).objectives.at(1).count == 1);

    walk_to({});
    quests.talk(hero);
    world.assets.set_watching(false);
    const auto frames = [&] {
        tick(40);
        std::ignore = quests.markers({});
    };
    frames();
    CHECK(test::count_allocations(frames) == 0);

    quests.defeat(world.get("mara"));
    const xgame::JournalEntry& entry = quests.journal().at(0);
    CHECK(entry.status == xgame::QuestStatus::failed);
    CHECK(entry.story == std::vector<std::string>{"Mara has asked me to look at her well."});
    CHECK(marked().empty());
}

TEST_CASE_METHOD(QuestGame, "A trigger is reached by entering it, and walking away ends a talk") {
    open_manual();
    objects.add(world.get("well"), xworld::Trigger{.size = glm::vec3(20)});
    objects.add(hero, xworld::Character{.gravity = 0});
    quests.start("well");
    CHECK(quests.talk(hero));
    walk_to({-2.9F, 0, 0});
    CHECK(heard() == "Mara: Fine weather today.");
    walk_to({-3.1F, 0, 0});
    CHECK(heard() == "-");
    CHECK_FALSE(quests.talk(hero));
    CHECK_FALSE(quests.journal().at(0).objectives.at(0).done);
    walk_to({0, 0, -11});
    tick();
    CHECK(quests.journal().at(0).objectives.at(0).done);
}

TEST_CASE_METHOD(QuestGame, "Progress outlives a file that breaks, changes, goes and comes back") {
    const auto file = folder.write("quests/side/hunt.json", hunt(R"("name": "a")", 5));
    folder.write("quests/broken.json", "{");
    const auto put = [&](std::string_view text) {
        folder.write("quests/side/hunt.json", text);
        world.assets.reload();
        tick();
    };
    quests.reload();
    defeat("rat", 2);
    CHECK_THAT(log.text(), CONTAINS_TEXT("quests/broken.json"));
    CHECK(quests.check().at(0).quest == "broken");

    put("{]");
    CHECK_THAT(log.text(), CONTAINS_TEXT("quests/side/hunt.json"));
    CHECK(quests.journal().at(0).objectives.at(0).text == "Defeat rat");
    put(hunt(R"("name": "b")", 2));
    CHECK_THAT(log.text(), CONTAINS_TEXT("it waits at the stage 'a'"));
    put(hunt(R"("name": "b", "was": "a")", 4));
    CHECK(at("side/hunt") == "b");

    std::filesystem::remove(file);
    quests.reload();
    defeat("rat");
    load(xworld::save_to_bytes(world));
    CHECK(quests.journal().empty());
    put(hunt(R"("name": "b")", 4));
    std::filesystem::last_write_time(file.parent_path(), {});  // The disk's clock may be coarse.
    tick(30);
    CHECK(quests.journal().at(0).objectives.at(0).count == 3);
}

TEST_CASE_METHOD(QuestGame, "A later mount adds and overrides quests at once") {
    folder.write("quests/hunt.json", hunt(R"("name": "game")", 1));
    quests.reload();
    test::TempFolder mod;
    mod.write("quests/hunt.json", hunt(R"("name": "mod")", 1));
    mod.write("quests/extra.JSON", test::quest_json(R"("stages": {"name": "a"})"));
    mod.write("quests/._extra.json", "junk");
    world.assets.files().mount(mod.path());
    CHECK(quests.start("extra"));
    CHECK(at("hunt") == "mod");
    tick(2);
    CHECK(
        log.text() ==
        "quest 'extra': stage 'a': it is a dead end; give it a 'next', which may be \"success\"\n");
}

TEST_CASE("A guest reads the server's quests and answers in them, and runs no rules itself") {
    QuestGame host;
    QuestGame guest;
    host.open_manual();
    guest.open_manual();
    xnet::LocalLink link;
    const auto spawn = [&](const xworld::Player& /*player*/) {
        return host.objects.spawn(xcore::Transform{}, xworld::QuestPlayer{});
    };
    xworld::Server server(host.world, xnet::Host(link), {}, {.spawn = spawn});
    xworld::Client client(guest.world, xnet::Guest(link));
    server.declare<xgame::DialogueAnswer>(xworld::SentBy::players);
    client.declare<xgame::DialogueAnswer>(xworld::SentBy::players);
    server.on<xgame::DialogueAnswer>(
        [&](xworld::PlayerId from, const xgame::DialogueAnswer& given) {
            host.quests.choose(server.object_of(from), given);
        });
    const auto play = [&] {
        for (int tick = 0; tick < 16; ++tick) {
            link.advance(0.125);
            host.tick();
            guest.tick();
        }
    };
    play();
    guest.hero = client.own_object();
    host.quests.talk(server.object_of(1));
    play();
    REQUIRE(guest.heard() ==
            "Mara: My well has run dry. Would you take a look?|Of course.|Not now.");
    CHECK_FALSE(guest.answer());
    client.send_to_server(xgame::DialogueAnswer{0, guest.quests.conversation(guest.hero)->turn});
    host.defeat("rat", 2);
    guest.defeat("rat");
    play();
    CHECK(guest.heard() == "-");
    CHECK(guest.quests.journal().at(0).objectives.at(1).count == 2);
    CHECK(guest.quests.markers({}).size() == 3);
}
