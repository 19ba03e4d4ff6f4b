// The hero follows his orders, takes treasures, opens gates and goes through passages.

#include "adventure/rules/world.hpp"

namespace adventure {
namespace {

void tell(Hero& hero, const std::string& notice, float seconds) {
    if (!notice.empty()) {
        hero.notice = notice;
        hero.notice_seconds = seconds;
    }
}

void walk_to(World& world, Object self, const glm::vec3& destination) {
    auto& agent = world.objects.get<xworld::NavAgent>(self);
    if (agent.status == xworld::NavStatus::moving) {
        agent.goal = destination;
    } else if (agent.status != xworld::NavStatus::unreachable || agent.goal != destination) {
        agent.go_to(destination);
        const bool is_far = glm::distance(destination, world.place(self)) > 2.0F;
        world.make(is_far ? "effects/marker.json" : "", {destination});
    }
}

void obey(World& world, Object self, const Hero& hero) {
    const Orders& orders = hero.orders;
    auto& fighter = world.objects.get<Fighter>(self);
    if (orders.attack && !fighter.is_swinging()) {
        swing(world, self, fighter);
    }
    const float speed = fighter.speed * (fighter.is_swinging() ? 0.6F : 1.0F);
    fighter.stride = orders.way * speed;
    world.objects.get<xworld::NavAgent>(self).speed = speed;
    if (orders.way != glm::vec2(0.0F)) {
        stand(world, self);
    } else if (orders.destination) {
        walk_to(world, self, *orders.destination);
    }

    // A swing turns him to the nearest monster.
    float nearest = fighter.reach + 1.4F;
    if (fighter.is_swinging()) {
        world.objects.each<const Monster>([&](Object monster, const Monster& /*monster*/) {
            const glm::vec3 offset = world.place(monster) - world.place(self);
            if (glm::length(offset) < nearest) {
                nearest = glm::length(offset);
                face(world, self, flat(offset));
            }
        });
    }

    // In peace, a point of health comes back in every third tick.
    if (fighter.since_hurt > hero.recovery && fighter.health > 0 && world.ticks() % 3 == 0) {
        fighter.health = std::min(fighter.health + 1, fighter.most_health);
    }
}

void come_home(World& world, Object self) {
    Quest& quest = world.quest();
    const glm::vec3 home = world.island.on_ground(world.island.home);
    if (quest.ending == Ending::none && quest.has_chalice &&
        glm::distance(world.place(self), home) < 2.0F) {
        quest.ending = Ending::won;
        world.kill(xworld::find_part(world, self, "chalice"));
        world.make("effects/victory.json", {home});
    }
}

void take(World& world, Object self, const Pickup& pickup) {
    auto& fighter = world.objects.get<Fighter>(self);
    fighter.health = std::min(fighter.health + pickup.health, fighter.most_health);
    fighter.damage += pickup.damage;
    fighter.armour = std::max(fighter.armour, pickup.armour);
    world.quest().keys = std::min(world.quest().keys + pickup.keys, key_count);
    if (pickup.is_chalice) {
        world.quest().has_chalice = true;
        world.make("items/beacon.json", {world.island.on_ground(world.island.home)});
    }
    if (!pickup.shows.empty()) {
        if (auto* model = world.objects.find<xworld::Model>(find_part(world, self, pickup.shows))) {
            model->visible = true;
        }
    }
    if (!pickup.hides.empty() &&
        std::erase(world.objects.get<Costume>(self).parts, pickup.hides) == 0) {
        world.kill(xworld::find_part(world, self, pickup.hides));
    }
    tell(world.objects.get<Hero>(self), pickup.notice, 2.5F);
}

// An open gate is no longer solid, and sinks into the ground.
void work_gate(World& world, Object self, const Gate& gate, float seconds) {
    xgame::Objects& objects = world.objects;
    if (objects.find<const xworld::Collider>(self) == nullptr) {
        objects.get<Transform>(self).position.y -= 5.0F * seconds;
    } else if (objects.get<const xworld::Trigger>(self).inside.empty()) {
        return;
    } else if (world.quest().keys < gate.keys) {
        tell(objects.get<Hero>(world.hero()), "Locked", 1.0F);
    } else {
        ++world.quest().gates_opened;
        objects.remove<xworld::Collider>(self);
        objects.add(self, Fleeting{.seconds = 0.6F});
        world.make("effects/opening.json", {world.place(self)});
    }
}

}  // namespace

void add_hero_rules(World& world) {
    using xgame::Tick;
    using xworld::Entered;
    xgame::Objects& objects = world.objects;
    objects.on<Hero, Tick>([&](Object self, Hero& hero, const Tick& tick) {
        hero.notice_seconds -= tick.seconds;
        if (objects.get<Fighter>(self).health == 0) {
            world.quest().ending = Ending::lost;
        }
        obey(world, self, hero);
        come_home(world, self);
    });
    objects.on<Hero, Hit>([&](Object self, Hero&, const Hit& hit) {
        objects.get<Fighter>(self).shove = hit.way * 0.4F * static_cast<float>(hit.damage);
    });
    objects.on<Gate, Tick>([&](Object self, Gate& gate, const Tick& tick) {
        work_gate(world, self, gate, tick.seconds);
    });
    objects.on<Pickup, Entered>([&](Object self, Pickup& pickup, const Entered& entered) {
        if (entered.visitor == world.hero() && objects.get<Fighter>(world.hero()).health > 0) {
            take(world, entered.visitor, pickup);
            world.make(pickup.effect, {world.place(self)});
            world.kill(self);
        }
    });
    objects.on<Passage, Entered>([&](Object, Passage& passage, const Entered& entered) {
        if (entered.visitor == world.hero()) {
            Transform arrival = world.world_transform(world.get(passage.to));
            arrival.scale = objects.get<Transform>(entered.visitor).scale;
            stand(world, entered.visitor);
            world.teleport(entered.visitor, arrival);
        }
    });
}

}  // namespace adventure
