#include "adventure/rules/coop.hpp"

namespace adventure {
namespace {

// Besides the orders of each tick, a guest sends only its answers in conversations.
template <typename End, typename Link, typename Options>
End& connect(World& world, Link link, const Options& options) {
    const auto apply = [&world](xworld::World&, Object hero, const Orders& orders,
                                const xworld::InputTick& tick) {
        steer(world, hero, orders, tick.seconds);
    };
    auto end =
        std::make_unique<End>(world, std::move(link), xworld::controls<Orders>(apply), options);
    End& made = *end;
    world.network = std::move(end);
    world.network->declare<xgame::DialogueAnswer>(xworld::SentBy::players);
    return made;
}

const xworld::Client* client_of(const World& world) {
    return dynamic_cast<const xworld::Client*>(world.network.get());
}

}  // namespace

xnet::Options link_options(const std::string& password, const xnet::Conditions& conditions) {
    return {.game = "The Chalice",
            .password = password,
            .conditions = conditions,
            .max_guests = most_heroes - 1};
}

xworld::Server& host(World& world, xnet::Host link, const std::string& name, int players) {
    world.voyage().awaited = players;
    return connect<xworld::Server>(world, std::move(link), xworld::ServerOptions{.name = name});
}

xworld::Client& join(World& world, xnet::Guest link, const std::string& name) {
    return connect<xworld::Client>(world, std::move(link), xworld::ClientOptions{.name = name});
}

// The new objects get new ids, so a guest never takes one for an old one that has changed.
void start_again(World& world, World& fresh) {
    fresh.objects.set_next_id(world.objects.next_id());
    populate(fresh);
    world.raise_island(fresh.island.seed);
    xworld::load_from_bytes(world, xworld::save_to_bytes(fresh));
}

bool has_arrived(World& world) {
    const xworld::Client* client = client_of(world);
    const bool is_whole = client == nullptr || (client->status() >= xworld::ClientStatus::playing &&
                                                world.objects.count<Voyage>() == 1);
    return is_whole && world.hero();
}

std::optional<std::string> why_cut_off(const World& world) {
    const xworld::Client* client = client_of(world);
    const bool has_left = client != nullptr && client->status() == xworld::ClientStatus::left;
    return has_left ? std::optional(client->reason()) : std::nullopt;
}

}  // namespace adventure
