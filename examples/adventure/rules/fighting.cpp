// Swings, blows and wounds, which are the same for heroes and monsters.

#include "adventure/rules/world.hpp"

#include <xworld/components/bodies.hpp>

namespace adventure {
namespace {

bool is_hero(World& world, Object object) {
    return world.objects.find<const Hero>(object) != nullptr;
}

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
        const bool is_foe = is_hero(world, self) != is_hero(world, other) && world.stands(other);
        const auto way = is_foe ? way_in_reach(other) : std::nullopt;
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
    const auto* gait = world.objects.find<const xworld::Animation>(self);
    const bool is_left = gait != nullptr && gait->phase > 0.25F && gait->phase <= 0.75F;
    if (std::exchange(fighter.is_on_left_foot, is_left) == is_left || gait == nullptr ||
        gait->parameter < 0.7F) {
        return;
    }
    const Transform pose = world.world_transform(self);
    if (world.nearest_hero(pose.position, 14.0F)) {
        const bool is_paved =
            is_underground(pose.position) || world.island.ruin_distance(flat(pose.position)) < 0.5F;
        const float size = std::clamp(pose.scale.y, 0.25F, 4.0F);
        make_heard(world, is_paved ? "effects/stone_step.json" : "effects/grass_step.json",
                   {pose.position}, is_hero(world, self) ? 0.9F : 0.4F * size * size, 1.0F / size);
    }
}

void suffer(World& world, Object self, Fighter& fighter, const Hit& hit) {
    if (!world.voyage().is_under_way() || fighter.health == 0) {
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
    Transform pose = world.world_transform(self);
    const glm::vec3 step = pose.rotation * glm::vec3(0, 0, bolt.speed * seconds);
    const bool is_stopped =
        world.solids.raycast({pose.position, step}, 1.0F, {.layers = opaque_layers}).has_value();
    pose.position += step;
    world.set_world_transform(self, pose);
    const Object hero = world.nearest_hero(pose.position - up(1.0F), 1.3F);
    const bool hits = hero && glm::distance(flat(pose.position), flat(world.place(hero))) < 0.5F;
    if (hits) {
        world.objects.send(hero, Hit{bolt.damage, towards({}, flat(step))});
    }
    if (auto* life = world.objects.find<Fleeting>(self); life != nullptr && (hits || is_stopped)) {
        life->seconds = 0.0F;
    }
}

}  // namespace

void advance(World& world, Object self, Fighter& fighter, glm::vec2 stride, float seconds) {
    const float before =
        std::exchange(fighter.since_swing, std::min(fighter.since_swing + seconds, long_ago));
    const float half = fighter.swing_seconds / 2.0F;
    if (before < half && fighter.since_swing >= half && fighter.health > 0 && !world.is_replica()) {
        land_blow(world, self, fighter);
    }
    fighter.shove *= glm::length(fighter.shove) > 0.1F ? std::exp(-8.0F * seconds) : 0.0F;
    if (auto* character = world.objects.find<xworld::Character>(self)) {
        const bool is_busy = fighter.is_swinging() || fighter.shove != glm::vec2(0.0F);
        character->velocity = raised(stride + fighter.shove);
        character->turn_rate = is_busy ? 0.0F : 14.0F;
    }
}

void face(World& world, Object self, const glm::vec3& place) {
    if (auto* transform = world.objects.find<Transform>(self)) {
        transform->rotation = facing(heading_of(flat(place - world.place(self))));
    }
}

void swing(World& world, Object self) {
    auto& fighter = world.objects.get<Fighter>(self);
    if (fighter.is_swinging()) {
        return;
    }
    fighter.since_swing = 0.0F;
    if (auto* animation = world.objects.find<xworld::Animation>(self);
        animation != nullptr && !animation->layers.empty()) {
        animation->layers[0].play_once("Attack", 1.0F / fighter.swing_seconds);
    }
    if (!world.is_replica()) {
        make_heard(world, "effects/swish.json", {world.place(self)},
                   is_hero(world, self) ? 1.0F : 0.6F,
                   0.55F / fighter.swing_seconds);  // A slower swing is a deeper one.
    }
}

void stand(World& world, Object self) {
    if (auto* agent = world.objects.find<xworld::NavAgent>(self)) {
        agent->stop();
        agent->velocity = {};
    }
}

void add_fighting_rules(World& world) {
    using xgame::Tick;
    world.objects.on<Fighter, xworld::Spawned>(
        [](Object, Fighter& fighter, const auto&) { fighter.health = fighter.most_health; });
    world.objects.on<Fighter, Tick>([&](Object self, Fighter& fighter, const Tick& tick) {
        fighter.since_hurt = std::min(fighter.since_hurt + tick.seconds, long_ago);
        if (!is_hero(world, self)) {  // `steer` does this for a hero.
            advance(world, self, fighter, {}, tick.seconds);
        }
        tread(world, self, fighter);
    });
    world.objects.on<Bolt, Tick>(
        [&](Object self, Bolt& bolt, const Tick& tick) { fly(world, self, bolt, tick.seconds); });
    world.objects.on<Fighter, Hit>(
        [&](Object self, Fighter& fighter, const Hit& hit) { suffer(world, self, fighter, hit); });
}

}  // namespace adventure
