// A mod sets each field of each built-in component to extreme values, and the world, its view and
// its server must go on.

#include "kit.hpp"

#include <xscript/mods.hpp>

#include <xworld/navigation.hpp>
#include <xworld/network.hpp>
#include <xworld/physics.hpp>
#include <xworld/view.hpp>

#include <xgfx/renderer.hpp>

#include "support/drawing.hpp"

#include <ctime>

namespace extremes_test {

// `trials(name)` lists the changes for one component, and `try(n)` makes a scene with one of them.
constexpr std::string_view vandal = R"(
local numbers = {0, -1, 1e-30, 999, 9e5, 9e8, 3e38, -3e38, 2^31 - 1, 2^53}
local list, made = {}, {}
local function scene(name)
    for _, object in ipairs(made) do if object.alive then object:kill() end end
    local root = world.create{transform = {}}
    local walker = world.create{transform = {}, character = {}, nav_agent = {goal = {3, 0, 3}},
                                parent = {object = root}, model = {asset = "none"}, animation = {}}
    local crate = world.create{transform = {position = {1, 0.5, 0}}, collider = {}, rigid_body = {},
                               trigger = {}, parent = {object = root}}
    made = {root, walker, crate}
    return made
end
local function add_trials(name, value, path)
    local function add(new) list[#list + 1] = {name, path, new} end
    local function below(key) local keys = {table.unpack(path)}; keys[#keys + 1] = key; return keys end
    if type(value) == "table" and next(value) then
        for key, part in pairs(value) do add_trials(name, part, below(key)) end
    elseif type(value) == "boolean" then
        add(not value)
    elseif type(value) == "table" then
        add{{}, {}}; add{"root", "walker"}
    elseif type(value) == "string" then
        add("../none")
    else
        for _, number in ipairs(numbers) do
            add(value == nil and {number, number, number} or number)
            if type(value) ~= "number" then add{x = number}; add{number, number, number} end
        end
    end
end
function trials(name, ...)
    list = {}
    local sample = world.create{[name] = {}}
    local fields = field.copy(sample[name])
    sample:kill()
    for _, key in ipairs{...} do add_trials(name, fields[key], {key}) end
    return #list
end
function prepare() scene() end
function try(number, host)
    local name, path, value = table.unpack(list[number])
    if type(value) == "table" and value[1] == "root" then value = {made[1], made[2], made[2]} end
    local place = made[host][name] or made[host]:add(name)
    for step = 1, #path - 1 do place = place[path[step]] end
    place[path[#path]] = value
    return table.concat(path, "."), value
end
)";

struct VandalisedGame : test::ScriptGame {
    VandalisedGame() {
        objects.spawn(xcore::Transform{{0, -0.5F, 0}},
                      xworld::Collider{.size = glm::vec3(8, 1, 8)});
        folder.write("mods/vandal/mod.json", R"({"name": "vandal", "version": "1.0.0"})");
        folder.write("mods/vandal/main.lua", vandal);
        static_cast<void>(xscript::load_mods(scripts, folder.path() / "mods"));
    }

    // Returns what went wrong, if anything.
    std::string tick_twice() {
        const std::clock_t start = std::clock();
        std::string problem = test::error_from([this] {
                                  for (int count = 0; count < 2; ++count) {
                                      tick(1, 1.0F / 60.0F);
                                      after_tick();
                                  }
                              }).message;
        const bool has_stalled = std::clock() - start > 5 * CLOCKS_PER_SEC;
        return has_stalled ? "it stalled" : problem.starts_with("nothing") ? "" : problem;
    }

    std::function<void()> after_tick = [] {};
    xworld::Physics physics{world};
    xworld::Navigation navigation{world};
};

// Tries each change on `hosts` of the scene's objects, and returns how many were not refused.
static int try_all(VandalisedGame& game, int hosts) {
    int accepted = 0;
    for (const xcore::Type* type : game.objects.types()) {
        std::string fields;
        for (const xcore::Field& field : type->fields) {
            fields += ", '" + field.name + "'";
        }
        if (type->is_internal || fields.empty()) {
            continue;
        }
        const int count =
            std::stoi(game.eval("trials('" + type->name + "'" + fields + ")", "vandal"));
        for (int trial = 0; trial < hosts * count; ++trial) {
            game.eval("prepare()", "vandal");
            game.tick(1, 1.0F / 60.0F);
            const std::string change = game.eval(
                xcore::concat("try(", 1 + trial / hosts, ", ", 1 + trial % hosts, ")"), "vandal");
            if (!change.starts_with("error")) {
                INFO(type->name << "." << change << " on object " << trial % hosts);
                CHECK(game.tick_twice() == "");
                ++accepted;
            }
        }
    }
    CHECK(game.faults() == "");
    return accepted;
}

TEST_CASE("No value in any field makes a world's tick throw or stall") {
    VandalisedGame game;
    CHECK(try_all(game, 3) > 3000);
}

TEST_CASE("No value in any field makes a view or its renderer throw or stall") {
    mingl::Window window = test::headless({32, 18});
    xgfx::Renderer renderer(window.device());
    VandalisedGame game;
    // Software takes seconds to draw the default number of particles.
    xworld::View view(game.world, {.max_particles = 20'000});
    game.objects.spawn(xcore::Transform{{0, -1, 0}}, xworld::Primitive{});
    game.after_tick = [&] {
        view.update({1.0F / 60.0F});
        static_cast<void>(window.next_frame());
        renderer.draw(view.scene(), {.position = {0, 0, 5}});
    };
    CHECK(try_all(game, 1) > 1000);
}

TEST_CASE("No value in any field makes a server throw or drop its player") {
    VandalisedGame game;
    VandalisedGame guest;
    xnet::LocalLink link;
    const xworld::Server server(game.world, xnet::Host(link));
    const xworld::Client client(guest.world, xnet::Guest(link));
    game.after_tick = [&] {
        link.advance(1.0 / 40);
        guest.tick(1, 1.0F / 60.0F);
    };
    CHECK(try_all(game, 3) > 3000);
    INFO(guest.log.text().substr(guest.log.text().size() * 9 / 10));
    CHECK(client.status() == xworld::ClientStatus::playing);
}

TEST_CASE("A mod that piles up all that its budget allows does not stall a tick") {
    for (const char* components :
         {"character = {solid = true}, trigger = {}",
          "character = {}, nav_agent = {goal = {3, 0, 3}}", "collider = {}",
          "collider = {}, rigid_body = {}", "collider = {size = 9e5}",
          "nav_obstacle = {size = 9e3}", "parent = {object = last}"}) {
        VandalisedGame game;
        game.eval(
            "prepare(); function pile() for _ = 1, 250 do last = world.create{transform = {}, " +
                std::string(components) + "} end last = nil end",
            "vandal");
        while (game.scripts.is_running("vandal")) {
            game.eval("pile()", "vandal");
        }
        INFO(components);
        CHECK_THAT(game.faults(), CONTAINS_TEXT("budget"));
        CHECK(game.tick_twice() == "");
    }
}

}  // namespace extremes_test
