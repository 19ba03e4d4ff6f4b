// Whole worlds, which must come out the same on every client whatever the link does.

#include "network/party.hpp"
#include "support/catch.hpp"

#include <numeric>

namespace party {
namespace {

// Writes down the replicated state by way of JSON, which shares no code with replication.
std::string census(World& world) {
    const xgame::Objects& objects = world.objects;
    const xcore::References references{[&](xcore::AnyHandle handle) {
                                           const xgame::ObjectId id =
                                               objects.id_of({handle.index, handle.generation});
                                           return id != 0 ? xcore::Value(id) : xcore::Value();
                                       },
                                       {}};
    std::string text;
    for (const Object object : objects.all()) {
        text += xcore::concat("\n", objects.id_of(object), ":");
        for (const char* name :
             {"name", "transform", "parent", "collider", "light", "sack", "owner"}) {
            if (const xcore::ConstAnyRef component = objects.read(object, objects.type(name))) {
                text += to_json(to_value(component, {.references = &references}));
            }
        }
        const auto* tally = objects.find<Tally>(object);
        text += tally != nullptr ? std::to_string(tally->shots) : "";
    }
    return text;
}

// Spawns, kills, moves, links and changes things at random.
class Churn {
public:
    Churn(World& world, std::uint64_t seed) : world_(world), random_(seed) {}

    void tick() {
        xgame::Objects& objects = world_.objects;
        std::erase_if(things_, [&](Object thing) { return !objects.alive(thing); });
        while (things_.size() < 24) {
            things_.push_back(
                objects.spawn(Transform{random_.vector(20, 40)}, Sack{.target = any()}));
        }
        for (std::size_t index = 0; index < 4; ++index) {
            objects.get<Transform>(things_[index]).position += random_.vector(-0.1F, 0.1F);
        }
        const Object thing = any();
        Sack& sack = objects.get<Sack>(thing);
        switch (random_.below(20)) {
        case 0:
        case 1:
            world_.kill(thing);
            break;
        case 2:
        case 3:
            adopt(thing, any());
            break;
        case 4:
            objects.remove<Parent>(thing);
            break;
        case 5:
            objects.add(thing, Light{.intensity = random_.between(0, 9)});
            break;
        case 6:
            objects.remove<Light>(thing);
            break;
        case 7:
            sack.label.assign(random_.below(30), 'x');
            sack.target = any();
            break;
        case 8:
            sack.items.resize(random_.below(8) == 0 ? 500 : random_.below(5));
            std::ranges::generate(sack.items, [this] { return random_.next(); });
            break;
        case 9:
        case 10:
            objects.add(thing,
                        Relevance{random_.below(2) == 0 ? Audience::nobody : Audience::nearby});
            break;
        case 11:
            world_.teleport(thing, {random_.vector(20, 40), random_.rotation()});
            break;
        default:
            break;
        }
    }

    void reveal_all() {
        world_.objects.each<Relevance>([](Object, Relevance& relevance) { relevance = {}; });
    }

private:
    Object any() { return things_.empty() ? Object() : things_[random_.below(things_.size())]; }

    void adopt(Object child, Object parent) {
        for (Object above = parent; above != child;) {
            const auto* link = world_.objects.find<const Parent>(above);
            if (link == nullptr) {
                world_.objects.add(child, Parent{parent});
                return;
            }
            above = link->object;
        }
    }

    World& world_;
    test::Random random_;
    std::vector<Object> things_;
};

bool has_all_parents(World& world) {
    bool has_all = true;
    world.objects.each<const Parent>(
        [&](Object, const Parent& parent) { has_all &= world.objects.alive(parent.object); });
    return has_all;
}

void converge(std::uint64_t seed, int ticks) {
    CAPTURE(seed);
    const test::LogCapture log;
    Party party(poor(seed), {.bytes_per_second = seed % 2 == 0 ? 64'000.0 : 6'000.0});
    Churn churn(party.world, seed);
    test::Random random(seed);
    party.invite({.name = "stays"});
    Guest& killed = party.invite({.name = "is killed"});
    party.invite({.name = "leaves"});
    bool is_whole = true;
    party.run(ticks, [&](int tick) {
        churn.tick();
        if (tick == ticks / 2) {
            killed.is_running = false;
            party.guests.pop_back();
            party.invite({.name = "comes late"});
        }
        for (Guest& guest : party.guests) {
            const glm::vec2 way(random.between(-1, 1), random.between(-1, 1));
            guest.client.set_input(Orders{way, random.below(40) == 0, random.below(9) == 0});
            is_whole &= has_all_parents(guest.world);
        }
    });
    churn.reveal_all();
    for (Guest& guest : party.guests) {
        guest.client.set_input(Orders{});
    }
    party.run(240);

    CHECK(is_whole);
    CHECK(party.server.players().size() == 2);
    CHECK(party.world.objects.count<Owner>() == 2);
    for (Guest& guest : party.guests) {
        if (guest.is_running) {
            CHECK(guest.client.players().size() == 2);
            CHECK(census(guest.world) == census(party.world));
        }
    }
    CHECK(log.text().empty());
}

TEST_CASE("At 150 ms and 5% loss, worlds converge through joins, leaves and a killed client") {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        converge(seed, 300);
    }
}

TEST_CASE("They do so for many seeds and longer games", "[.][long]") {
    for (std::uint64_t seed = 4; seed <= 100; ++seed) {
        converge(seed, 900);
    }
}

TEST_CASE("A late joiner shows nothing until it has the whole world, and keeps its own objects") {
    Party party(poor(1), {.bytes_per_second = 4'000});
    test::Random random(1);
    for (int index = 0; index < 300; ++index) {
        party.world.objects.spawn(Transform{random.vector(5, 50)}, Primitive{});
    }
    party.run(60);
    Guest& guest = party.invite();
    const Object local = guest.world.objects.spawn(Transform{}, Light{});
    std::size_t most_while_loading = 0;
    party.run_until([&] {
        if (guest.client.status() == ClientStatus::loading) {
            most_while_loading = std::max(most_while_loading, guest.world.objects.size());
        }
        return guest.client.status() == ClientStatus::playing;
    });
    CHECK(most_while_loading == 1);
    CHECK(guest.world.objects.size() == party.world.objects.size() + 1);
    CHECK(guest.world.objects.alive(local));
    CHECK(guest.client.own_object());
    CHECK(party.server.stats(1).has_world);
}

TEST_CASE("An object at rest costs nothing, and a steady tick allocates nothing") {
    Party party;
    const Object mover = party.world.objects.spawn(Transform{{9, 0, 0}}, Collider{});
    for (int index = 0; index < 100; ++index) {
        std::ignore =
            party.world.objects.get<Transform>(party.world.objects.spawn(Transform{}, Light{}));
    }
    Guest& guest = party.join();
    party.run(60);
    const ClientStats before = party.server.stats(1);
    party.run(60);
    CHECK(party.server.stats(1).objects_sent == before.objects_sent);

    const std::function move = [&](int /*tick*/) {
        party.world.objects.get<Transform>(mover).position.x += 0.1F;
        guest.client.set_input(Orders{{0, 1}});
    };
    party.run(420, move);  // Each of the buffers that are used in turn has to have grown.
    CHECK(test::count_allocations([&] { party.run(60, move); }) == 0);
}

TEST_CASE("Within a tight budget nothing starves, and a higher priority is sent more often") {
    constexpr double budget = 5'000;
    Party party(clean, {.bytes_per_second = budget});
    test::Random random(2);
    std::vector<Object> things;
    things.reserve(80);
    for (int index = 0; index < 80; ++index) {
        things.push_back(party.world.objects.spawn(
            Sack{.items = {0, 0, 0, 0}}, Relevance{.priority = index < 40 ? 1.0F : 4.0F}));
    }
    Guest& guest = party.join();
    std::vector<int> updates(things.size());
    std::vector<std::uint32_t> seen(things.size());
    const std::uint64_t sent_before = party.server.stats(1).link.sent;
    party.run(240, [&](int /*tick*/) {
        for (std::size_t index = 0; index < things.size(); ++index) {
            std::ranges::generate(party.world.objects.get<Sack>(things[index]).items,
                                  [&] { return random.next(); });
            const auto& copy =
                guest.world.objects.get<const Sack>(party.copy_of(things[index], guest));
            updates[index] += std::exchange(seen[index], copy.items[0]) != copy.items[0] ? 1 : 0;
        }
    });
    CHECK(static_cast<double>(party.server.stats(1).link.sent - sent_before) < 4 * budget * 1.1);
    CHECK(std::ranges::min(updates) >= 2);
    const int low = std::accumulate(updates.begin(), updates.begin() + 40, 0);
    const int high = std::accumulate(updates.begin() + 40, updates.end(), 0);
    CHECK(high > 3 * low);
    CHECK(high < 5 * low);
}

TEST_CASE("Objects come and go with relevance, with their parents, and references follow them") {
    Party party(poor(3), {.relevance_radius = 20});
    xgame::Objects& objects = party.world.objects;
    const Object far = objects.spawn(Transform{{100, 0, 0}});
    const Object root = objects.spawn(Transform{{-100, 0, 0}});
    const Object child = objects.spawn(Transform{{105, 0, 0}}, Parent{root}, Sack{.target = far});
    const Object beacon = objects.spawn(Transform{{0, 0, 150}}, Relevance{Audience::everyone});
    const Object hand = objects.spawn(Transform{}, Owner{2, false}, Relevance{Audience::owner});
    const Object card = objects.spawn(Transform{}, Parent{hand});
    Guest& first = party.join();
    Guest& second = party.join();
    const auto has = [&](const Guest& guest) {
        std::string marks;
        for (const Object object : {party.floor, far, root, child, beacon, hand, card}) {
            marks += party.copy_of(object, guest) ? '+' : '-';
        }
        return marks;
    };
    const auto target = [&] {
        return first.world.objects.get<const Sack>(party.copy_of(child, first)).target;
    };
    CHECK(has(first) == "+-+++--");
    CHECK(has(second) == "+-+++++");
    CHECK(!target());

    for (int round = 0; round < 2; ++round) {
        party.world.teleport(far, {{10, 0, 0}});
        party.run(45);
        CHECK(first.world.objects.id_of(target()) == objects.id_of(far));
        party.world.teleport(far, {{50, 0, 0}});
        party.run(45);
        CHECK(!first.world.objects.alive(target()));
    }
    party.world.teleport(party.hero_of(first), {{60, 0, 0}});
    party.run(45);
    CHECK(has(first) == "++--+--");
}

TEST_CASE("A save that is loaded on the server replaces the clients' worlds, and all play on") {
    Party party(poor(4));
    Churn churn(party.world, 4);
    Guest& first = party.join();
    party.run(40, [&](int /*tick*/) { churn.tick(); });
    churn.reveal_all();
    const xcore::Bytes save = save_to_bytes(party.world);
    Guest& second = party.invite();
    party.run(90, [&](int /*tick*/) {
        churn.tick();
        first.client.set_input(Orders{{1, 0}});
    });
    first.client.set_input(Orders{});
    party.run(30);
    load_from_bytes(party.world, save);
    party.run(120);
    CHECK(party.world.objects.count<Owner>() == 2);
    CHECK(census(first.world) == census(party.world));
    CHECK(census(second.world) == census(party.world));
    CHECK(place_of(first.world, first.client.own_object()).x == 0.0F);

    first.client.set_input(Orders{{1, 0}});
    party.run(60);
    CHECK(place_of(party.world, party.hero_of(first)).x > 3.0F);
}

}  // namespace
}  // namespace party
