// Swings, blows and wounds, which are the same for the hero and the monsters.

#include "adventure/rules/world.hpp"

#include <xworld/components/bodies.hpp>

namespace adventure {
namespace {

// Spawns an effect whose sound is louder and higher by these factors.
void make_heard(World& world, std::string_view path, const Transform& at, float volume,
                float pitch = 1.0F) {
    if (auto* sound = world.objects.find<xworld::Sound>(world.make(path, at))) {
        sound->volume *= volume;
        sound->pitch *= pitch;
    }
}

void land_blow(World& world, Object self, const Fighter& fighter) {
    const Transform pose = world.world_transform(self);
    const glm::vec2 ahead = flat(pose.rotation * glm::vec3(0, 0, 1));
    const bool is_hero = self == world.hero();
    world.make(fighter.blow, {pose.position, pose.rotation});
    const auto way_in_reach = [&](Object other) -> std::optional<glm::vec2> {
        const glm::vec3 place = world.place(other);
        const glm::vec2 way = towards(flat(pose.position), flat(place));
        const bool is_reached = fighter.damage > 0 && glm::dot(way, ahead) > -0.2F &&
                                glm::distance(pose.position, place) < fighter.reach + 0.4F;
        return is_reached ? std::optional(way) : std::nullopt;
    };
    float hits = 0.0F;  // One swing can hit many, and must not be many times as loud.
    world.objects.each<const Fighter>([&](Object other, const Fighter& /*fighter*/) {
        const auto way = is_hero != (other == world.hero()) ? way_in_reach(other) : std::nullopt;
        if (way && world.is_in_sight(pose.position, world.place(other))) {
            world.objects.send(other, Hit{fighter.damage, *way, 1.0F / ++hits});
        }
    });
    world.objects.each<const xworld::RigidBody>([&](Object body, const xworld::RigidBody&) {
        if (const auto way = way_in_reach(body)) {
            world.physics.add_impulse(body, 30.0F * raised(*way, 0.4F),
                                      world.place(body) + up(0.3F));
        }
    });
}

// A foot comes down a quarter and three quarters of the way through the gait.
void tread(World& world, Object self, Fighter& fighter) {
    const auto& gait = world.objects.get<const xworld::Animation>(self);
    const bool is_left = gait.phase > 0.25F && gait.phase <= 0.75F;
    if (std::exchange(fighter.is_on_left_foot, is_left) == is_left || gait.parameter < 0.7F) {
        return;
    }
    const Transform pose = world.world_transform(self);
    if (glm::distance(pose.position, world.place(world.hero())) < 14.0F) {
        const bool is_paved =
            is_underground(pose.position) || world.island.ruin_distance(flat(pose.position)) < 0.5F;
        const float size = std::clamp(pose.scale.y, 0.25F, 4.0F);
        make_heard(world, is_paved ? "effects/stone_step.json" : "effects/grass_step.json",
                   {pose.position}, self == world.hero() ? 0.9F : 0.4F * size * size, 1.0F / size);
    }
}

void fight(World& world, Object self, Fighter& fighter, float seconds) {
    const float before = std::exchange(fighter.since_swing, fighter.since_swing + seconds);
    const float half = fighter.swing_seconds / 2.0F;
    if (before < half && fighter.since_swing >= half && fighter.health > 0) {
        land_blow(world, self, fighter);
    }
    fighter.since_hurt += seconds;
    fighter.shove *= glm::length(fighter.shove) > 0.1F ? std::exp(-8.0F * seconds) : 0.0F;
    auto& character = world.objects.get<xworld::Character>(self);
    character.velocity = raised(fighter.stride + fighter.shove);
    character.turn_rate = fighter.is_swinging() || fighter.shove != glm::vec2(0.0F) ? 0.0F : 14.0F;
    tread(world, self, fighter);
}

void suffer(World& world, Object self, Fighter& fighter, const Hit& hit) {
    if (world.quest().ending != Ending::none) {
        return;
    }
    const auto damage = static_cast<int>(static_cast<float>(hit.damage) * (1.0F - fighter.armour));
    fighter.health = std::max(fighter.health - damage, 0);
    fighter.since_hurt = 0.0F;
    make_heard(world, fighter.wound, {world.place(self)}, hit.volume);
    if (fighter.health == 0) {
        stand(world, self);
        world.objects.add(self, xworld::Ragdoll{.velocity = raised(3.5F * hit.way)});
    }
}

void fly(World& world, Object self, const Bolt& bolt, float seconds) {
    auto& transform = world.objects.get<Transform>(self);
    const glm::vec3 step = transform.rotation * glm::vec3(0, 0, bolt.speed * seconds);
    const bool is_stopped =
        world.solids.raycast({transform.position, step}, 1.0F, {.layers = opaque_layers})
            .has_value();
    transform.position += step;
    const glm::vec3 offset = transform.position - world.place(world.hero()) - up(1.0F);
    const bool hits = glm::length(flat(offset)) < 0.5F && std::abs(offset.y) < 1.2F;
    if (hits) {
        world.objects.send(world.hero(), Hit{bolt.damage, towards({}, flat(step))});
    }
    if (hits || is_stopped) {
        world.objects.get<Fleeting>(self).seconds = 0.0F;
    }
}

}  // namespace

void face(World& world, Object self, glm::vec2 way) {
    world.objects.get<Transform>(self).rotation = facing(heading_of(way));
}

void swing(World& world, Object self, Fighter& fighter) {
    fighter.since_swing = 0.0F;
    auto& layers = world.objects.get<xworld::Animation>(self).layers;
    layers.at(0).play_once("Attack", 1.0F / fighter.swing_seconds);
    make_heard(world, "effects/swish.json", {world.place(self)}, self == world.hero() ? 1.0F : 0.6F,
               0.55F / fighter.swing_seconds);  // A slower swing is a deeper one.
}

void stand(World& world, Object self) {
    auto& agent = world.objects.get<xworld::NavAgent>(self);
    agent.stop();
    agent.velocity = {};
}

void add_fighting_rules(World& world) {
    using xgame::Tick;
    world.objects.on<Fighter, xworld::Spawned>(
        [](Object, Fighter& fighter, const auto&) { fighter.health = fighter.most_health; });
    world.objects.on<Fighter, Tick>([&](Object self, Fighter& fighter, const Tick& tick) {
        fight(world, self, fighter, tick.seconds);
    });
    world.objects.on<Bolt, Tick>(
        [&](Object self, Bolt& bolt, const Tick& tick) { fly(world, self, bolt, tick.seconds); });
    world.objects.on<Fighter, Hit>(
        [&](Object self, Fighter& fighter, const Hit& hit) { suffer(world, self, fighter, hit); });
}

}  // namespace adventure
