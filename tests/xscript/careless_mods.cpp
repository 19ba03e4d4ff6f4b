// Careless and ill-behaved mods, against a game that has all the bindings, a view and a server.

#include "kit.hpp"

#include <xscript/controls.hpp>
#include <xscript/mods.hpp>
#include <xscript/network.hpp>
#include <xscript/one_shots.hpp>
#include <xscript/quests.hpp>
#include <xscript/states.hpp>

#include <xworld/network.hpp>
#include <xworld/quests.hpp>
#include <xworld/saves.hpp>
#include <xworld/view.hpp>

#include <mingl/image_files.hpp>
#include <xcore/files/files.hpp>
#include <xgfx/import.hpp>

namespace careless_mods {

using xgame::Object;

struct Guard {
    Object post{};
    int rounds = 0;
};

struct Order {
    int number = 0;
};

static void describe(xcore::FieldTable<Guard>& table) {
    table.name("guard").field("post", &Guard::post).field("rounds", &Guard::rounds);
}

static void describe(xcore::FieldTable<Order>& table) {
    table.name("order").field("number", &Order::number);
}

static void add_mod(xscript::Scripts& scripts, test::TempFolder& folder, std::string_view source,
                    const xscript::ModOptions& options = {}) {
    folder.write("mod/mod.json", R"({"name": "mod", "version": 1})");
    folder.write("mod/main.lua", source);
    static_cast<void>(xscript::load_mods(scripts, folder.path(), options));
}

// Its handlers count on what the game has made, as a game's do.
struct GuardedGame : test::ScriptGame {
    GuardedGame() {
        objects.add_types<Guard>();
        objects.add_messages<Order>();
        objects.on<Guard, xgame::Tick>([this](Object self, Guard& guard, const xgame::Tick&) {
            objects.get<xcore::Transform>(self) = objects.get<xcore::Transform>(guard.post);
            ++guard.rounds;
        });
        objects.on<Guard, Order>([this](Object, Guard&, const Order& order) {
            objects.spawn(xworld::Collider{});
            static_cast<void>(std::vector<int>(3).at(order.number));
        });
    }
    void load(std::string_view source, xscript::ModOptions options = {}) {
        options.budget = {.steps = 2'000'000, .steps_per_tick = 100'000, .memory_bytes = 2 << 20};
        add_mod(scripts, mods, source, options);
    }
    [[nodiscard]] int rounds() { return objects.get<Guard>(sentry).rounds; }

    test::TempFolder mods;
    Object gate = objects.spawn(xworld::Name{"gate"}, xcore::Transform{});
    Object sentry = objects.spawn(xworld::Name{"sentry"}, xcore::Transform{}, Guard{gate});
};

TEST_CASE("A mod takes away only what is its own, also after a save") {
    constexpr std::string_view source = R"(
        component('moss', {})
        component('spark', {}).on_spawned = function(self) self.object:kill() end
        on('spawned', function(_, new)
            if new.alive and new.name == 'dud' then new.moss = {}; new:kill() end
        end))";
    GuardedGame before;
    before.mods.write("mod/rock.json", R"({"version": 1, "name": "rock", "moss": true})");
    before.mods.write("mod/dud.json", R"({"version": 1, "name": "dud"})");
    before.load(source);
    xworld::spawn(before.world, "rock.json");
    before.expect(
        {{"world.create{name = 'pet', light = {}}.alive", "true"},
         {"world.create{spark = {}}.alive, world.spawn('dud.json').alive", "false, false"},
         {"gate = world.get('gate'); gate.moss = {}; gate.light = {}", ""}},
        "mod");

    GuardedGame game;
    game.load(source);
    xworld::load_from_bytes(game.world, xworld::save_to_bytes(before.world));
    game.expect(
        {{"gate, pet, rock = world.get('gate'), world.get('pet'), world.get('rock')", ""},
         {"gate:kill()", "error: may kill only its own objects, and object 1 'gate' belongs to"},
         {"world.unload_level(gate)", "error: only its own objects"},
         {"gate.parent = {object = pet}", "error: only its own objects"},
         {"gate:remove('transform')", "error: only components that it has declared or added"},
         {"gate.transform = nil", "error: only components that it has declared or added"},
         {"gate.moss = nil; gate.light = nil; gate:remove('model')", ""},
         {"pet.light = nil; pet.parent = {object = gate}; pet:kill(); rock:kill()", ""},
         {"gate.alive, gate.light, pet.alive, rock.alive", "true, nil, false, false"}},
        "mod");
    game.tick();
    CHECK(game.faults() + before.faults() == "");
}

TEST_CASE("A game can let mods remove more") {
    GuardedGame game;
    game.load("", {.may_remove = [&](Object object) { return object == game.sentry; }});
    game.expect({{"world.get('sentry'):kill()", ""},
                 {"world.get('gate'):kill()", "error: only its own objects"}},
                "mod");
}

TEST_CASE("A mod that makes a handler of the game throw is named and stopped") {
    for (const auto& [source, fault] : {
             std::pair{"world.create{name = 'x', guard = {post = world.get('gate')}}",
                       "object 3 'x', which this mod made: the game object has no component"},
             {"world.get('sentry').guard.post = nil", "'sentry', which this mod changed last"},
             {"world.get('sentry').guard.post = world.create{}", "object 3, which this mod made"},
             {"on('tick', function() world.get('sentry'):send('order', {number = 3}) end)",
              "main.lua:1: a handler of the message 'order' failed"},
             {"on('tick', function() local sentry = world.get('sentry'); for _ = 1, 200 do "
              "pcall(sentry.send, sentry, 'order', {number = 3}) end end)",
              "main.lua:1: it overran its memory budget"},
         }) {
        INFO(source);
        GuardedGame game;
        game.load(source);
        const Object last = game.objects.spawn(xcore::Transform{}, Guard{game.gate});
        game.tick(3);
        CHECK_THAT(game.faults(), CONTAINS_TEXT(fault));
        CHECK(game.faults().starts_with("mod "));
        CHECK(!game.scripts.is_running("mod"));
        CHECK(game.objects.get<Guard>(last).rounds == 3);
    }
}

TEST_CASE("A mod whose object makes a system of the game throw is stopped") {
    struct Census final : xworld::System {
        explicit Census(xworld::World& its_world) : System(its_world, xworld::Stage::last) {}
        void tick(const xgame::Tick& /*tick*/) override {
            xgame::Objects& objects = world().objects;
            count = 0;
            objects.each<const xworld::Name>([&](Object object, const xworld::Name& /*name*/) {
                count += objects.get<const xcore::Transform>(object).scale.x;
            });
        }
        float count = 0;
    };
    GuardedGame game;
    Census census(game.world);
    game.load("world.create{name = 'ghost'}");
    game.tick(2);
    CHECK_THAT(game.faults(), CONTAINS_TEXT("'ghost', which this mod made"));
    CHECK((census.count == 2 && !game.scripts.is_running("mod")));
}

TEST_CASE("What a mod has made counts against its memory after a load, and only once") {
    // 40 colliders take more than half of the 2 MiB.
    constexpr std::string_view source =
        "function build() for _ = 1, 40 do world.create{transform = {}, collider = {}} end end";
    GuardedGame before;
    before.load(source);
    before.expect({{"build()", ""}}, "mod");
    const xcore::Bytes save = xworld::save_to_bytes(before.world);
    xworld::load_from_bytes(before.world, save);
    CHECK(before.scripts.is_running("mod"));

    GuardedGame game;
    game.load(source);
    xworld::load_from_bytes(game.world, save);
    game.expect({{"build()", "error: memory"}}, "mod");
}

TEST_CASE("A handler's error ends a tick only in a game without mods") {
    GuardedGame game;
    game.objects.kill(game.gate);
    CHECK_THROWS_AS(game.tick(), xgame::MissingComponent);
    game.load("");
    game.tick(2);
    CHECK_THAT(game.faults(),
               CONTAINS_TEXT("game :0: the game's code failed, perhaps because of a mod"));
    CHECK_THROWS_AS(game.objects.send(game.sentry, Order{3}), std::out_of_range);
}

TEST_CASE("A component that C++ has removed and added starts again") {
    GuardedGame game;
    const std::string source = R"(local Guard = component('guard')
        local Lamp = component('lamp', {a = 1})
        starts = 0
        function Guard:start() starts = starts + 1; self._nth = starts end
        function Lamp:start() self._lit = (self._lit or 0) + 1 end
        sentry = world.get('sentry'))";
    REQUIRE(game.run(source));
    game.eval("sentry.lamp = {}");
    game.tick(2);
    game.objects.remove<Guard>(game.sentry);
    game.objects.add(game.sentry, Guard{game.gate});
    game.expect({{"sentry.guard._nth", "nil"}, {"sentry.lamp._lit = 10", ""}});
    game.edit(std::string(source).replace(source.find("a = 1"), 1, "b"));
    game.tick(2);
    game.expect({{"starts, sentry.guard._nth, sentry.lamp._lit, sentry.lamp.b", "2, 2, 10, 1"}});
}

TEST_CASE("Whichever binding a mod abuses, it is stopped and the game goes on") {
    for (const char* source : {
             "while true do world.time() end",
             "local function again() start(again) end again()",
             "while true do start(function() wait(1e9) end) end",
             "start(function() wait_until(function() while true do end end) end)",
             "start(function() while true do wait_for('x'); world.broadcast('x') end end) "
             "while true do world.broadcast('x') end",
             "start(function() local x <close> = setmetatable({}, {__close = function() "
             "while true do end end}) wait(1) end):cancel()",
             "component('c', {}).on_spawned = function() world.create{c = {}} end world.create{c = "
             "{}}",
             "component('c', {}).start = function(c) local o = c.object; o.c = nil; o.c = {} end "
             "world.create{c = {}}",
             "behavior_tree('t', bt.action('a', function(o) o.behavior_tree = nil; o:kill(); "
             "return o.id end)) world.create{behavior_tree = {name = 't'}}",
             "local n = bt.wait(1) for _ = 1, 40 do n = bt.sequence{n, n} end behavior_tree('t', "
             "n)",
             "template('t', {base = 't'}) world.spawn_template('t')",
             "template('t', {}) local last for _ = 1, 300 do last = world.spawn_template('t', nil, "
             "nil, last) end",
             "local last for _ = 1, 300 do last = world.spawn('empty.json', nil, nil, last) end",
             "template('t', {guard = true}) world.spawn_template('t')",
             "state('s', {pauses = true}).tick = function() while true do end end states.push('s')",
             "state('s').enter = function() states.push('s') end states.push('s')",
             "states.clear()",
             "for n = 1, 1e9 do quests.give('item' .. n) end",
             "for n = 1, 1e9 do quests.action('a' .. n, print) end",
             "for n = 1, 1e9 do input.action('a' .. n, {'space'}) end",
             "while true do sound.play('none.ogg') end",
             "while true do particles.burst(vec3(0), 10000) end",
             "message('m', {}) network.declare('m', 'both') "
             "network.on('m', function() network.send_to_all('m') end) network.send_to_all('m')",
             "component('bag', {data = {}}) local long = ('x'):rep(50000) for _ = 1, 15 do "
             "local data = world.create{bag = {data = {{}, {}}}}.bag.data "
             "table.sort(data, function(a, b) a.x, b.x = long, long; return false end) end",
         }) {
        INFO(source);
        GuardedGame game;
        xworld::Quests quests(game.world);
        xscript::expose_quests(game.scripts, quests);
        const xscript::Controls controls(game.scripts);
        const xscript::OneShots one_shots(game.scripts);
        const xscript::Network network(game.scripts);
        xgame::StateStack stack;
        xscript::States states(game.scripts, stack);
        xworld::View view(game.world);
        states.push("world");
        game.mods.write("mod/empty.json", R"({"version": 1})");
        game.load(xcore::concat("on('go', function() ", source, " end)"));
        REQUIRE(game.faults() == "");
        states.update(0.1F);
        game.eval("world.broadcast('go')");
        for (int frame = 0; frame < 60 && game.scripts.is_running("mod"); ++frame) {
            view.update(states.update(0.05F));
        }
        const int rounds = game.rounds();
        view.update(states.update(0.05F));
        view.update(states.update(0.05F));
        UNSCOPED_INFO(game.faults());
        CHECK((game.faults().starts_with("mod ") && !game.scripts.is_running("mod") &&
               game.rounds() > rounds));
    }
}

static std::size_t particles_below(const xgfx::Scene& scene, xgfx::Node node) {
    const std::vector<xgfx::Node> emitters = scene.children(node);
    return emitters.empty() ? 0 : scene.particle_count(emitters.front());
}

TEST_CASE("A mod's emitters together get no more particles than the view has room for") {
    test::TempFolder mods;
    test::ScriptGame game;
    xworld::View view(game.world, {.max_particles = 10'000});
    add_mod(game.scripts, mods, R"(for _ = 1, 10 do
        world.create{emitter = {rate = 0, lifetime = 1e6, bursts = {{count = 4000}}}}
        world.create{emitter = {rate = 0, lifetime = 1e6, burst_total = 2^31 - 1}} end)");
    const Object candle =
        game.objects.spawn(xworld::Emitter{.rate = 0.0F, .bursts = {{.count = 7}}});
    view.update({0.01F});
    std::size_t particles = 0;
    for (const Object object : game.objects.all()) {
        particles += particles_below(view.scene(), view.node(object));
    }
    CHECK(particles == 2 * 4000 + 7);
    CHECK(particles_below(view.scene(), view.node(candle)) == 7);
    CHECK_THAT(game.log.text(), CONTAINS_TEXT("past its `max_particles` of 10000"));

    // Particles outlive their emitter, so they are ended early when their room is needed.
    const xgfx::Node first = view.scene().children(view.node(game.objects.with_id(1))).at(0);
    game.eval("world.with_id(1):kill()");
    view.update({0.01F});
    CHECK(view.scene().contains(first));
    game.objects.spawn(xworld::Emitter{.rate = 0.0F, .bursts = {{.count = 5000}}});
    view.update({0.01F});
    CHECK(!view.scene().contains(first));
}

// Returns a glTF file of one triangle, whose buffer and picture are as given.
static std::string triangle(std::string_view buffer, std::string_view image) {
    return xcore::concat(
        R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "buffers": [{"byteLength": 36, "uri": ")",
        buffer, R"("}], "images": [{"uri": ")", image, R"("}]})");
}

TEST_CASE("A mod's model reaches no file outside the mounts, and no reader that is not guarded") {
    const test::LogCapture log;
    test::TempFolder root;
    const std::string zeros(36, '\0');
    const std::string exr = "v/1\1 and no more";
    const std::string outside = xcore::to_utf8(root.write("secret.bin", zeros));
    const std::string picture = xcore::to_utf8(root.write("secret.exr", exr));
    root.write("game/own.exr", exr);
    root.write("mod/points.bin", zeros);
    root.write("mod/sky.png", exr);
    xworld::World world({.mounts = {root.path() / "game"}, .importer = xgfx::cook_asset});
    xscript::Scripts scripts(world);
    const xworld::View view(world);
    add_mod(scripts, root, "");

    // The picture is a damaged OpenEXR file, so the message shows how far it has come.
    const auto error_of = [](const xcore::AssetHandle& asset) {
        const std::optional<xcore::Error> error = asset.error();
        return std::string(error ? error->what() : "");
    };
    int number = 0;
    for (const auto& [file, said] : std::vector<std::pair<std::string, std::string>>{
             {triangle("../secret.bin", "none.png"), "cannot find the buffer"},
             {triangle("%2e%2e/secret.bin", "none.png"), "cannot find the buffer"},
             {triangle(outside, "none.png"), "cannot find the buffer"},
             {triangle("file://" + outside, "none.png"), "cannot find the buffer"},
             {triangle("points.bin", "../secret.exr"), "cannot find the texture"},
             {triangle("points.bin", picture), "cannot find the texture"},
             {triangle("points.bin", "sky.png"), "OpenEXR is not read for a mod"},
             {triangle("points.bin", "data:image/png;base64,di8xAQAA"), "is not read for a mod"},
         }) {
        const std::string path = xcore::concat(++number, ".gltf");
        const std::size_t logged = log.text().size();
        root.write("mod/" + path, file);
        const auto model = world.assets.load<xgfx::Model>(path, "model");
        world.assets.wait();
        INFO(file);
        CHECK_THAT(error_of(model) + log.text().substr(logged), CONTAINS_TEXT(said));
    }
    for (const char* path : {"sky.png", "own.exr"}) {
        const auto image = world.assets.load<mingl::Image>(path, "image");
        world.assets.wait();
        const std::string said = error_of(image);
        CHECK_THAT(said, CONTAINS_TEXT("cannot decode the image"));
        CHECK((said.find("for a mod") != std::string::npos) == (path[0] == 's'));
    }
}

// A server and one client, which have the same mod.
struct ModdedParty {
    explicit ModdedParty(std::string_view source) {
        add_mod(game.scripts, mods, source);
        add_mod(guest.scripts, mods, source);
        attached = network.attach(server);
        guest_attached = guest_network.attach(client);
        run(30);
    }
    void run(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            link.advance(1.0 / 60);
            guest.tick(1, 1.0F / 60);
            game.tick(1, 1.0F / 60);
        }
    }

    test::TempFolder mods;
    test::ScriptGame game;
    test::ScriptGame guest;
    xscript::Network network{game.scripts};
    xscript::Network guest_network{guest.scripts};
    xnet::LocalLink link{{.lag = 0.03}};
    xworld::Server server{game.world, xnet::Host(link)};
    xworld::Client client{guest.world, xnet::Guest(link)};
    std::shared_ptr<const void> attached;
    std::shared_ptr<const void> guest_attached;
};

TEST_CASE("A mod that floods the network drops no player") {
    ModdedParty party(R"(message('chat', {text = ''}) network.declare('chat', 'both')
        component('bag', {text = ''}, {replicated = true}) heard = 0
        network.on('chat', function() heard = heard + 1 end))");
    REQUIRE(party.client.status() == xworld::ClientStatus::playing);
    party.guest.expect(
        {{"for _ = 1, 1000 do network.send_to_server('chat') end", "error: a mod may send"}},
        "mod");
    party.game.expect(
        {{"long = ('x'):rep(100000); for _ = 1, 200 do network.send_to_all('chat', {text = long}) "
          "end",
          "error: a mod may send"},
         {"world.create{transform = {position = vec3(3e38)}, bag = {text = long}}", "object 1"}},
        "mod");
    party.run(120);
    CHECK(party.client.status() == xworld::ClientStatus::playing);
    party.game.expect({{"heard >= 256", "true"}}, "mod");
    party.guest.expect({{"heard, network.send_to_server('chat')", "2"}}, "mod");
}

}  // namespace careless_mods
