#pragma once

// A game that uses all that a save must keep. Monsters come at random, wander, ride a platform,
// take turns to hunt each other, and die of wounds or in a pit.

#include <xworld/components/animation.hpp>
#include <xworld/components/identity.hpp>
#include <xworld/components/models.hpp>
#include <xworld/components/solids.hpp>
#include <xworld/saves.hpp>
#include <xworld/world.hpp>

#include <xcore/model_outline.hpp>
#include <xgame/behavior.hpp>
#include <xgame/path_grid.hpp>

namespace saves {

using xgame::Object;

struct Monster {
    Object self{};
    Object prey{};
    int health = 3;
    xgame::Path path{};
};

inline void describe(xcore::FieldTable<Monster>& table) {
    table.name("monster")
        .field("self", &Monster::self)
        .field("prey", &Monster::prey)
        .field("health", &Monster::health, {.min = 1})
        .field("path", &Monster::path);
}

/// Counts what has happened, so that a difference leaves a trace and a dull game is noticed.
struct Tally {
    unsigned entered = 0;
    unsigned left = 0;
    unsigned deaths = 0;
    unsigned halts = 0;
    unsigned events = 0;
    unsigned rides = 0;
    unsigned crowded = 0;
};

inline void describe(xcore::FieldTable<Tally>& table) {
    table.name("tally")
        .field("entered", &Tally::entered)
        .field("left", &Tally::left)
        .field("deaths", &Tally::deaths)
        .field("halts", &Tally::halts)
        .field("events", &Tally::events)
        .field("rides", &Tally::rides)
        .field("crowded", &Tally::crowded);
}

class SmallGame {
public:
    using Brain = xgame::Brain<Monster>;
    using Do = xgame::Behavior<Monster>;
    static constexpr float tick_seconds = 1.0F / 30.0F;

    SmallGame() : world_({.seed = 7}) {
        world_.assets.put("monster",
                          xcore::ModelOutline{.clips = {{"idle", 1.0F},
                                                        {"walk", 0.7F, {{"step", 0.2F}}},
                                                        {"bite", 0.4F, {{"snap", 0.3F}}}}});
        xgame::Objects& objects = world_.objects;
        objects.add_types<Monster, Brain, Tally>();
        objects.on<Brain, xworld::Restored>([this](Object self, Brain& brain, auto /*message*/) {
            auto* monster = world_.objects.find<Monster>(self);
            monster != nullptr ? brain.resume(tree_, *monster) : brain.resume(tree_);
        });
        objects.on<Brain, xgame::Tick>([this](Object self, Brain& brain, const xgame::Tick& tick) {
            brain.tick(world_.objects.get<Monster>(self), tick.seconds);
        });
        objects.on<Tally, xgame::Tick>(
            [this](Object /*self*/, Tally& /*tally*/, auto /*tick*/) { populate(); });
        objects.on<Monster, xworld::Entered>(
            [this](Object self, Monster& /*monster*/, const xworld::Entered& entered) {
                count(&Tally::entered);
                if (entered.trigger == world_.find("pit")) {
                    count(&Tally::deaths);
                    world_.objects.kill(self);
                }
            });
        objects.on<Monster, xworld::Left>(
            [this](Object /*self*/, Monster& /*monster*/, auto /*left*/) { count(&Tally::left); });
        objects.on<Monster, xworld::AnimationEvent>(
            [this](Object /*self*/, Monster& /*it*/, const auto& /*event*/) {
                count(&Tally::events);
            });
    }

    void start() {
        using xworld::Collider, xworld::Name, xworld::Transform, xworld::Trigger;
        xgame::Objects& objects = world_.objects;
        objects.spawn(Tally{});
        objects.spawn(Transform{{0, -0.5F, 0}}, Collider{.size = glm::vec3(30, 1, 30)});
        const Object platform = objects.spawn(Name{"platform"}, Transform{{0, 0.1F, 0}},
                                              Collider{.size = glm::vec3(4, 0.2F, 4)});
        objects.spawn(Transform{{1, 0.5F, 1}}, xworld::Parent{platform}, Collider{});
        objects.spawn(Name{"door"}, Transform{{-3, 0.1F, 0}},
                      Collider{.size = glm::vec3(2, 0.2F, 3)});
        objects.spawn(Name{"pit"}, Transform{{4, 0, 4}}, Trigger{.size = glm::vec3(2)});
    }

    /// Runs a tick, and then changes the world from outside one, as a game's own loop may.
    void step() {
        world_.tick({tick_seconds});
        xgame::Objects& objects = world_.objects;
        objects.get<xworld::Transform>(world_.get("door")).position.z =
            std::sin(static_cast<float>(world_.seconds()));
        if (world_.random.chance(0.05F)) {
            objects.kill(world_.find("mist"));
            objects.spawn(xworld::Name{"mist"}, xworld::Transform{anywhere()},
                          xworld::Trigger{.size = glm::vec3(5)});
        }
        if (const Object eldest = objects.first<Monster>(); eldest && world_.random.chance(0.02F)) {
            world_.teleport(eldest, {anywhere()});
        }
        if (world_.random.chance(0.01F)) {
            objects.kill(objects.first<Monster>());
        }
    }

    [[nodiscard]] xworld::World& world() { return world_; }
    [[nodiscard]] int free_places() const { return hunters_.free_places(); }

private:
    // A load ends the old world, whose brains then halt with no tally left.
    void count(unsigned Tally::* what) {
        if (auto* tally = world_.objects.find<Tally>(world_.objects.first<Tally>())) {
            ++(tally->*what);
        }
    }

    glm::vec3 anywhere() {
        const glm::vec2 spot = world_.random.in_disc(5.0F);
        return {spot.x, 1.5F, spot.y};
    }

    void populate() {
        xgame::Objects& objects = world_.objects;
        const Object platform = world_.get("platform");
        const auto time = static_cast<float>(world_.seconds());
        objects.get<xworld::Transform>(platform) = {
            {std::sin(time), 0.1F, 0.0F}, glm::angleAxis(0.3F * time, glm::vec3(0, 1, 0))};
        objects.each<const xworld::Character>([&](Object /*self*/, const auto& character) {
            if (character.floor == platform) {
                count(&Tally::rides);
            }
        });
        if (hunters_.free_places() == 0) {
            count(&Tally::crowded);
        }
        if (objects.count<Monster>() < 6 && world_.random.chance(0.2F)) {
            const Object self = objects.spawn(
                xworld::Transform{anywhere()}, xworld::Character{.solid = true},
                xworld::Model{"monster"}, xworld::Animation{}, Brain(tree_, world_.random.next()));
            objects.add(self, Monster{.self = self});
            objects.spawn(xworld::Name{"hat"}, xworld::Transform{{0, 2, 0}}, xworld::Parent{self});
        }
    }

    glm::vec2 place_of(Object object) {
        const glm::vec3 position = world_.world_transform(object).position;
        return {position.x, position.z};
    }

    void head(const Monster& monster, glm::vec2 direction) {
        if (auto* character = world_.objects.find<xworld::Character>(monster.self)) {
            character->velocity = 3.0F * glm::vec3(direction.x, 0.0F, direction.y);
        }
    }

    xgame::Outcome walk(Monster& monster) {
        head(monster, monster.path.steer(place_of(monster.self)));
        return monster.path.finished() ? xgame::Outcome::success : xgame::Outcome::running;
    }

    void choose(Monster& monster) {
        monster.path = {.points = {world_.random.in_disc(6.0F), world_.random.in_disc(6.0F)}};
        world_.objects.get<xworld::Character>(monster.self).jump = 0.5F;
        world_.objects.each<const Monster>([&](Object other, const Monster& /*its_state*/) {
            if (other != monster.self && world_.random.chance(0.4F)) {
                monster.prey = other;
            }
        });
    }

    xgame::Outcome hunt(Monster& monster) {
        const glm::vec2 way = place_of(monster.prey) - place_of(monster.self);
        if (glm::length(way) > 1.2F) {
            head(monster, glm::normalize(way));
            return xgame::Outcome::running;
        }
        world_.objects.get<xworld::Animation>(monster.self).play_once("bite");
        if (int& health = world_.objects.get<Monster>(monster.prey).health; health > 1) {
            --health;
        } else {
            count(&Tally::deaths);
            world_.kill(monster.prey);
        }
        return xgame::Outcome::success;
    }

    Do make_tree() {
        const auto stop = [this](Monster& monster) {
            count(&Tally::halts);
            head(monster, 0.1F * world_.random.in_disc(1.0F));
        };
        const auto hunting = Do::action(
            "hunt", [this](Monster& monster, auto /*step*/) { return hunt(monster); }, stop);
        const auto walking = Do::action(
            "walk", [this](Monster& monster, auto /*step*/) { return walk(monster); }, stop);
        const auto has_prey = [this](Monster& self) { return world_.objects.alive(self.prey); };
        return Do::priority({
            Do::cooldown(0.7F, Do::guard("has prey", has_prey,
                                         Do::semaphore(hunters_, Do::timeout(2.0F, hunting)))),
            Do::sequence({
                Do::instant("choose", [this](Monster& monster) { choose(monster); }),
                Do::random({Do::timeout(1.5F, walking), Do::loop(2, Do::wait(0.1F, 0.4F))}),
            }),
        });
    }

    xgame::Semaphore hunters_{2};
    Do tree_ = make_tree();
    xworld::World world_;
};

}  // namespace saves
