// A hero follows his player's orders, heals, and goes through passages.

#include "adventure/rules/world.hpp"

#include <xnet/checks.hpp>

namespace adventure {
namespace {

// A swing turns him to the nearest monster.
void aim(World& world, Object self, float nearest) {
    world.objects.each<const Monster>([&](Object monster, const Monster& /*monster*/) {
        const glm::vec3 place = world.place(monster);
        if (const float distance = glm::distance(place, world.place(self)); distance < nearest) {
            nearest = distance;
            face(world, self, place);
        }
    });
}

void heal(World& world, Object self, int points) {
    if (world.stands(self)) {
        auto& fighter = world.objects.get<Fighter>(self);
        fighter.health = std::min(fighter.health + points, fighter.most_health);
    }
}

}  // namespace

void steer(World& world, Object self, const Orders& asked, float seconds) {
    auto* fighter = world.objects.find<Fighter>(self);
    if (fighter == nullptr) {
        return;
    }
    const Orders orders = world.voyage().is_under_way() && world.stands(self) ? asked : Orders();
    if (orders.attack) {
        swing(world, self);
    }
    if (orders.talk) {
        world.quests.talk(self);
    }
    if (fighter->is_swinging()) {
        aim(world, self, fighter->reach + 1.4F);
    }
    const float speed = fighter->speed * (fighter->is_swinging() ? 0.6F : 1.0F);
    advance(world, self, *fighter, orders.way * speed, seconds);
}

void tell(World& world, Object hero, const std::string& notice, float seconds) {
    world.objects.each<Hero>([&](Object object, Hero& listener) {
        if (!notice.empty() && (!hero || object == hero)) {
            listener.notice = xnet::to_text(notice, 200);
            listener.notice_seconds = seconds;
        }
    });
}

void add_hero_rules(World& world) {
    using xworld::Entered;
    xgame::Objects& objects = world.objects;
    objects.on<Hero, xgame::Tick>([&](Object self, Hero& hero, const xgame::Tick& tick) {
        hero.notice_seconds = std::max(hero.notice_seconds - tick.seconds, 0.0F);
        // In peace, a point of health comes back in every third tick.
        if (world.stands(self) && objects.get<Fighter>(self).since_hurt > hero.recovery) {
            heal(world, self, world.ticks() % 3 == 0 ? 1 : 0);
        }
    });
    objects.on<Hero, Hit>([&](Object self, Hero&, const Hit& hit) {
        if (world.stands(self)) {
            const float force = 0.4F * static_cast<float>(std::min(hit.damage, 50));
            objects.get<Fighter>(self).shove = hit.way * force;
        }
    });
    objects.on<Pickup, Entered>([&](Object self, Pickup& pickup, const Entered& entered) {
        if (world.stands(entered.visitor)) {
            heal(world, entered.visitor, pickup.health);
            world.make(pickup.effect, {world.place(self)});
            world.kill(self);
        }
    });
    objects.on<Passage, Entered>([&](Object, Passage& passage, const Entered& entered) {
        if (const Object far_end = world.find(passage.to);
            far_end && world.stands(entered.visitor)) {
            Transform arrival = world.world_transform(far_end);
            arrival.scale = world.world_transform(entered.visitor).scale;
            world.teleport(entered.visitor, arrival);
        }
    });
}

}  // namespace adventure
