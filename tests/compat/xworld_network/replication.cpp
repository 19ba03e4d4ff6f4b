// docs/replication.md

#include <xworld/network.hpp>
#include <xworld/xworld.hpp>

#include "compat/check.hpp"

namespace {

using namespace xworld;

struct Orders {
    glm::vec2 way{0.0F};
};

struct Chat {
    std::string text{};
};

void describe(xcore::FieldTable<Orders>& table) {
    table.field("way", &Orders::way, {.min = -1, .max = 1});
}

void describe(xcore::FieldTable<Chat>& table) {
    table.name("chat").field("text", &Chat::text);
}

void steer(World& world, Object hero, const Orders& orders, const InputTick& /*tick*/) {
    world.objects.get<Character>(hero).velocity = 4.0F * glm::vec3(orders.way.x, 0, orders.way.y);
}

}  // namespace

TEST_CASE("A guest joins, walks and chats") {
    xnet::LocalLink link({.lag = 0.05});
    World world;
    world.objects.spawn(Name{"floor"}, Transform{{0, -1, 0}},
                        Collider{.size = glm::vec3(50, 2, 50)});
    const auto add_hero = [&](const Player& /*player*/) {
        return world.objects.spawn(Transform{}, Character{});
    };
    Server server(world, xnet::Host(link), controls<Orders>(steer), {.spawn = add_hero});
    World replica;
    Client client(replica, xnet::Guest(link), controls<Orders>(steer));
    server.declare<Chat>(SentBy::both);
    client.declare<Chat>(SentBy::both);
    std::string heard;
    server.on<Chat>(
        [&](PlayerId from, const Chat& chat) { heard = std::to_string(from) + chat.text; });
    client.send_to_server(Chat{" hello"});

    for (int tick = 0; tick < 150; ++tick) {
        link.advance(1.0 / 60);
        client.set_input(Orders{{tick >= 60 && tick < 120 ? 1 : 0, 0}});
        replica.tick({1.0F / 60});
        world.tick({1.0F / 60});
    }
    CHECK(client.status() == ClientStatus::playing);
    CHECK(replica.find("floor"));
    CHECK(heard == "1 hello");
    CHECK(compat::is_close(world.world_transform(server.object_of(1)).position.x, 4.0F));
    CHECK(compat::is_close(replica.world_transform(client.own_object()).position.x, 4.0F));
}
