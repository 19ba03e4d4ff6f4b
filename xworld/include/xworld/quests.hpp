#pragma once

#include <xworld/system.hpp>

#include <xcore/geometry/math.hpp>
#include <xgame/quests/quest_rules.hpp>

namespace xworld {

/// Marks a player's object. Only these reach places and pick up items.
struct QuestPlayer {};

/// Marks someone who can be talked to.
struct QuestTalker {
    std::string name{};  ///< What quests call them. By default it is the object's `Name`.
    /// The metres from which a player can talk to them. At twice that, the conversation ends.
    float range = 2.5F;
};

/// Marks something that a player collects by coming near, which kills the object.
struct QuestItem {
    std::string item{};  ///< By default it is the object's `Name`.
    int count = 1;
    float radius = 1.0F;  ///< The metres from the player's position, or from a character's axis.
};

/// Says what an object counts as when it is given to `Quests::defeat`, and lets markers find it.
struct QuestEnemy {
    std::string kind{};  ///< By default it is the object's `Name`.
};

void describe(xcore::FieldTable<QuestPlayer>& table);
void describe(xcore::FieldTable<QuestTalker>& table);
void describe(xcore::FieldTable<QuestItem>& table);
void describe(xcore::FieldTable<QuestEnemy>& table);

/// Where an objective can be done.
struct QuestMarker {
    std::string quest{};
    std::string text{};  ///< That of the objective.
    xgame::Object object{};
    glm::vec3 position{0.0F};
    float distance = 0.0F;  ///< The metres from the place that was asked about.
    bool optional = false;
    float height = 0.0F;  ///< The metres above `position` at which a sign is clear of the object.
};

void describe(xcore::FieldTable<QuestMarker>& table);

struct QuestOptions {
    /// Each `.json` file in and below this folder of the world's mounts is a quest. That of
    /// "quests/side/rats.json" is called "side/rats".
    std::string folder = "quests";
};

/// Runs a world's quests. It reads their files and follows changes to them, picks up items, and
/// notices when a place is reached. A file that cannot be read gives a warning, and the other
/// quests go on. Make it before you load a level or a save. The world must outlive it.
///
/// On a network's client the rules do not run: calls that would change the log do nothing, and the
/// journal, the markers and the conversations are those of the server.
class Quests final : public xgame::QuestRules, public System {
public:
    explicit Quests(World& world, const QuestOptions& options = {});
    ~Quests() override;

    /// Returns the nearest `QuestTalker` that has the player within its range, or null.
    [[nodiscard]] xgame::Object talker_near(xgame::Object player) const;
    /// Begins a conversation with that one. Returns false if there is none, or nothing to say.
    bool talk(xgame::Object player);
    /// Begins a conversation with an object, which quests know by its `QuestTalker` or its `Name`.
    bool talk(xgame::Object player, xgame::Object other);
    using QuestRules::talk;

    /// Reports the defeat of the object's `Name`, and of the kind of its `QuestEnemy`, which is
    /// removed. Call it once, before you kill the object. It does nothing for a dead one.
    void defeat(xgame::Object enemy, xgame::Object player = {});

    /// Returns a marker for each open objective in the journal, at the nearest object that has its
    /// name or kind. The list is valid until the next call of this.
    [[nodiscard]] const std::vector<QuestMarker>& markers(const glm::vec3& from) const;

    /// Also gives a finding for each file that cannot be read, and checks the names of objects
    /// against those in the world now and those in `names.objects`.
    [[nodiscard]] std::vector<xgame::QuestFinding> check(
        xgame::QuestNames names = {}) const override;

    /// Reads new and changed files now, and drops the quests whose files have gone.
    void reload();

private:
    struct State;

    void tick(const xgame::Tick& tick) override;
    bool before_change() override;
    xgame::Object who_has_reached(const xgame::QuestObjective& objective) override;

    std::unique_ptr<State> state_;
};

}  // namespace xworld
