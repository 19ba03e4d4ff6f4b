#include "quests/kit.hpp"

using test::QuestGame;
using xgame::DialogueAnswer;

TEST_CASE_METHOD(QuestGame,
                 "A gift is given once, however a conversation is left, saved or repeated") {
    add("q", R"("dialogue": [
        {"name": "hi", "with": "mara", "text": "Here.", "do": [{"give": "gold"}, {"give": "gold"}],
         "choices": [{"text": "More?", "do": [{"give": "gem"}, {"add": "asked"}], "next": "hi"},
                     {"text": "Who?", "once": true, "next": "hi"},
                     {"text": "Buy", "do": [{"take": "gold"}, {"give": "bread"}], "next": "hi"}]}])");
    talk("mara");
    answer(0);
    load(xworld::save_to_bytes(world));
    CHECK(heard() == "mara: Here.|More?|Who?|Buy");
    answer(1);
    answer(DialogueAnswer::leave);
    CHECK(heard() == "-");
    talk("mara");
    for (const int choice : {0, 1, 1}) {
        CHECK(answer(choice));
    }
    CHECK(heard() == "mara: Here.|More?");
    CHECK(std::array{quests.items("gold"), quests.items("gem"), quests.items("bread"),
                     quests.flag("asked")} == std::array{0, 1, 2, 2});
}

TEST_CASE_METHOD(QuestGame, "Two quests share a villager, and a talk counts for its own topic") {
    const std::string stage =
        R"("autostart": true, "stages": {"name": "a", "objectives": {"talk": "mara"}, "next": "success"})";
    for (const std::string name : {"cats", "dogs"}) {
        add(name, xcore::concat(stage, R"(, "title": "On )", name, R"(", "dialogue": [{"name": "a",
            "with": "mara", "if": {"stage": "a"}, "speaker": "Mara", "text": ")",
                                name, R"(", "next": "b"}, {"name": "b", "text": "Bye"}])"));
    }
    add("silent", stage);
    add("idle", R"("dialogue": {"name": "a", "with": "mara", "fallback": true, "text": "Hm"})");
    tick();
    talk("mara");
    CHECK(heard() == "Mara: |On cats|On dogs");
    CHECK(at("silent") == "succeeded");
    answer(1);
    CHECK(heard() == "Mara: dogs");
    answer();
    CHECK(heard() == "Mara: Bye");
    answer();
    CHECK(at("cats") + " " + at("dogs") == "a succeeded");

    talk("mara");
    answer(DialogueAnswer::leave);
    CHECK(at("cats") == "a");
    talk("mara");
    answer();
    answer(DialogueAnswer::leave);
    CHECK(at("cats") == "succeeded");
    talk("mara");
    CHECK(heard() == "mara: Hm");
    CHECK_FALSE(talk("nobody"));
}

TEST_CASE_METHOD(QuestGame, "The conversation that starts a quest does not also finish its talk") {
    add("q", R"("stages": {"name": "a", "objectives": {"talk": "mara"}, "next": "success"},
        "dialogue": {"name": "l", "with": "mara", "if": {"unstarted": "q"}, "do": {"start": "q"}})");
    talk("mara");
    answer();
    CHECK(at("q") == "a");
    talk("mara");
    CHECK(at("q") == "succeeded");
}

TEST_CASE_METHOD(QuestGame, "Each player has a conversation, and a stale answer does nothing") {
    add("q",
        R"("autostart": true, "stages": {"name": "a"}, "dialogue": {"name": "l", "with": "mara",
        "choices": [{"text": "Buy", "do": [{"take": "gold"}, "mark"], "next": "l"},
                    {"text": "Win", "do": [{"go_to": "success"}, "mark"]}]})");
    std::vector<xgame::Object> marked;
    quests.add_action("mark", [&](const xgame::QuestCall& call) { marked.push_back(call.player); });
    const xgame::Object guest = objects.spawn();
    quests.give("gold", 2);
    talk("mara");
    quests.talk(guest, "mara");
    const DialogueAnswer buys{0, quests.conversation(guest)->turn};
    CHECK(quests.choose(guest, buys));
    CHECK_FALSE(quests.choose(guest, buys));

    const DialogueAnswer late{0, quests.conversation(guest)->turn};
    CHECK(answer(0));
    CHECK(heard(guest) == "mara: |Win");
    for (const DialogueAnswer& bad : {late, DialogueAnswer{1}, DialogueAnswer{-2}}) {
        CHECK_FALSE(quests.choose(guest, bad));
    }
    CHECK(answer(0));
    CHECK(heard(guest) == "-");
    CHECK(marked == std::vector{guest, hero, hero});

    quests.talk(guest, "mara");
    objects.kill(guest);
    tick();
    CHECK(quests.log().conversations.empty());
}
