#include <xworld/quests.hpp>

#include <xworld/components/identity.hpp>
#include <xworld/components/solids.hpp>
#include <xworld/world.hpp>

#include <xcore/log.hpp>
#include <xcore/profile.hpp>

#include "quests/quest_files.hpp"

#include <algorithm>
#include <cctype>
#include <set>

namespace xworld {
namespace {

using xgame::Objects;

constexpr std::uint64_t ticks_between_looks = 30;

// Returns `own`, or else the object's name. One that no quest could use comes back empty.
std::string_view name_for_quests(const Objects& objects, Object object, std::string_view own = {}) {
    const auto* name = objects.find<Name>(object);
    own = own.empty() && name != nullptr ? std::string_view(name->text) : own;
    return own.size() <= xgame::max_quest_name_bytes ? own : std::string_view();
}

// Calls `visit(object, name)` for each object that one of the three components names.
template <typename Visit>
void each_marked(Objects& objects, const Visit& visit) {
    objects.each<const QuestTalker>([&](Object object, const QuestTalker& talker) {
        visit(object, name_for_quests(objects, object, talker.name));
    });
    objects.each<const QuestItem>([&](Object object, const QuestItem& item) {
        visit(object, name_for_quests(objects, object, item.item));
    });
    objects.each<const QuestEnemy>([&](Object object, const QuestEnemy& enemy) {
        visit(object, name_for_quests(objects, object, enemy.kind));
    });
}

// A character is measured from its axis, so that it reaches what floats at the height of its chest.
float distance_between(const World& world, Object player, Object thing) {
    const glm::vec3 place = world.world_transform(thing).position;
    glm::vec3 nearest = world.world_transform(player).position;
    if (const auto* body = world.objects.find<Character>(player)) {
        nearest.y += std::min(std::max(place.y - nearest.y, 0.0F), body->height);
    }
    return glm::distance(nearest, place);
}

float height_of_sign(const Objects& objects, Object object) {
    if (const auto* body = objects.find<Character>(object)) {
        return body->height + 0.2F;
    }
    return objects.find<QuestTalker>(object) != nullptr ? 2.0F : 0.8F;
}

// Says whether two names differ only by case, or by one letter that is added, changed or swapped
// with the next. Names such as "key1" and "key2", or "rat" and "bat", differ on purpose.
bool is_misspelling(std::string_view typed, std::string_view name) {
    const auto same = [](unsigned char a, unsigned char b) {
        return std::tolower(a) == std::tolower(b);
    };
    const bool is_short = name.size() <= 3;
    while (!typed.empty() && !name.empty() && same(typed.front(), name.front())) {
        typed.remove_prefix(1);
        name.remove_prefix(1);
    }
    while (!typed.empty() && !name.empty() && same(typed.back(), name.back())) {
        typed.remove_suffix(1);
        name.remove_suffix(1);
    }
    constexpr std::string_view digits = "0123456789";
    if (typed.find_first_of(digits) != std::string_view::npos ||
        name.find_first_of(digits) != std::string_view::npos) {
        return false;
    }
    return typed.size() + name.size() <= 1 ||
           (typed.size() == 1 && name.size() == 1 && !is_short) ||
           (typed.size() == 2 && name.size() == 2 && same(typed[0], name[1]) &&
            same(typed[1], name[0]));
}

template <typename Test>
Object first_player(Objects& objects, const Test& test) {
    Object found;
    objects.each<const QuestPlayer>([&](Object player, const QuestPlayer& /*mark*/) {
        found = !found && test(player) ? player : found;
    });
    return found;
}

}  // namespace

struct Quests::State {
    State(World& its_world, Quests& its_quests, const QuestOptions& options)
        : world(its_world), quests(its_quests), files(world.assets, quests, options.folder) {}

    void warn_of_mistakes() {
        const std::set<std::string> before = std::exchange(mistakes, {});
        for (const xgame::QuestFinding& finding : quests.QuestRules::check()) {
            if (mistakes.insert(finding.text()).second && !before.contains(finding.text())) {
                xcore::log(xcore::LogLevel::warning, finding.text());
            }
        }
    }

    // What a quest names may be spawned later, so its absence alone is no mistake.
    void warn_if_misspelt(const std::string& quest, const std::string& typed) {
        if (typed.empty() || misspelt.contains(typed) || world.find(typed)) {
            return;
        }
        std::string_view meant;
        bool exists = false;
        const auto weigh = [&](Object /*object*/, std::string_view name) {
            exists = exists || name == typed;
            meant = !name.empty() && is_misspelling(typed, name) ? name : meant;
        };
        each_marked(world.objects, weigh);
        world.objects.each<const Name>(
            [&](Object object, const Name& name) { weigh(object, name.text); });
        if (!exists && !meant.empty()) {
            misspelt.insert(typed);
            xcore::log(xcore::LogLevel::warning,
                       xcore::concat("quest '", quest, "': there is no object called '", typed,
                                     "', but there is '", meant, "'"));
        }
    }

    // One objective is looked at in each call, so that a long journal costs no more.
    void check_next_objective() {
        std::size_t index = 0;
        for (const xgame::JournalEntry& entry : quests.journal()) {
            for (const xgame::JournalObjective& objective : entry.objectives) {
                if (index++ == next_objective) {
                    warn_if_misspelt(entry.quest, objective.marker);
                }
            }
        }
        next_objective = next_objective + 1 < index ? next_objective + 1 : 0;
    }

    void check_lines_for(std::string_view talker) {
        for (const std::string& name : files.names()) {
            if (const xgame::Quest* quest = quests.find(name)) {
                for (const xgame::DialogueLine& line : quest->dialogue) {
                    if (line.with != talker && is_misspelling(line.with, talker)) {
                        warn_if_misspelt(name, line.with);
                    }
                }
            }
        }
    }

    void pick_up_items() {
        Objects& objects = world.objects;
        objects.each<const QuestItem>([&](Object object, const QuestItem& item) {
            const Object player = first_player(objects, [&](Object one) {
                return one != object && distance_between(world, one, object) <= item.radius;
            });
            if (!player) {
                return;
            }
            const std::string name(name_for_quests(objects, object, item.item));
            if (!name.empty()) {
                world.kill(object);
                quests.give(name, std::max(item.count, 0), player);
            } else if (!std::exchange(has_missed_name, true)) {
                xcore::log(
                    xcore::LogLevel::warning,
                    "a 'quest_item' cannot be picked up, since it has no 'item' and no name");
            }
        });
    }

    // An answer can end other conversations too, so the list is looked up for each.
    void end_distant_conversations() {
        for (std::size_t index = quests.log().conversations.size(); index-- > 0;) {
            const std::vector<xgame::Conversation>& open = quests.log().conversations;
            const auto* talker = index < open.size()
                                     ? world.objects.find<const QuestTalker>(open[index].other)
                                     : nullptr;
            if (talker != nullptr && world.objects.alive(open[index].player) &&
                distance_between(world, open[index].player, open[index].other) >
                    2 * talker->range) {
                quests.choose(open[index].player, {xgame::DialogueAnswer::leave});
            }
        }
    }

    // Returns the nearest object that has the name or the kind, or null.
    Object nearest(std::string_view name, const glm::vec3& from) {
        Object best;
        float least = FLT_MAX;
        const auto weigh = [&](Object object, std::string_view its_name) {
            if (its_name == name) {
                const float distance = glm::distance(world.world_transform(object).position, from);
                best = distance < least ? object : best;
                least = std::min(least, distance);
            }
        };
        each_marked(world.objects, weigh);
        if (const Object named = best ? Object() : world.find(name)) {
            weigh(named, name);
        }
        return best;
    }

    World& world;
    Quests& quests;
    detail::QuestFiles files;
    std::uint64_t ticks = 0;
    std::set<std::string> mistakes;
    std::set<std::string> misspelt;
    std::size_t next_objective = 0;
    bool has_missed_name = false;
    bool has_missed_players = false;
    std::vector<QuestMarker> markers;
};

Quests::Quests(World& world, const QuestOptions& options)
    : QuestRules(world.objects),
      System(world, Stage::rules, OnReplica::run),
      state_(std::make_unique<State>(world, *this, options)) {
    world.objects.add_types<QuestPlayer, QuestTalker, QuestItem, QuestEnemy>();
}

Quests::~Quests() = default;

void Quests::tick(const xgame::Tick& /*tick*/) {
    const xcore::ProfileScope scope("Quests");
    if (++state_->ticks % ticks_between_looks == 0) {
        state_->files.look_at_folders();
    }
    if (!before_change()) {
        return;
    }
    // By now the game and its mods have added their conditions and actions.
    if (state_->files.take_news()) {
        state_->warn_of_mistakes();
    }
    state_->pick_up_items();
    state_->end_distant_conversations();
    update();
    if (state_->ticks % ticks_between_looks == 0) {
        state_->check_next_objective();
    }
}

bool Quests::before_change() {
    const bool runs = !world().is_replica();
    state_->files.update();
    return runs;
}

void Quests::reload() {
    world().assets.reload();
    state_->files.scan();
}

Object Quests::who_has_reached(const xgame::QuestObjective& objective) {
    Objects& objects = world().objects;
    const Object place = world().find(objective.target);
    if (!place) {
        return {};
    }
    if (objects.count<QuestPlayer>() == 0 && state_->ticks > ticks_between_looks &&
        !std::exchange(state_->has_missed_players, true)) {
        xcore::log(xcore::LogLevel::warning, "nobody can reach '" + objective.target +
                                                 "', since no object is a 'quest_player'");
    }
    const auto* trigger = objects.find<const Trigger>(place);
    return first_player(objects, [&](Object player) {
        return trigger != nullptr ? std::ranges::count(trigger->inside, player) > 0
                                  : distance_between(world(), player, place) <= objective.radius;
    });
}

Object Quests::talker_near(Object player) const {
    Object best;
    float least = FLT_MAX;
    if (!world().objects.alive(player)) {
        return best;
    }
    world().objects.each<const QuestTalker>([&](Object object, const QuestTalker& talker) {
        const float distance = distance_between(world(), player, object);
        if (object != player && distance <= talker.range && distance < least) {
            best = object;
            least = distance;
        }
    });
    return best;
}

bool Quests::talk(Object player) {
    return talk(player, talker_near(player));
}

bool Quests::talk(Object player, Object other) {
    const Objects& objects = world().objects;
    const auto* talker = objects.find<QuestTalker>(other);
    const std::string_view name =
        name_for_quests(objects, other, talker != nullptr ? std::string_view(talker->name) : "");
    state_->check_lines_for(name);
    return !name.empty() && talk(player, name, other);
}

void Quests::defeat(Object enemy, Object player) {
    if (!before_change()) {
        return;
    }
    Objects& objects = world().objects;
    const auto* mark = objects.find<const QuestEnemy>(enemy);
    const std::string name(name_for_quests(objects, enemy));
    const std::string kind(mark != nullptr ? name_for_quests(objects, enemy, mark->kind) : "");
    objects.remove<QuestEnemy>(enemy);
    if (!name.empty() && name != kind) {
        report(xgame::ObjectiveKind::defeat, name, 1, player);
    }
    if (!kind.empty()) {
        report(xgame::ObjectiveKind::defeat, kind, 1, player);
    }
}

const std::vector<QuestMarker>& Quests::markers(const glm::vec3& from) const {
    std::vector<QuestMarker>& markers = state_->markers;
    std::size_t used = 0;
    for (const xgame::JournalEntry& entry : journal()) {
        for (const xgame::JournalObjective& objective : entry.objectives) {
            const Object object =
                objective.marker.empty() ? Object() : state_->nearest(objective.marker, from);
            if (!object) {
                continue;
            }
            markers.resize(std::max(markers.size(), ++used));
            QuestMarker& marker = markers[used - 1];
            marker.quest = entry.quest;
            marker.text = objective.text;
            marker.object = object;
            marker.position = world().world_transform(object).position;
            marker.distance = glm::distance(marker.position, from);
            marker.optional = objective.optional;
            marker.height = height_of_sign(world().objects, object);
        }
    }
    markers.resize(used);
    return markers;
}

std::vector<xgame::QuestFinding> Quests::check(xgame::QuestNames names) const {
    state_->files.update();
    std::vector<std::string>& known = names.objects ? *names.objects : names.objects.emplace();
    Objects& objects = world().objects;
    objects.each<const Name>(
        [&](Object /*object*/, const Name& name) { known.push_back(name.text); });
    each_marked(objects,
                [&](Object /*object*/, std::string_view name) { known.emplace_back(name); });
    for (const auto* tallies : {&log().collected, &log().defeated}) {
        for (const xgame::Tally& gone : *tallies) {
            known.push_back(gone.name);
        }
    }
    std::vector<xgame::QuestFinding> findings = state_->files.problems();
    std::ranges::move(QuestRules::check(std::move(names)), std::back_inserter(findings));
    return findings;
}

void describe(xcore::FieldTable<QuestPlayer>& table) {
    table.name("quest_player");
}

void describe(xcore::FieldTable<QuestTalker>& table) {
    table.name("quest_talker")
        .field("name", &QuestTalker::name, {.replicated = true})
        .field("range", &QuestTalker::range, {.min = 0, .replicated = true});
}

void describe(xcore::FieldTable<QuestItem>& table) {
    table.name("quest_item")
        .field("item", &QuestItem::item, {.replicated = true})
        .field("count", &QuestItem::count, {.min = 1, .max = xgame::max_quest_count})
        .field("radius", &QuestItem::radius, {.min = 0});
}

void describe(xcore::FieldTable<QuestEnemy>& table) {
    table.name("quest_enemy").field("kind", &QuestEnemy::kind, {.replicated = true});
}

void describe(xcore::FieldTable<QuestMarker>& table) {
    table.name("quest_marker")
        .field("quest", &QuestMarker::quest)
        .field("text", &QuestMarker::text)
        .field("object", &QuestMarker::object)
        .field("position", &QuestMarker::position)
        .field("distance", &QuestMarker::distance)
        .field("optional", &QuestMarker::optional)
        .field("height", &QuestMarker::height);
}

}  // namespace xworld
