#include "adventure/rules/world.hpp"

namespace adventure {
namespace {

using xgame::Tick;

void add_fleeting_rules(World& world) {
    xgame::Objects& objects = world.objects;
    objects.on<Fleeting, xworld::Spawned>([&](Object self, Fleeting& fleeting, const auto&) {
        if (auto* sound = objects.find<xworld::Sound>(self);
            sound != nullptr && fleeting.takes > 0) {
            sound->asset += std::to_string(1 + world.random.below(fleeting.takes));
        }
    });
    objects.on<Fleeting, Tick>([&](Object self, Fleeting& fleeting, const Tick& tick) {
        fleeting.seconds -= tick.seconds;
        if (fleeting.seconds <= 0.0F) {
            world.make(fleeting.then, world.world_transform(self));
            world.kill(self);
        }
    });
}

}  // namespace

World::World(const xworld::WorldOptions& options)
    : xworld::World(options), island(make_island(static_cast<std::uint32_t>(options.seed))) {
    add_component_types(objects);
    add_hero_rules(*this);
    add_fighting_rules(*this);
    add_monster_rules(*this);
    add_fleeting_rules(*this);
    objects.on<Bobbing, Tick>([this](Object self, Bobbing&, const Tick&) {
        const auto time = static_cast<float>(seconds());
        auto& transform = objects.get<Transform>(self);
        transform.position = up(1.0F + 0.12F * std::sin(2.5F * time));
        transform.rotation = facing(turn / 8.0F + 0.8F * std::sin(1.7F * time));
    });
    objects.on<xworld::RigidBody, xworld::Impact>(
        [this](Object, xworld::RigidBody&, const xworld::Impact& impact) {
            make(impact.speed > 2.0F ? "effects/knock.json" : "", {impact.position});
        });
    populate(*this);
    fit_colliders();
}

// It follows a level file that is edited while the game runs.
void World::fit_colliders() {
    stonework_.update([this](Object self, const Stonework* box, const Stonework* /*before*/) {
        if (box != nullptr) {
            auto* known = objects.find<xworld::Collider>(self);
            auto& collider = known != nullptr ? *known : objects.add(self, xworld::Collider{});
            collider.size = glm::abs(box->to - box->from);
            collider.offset = (box->from + box->to) / 2.0F;
            collider.layers = box->is_floor ? ground_layer : masonry_layer;
        }
    });
}

void World::play(const Orders& orders, const Tick& step) {
    const bool goes_on = quest().ending == Ending::none;
    quest().seconds += goes_on ? step.seconds : 0.0F;
    objects.get<Hero>(hero()).orders = goes_on ? orders : Orders();
    fit_colliders();
    tick(step);
}

glm::vec3 World::goal() {
    const Quest& state = quest();
    const Ruin& ruin = island.ruins.at(std::clamp(state.keys, 0, key_count));
    if (state.gates_opened < state.keys) {
        return way_to(island.on_ground(ruin.at_gate(1.5F)));
    }
    if (state.keys < key_count) {
        return way_to(island.on_ground(ruin.altar()));
    }
    const Object chalice = find("chalice");
    return way_to(chalice && !state.has_chalice ? place(chalice) : island.on_ground(island.home));
}

glm::vec3 World::way_to(const glm::vec3& target) {
    const bool is_below = is_underground(place(hero()));
    return is_below == is_underground(target) ? target
                                              : place(get(is_below ? "way_up" : "way_down"));
}

bool World::is_in_sight(const glm::vec3& from, const glm::vec3& to) const {
    return from == to ||
           !solids.raycast({from + up(0.9F), to - from}, 1.0F, {.layers = opaque_layers});
}

Object World::make(std::string_view path, const Transform& at) {
    return path.empty() ? Object() : xworld::spawn(*this, path, at);
}

}  // namespace adventure
