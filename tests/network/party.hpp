#pragma once

// A small game, and a server with its clients on a link inside the program.

#include <xworld/network.hpp>
#include <xworld/xworld.hpp>

#include <list>

namespace party {

using namespace xworld;

inline constexpr float step = 1.0F / 60;
inline constexpr float walking_speed = 4.0F;
inline constexpr xnet::Conditions clean{.lag = 0.075};

/// A round trip of about 150 ms, with 5% loss.
inline xnet::Conditions poor(std::uint64_t seed) {
    return {0.065, 0.02, 0.05, 0.02, 0.02, seed};
}

struct Orders {
    glm::vec2 way{0.0F};
    bool jump = false;
    bool fire = false;
};

struct Tally {
    int shots = 0;
    int secret = 0;
};

struct Sack {
    std::string label{};
    std::vector<std::uint32_t> items{};
    Object target{};
};

struct Chat {
    std::string text{};
    float volume = 1.0F;
    Object about{};
};

inline void describe(xcore::FieldTable<Orders>& table) {
    table.name("orders")
        .field("way", &Orders::way, {.min = -1, .max = 1, .step = 1.0 / 100})
        .field("jump", &Orders::jump)
        .field("fire", &Orders::fire);
}

inline void describe(xcore::FieldTable<Tally>& table) {
    table.name("tally")
        .field("shots", &Tally::shots, {.replicated = true})
        .field("secret", &Tally::secret);
}

inline void describe(xcore::FieldTable<Sack>& table) {
    table.name("sack")
        .field("label", &Sack::label, {.replicated = true})
        .field("items", &Sack::items, {.replicated = true})
        .field("target", &Sack::target, {.replicated = true});
}

inline void describe(xcore::FieldTable<Chat>& table) {
    table.name("chat")
        .field("text", &Chat::text)
        .field("volume", &Chat::volume, {.min = 0, .max = 1})
        .field("about", &Chat::about);
}

inline void steer(World& world, Object hero, const Orders& orders, const InputTick& /*tick*/) {
    auto& character = world.objects.get<Character>(hero);
    character.velocity = glm::vec3(orders.way.x, 0, orders.way.y) * walking_speed;
    character.jump = orders.jump ? 1.0F : 0.0F;
    world.objects.get<Tally>(hero).shots += orders.fire ? 1 : 0;
}

struct GameWorld : World {
    GameWorld() { objects.add_types<Tally, Sack>(); }
};

struct Guest {
    Guest(const xnet::LocalLink& link, const Controls& rules, const ClientOptions& options)
        : client(world, xnet::Guest(link), rules, options) {
        client.declare<Chat>(SentBy::both);
    }

    GameWorld world;
    Client client;
    bool is_running = true;
};

/// A dedicated server with a floor whose top is at the height 0.
class Party {
public:
    explicit Party(const xnet::Conditions& conditions = clean, ServerOptions options = {},
                   Controls its_rules = controls<Orders>(steer))
        : link(conditions),
          rules(std::move(its_rules)),
          server(world, xnet::Host(link, {.timeout = 3}), rules, with_heroes(std::move(options))) {
        server.declare<Chat>(SentBy::both);
        floor =
            world.objects.spawn(Transform{{0, -0.5F, 0}}, Collider{.size = glm::vec3(400, 1, 400)});
    }

    Guest& invite(const ClientOptions& options = {}) {
        return guests.emplace_back(link, rules, options);
    }

    /// Invites a guest, and runs until it plays and its hero has settled.
    Guest& join(const ClientOptions& options = {}) {
        Guest& guest = invite(options);
        run_until([&] { return guest.client.status() >= ClientStatus::playing; });
        run(20);
        return guest;
    }

    void tick_server() { world.tick({step}); }
    void tick_guests() {
        for (Guest& guest : guests) {
            if (guest.is_running) {
                guest.world.tick({step});
            }
        }
    }

    /// Calls `before(tick)` ahead of each tick.
    void run(int ticks, const std::function<void(int)>& before = {}) {
        for (int tick = 0; tick < ticks; ++tick) {
            if (before) {
                before(tick);
            }
            link.advance(step);
            tick_guests();
            tick_server();
        }
    }

    void run_until(const std::function<bool()>& is_done) {
        for (int tick = 0; tick < 1200 && !is_done(); ++tick) {
            run(1);
        }
    }

    /// Returns a guest's copy of one of the server's objects, or null.
    [[nodiscard]] Object copy_of(Object object, const Guest& guest) const {
        return guest.world.objects.with_id(world.objects.id_of(object));
    }
    [[nodiscard]] Object hero_of(const Guest& guest) const {
        return server.object_of(guest.client.player().value_or(the_server));
    }

    xnet::LocalLink link;
    Controls rules;
    GameWorld world;
    Server server;
    Object floor;
    std::list<Guest> guests;

private:
    ServerOptions with_heroes(ServerOptions options) {
        options.is_dedicated = options.name == ServerOptions().name;
        options.spawn = [this](const Player& player) {
            return world.objects.spawn(Name{player.name},
                                       Transform{{0, 0, static_cast<float>(player.id)}},
                                       Character{}, Tally{});
        };
        return options;
    }
};

inline glm::vec3 place_of(const World& world, Object object) {
    return world.world_transform(object).position;
}

}  // namespace party
