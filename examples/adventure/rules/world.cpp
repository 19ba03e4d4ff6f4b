#include "adventure/rules/world.hpp"

#include <xcore/log.hpp>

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

World::World(const xworld::WorldOptions& options, const std::filesystem::path& mods_folder)
    : xworld::World(options) {
    add_game_types(objects);
    xworld::add_network_types(objects);
    raise_island(static_cast<std::uint32_t>(options.seed));
    // In a shared game, the server and the client call `steer`.
    objects.on<Hero, Tick>([this](Object self, Hero&, const Tick& step) {
        if (!network) {
            steer(*this, self, orders_, step.seconds);
        }
    });
    add_party_rules(*this);
    add_hero_rules(*this);
    add_quest_rules(*this);
    add_fighting_rules(*this);
    add_monster_rules(*this);
    add_fleeting_rules(*this);
    objects.on<Bobbing, Tick>([this](Object self, Bobbing&, const Tick&) {
        const auto time = static_cast<float>(seconds());
        if (auto* transform = objects.find<Transform>(self)) {
            transform->position = up(1.0F + 0.12F * std::sin(2.5F * time));
            transform->rotation = facing(turn / 8.0F + 0.8F * std::sin(1.7F * time));
        }
    });
    objects.on<xworld::RigidBody, xworld::Impact>(
        [this](Object, xworld::RigidBody&, const xworld::Impact& impact) {
            make(impact.speed > 2.0F ? "effects/knock.json" : "", {impact.position});
        });
    objects.on<Stonework, xworld::Spawned>(
        [this](Object, Stonework&, const xworld::Spawned&) { fit_colliders(); });
    add_scripts(*this, mods_folder);
}

World::~World() {
    network.reset();
    objects.clear();
}

// A fence that nobody sees keeps walkers out of the sea and off the cliffs. Neither saves nor
// guests need to get it, so its posts are no objects.
void World::raise_island(std::uint32_t seed) {
    island = make_island(seed);
    assets.put("island/heights", *island.ground);
    for (const xgame::Collider post : std::exchange(fence_, {})) {
        solids.remove(post);
    }
    for_each_place([&](glm::vec2 cell) {
        bool is_edge = false;
        for (int eighth = 0; eighth < 8; ++eighth) {
            is_edge |= island.is_open(cell + way_of(turn * static_cast<float>(eighth) / 8.0F));
        }
        if (is_edge && !island.is_open(cell) &&
            std::ranges::find(island.props, cell, &Prop::place) == island.props.end()) {
            const std::uint64_t number = (std::uint64_t{1} << 48U) + fence_.size();
            fence_.push_back(solids.add(
                xgame::Shape::cylinder(0.5F, 12.0F),
                {.transform = {raised(cell)}, .layers = obstacle_layer, .user = number}));
        }
    });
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

void World::play(Orders orders, const Tick& step) {
    orders.way = follow_route(orders, step.seconds);
    orders_ = orders;
    if (network) {
        network->set_input(orders);
    }
    if (!is_replica()) {
        fit_colliders();
    }
    tick(step);
    if (is_replica() && objects.count<Voyage>() > 0 && voyage().seed != island.seed) {
        raise_island(voyage().seed);
    }
}

// A path is followed by giving a way in each tick, as a stick does, so a guest can predict it.
glm::vec2 World::follow_route(const Orders& orders, float seconds) {
    const Object self = hero();
    if (!stands(self) || orders.way != glm::vec2(0.0F)) {
        objects.remove<Route>(self);
        return orders.way;
    }
    auto* route = objects.find<Route>(self);
    xworld::NavAgent& agent = (route != nullptr ? *route : objects.add(self, Route{})).agent;
    if (agent.goal && is_underground(*agent.goal) != is_underground(place(self))) {
        agent = {};  // He has gone through a passage.
    }
    if (orders.destination && agent.status == xworld::NavStatus::moving) {
        agent.goal = orders.destination;
    } else if (orders.destination && (agent.status != xworld::NavStatus::unreachable ||
                                      agent.goal != orders.destination)) {
        agent.go_to(*orders.destination);
        if (glm::distance(*orders.destination, place(self)) > 2.0F) {
            kill(is_replica() ? ring_ : Object());  // There, nothing goes by itself.
            ring_ = make("effects/sent.json", {*orders.destination});
        }
    }
    agent.speed = objects.get<const Fighter>(self).speed;
    agent.acceleration = 60.0F;
    crowd_.add(agent, {place(self), 0.35F});
    crowd_.steer(navigation.mesh(), seconds);
    return flat(agent.velocity) / agent.speed;
}

void World::answer(const xgame::DialogueAnswer& answer) {
    if (network) {
        network->send_to_server(answer);
    } else {
        objects.send(hero(), answer);
    }
}

Object World::hero_of(xworld::PlayerId player) {
    Object found;
    objects.each<const Hero, const Fighter, const xworld::Owner>(
        [&](Object object, const Hero&, const Fighter&, const xworld::Owner& owner) {
            found = !found && owner.player == player ? object : found;
        });
    return found;
}

Object World::nearest_hero(const glm::vec3& point, float within) {
    Object nearest;
    objects.each<const Hero>([&](Object object, const Hero& /*hero*/) {
        if (const float distance = glm::distance(place(object), point);
            distance < within && stands(object)) {
            nearest = object;
            within = distance;
        }
    });
    return nearest;
}

bool World::stands(Object object) const {
    const auto* fighter = objects.find<Fighter>(object);
    return fighter != nullptr && fighter->health > 0;
}

Voyage& World::voyage() {
    auto* found = objects.find<Voyage>(objects.first<Voyage>());
    return found != nullptr ? *found : no_voyage_;
}

glm::vec3 World::way_to(const glm::vec3& target) {
    const bool is_below = is_underground(place(hero()));
    const Object passage = find(is_below ? "way_up" : "way_down");
    return is_below != is_underground(target) && passage ? place(passage) : target;
}

bool World::is_in_sight(const glm::vec3& from, const glm::vec3& to) const {
    return from == to ||
           !solids.raycast({from + up(0.9F), to - from}, 1.0F, {.layers = opaque_layers});
}

Object World::make(std::string_view path, const Transform& at) {
    try {
        return path.empty() ? Object() : xworld::spawn(*this, path, at);
    } catch (const xcore::Error& error) {  // It may be a mod's, which must not end the game.
        if (problems.size() < 100 && std::ranges::count(problems, error.what()) == 0) {
            xcore::log(xcore::LogLevel::warning, problems.emplace_back(error.what()));
        }
        return {};
    }
}

}  // namespace adventure
