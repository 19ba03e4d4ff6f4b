// An arena for several players. Each is predicted at home, and shots hit what the shooter saw.

#include <xgfx/import.hpp>
#include <xworld/network.hpp>
#include <xworld/view.hpp>
#include <xworld/xworld.hpp>

#include "common/stage.hpp"

#include <iostream>
#include <list>
#include <thread>

namespace {

using xworld::Object;
using xworld::PlayerId;
using xworld::Transform;

constexpr const char* usage = R"(usage: network [--host|--join|--dedicated ADDRESS:PORT] [FLAGS]

An arena. By default you and three computer players join a server inside the program, at 150 ms
round trip and 5% loss. The computer also plays for you until you move or shoot.

  --host ADDRESS:PORT    Play, and let others join. ":7777" listens on every network.
  --join ADDRESS:PORT    Join a host.
  --dedicated ADDRESS:PORT  Host with no window and no player.
  --name TEXT, --password TEXT
  --lag MS, --loss SHARE Worsen the link each way.
  --skip SECONDS         Play that long before the first picture.)";

constexpr float tick_seconds = 1.0F / 60;
constexpr std::array<glm::vec4, 4> colors{
    {{1, 0.7F, 0.1F, 1}, {0.1F, 0.5F, 1, 1}, {1, 0.15F, 0.1F, 1}, {0.2F, 0.9F, 0.25F, 1}}};

// All that a player sends in a tick.
struct Orders {
    glm::vec2 move{0.0F};
    glm::vec2 aim{0.0F};
    bool fire = false;
};

struct Fighter {
    float reload = 0.0F;
    int hits = 0;
};

struct Shot {
    PlayerId player = 0;
    glm::vec3 from{0.0F};
    glm::vec3 to{0.0F};
    float age = 0.0F;  // It is not in the table, so it is not sent.
};

void describe(xcore::FieldTable<Orders>& table) {
    table.name("orders")
        .field("move", &Orders::move, {.min = -1, .max = 1})
        .field("aim", &Orders::aim, {.min = -1, .max = 1})
        .field("fire", &Orders::fire);
}

void describe(xcore::FieldTable<Fighter>& table) {
    table.name("fighter")
        .field("reload", &Fighter::reload, {.replicated = true})
        .field("hits", &Fighter::hits, {.replicated = true});
}

void describe(xcore::FieldTable<Shot>& table) {
    table.name("shot")
        .field("player", &Shot::player)
        .field("from", &Shot::from)
        .field("to", &Shot::to);
}

glm::vec2 on_floor(const glm::vec3& point) {
    return {point.x, point.z};
}

void build_arena(xgame::Objects& objects) {
    objects.spawn(xworld::Environment{
        .sun = {.direction = {-0.6F, -0.75F, -0.35F}, .intensity = 0.95F, .shadow_distance = 45}});
    const auto add = [&](glm::vec3 place, glm::vec3 size, glm::vec3 color) {
        objects.spawn(Transform{place}, xworld::Primitive{.size = size, .color = {color, 1}},
                      xworld::Collider{});
    };
    add({0, -0.6F, 0}, {200, 1, 200}, {0.05F, 0.11F, 0.035F});
    for (int tile = 0; tile < 45; ++tile) {
        const glm::ivec3 cell(tile % 9 - 4, 0, tile / 9 - 2);
        add(glm::vec3(cell) * glm::vec3(2, 0, 2.2F) - glm::vec3(0, 0.5F, 0), {2, 1, 2.2F},
            glm::vec3(0.1F, 0.11F, 0.14F) * (tile % 2 == 0 ? 1.0F : 1.35F));
    }
    for (const float side : {-1.0F, 1.0F}) {
        add({0, 0.35F, side * 5.5F}, {18.5F, 0.9F, 0.5F}, {0.36F, 0.3F, 0.22F});
        add({side * 9, 0.35F, 0}, {0.5F, 0.9F, 10.5F}, {0.36F, 0.3F, 0.22F});
        add({side * 2.2F, 0.8F, side * -0.9F}, {1, 1.6F, 1}, {0.36F, 0.17F, 0.07F});
    }
}

// One computer's copy of the game, as the server or as a client.
struct Machine {
    Machine(xnet::Host host, const std::string& name, bool is_dedicated) {
        build_arena(world.objects);
        const auto spawn = [this](const xworld::Player& player) {
            const float angle = 2.4F * static_cast<float>(player.id);
            return world.objects.spawn(
                Transform{{6 * std::cos(angle), 0, 4 * std::sin(angle)}},
                Fighter{.reload = angle / 9},
                xworld::Character{.radius = 0.4F, .turn_rate = 0, .solid = true},
                xworld::Model{.asset = "character.glb",
                              .tint = (colors[player.id % 4] + 0.4F) / 1.4F},
                xworld::Animation{});
        };
        server = std::make_unique<xworld::Server>(
            world, std::move(host), controls(),
            xworld::ServerOptions{.spawn = spawn, .is_dedicated = is_dedicated, .name = name});
        set_up();
    }

    Machine(xnet::Guest guest, const std::string& name) {
        client = std::make_unique<xworld::Client>(world, std::move(guest), controls(),
                                                  xworld::ClientOptions{.name = name});
        set_up();
    }

    [[nodiscard]] xworld::Multiplayer& game() const {
        return server ? static_cast<xworld::Multiplayer&>(*server) : *client;
    }

    void set_up() {
        world.objects.add_types<Fighter>();
        game().declare<Shot>(xworld::SentBy::server);
        game().on<Shot>([this](PlayerId /*from*/, const Shot& shot) {
            if (server || shot.player != game().player()) {
                shots.push_back(shot);  // A client has shown its own already.
            }
        });
    }

    // The server runs this for every player, and a client for its own, without waiting.
    xworld::Controls controls() {
        return xworld::controls<Orders>([this](xworld::World& /*world*/, Object hero,
                                               const Orders& orders,
                                               const xworld::InputTick& tick) {
            world.objects.get<xworld::Character>(hero).velocity = {4 * orders.move.x, 0,
                                                                   4 * orders.move.y};
            auto& place = world.objects.get<Transform>(hero);
            place.rotation =
                glm::angleAxis(std::atan2(orders.aim.x, orders.aim.y), glm::vec3(0, 1, 0));
            float& reload = world.objects.get<Fighter>(hero).reload;
            reload = std::max(reload - tick.seconds, 0.0F);
            if (orders.fire && reload == 0.0F) {
                reload = 0.7F;
                if (!tick.is_replay) {
                    shoot(hero, tick.player,
                          {place.position + glm::vec3(0, 1.1F, 0),
                           place.rotation * glm::vec3(0, 0, 1)});
                }
            }
        });
    }

    void shoot(Object hero, PlayerId player, xcore::Ray ray) {
        ray.origin = ray.at(0.5F);
        // The server puts the others back to where this player saw them.
        const auto hit = server ? server->raycast(player, ray, 14) : world.raycast(ray, 14);
        const Shot shot{player, ray.origin, hit ? hit->position : ray.at(14)};
        if (!server) {
            shots.push_back(shot);
            return;
        }
        server->send_to_all(shot);
        if (hit && world.objects.find<const Fighter>(hit->object) != nullptr) {
            ++world.objects.get<Fighter>(hero).hits;
            world.objects.get<xworld::Character>(hit->object).jump = 0.4F;
        }
    }

    // The computer runs in loops, and aims at the next player as this machine shows them.
    [[nodiscard]] Orders computer_orders() const {
        const Object hero = game().own_object();
        const PlayerId id = game().player().value_or(0);
        const auto players = game().players();
        if (!hero) {
            return {};
        }
        const auto next = std::ranges::upper_bound(players, id, {}, &xworld::Player::id);
        const Object foe = game().object_of(next != players.end() ? next->id : players.front().id);
        const float angle = static_cast<float>(world.seconds() * (0.45 + 0.03 * id) + 2.4 * id);
        const glm::vec2 here = on_floor(world.world_transform(hero).position);
        return {
            glm::vec2(6 * std::cos(angle), 3.8F * std::sin(angle)) - here,
            foe ? direction(on_floor(world.world_transform(foe).position) - here) : glm::vec2(0),
            foe && foe != hero};
    }

    static glm::vec2 direction(glm::vec2 offset) {
        return offset / std::max(glm::length(offset), 0.01F);
    }

    void tick(const std::optional<Orders>& orders) {
        game().set_input(orders ? *orders : computer_orders());
        world.tick({tick_seconds});
        for (Shot& shot : shots) {
            shot.age += tick_seconds;
        }
        std::erase_if(shots, [](const Shot& shot) { return shot.age > 0.4F; });
        if (client && client->status() == xworld::ClientStatus::left) {
            throw std::runtime_error(client->reason());
        }
    }

    xworld::World world{{.importer = xgfx::cook_asset}};
    std::unique_ptr<xworld::Server> server;
    std::unique_ptr<xworld::Client> client;
    std::vector<Shot> shots;
};

Orders read_orders(const mingl::Input& input, const xcore::Ray& cursor, const glm::vec3& hero) {
    using enum mingl::Key;
    const glm::vec3 target =
        cursor.at((1.1F - cursor.origin.y) / std::min(cursor.direction.y, -0.01F));
    return {{input.value(d) - input.value(a), input.value(s) - input.value(w)},
            Machine::direction(on_floor(target - hero)),
            input.held(space) || input.held(mingl::MouseButton::left)};
}

void annotate(examples::Stage& stage, const Machine& own, const xworld::View& view,
              const xgfx::Camera& camera, glm::ivec2 size) {
    for (const Shot& shot : own.shots) {
        stage.overlay().world_line(shot.from, shot.to,
                                   {.color = colors[shot.player % 4], .width = 6 - 14 * shot.age});
    }
    for (const xworld::Player& player : own.game().players()) {
        const Object hero = own.game().object_of(player.id);
        const auto* fighter = own.world.objects.find<const Fighter>(hero);
        const auto pixel =
            fighter != nullptr
                ? camera.pixel_of(view.transform(hero).position + glm::vec3(0, 2.3F, 0), size)
                : std::nullopt;
        if (pixel) {
            stage.overlay().text(xcore::concat(player.name, "  ", fighter->hits), *pixel,
                                 stage.text_style(xgfx::Anchor::bottom));
        }
    }
    const xnet::Stats link = own.client ? own.client->stats().link : xnet::Stats();
    stage.overlay().text(
        own.server ? "Hosting at " + own.server->host().address()
                   : xcore::concat(std::lround(link.round_trip * 1000), " ms round trip, ",
                                   std::lround(link.loss * 100), "% lost, ",
                                   std::lround(link.received_per_second / 1000), " kB/s"),
        glm::vec2(size) * glm::vec2(0.5F, 0.03F), stage.text_style(xgfx::Anchor::top));
}

void play(Machine& own, const examples::StageOptions& options,
          const std::function<void(const std::optional<Orders>&)>& tick) {
    xworld::View view(own.world);
    view.wait();
    examples::Stage stage(options);
    xgfx::Camera camera{.position = {0, 12.5F, 12.6F}};
    camera.look_at({0, 0, 0.3F});
    std::optional<Orders> orders;  // The computer plays until there are some.
    for (xgame::FixedStep clock; const auto frame = stage.next_frame();) {
        const Object hero = own.game().own_object();
        const Orders given =
            read_orders(stage.input(), camera.ray(stage.input().cursor(), frame->size),
                        hero ? view.transform(hero).position : glm::vec3(0));
        if (orders || given.fire || given.move != glm::vec2(0)) {
            orders = given;
        }
        for (clock.advance(frame->seconds); clock.next_tick();) {
            tick(orders);
        }
        view.update({frame->seconds, clock.fraction()});
        stage.draw(view.scene(), camera);
        annotate(stage, own, view, camera, frame->size);
    }
}

void network(examples::Arguments& arguments) {
    const auto dedicated = arguments.text("--dedicated");
    const auto host = dedicated ? dedicated : arguments.text("--host");
    const auto join = host ? std::nullopt : arguments.text("--join");
    const bool is_local = !host && !join;
    const std::string name = arguments.text("--name").value_or(is_local ? "You" : "Player");
    const xnet::Options options{
        .game = "xengine arena",
        .password = arguments.text("--password").value_or(""),
        .conditions = {
            .lag = arguments.integer("--lag", 0, 2000).value_or(is_local ? 75 : 0) / 1000.0,
            .loss = arguments.number("--loss").value_or(is_local ? 0.05F : 0.0F)}};
    const int skipped_ticks = 60 * arguments.integer("--skip", 0, 3600).value_or(is_local ? 3 : 0);
    examples::StageOptions stage_options(arguments, "xengine: network");
    stage_options.keys = {{"W A S D", "Move"}, {"Mouse", "Aim"}, {"Space, left button", "Shoot"}};
    arguments.finish();

    xnet::LocalLink link;
    std::list<Machine> others;
    if (is_local) {
        others.emplace_back(xnet::Host(link, options), "", true);
        for (const char* other : {"Ada", "Ben", "Cleo"}) {
            others.emplace_back(xnet::Guest(link, options), other);
        }
    }
    Machine own =
        host ? Machine(xnet::Host(*host, options), name, dedicated.has_value())
             : Machine(join ? xnet::Guest(*join, options) : xnet::Guest(link, options), name);
    if (own.server) {
        std::cout << own.server->host().address() << " is open\n" << std::flush;
    }
    auto next_tick = std::chrono::steady_clock::now();
    const auto tick = [&](const std::optional<Orders>& orders, bool waits) {
        link.advance(tick_seconds);
        for (Machine& other : others) {
            other.tick({});
        }
        own.tick(orders);
        if (waits) {
            std::this_thread::sleep_until(next_tick += std::chrono::microseconds(16'667));
        }
    };
    if (dedicated) {
        while (stage_options.window.frames == 0 ||
               own.world.ticks() < stage_options.window.frames) {
            tick({}, true);
        }
        return;
    }
    for (int count = 0; count < skipped_ticks; ++count) {
        tick({}, !is_local);
    }

    play(own, stage_options, [&](const std::optional<Orders>& orders) { tick(orders, false); });
}

}  // namespace

int main(int argc, char** argv) {
    return examples::run(argc, argv, usage, network);
}
