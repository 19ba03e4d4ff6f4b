// A server with 16 walking players and 2,000 other objects, of which 200 move, on a link with a
// round trip of 150 ms. Every client gets every object, and the budget is so high that it holds
// none back.

#include <xworld/network.hpp>
#include <xworld/xworld.hpp>

#include <xcore/error.hpp>

#include "workload.hpp"

#include <ctime>
#include <list>

namespace bench {
namespace {

using xworld::Object;
using xworld::Transform;

constexpr int arena_clients = 16;
constexpr int arena_rate = 60;  // Ticks a second, of which every third has a snapshot.
constexpr float arena_step = 1.0F / arena_rate;

struct Stick {
    glm::vec2 way{0.0F};
};

void describe(xcore::FieldTable<Stick>& table) {
    table.name("stick").field("way", &Stick::way, {.min = -1, .max = 1, .step = 1.0 / 128});
}

xworld::Controls stick_controls() {
    return xworld::controls<Stick>([](xworld::World& world, Object hero, const Stick& stick,
                                      const xworld::InputTick& /*tick*/) {
        world.objects.get<xworld::Character>(hero).velocity =
            4.0F * glm::vec3(stick.way.x, 0, stick.way.y);
    });
}

class Arena {
public:
    struct Costs {
        double bytes = 0.0;    // A second, for the client that gets the most.
        double objects = 0.0;  // In each snapshot, for the client that gets the fewest.
        double seconds = 0.0;  // Of the server's CPU time, for each snapshot and its three ticks.
    };

    explicit Arena(double loss) : link_({.lag = 0.075, .loss = loss}) {
        world_.objects.spawn(Transform{{0, -0.5F, 0}},
                             xworld::Collider{.size = glm::vec3(900, 1, 900)});
        for (int index = 0; index < 2000; ++index) {
            const glm::vec2 place = world_.random.in_disc(200.0F);
            const Object object = world_.objects.spawn(Transform{{place.x, 3, place.y}},
                                                       xworld::Primitive{}, xworld::Collider{});
            if (index % 10 == 0) {
                movers_.push_back({object, world_.random.between(1, 6), world_.random.between(0, 6),
                                   world_.random.between(-2, 2)});
            }
        }
        for (int index = 0; index < arena_clients; ++index) {
            guests_.emplace_back(link_);
        }
        std::ignore = run(3, true);
    }

    Costs run(int seconds, bool moves) {
        std::vector<xworld::ClientStats> before;
        for (xworld::PlayerId player = 1; player <= arena_clients; ++player) {
            before.push_back(server_.stats(player));
        }
        std::clock_t spent = 0;
        for (int tick = 0; tick < seconds * arena_rate; ++tick) {
            link_.advance(arena_step);
            float heading = static_cast<float>(world_.seconds());
            for (Guest& guest : guests_) {
                heading += 1.0F;
                guest.client.set_input(Stick{moves ? glm::vec2(std::sin(heading), std::cos(heading))
                                                   : glm::vec2(0.0F)});
                guest.world.tick({arena_step});
            }
            if (moves) {
                move();
            }
            spent -= std::clock();
            world_.tick({arena_step});
            spent += std::clock();
        }
        const double snapshots = 20.0 * seconds;
        Costs costs{0.0, HUGE_VAL, static_cast<double>(spent) / CLOCKS_PER_SEC / snapshots};
        for (xworld::PlayerId player = 1; player <= arena_clients; ++player) {
            const xworld::ClientStats now = server_.stats(player);
            const xworld::ClientStats& then = before[player - 1];
            costs.bytes = std::max(costs.bytes,
                                   static_cast<double>(now.link.sent - then.link.sent) / seconds);
            costs.objects =
                std::min(costs.objects,
                         static_cast<double>(now.objects_sent - then.objects_sent) / snapshots);
        }
        return costs;
    }

    [[nodiscard]] bool has_converged() const {
        return std::ranges::all_of(guests_, [this](const Guest& guest) {
            return std::ranges::all_of(world_.objects.all(), [&](Object object) {
                const Object copy = guest.world.objects.with_id(world_.objects.id_of(object));
                return copy && xcore::same_fields(guest.world.objects.get<Transform>(copy),
                                                  world_.objects.get<Transform>(object));
            });
        });
    }

private:
    struct Mover {
        Object object;
        float speed;
        float heading;
        float turning;
    };

    struct Guest {
        explicit Guest(const xnet::LocalLink& link)
            : client(world, xnet::Guest(link), stick_controls()) {}

        xworld::World world;
        xworld::Client client;
    };

    // Each goes at its own speed along a curve, up and down as over hills, and faces its way.
    void move() {
        for (Mover& mover : movers_) {
            mover.heading += mover.turning * arena_step;
            auto& transform = world_.objects.get<Transform>(mover.object);
            transform.rotation = glm::angleAxis(mover.heading, glm::vec3(0, 1, 0));
            transform.position += transform.rotation * glm::vec3(0, 0, mover.speed * arena_step);
            transform.position.y = 4.0F + std::sin(0.3F * transform.position.x);
        }
    }

    Object spawn_hero(const xworld::Player& player) {
        return world_.objects.spawn(Transform{{static_cast<float>(player.id), 0, 0}},
                                    xworld::Character{}, xworld::Primitive{});
    }

    xnet::LocalLink link_;
    xworld::World world_;
    xworld::Server server_{
        world_,
        xnet::Host(link_),
        stick_controls(),
        {.spawn = [this](const xworld::Player& player) { return spawn_hero(player); },
         .is_dedicated = true,
         .bytes_per_second = 1e6}};
    std::list<Guest> guests_;
    std::vector<Mover> movers_;
};

Figures measure_snapshots() {
    Arena arena(0.0);
    const Arena::Costs busy = arena.run(3, true);
    std::ignore = arena.run(2, false);
    const Arena::Costs still = arena.run(1, false);
    return {{"bytes_per_second", busy.bytes},
            {"bytes_per_second_at_rest", still.bytes},
            {"server", busy.seconds},
            {"server_at_rest", still.seconds}};
}

std::string check_snapshots() {
    Arena arena(0.05);
    const Arena::Costs busy = arena.run(2, true);
    std::ignore = arena.run(2, false);
    if (busy.objects < 200 || arena.run(1, false).objects > 0 || !arena.has_converged()) {
        xcore::fail(xcore::ErrorCode::bad_data,
                    "a moving object was left out, one at rest was sent, or a world differs");
    }
    return xcore::concat("at 5% loss each snapshot has ", busy.objects, " objects in ", busy.bytes,
                         " bytes a second; at rest none is sent, and all worlds are alike");
}

}  // namespace

std::vector<Workload> snapshot_workloads() {
    return {{.name = "net/snapshot", .check = check_snapshots, .measure = measure_snapshots}};
}

}  // namespace bench
