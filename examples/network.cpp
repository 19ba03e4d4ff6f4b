// An arena for several players. Each is predicted at home, and shots hit what the shooter saw.

#include <xgfx/import.hpp>
#include <xworld/network.hpp>
#include <xworld/view.hpp>
#include <xworld/xworld.hpp>

#include "common/stage.hpp"

#include <iostream>
#include <list>
#include <thread>

using namespace xworld;

namespace {

constexpr const char* usage = R"(usage: network [--host|--join|--dedicated ADDRESS:PORT] [FLAGS]

An arena. By default you and three computer players join a server inside the program, at 150 ms
round trip and 5% loss. The computer also plays for you until you move or shoot.

  --host, --join ADDRESS:PORT  Play with others. ":7777" listens on every network.
  --dedicated ADDRESS:PORT     Host with no window and no player.
  --name TEXT, --password TEXT
  --lag MS, --loss SHARE       Worsen the link each way.
  --skip SECONDS               Play that long before the first picture.)";

constexpr std::array<glm::vec4, 4> colors{
    {{1, 0.7F, 0.1F, 1}, {0.1F, 0.5F, 1, 1}, {1, 0.15F, 0.1F, 1}, {0.2F, 0.9F, 0.25F, 1}}};

// All that a player sends in a tick.
struct Orders {
    glm::vec3 move{0.0F};
    glm::vec3 target{0.0F};
    bool fire = false;
};

struct Fighter {
    float reload = 0.0F;
    glm::vec3 shot_at{0.0F};
    int hits = 0;
};

void describe(xcore::FieldTable<Orders>& table) {
    table.field("move", &Orders::move, {.min = -1, .max = 1})
        .field("target", &Orders::target, {.min = -99, .max = 99, .step = 0.01})
        .field("fire", &Orders::fire);
}

void describe(xcore::FieldTable<Fighter>& table) {
    table.name("fighter")
        .field("reload", &Fighter::reload, {.replicated = true})
        .field("shot_at", &Fighter::shot_at, {.replicated = true})
        .field("hits", &Fighter::hits, {.replicated = true});
}

// The server runs this for every player, and a client for its own, without waiting.
void steer(World& world, Object hero, const Orders& orders, const InputTick& tick) {
    auto& place = world.objects.get<Transform>(hero);
    auto& fighter = world.objects.get<Fighter>(hero);
    const glm::vec3 aim = orders.target - place.position;
    place.rotation = glm::angleAxis(std::atan2(aim.x, aim.z), glm::vec3(0, 1, 0));
    world.objects.get<Character>(hero).velocity = orders.move * glm::vec3(4, 0, 4);
    fighter.reload = std::max(fighter.reload - tick.seconds, 0.0F);
    if (!orders.fire || fighter.reload > 0.0F) {
        return;
    }
    const xcore::Ray ray{place.position + place.rotation * glm::vec3(0, 1.1F, 0.5F),
                         place.rotation * glm::vec3(0, 0, 1)};
    // The server puts the others back to where this player saw them.
    const bool is_server = tick.server != nullptr;
    const auto hit = is_server ? tick.server->raycast(tick.player, ray, 9) : world.raycast(ray, 9);
    fighter.reload = 0.7F;
    fighter.shot_at = hit ? hit->position : ray.at(9);
    if (is_server && hit && world.objects.find<const Fighter>(hit->object) != nullptr) {
        ++fighter.hits;
        world.objects.get<Character>(hit->object).jump = 0.4F;
    }
}

void build_arena(xgame::Objects& objects) {
    objects.spawn(Environment{
        .sun = {.direction = {-0.6F, -0.75F, -0.35F}, .intensity = 0.95F, .shadow_distance = 45}});
    const auto add = [&](glm::vec3 place, glm::vec3 size, glm::vec3 color) {
        objects.spawn(Transform{place}, Primitive{.size = size, .color = {color, 1}}, Collider{});
    };
    add({0, -0.6F, 0}, {200, 1, 200}, {0.05F, 0.11F, 0.035F});
    add({0, -0.5F, 0}, {18, 1, 11}, {0.12F, 0.13F, 0.16F});
    for (const float side : {-1.0F, 1.0F}) {
        add({0, 0.35F, side * 5.5F}, {18.5F, 0.9F, 0.5F}, {0.36F, 0.3F, 0.22F});
        add({side * 9, 0.35F, 0}, {0.5F, 0.9F, 10.5F}, {0.36F, 0.3F, 0.22F});
        add({side * 2.2F, 0.8F, side * -0.9F}, {1, 1.6F, 1}, {0.36F, 0.17F, 0.07F});
    }
}

glm::vec3 place_on_loop(PlayerId player, double seconds) {
    const double angle = seconds * (0.45 + 0.03 * player) + 2.4 * player;
    return {6 * std::cos(angle), 0, 3.8 * std::sin(angle)};
}

// One computer's copy of the game, as the server or as a client.
struct Machine {
    Machine(xnet::Host host, const std::string& name, bool is_dedicated) {
        build_arena(world.objects);
        const auto spawn = [this](const Player& player) {
            return world.objects.spawn(
                Transform{place_on_loop(player.id, 0)}, Fighter{}, Animation{},
                Character{.radius = 0.4F, .turn_rate = 0, .solid = true},
                Model{.asset = "character.glb", .tint = (colors[player.id % 4] + 0.4F) / 1.4F});
        };
        const ServerOptions options{.spawn = spawn, .is_dedicated = is_dedicated, .name = name};
        auto server = std::make_unique<Server>(world, std::move(host), rules, options);
        std::cout << server->host().address() << " is open\n" << std::flush;
        game = std::move(server);
        world.objects.add_types<Fighter>();
    }

    Machine(xnet::Guest guest, const std::string& name)
        : game(std::make_unique<Client>(world, std::move(guest), rules, ClientOptions{name})) {
        world.objects.add_types<Fighter>();
    }

    [[nodiscard]] glm::vec3 place_of(PlayerId player) const {
        const Object hero = game->object_of(player);
        return hero ? world.world_transform(hero).position : glm::vec3(0);
    }

    // Without orders the computer runs in loops, and shoots at the next player.
    void tick() {
        const PlayerId id = game->player().value_or(0);
        const glm::vec3 way = place_on_loop(id, world.seconds()) - place_of(id);
        game->set_input(orders.value_or(Orders{way, place_of(id % 4 + 1), true}));
        world.tick({1.0F / 60});
        const auto* client = dynamic_cast<const Client*>(game.get());
        if (client != nullptr && client->status() == ClientStatus::left) {
            throw std::runtime_error(client->reason());
        }
    }

    World world{{.importer = xgfx::cook_asset}};
    Controls rules = controls<Orders>(steer);
    std::unique_ptr<Multiplayer> game;
    std::optional<Orders> orders;
};

void play(Machine& own, const examples::StageOptions& options, const std::function<void()>& tick) {
    using enum mingl::Key;
    View view(own.world);
    view.wait();
    examples::Stage stage(options);
    xgfx::Camera camera{.position = {0, 12.5F, 12.6F}};
    camera.look_at({0, 0, 0.3F});
    for (xgame::FixedStep clock; const auto frame = stage.next_frame();) {
        const mingl::Input& input = stage.input();
        const xcore::Ray ray = camera.ray(input.cursor(), frame->size);
        const Orders given{{input.value(d) - input.value(a), 0, input.value(s) - input.value(w)},
                           ray.at((1.1F - ray.origin.y) / std::min(ray.direction.y, -0.01F)),
                           input.held(space) || input.held(mingl::MouseButton::left)};
        if (own.orders || given.fire || given.move != glm::vec3(0)) {
            own.orders = given;
        }
        for (clock.advance(frame->seconds); clock.next_tick();) {
            tick();
        }
        view.update({frame->seconds, clock.fraction()});
        stage.draw(view.scene(), camera);
        for (const Player& player : own.game->players()) {
            const Object hero = own.game->object_of(player.id);
            const auto* fighter = own.world.objects.find<const Fighter>(hero);
            if (fighter == nullptr) {
                continue;
            }
            const glm::vec3 chest = view.transform(hero).position + glm::vec3(0, 1.1F, 0);
            if (const float width = 14 * (fighter->reload - 0.3F); width > 0) {
                stage.overlay().world_line(chest, fighter->shot_at,
                                           {.color = colors[player.id % 4], .width = width});
            }
            if (const auto pixel = camera.pixel_of(chest + glm::vec3(0, 1.2F, 0), frame->size)) {
                stage.overlay().text(xcore::concat(player.name, "  ", fighter->hits), *pixel,
                                     stage.text_style(xgfx::Anchor::bottom));
            }
        }
    }
}

void network(examples::Arguments& arguments) {
    const auto dedicated = arguments.text("--dedicated");
    const auto host = dedicated ? dedicated : arguments.text("--host");
    const auto join = host ? std::nullopt : arguments.text("--join");
    const bool is_local = !host && !join;
    const std::string name = arguments.text("--name").value_or(is_local ? "You" : "Player");
    const double lag = arguments.integer("--lag", 0, 2000).value_or(is_local ? 75 : 0) / 1000.0;
    const double loss = arguments.number("--loss").value_or(is_local ? 0.05F : 0.0F);
    const xnet::Options options{.game = "xengine arena",
                                .password = arguments.text("--password").value_or(""),
                                .conditions = {.lag = lag, .loss = loss}};
    std::uint64_t unseen_ticks =
        60LL * arguments.integer("--skip", 0, 3600).value_or(is_local ? 3 : 0);
    examples::StageOptions stage(arguments, "xengine: network");
    stage.keys = {{"W A S D", "Move"}, {"Mouse", "Aim"}, {"Space, left button", "Shoot"}};
    arguments.finish();

    xnet::LocalLink link;
    std::list<Machine> machines;  // The last is yours.
    if (host) {
        machines.emplace_back(xnet::Host(*host, options), name, dedicated.has_value());
    } else if (join) {
        machines.emplace_back(xnet::Guest(*join, options), name);
    } else {
        machines.emplace_back(xnet::Host(link, options), "", true);
        for (const char* player : {"Ada", "Ben", "Cleo", name.c_str()}) {
            machines.emplace_back(xnet::Guest(link, options), player);
        }
    }
    const auto tick = [&] {
        link.advance(1.0 / 60);
        std::ranges::for_each(machines, &Machine::tick);
    };
    if (dedicated) {
        unseen_ticks = stage.window.frames != 0 ? stage.window.frames : UINT64_MAX;
    }
    for (auto due = std::chrono::steady_clock::now(); unseen_ticks > 0; --unseen_ticks) {
        tick();
        std::this_thread::sleep_until(due += std::chrono::microseconds(is_local ? 0 : 16'667));
    }
    if (!dedicated) {
        play(machines.back(), stage, tick);
    }
}

}  // namespace

int main(int argc, char** argv) {
    return examples::run(argc, argv, usage, network);
}
