#include "adventure/world.hpp"

#include "adventure/monster.hpp"

namespace adventure {
namespace {

using xgame::Object;
using xgame::Shape;
using xgame::Tick;

constexpr float chest_height = floor_height + 0.9F;

void heal(Body& body, int health) {
    body.health = std::min(body.health + health, body.most_health);
}

}  // namespace

World::World(std::uint32_t seed) : level(make_level(seed)), random(seed + 1) {
    add_solids();
    const xgame::CharacterController start(level.on_ground(level.home + glm::vec2(0.5F, 1.5F)));
    hero = objects.spawn(Hero{},
                         Body{.controller = start, .most_health = 100, .heading = turn / 8.0F});
    add_quest();
    add_monsters(*this);

    // These run in this order, after the monsters have thought.
    objects.on<Hero, Tick>(
        [this](Object, Hero& state, const Tick& tick) { command(state, tick.seconds); });
    objects.on<Body, Tick>(
        [this](Object self, Body& body, const Tick& tick) { move(self, body, tick.seconds); });
    objects.on<Bolt, Tick>(
        [this](Object self, Bolt& bolt, const Tick& tick) { fly(self, bolt, tick.seconds); });
    objects.on<Pickup, Tick>([this](Object self, Pickup& item, const Tick&) { offer(self, item); });
    objects.on<Gate, Tick>([this](Object self, Gate& gate, const Tick&) { try_key(self, gate); });
    objects.on<Hero, Hit>([this](Object, Hero& state, const Hit& hit) { suffer(state, hit); });
}

void World::add_solids() {
    solids.add(level.ground, {.layers = ground_layer});
    std::vector<bool> has_prop(std::size_t{map_size} * map_size);
    const auto index_of = [](glm::vec2 place) {
        return Level::cell_of(place).y * map_size + Level::cell_of(place).x;
    };
    for (const Prop& prop : level.props) {
        has_prop[index_of(prop.place)] = true;
        const glm::vec3 foot = level.on_ground(prop.place);
        if (prop.is_masonry()) {
            solids.add(Shape::box({1.0F, prop.height(), 1.0F}),
                       {.transform = {foot + up(prop.height() / 2.0F)}, .layers = masonry_layer});
        } else {
            solids.add(Shape::cylinder(0.45F, 4.0F),
                       {.transform = {foot}, .layers = obstacle_layer});
        }
    }

    // A fence that nobody sees keeps walkers out of the sea and off the cliffs.
    const Shape post = Shape::cylinder(0.5F, 12.0F);
    for_each_place([&](glm::vec2 place) {
        bool is_edge = false;
        for (int eighth = 0; eighth < 8; ++eighth) {
            is_edge |= level.is_open(place + way_of(turn * static_cast<float>(eighth) / 8.0F));
        }
        if (is_edge && !level.is_open(place) && !has_prop[index_of(place)]) {
            solids.add(post, {.transform = {raised(place)}, .layers = obstacle_layer});
        }
    });
}

void World::add_quest() {
    for (int key = 0; key < key_count; ++key) {
        drop({Item::key, level.on_ground(level.ruins.at(key).altar()), key});
        const Ruin& next = level.ruins.at(key + 1);
        const xcore::Transform pose{level.on_ground(next.at_gate()),
                                    facing(heading_of(next.outward))};
        objects.spawn(Gate{key, solids.add(Shape::box({3.0F, 6.0F, 0.4F}),
                                           {.transform = pose, .layers = masonry_layer})});
        set_gate_cost(key, xgame::impassable);
    }
    drop({Item::shield, level.on_ground(level.ruins[0].at_gate(-2.0F))});
    drop({Item::axe, level.on_ground(level.ruins[2].at_gate(-2.0F))});
    drop({Item::chalice, level.on_ground(level.ruins.back().altar())});
}

void World::set_gate_cost(int key, float cost) {
    for (const float side : {-1.0F, 0.0F, 1.0F}) {
        level.paths.set_cost(Level::cell_of(level.ruins.at(key + 1).at_gate(0.0F, side)), cost);
    }
}

void World::drop(const Pickup& pickup) {
    announce({News::dropped, objects.spawn(pickup), pickup.position});
}

void World::tick(const Orders& orders, const Tick& tick) {
    orders_ = orders;
    objects.tick(tick);
    if (ending_ == Ending::none) {
        seconds_played_ += tick.seconds;
        if (hero_state().has_chalice && glm::distance(hero_body().place(), level.home) < 2.0F) {
            ending_ = Ending::won;
            announce({News::won, {}, level.on_ground(level.home)});
        }
    }
}

glm::vec2 World::goal() {
    if (hero_state().has_chalice) {
        return level.home;
    }
    const Ruin& ruin = level.ruins.at(hero_state().keys);
    return has_unused_key() ? ruin.at_gate(1.5F) : ruin.altar();
}

bool World::is_in_sight(glm::vec2 from, glm::vec2 to) const {
    return from == to || !solids.raycast({raised(from, chest_height), raised(to - from)}, 1.0F,
                                         {.layers = masonry_layer});
}

void World::command(Hero& state, float seconds) {
    if (ending_ != Ending::none) {
        return;
    }
    Body& body = hero_body();
    if (orders_.way != glm::vec2(0.0F)) {
        state.path.points.clear();
    } else if (orders_.destination) {
        level.paths.find_path(body.place(), *orders_.destination, state.path);
    }

    const float before = std::exchange(state.since_swing, state.since_swing + seconds);
    if (before < Hero::swing_seconds / 2.0F && state.since_swing >= Hero::swing_seconds / 2.0F) {
        swing();
    }
    if (orders_.attack && state.since_swing >= Hero::swing_seconds) {
        state.since_swing = 0.0F;
        announce(News::swung, hero);
    }
    const bool is_swinging = state.since_swing < Hero::swing_seconds;
    body.stride =
        (orders_.way + state.path.steer(body.place())) * Hero::speed * (is_swinging ? 0.6F : 1.0F);

    // A swing turns him to the nearest monster.
    float nearest = is_swinging ? Hero::reach + 1.0F : 0.0F;
    objects.each<Monster, Body>([&](Object, Monster&, Body& other) {
        if (glm::distance(other.place(), body.place()) < nearest) {
            nearest = glm::distance(other.place(), body.place());
            body.heading = heading_of(other.place() - body.place());
        }
    });
    if (body.stride != glm::vec2(0.0F) && !is_swinging) {
        body.heading = heading_of(body.stride);
    }

    // After four seconds in peace, a point of health comes back in every tenth of one.
    state.rested += seconds;
    if (state.rested > 4.1F) {
        state.rested -= 0.1F;
        heal(body, 1);
    }
}

void World::swing() {
    const Body& body = hero_body();
    const int damage = hero_state().has_axe ? 13 : 9;
    objects.each<Monster, Body>([&](Object monster, Monster&, Body& other) {
        const glm::vec2 way = towards(body.place(), other.place());
        if (glm::distance(body.place(), other.place()) < Hero::reach &&
            glm::dot(way, way_of(body.heading)) > -0.2F &&
            is_in_sight(body.place(), other.place())) {
            objects.send(monster, Hit{damage, way});
        }
    });
}

void World::suffer(Hero& state, const Hit& hit) {
    if (ending_ != Ending::none) {
        return;
    }
    Body& body = hero_body();
    body.health = std::max(body.health - (state.has_shield ? hit.damage * 3 / 4 : hit.damage), 0);
    body.shove = hit.way * 0.4F * static_cast<float>(hit.damage);
    state.rested = 0.0F;
    announce(body.health > 0 ? News::hurt : News::died, hero);
    if (body.health == 0) {
        ending_ = Ending::lost;
    }
}

void World::move(Object self, Body& body, float seconds) {
    body.previous = body.controller.position();
    const glm::vec2 stride = std::exchange(body.stride, {});
    if (stride == glm::vec2(0.0F) && glm::length(body.shove) < 0.1F) {
        return;
    }
    glm::vec2 velocity = stride + body.shove;
    body.shove *= std::exp(-8.0F * seconds);
    if (self != hero) {
        body.heading = stride != glm::vec2(0.0F) ? heading_of(stride) : body.heading;
        // Monsters give way to everyone, so that a pack spreads out and traps nobody.
        objects.each<Body>([&](Object, Body& other) {
            const float overlap = 1.1F - glm::distance(other.place(), body.place());
            if (overlap > 0.0F) {
                velocity += towards(other.place(), body.place()) * overlap * 7.0F;
            }
        });
    }
    body.controller.move(solids, raised(velocity), seconds);
}

void World::offer(Object self, const Pickup& pickup) {
    if (glm::distance(flat(pickup.position), hero_body().place()) > 1.3F ||
        ending_ != Ending::none) {
        return;
    }
    Hero& state = hero_state();
    state.keys += pickup.item == Item::key ? 1 : 0;
    state.has_shield |= pickup.item == Item::shield;
    state.has_axe |= pickup.item == Item::axe;
    state.has_chalice |= pickup.item == Item::chalice;
    heal(hero_body(), pickup.item == Item::heart ? 20 : 0);
    announce({News::took, self, pickup.position, pickup.item});
    objects.kill(self);
}

void World::try_key(Object self, const Gate& gate) {
    const glm::vec2 place = level.ruins.at(gate.key + 1).at_gate();
    if (hero_state().keys > gate.key && glm::distance(place, hero_body().place()) < 3.0F) {
        solids.remove(gate.collider);
        set_gate_cost(gate.key, 1.0F);
        ++gates_opened_;
        announce({News::opened, self, level.on_ground(place)});
        objects.kill(self);
    }
}

void World::fly(Object self, Bolt& bolt, float seconds) {
    const glm::vec3 step = bolt.velocity * seconds;
    const bool is_stopped =
        solids.raycast({bolt.position, step}, 1.0F, {.layers = masonry_layer | ground_layer})
            .has_value();
    bolt.position += step;
    bolt.seconds_left -= seconds;
    const bool hits = glm::distance(flat(bolt.position), hero_body().place()) < 0.5F;
    if (hits) {
        objects.send(hero, Hit{bolt.damage, towards({}, flat(step))});
    }
    if (hits || is_stopped || bolt.seconds_left <= 0.0F) {
        announce({News::burst, self, bolt.position});
        objects.kill(self);
    }
}

}  // namespace adventure
