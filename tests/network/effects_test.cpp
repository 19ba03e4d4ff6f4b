// Things that are brief or come in parts, which loss must not take away or tear apart.

#include "network/party.hpp"
#include "support/catch.hpp"

#include <map>

namespace party {
namespace {

TEST_CASE("A sound or a burst is shown once and briefly, however soon its object dies") {
    Party party(poor(21));
    Guest& guest = party.join();
    xgame::Objects& objects = party.world.objects;
    std::map<std::string, int> ticks_shown;
    int arrivals = 0;
    guest.world.objects.on<Name, Arrived>([&](Object, Name& name, const Arrived& arrived) {
        arrivals += arrived.is_new && name.text.starts_with("effect") ? 1 : 0;
    });
    constexpr int count = 150;
    Object doomed;
    Object bell;
    party.run(4 * count + 60, [&](int tick) {
        const std::string name = xcore::concat("effect ", tick);
        party.world.kill(std::exchange(doomed, {}));
        if (tick % 4 == 0 && tick < 4 * count) {
            doomed = objects.spawn(Transform{});
            const Object part = objects.spawn(Name{name}, Transform{}, Parent{doomed});
            tick % 8 == 0 ? void(objects.add(part, Sound{"pop"}))
                          : void(objects.add(part, Emitter{.bursts = {{}}}));
        } else if (tick == 1) {
            bell = objects.spawn(Name{"bell"}, Sound{.asset = "ring", .playing = false});
        } else if (tick == 61) {
            objects.get<Sound>(doomed = bell).play();
        } else if (tick == 2) {
            doomed = objects.spawn(Name{"secret"}, Sound{"pop"}, Relevance{Audience::owner});
        }
        guest.world.objects.each<const Name>([&](Object self, const Name& shown) {
            const auto* sound = guest.world.objects.find<const Sound>(self);
            if (sound != nullptr ? sound->playing : shown.text.starts_with("effect")) {
                ++ticks_shown[shown.text];
            }
        });
    });
    CHECK(arrivals == count);
    CHECK((ticks_shown.size() == count + 1 && ticks_shown.contains("bell")));
    CHECK(std::ranges::all_of(ticks_shown, [](const auto& shown) { return shown.second <= 12; }));
    CHECK(guest.world.objects.size() == objects.size());
}

TEST_CASE("A new object comes with all its parts, under loss and within a tight budget") {
    Party party({.lag = 0.075, .loss = 0.2}, {.bytes_per_second = GENERATE(64'000.0, 6'000.0)});
    Guest& guest = party.join();
    xgame::Objects& objects = party.world.objects;
    std::vector<std::size_t> parts;
    guest.world.objects.on<Sack, Arrived>([&](Object self, Sack&, const Arrived&) {
        parts.push_back(guest.world.children(self).size());
    });
    test::Random random(4);
    party.run(200, [&](int tick) {
        for (int cart = 0; cart < 4 && tick % 10 == 0 && tick < 50; ++cart) {
            const Object root = objects.spawn(Transform{random.vector(0, 50)}, Sack{});
            for (int part = 0; part < 12; ++part) {
                objects.spawn(Transform{random.vector(0, 5), random.rotation()}, Parent{root});
            }
        }
        objects.each<const Sack, Transform>(
            [](Object, const Sack&, Transform& place) { place.position.x += step; });
    });
    CHECK(parts == std::vector<std::size_t>(20, 12));
}

}  // namespace
}  // namespace party
