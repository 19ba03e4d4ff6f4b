#include <xworld/components/network.hpp>

#include <xgame/objects.hpp>

namespace xworld {

void add_network_types(xgame::Objects& objects) {
    objects.add_types<Owner, Relevance>();
    objects.add_messages<PlayerJoined, PlayerLeft, Arrived>();
}

void describe(xcore::FieldTable<Owner>& table) {
    table.name("owner")
        .field("player", &Owner::player, {.replicated = true})
        .field("steered", &Owner::steered, {.replicated = true});
}

void describe(xcore::FieldTable<Audience>& table) {
    table.name("audience").values({"nearby", "everyone", "owner", "nobody"});
}

void describe(xcore::FieldTable<Relevance>& table) {
    table.name("relevance")
        .field("audience", &Relevance::audience)
        .field("radius", &Relevance::radius, {.min = 0})
        .field("priority", &Relevance::priority, {.min = 0.01F, .max = 100});
}

void describe(xcore::FieldTable<PlayerJoined>& table) {
    table.name("player_joined")
        .field("player", &PlayerJoined::player)
        .field("name", &PlayerJoined::name);
}

void describe(xcore::FieldTable<PlayerLeft>& table) {
    table.name("player_left")
        .field("player", &PlayerLeft::player)
        .field("name", &PlayerLeft::name)
        .field("reason", &PlayerLeft::reason);
}

void describe(xcore::FieldTable<Arrived>& table) {
    table.name("arrived").field("is_new", &Arrived::is_new);
}

}  // namespace xworld
