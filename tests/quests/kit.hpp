#pragma once

#include <xworld/xworld.hpp>

#include <xcore/files/files.hpp>

#include "support/catch.hpp"

namespace test {

/// Puts the version and braces round the rest of a quest's file.
[[nodiscard]] inline std::string quest_json(std::string_view body) {
    return xcore::concat(R"({"version": 1, )", body, "}");
}

/// Returns one of the JSON blocks of the manual's page, which are its quest and its level.
[[nodiscard]] inline std::string manual_json(int block) {
    const std::string page(xcore::text_of(xcore::read_file("docs/quests.md")));
    std::size_t start = 0;
    for (; block >= 0; --block) {
        start = page.find("```json", start) + 7;
    }
    return page.substr(start, page.find("```", start) - start);
}

/// A world with quests, and a player for them.
struct QuestGame {
    void add(const std::string& name, std::string_view body) {
        quests.add(xgame::read_quest(name, quest_json(body)));
    }
    /// Sets up the manual's example, whose hero then is the player.
    void open_manual() {
        folder.write("quests/well.json", manual_json(0));
        folder.write("village.json", manual_json(1));
        quests.add_action("heal", [this](const xgame::QuestCall& call) {
            healed += call.player == hero ? call.with.as_integer() : -1;
        });
        quests.reload();
        world.kill(hero);
        xworld::load_level(world, "village.json");
        hero = world.get("hero");
    }
    void tick(int count = 1) {
        for (; count > 0; --count) {
            world.tick({0.125F});
        }
    }
    void walk_to(const glm::vec3& place) {
        objects.get<xcore::Transform>(hero).position = place;
        tick();
    }
    void defeat(std::string_view kind, int count = 1) {
        quests.report(xgame::ObjectiveKind::defeat, kind, count);
    }
    bool talk(std::string_view with) { return quests.talk(hero, with); }
    bool answer(int choice = 0) { return quests.choose(hero, {choice}); }
    void load(const xcore::Bytes& save) {
        xworld::load_from_bytes(world, save);
        hero = world.get("hero");
    }
    /// Returns a conversation as "speaker: text|choice|choice", or "-" if there is none.
    [[nodiscard]] std::string heard(std::optional<xgame::Object> player = {}) const {
        const xgame::Conversation* open = quests.conversation(player.value_or(hero));
        if (open == nullptr) {
            return "-";
        }
        std::string text = open->speaker + ": " + open->text;
        for (const std::string& choice : open->choices) {
            text += "|" + choice;
        }
        return text;
    }
    /// Returns the stage of an active quest, or else its status.
    [[nodiscard]] std::string at(std::string_view quest) const {
        const xgame::QuestStatus status = quests.status(quest);
        return status == xgame::QuestStatus::active ? std::string(quests.stage(quest))
                                                    : xcore::to_value(status).as_text();
    }

    LogCapture log;
    TempFolder folder;
    xworld::World world{{.mounts = {folder.path()}}};
    xgame::Objects& objects = world.objects;
    xworld::Quests quests{world};
    xgame::Object hero =
        objects.spawn(xworld::Name{"hero"}, xcore::Transform{}, xworld::QuestPlayer{});
    std::int64_t healed = 0;
};

}  // namespace test
