// Finding, ordering and loading mods, and keeping them apart.

#include <xscript/mods.hpp>

#include <xcore/files/files.hpp>

#include "kit.hpp"

namespace mods_test {

namespace fs = std::filesystem;
using Files = std::vector<std::pair<std::string, std::string>>;

struct ModdedGame : test::ScriptGame {
    void add(const std::string& name, const Files& files,
             std::string_view rest = R"("version": 1)") {
        mods.write(name + "/mod.json", xcore::concat(R"({"name": ")", name, R"(", )", rest, "}"));
        for (const auto& [path, text] : files) {
            mods.write(xcore::concat(name, "/", path), text);
        }
    }
    void add_needing(const std::string& name, std::string_view dependencies) {
        add(name, {}, xcore::concat(R"("version": "1.9", "dependencies": )", dependencies));
    }
    void add_zip(const std::string& name, const Files& files) const {
        xcore::ArchiveWriter writer;
        for (const auto& [path, text] : files) {
            const xcore::ByteView bytes = xcore::bytes_of(text);
            writer.add(path, {bytes.begin(), bytes.end()});
        }
        writer.write(mods.path() / name);
    }
    /// Returns the names and versions of the world's mods.
    std::string load(const fs::path& place = {}, xscript::ModOptions options = {}) {
        options.budget.steps = 1'000'000;
        options.budget.memory_bytes = std::size_t{4} << 20U;
        for (const xscript::ModProblem& problem :
             load_mods(scripts, mods.path() / place, options).problems) {
            problems += problem.message + "\n";
        }
        return names_of(world.mods);
    }
    static std::string names_of(const std::vector<xworld::ModVersion>& list) {
        std::string names;
        for (const auto& [name, version] : list) {
            names += xcore::concat(names.empty() ? "" : ", ", name, " ", version);
        }
        return names;
    }
    /// Each is a part of one problem, and there are no others.
    void expect_problems(std::initializer_list<const char*> parts) const {
        for (const char* part : parts) {
            CHECK_THAT(problems, CONTAINS_TEXT(part));
        }
        INFO(problems);
        CHECK(std::ranges::count(problems, '\n') == std::ssize(parts));
    }
    [[nodiscard]] std::string read(std::string_view path) const {
        const xcore::Mounts& files = world.assets.files();
        return files.contains(path) ? std::string(xcore::text_of(files.read(path))) : "none";
    }

    test::TempFolder mods;
    std::string problems;
};

static std::string outline_of(std::string_view json) {
    try {
        const xscript::ModManifest manifest = xscript::read_mod_manifest(json);
        return xcore::concat(manifest.name, " ", manifest.version, ": ",
                             ModdedGame::names_of(manifest.dependencies), ".");
    } catch (const xcore::Error& error) {
        return error.what();
    }
}

TEST_CASE("A manifest is read as people type it, or the message names the cause") {
    const Files cases{
        {"\xEF\xBB\xBF// \"1\r\n{\"name\": \"My 2nd Mod \", /* \" */ \"version\": 1.10,}",
         "My 2nd Mod 1.10: ."},
        {R"({"Name": "a\"1", "Version": 1.2.3, "author": {"age": -1e1}})", "a\"1 1.2.3: ."},
        {R"({"name": "a", "version": "v2-rc.1", "dependencies": "b"})", "a v2-rc.1: b ."},
        {R"({"name": "a", "version": 1, "dependencies": ["b", "c>= 1.2", {"name": "d", "version": 3}]})",
         "a 1: b , c 1.2, d 3."},
        {R"({"format": 1.0, "name": "a", "version": 1, "dependencies": {"b": "*", "c": ">=2", "d": 1.0}})",
         "a 1: b , c 2, d 1.0."},
        {R"({"name": "a"})", "it has no 'version'"},
        {R"({"version": 1})", "it has no 'name'"},
        {R"({"name": "Game", "version": 1})", "the game's own scripts"},
        {R"({"name": "a\nb", "version": 1})", "'name': a name is one line"},
        {R"({"name": "a", "version": "latest"})", "'version': a version is like"},
        {R"({"name": "a", "version": 1, "dependencies": {"b": "<2"}})",
         "'dependencies': a version"},
        {R"({"name": "a", "version": 1, "dependencies": ["b == 2"]})", "'dependencies': a name"},
        {R"({"name": "a", "version": 1, "dependancies": ["b"]})", "did you mean 'dependencies'"},
        {R"({"format": 2, "name": [], "version": 1})", "needs a newer game"},
        {"{\"name\": \"a\",\n\"version\" 1}", "line 2"},
        {std::string(70'000, ' '), "more than 65536 bytes"},
    };
    for (const auto& [json, expected] : cases) {
        CHECK_THAT(outline_of(json), CONTAINS_TEXT(expected));
    }
}

TEST_CASE("Folders and zips are found as people make them") {
    ModdedGame game;
    game.add("plain", {{"a.txt", "plain"}, {"README.md", ""}, {".DS_Store", ""}});
    game.mods.write("unpacked/unpacked-1.0/Mod.json", R"({"name": "Unpacked", "version": 1.0})");
    game.mods.write("unpacked/unpacked-1.0/Main.lua", "ran = true");
    game.add_zip("flat.ZIP",
                 {{"mod.json", R"({"name": "flat", "version": 1})"}, {"README.md", ""}});
    game.add_zip("top.zip", {{"top/mod.json", "\xEF\xBB\xBF{\"name\": \"top\", \"version\": 1}"},
                             {"top/main.lua", "found = require 'parts.b'"},
                             {"top/parts/b.lua", "return 7"},
                             {"top/b.txt", "top"},
                             {"top/.DS_Store", ""},
                             {"top/example/mod.json", "{}"},
                             {"outside.txt", ""},
                             {"__MACOSX/top/._mod.json", ""}});
    game.add_zip("pack.zip", {{"x/mod.json", R"({"name": "x", "version": 1})"},
                              {"y/mod.json", R"({"name": "y", "version": 1})"}});
    for (const char* stray : {"notes.txt", ".DS_Store", "._top.zip", ".git/HEAD", "__MACOSX/a",
                              "half.zip", "other.rar", "typed/mod.json.txt", "bad/mod.json"}) {
        game.mods.write(stray, "{");
    }
    CHECK(game.load() == "flat 1, plain 1, top 1, Unpacked 1.0, x 1, y 1");
    game.expect_problems({"'bad' is left out: mod.json: line 1", "'half.zip' is left out",
                          "'other.rar' is left out", "no mod.json, but it has 'mod.json.txt'"});
    CHECK(game.world.assets.files().list() ==
          std::vector<std::string>{"a.txt", "b.txt", "example/mod.json"});
    CHECK(game.eval("found", "top") + game.eval("ran", "Unpacked") == "7true");

    ModdedGame single;
    CHECK(single.load(game.mods.path() / "plain") == "plain 1");
    CHECK(single.load(game.mods.path() / "top.zip") == "plain 1, top 1");
    single.load(game.mods.path() / "plain");
    single.load("nowhere");
    single.expect_problems({"has been loaded already", "nowhere"});
}

TEST_CASE("Mods load after their dependencies, and otherwise by name") {
    ModdedGame game;
    game.add_needing("a", R"(["D >= 1.9.0", "c"])");
    game.add_needing("b", "[]");
    game.add_needing("c", R"({"d": "1.9-beta"})");
    game.add_needing("d", "null");
    game.add_needing("e", R"({"d": "1.10"})");
    game.add_needing("f", R"(["e"])");
    game.add_needing("g", R"(["gone"])");
    game.add_needing("h", R"(["i"])");
    game.add_needing("i", R"(["j"])");
    game.add_needing("j", R"(["i"])");
    game.add_needing("k", R"(["k"])");
    game.add_needing("l", R"(["off"])");
    game.add_needing("off", "[]");
    game.add_zip("b-new.zip", {{"mod.json", R"({"name": "b", "version": "1.10"})"}});
    CHECK(game.load({}, {.disabled = {"off"}}) == "b 1.10, d 1.9, c 1.9, a 1.9");
    game.expect_problems(
        {"'b' is there twice: version 1.10 in 'b-new.zip' is used",
         "'e' is left out: it needs 'd' 1.10 or newer, but that has version 1.9",
         "'f' is left out: it needs 'e', which is left out",
         "'g' is left out: it needs 'gone', which is missing",
         "'h' is left out: it needs 'i', which is left out",
         "'i' is left out: its dependencies form a cycle, as 'i' needs 'j' needs 'i'",
         "'j' is left out: its dependencies form a cycle", "as 'k' needs 'k'",
         "it needs 'off', which is switched off"});
    CHECK_THAT(game.log.text(), CONTAINS_TEXT("'gone', which is missing"));
}

TEST_CASE("Later mods override files, and conflicts are reported") {
    ModdedGame game;
    game.folder.write("both.txt", "game");
    game.folder.write("one.txt", "game");
    game.add("a", {{"both.txt", "a"}, {"one.txt", "a"}, {"main.lua", "component('wolf', {})"}});
    game.add("b", {{"both.txt", "b"}});
    game.add("c", {{"both.txt", "c"}, {"main.lua", "component('wolf', {})"}});
    CHECK(game.load() == "a 1, b 1");
    CHECK(game.read("both.txt") + game.read("one.txt") == "ba");
    game.expect_problems(
        {"'b' conflicts with 'a', and wins since it is loaded later: both give 'both.txt'",
         "'c' is left out: main.lua:1: "});
    CHECK_THAT(game.faults(), CONTAINS_TEXT("'wolf'") && CONTAINS_TEXT("'a'"));
}

TEST_CASE("A mod that fails to start leaves nothing behind") {
    ModdedGame game;
    game.folder.write("sign.json", R"({"version": 1, "name": "old"})");
    const xgame::Object sign = xworld::spawn(game.world, "sign.json");
    game.add("broken", {{"sign.json", R"({"version": 1, "name": "new"})"},
                        {"main.lua", "world.spawn('sign.json')\nerror('boom')"}});
    game.add("endless", {{"main.lua", "\n\nwhile true do pcall(error) end"}});
    game.add_needing("follower", R"("broken")");
    game.add("sound", {{"main.lua", "n = 0; on('tick', function() n = n + 1 end)"}});
    CHECK(game.load() == "sound 1");
    game.expect_problems({"'broken' is left out: main.lua:2: boom", "'follower' is left out",
                          "'endless' is left out: main.lua:3: it overran its time budget"});
    game.mods.write("broken/main.lua", "-- Mended.");
    game.scripts.reload();
    game.tick(3);
    CHECK((game.objects.size() == 1 && game.world.find("old") == sign));
    CHECK_FALSE(game.scripts.is_running("broken"));
    CHECK(game.eval("n", "sound") == "3");
}

TEST_CASE("A bad level, prefab, quest or asset is named as its mod's") {
    ModdedGame game;
    game.folder.write("level.json", R"({"version": 1, "objects": [{"prefab": "door.json"}]})");
    game.folder.write("door.json", R"({"version": 1, "name": "door"})");
    game.folder.write("quests/q.json", R"({"version": 1, "stages": [{"name": "s"}]})");
    game.folder.write("list.json", "[1]");
    game.add("a", {{"level.json", "{"}});
    game.add("b", {{"door.json", R"({"version": 1, "light": {"range": "far"}})"}});
    game.add("c", {{"door.json", R"({"version": 1, "prefab": "level.json"})"}});
    game.add("d", {{"quests/q.json", R"({"version": 1, "stages": 3})"}});
    game.add("e", {{"list.json", "[1"}});
    game.add("f", {{"door.json", R"({"version": 1, "lock": {"pins": "many"}})"},
                   {"main.lua", "component('lock', {pins = 1})"}});
    game.add("g", {{"own.json", R"({"version": 1, "light": {"range": "far"}})"},
                   {"own.xmodel", "junk"},
                   {"list.json", "{}"}});
    CHECK(game.load() == "g 1");
    game.expect_problems({"'a' is left out: level.json: line 1", "'b' is left out: door.json",
                          "'c' is left out: door.json", "'d' is left out: quests/q.json",
                          "'e' is left out: list.json", "'f' is left out: door.json"});
    xworld::load_level(game.world, "level.json");
    CHECK(game.world.find("door"));
    CHECK_ERROR(xworld::spawn(game.world, "own.json"), bad_data, "(from the mod 'g')");
    CHECK_ERROR(xworld::spawn(game.world, "own.xmodel"), unsupported, "(from the mod 'g')");
}

TEST_CASE("A mod's Lua runs only in its own state or in those of its dependants") {
    ModdedGame game;
    game.folder.write("util.lua", "return 'game'");
    game.add("a", {{"main.lua", "secret = 1; string.upper = nil; world.spawn = nil; starts = 1"},
                   {"util.lua", "return 'a'"},
                   {"extra.LUA", "stolen = true"},
                   {"rules.txt", "stolen = true"},
                   {"a/api.lua", "return {n = 0}"}});
    game.add("b", {{"util.lua", "return 'b'"}}, R"("version": 1, "dependencies": "a")");
    game.add("c", {});
    CHECK(game.load() == "a 1, b 1, c 1");
    game.expect_problems({});
    REQUIRE(game.run("which = require 'util'"));
    game.expect({{"which, secret, ('x'):upper()", "game, nil, X"},
                 {"require 'a.api'", "error: cannot find"}});
    CHECK_ERROR(game.scripts.run("extra.LUA"), not_found, "extra.LUA");
    CHECK_ERROR(game.scripts.run("rules.txt"), invalid_argument, "is from the mod 'a'");
    game.expect({{"require('a.api').n = 5; return require('util'), require('a.api').n", "a, 5"}},
                "a");
    game.expect(
        {{"require('util'), require('a.api').n, starts, type(world.spawn)", "b, 0, nil, function"}},
        "b");
    game.expect(
        {{"require 'util'", "error: cannot find"}, {"require 'a.api'", "error: cannot find"}}, "c");
}

TEST_CASE("Neither a link nor a path leads out of a mod") {
    ModdedGame game;
    test::TempFolder outside;
    const fs::path secret = outside.write("secret.json", R"({"version": 1})");
    outside.write("secret.lua", "return 1");
    game.add("a", {{"up.json", R"({"version": 1, "prefab": "../../secret.json"})"},
                   {"root.json", xcore::to_json(xcore::Value::Map{
                                     {"version", 1}, {"prefab", xcore::to_utf8(secret)}})}});
    fs::create_symlink(secret, game.mods.path() / "a/file.json");
    fs::create_symlink(outside.path() / "secret.lua", game.mods.path() / "a/file.lua");
    fs::create_directory_symlink(outside.path(), game.mods.path() / "a/folder");
    outside.write("linked/mod.json", R"({"name": "linked", "version": 1})");
    fs::create_directory_symlink(outside.path() / "linked", game.mods.path() / "linked");
    CHECK(game.load() == "a 1, linked 1");
    const xcore::Mounts& files = game.world.assets.files();
    CHECK(files.list() == std::vector<std::string>{"root.json", "up.json"});
    CHECK(files.list("folder").empty());
    CHECK(game.read("file.json") + game.read("folder/secret.json") == "nonenone");
    game.expect({{"require 'file'", "error: cannot find"},
                 {"require 'folder.secret'", "error: cannot find"},
                 {"world.spawn('folder/secret.json')", "error: cannot find"},
                 {"world.spawn('up.json')", "error: climbs out"},
                 {"world.spawn('root.json')", "error: absolute"}},
                "a");
}

TEST_CASE("A part of a folder or of an archive is mounted") {
    ModdedGame game;
    game.add_zip("both.zip", {{"x/a.txt", "xa"}, {"y/b.txt", "yb"}, {"xy/c.txt", ""}});
    game.mods.write("z/d.txt", "zd");
    xcore::Mounts& files = game.world.assets.files();
    files.mount(game.mods.path() / "both.zip", {}, "x");
    files.mount(game.mods.path() / "both.zip", {}, "./y/");
    files.mount(game.mods.path(), {}, "z");
    CHECK(files.list() == std::vector<std::string>{"a.txt", "b.txt", "d.txt"});
    CHECK(game.read("a.txt") + game.read("b.txt") + game.read("d.txt") == "xaybzd");
    CHECK_ERROR(files.read("A.txt"), not_found, "did you mean 'a.txt'");
    CHECK_ERROR(files.mount(game.mods.path() / "both.zip", {}, "w"), not_found, "no files in 'w'");
    CHECK_ERROR(files.mount(game.mods.path(), {}, ".."), invalid_argument, "climbs out");
}

TEST_CASE("A mod that goes wrong in play is stopped, and the game and the others go on") {
    const Files misdeeds{
        {"while true do pcall(function() while true do end end) end", "time budget"},
        {"start(function() wait(0) while true do end end)", "time budget"},
        {"while true do pcall(world.broadcast, 'ping') end", "time budget"},
        {"while true do pcall(world.create) end", "budget"},
        {"on('ping', function() while true do end end) pcall(world.broadcast, 'ping')",
         "time budget"},
        {"on('ping', function() world.broadcast('ping') end) world.broadcast('ping')", ""},
        {"local t, s = {}, ('x'):rep(1 << 17) while true do t[#t + 1] = s .. #t end",
         "memory budget"},
        {"local o = world.create{transform = {}} local t = o.transform o:kill() t.position = "
         "vec3()",
         "dead"},
        {"table.remove(setmetatable({}, {__len = function() return 1 << 60 end}), 1)",
         "time budget"},
        {"local t = {} for i = 1, 50 do t = {t, t} end world.broadcast('ping', {t = t})", ""},
        {"local t = {} t.t = t world.broadcast('ping', {t = t})", ""},
        {"local t = {} for i = 1, 50 do t = {t, t} end component('big', {t = t})", ""},
        {"for i = 1, math.huge do pcall(component, 'c' .. i, {}) end", "budget"},
        {"while true do on('ping', print) end", ""},
        {"while true do start(wait, 9) end", ""},
        {"getmetatable(vec3()).__gc = print", "index a string"},
    };
    for (const auto& [code, reason] : misdeeds) {
        ModdedGame game;
        game.add("bad", {{"main.lua", "local function act()\n" + code + "\nend on('tick', act)"}});
        game.add("good", {{"main.lua", "n = 0; on('tick', function() n = n + 1 end)"}});
        game.load();
        game.tick(4);
        CAPTURE(code);
        CHECK_THAT(game.faults(), CONTAINS_TEXT("bad main.lua:2: ") && CONTAINS_TEXT(reason));
        CHECK((!game.scripts.is_running("bad") && game.eval("n", "good") == "4"));
    }
}

TEST_CASE("Neither a component's class nor a reload gives a mod a finaliser") {
    ModdedGame game;
    const std::string code = R"(
        local function finalise() finalised = true end
        component("thing", {}).__gc = finalise
        world.create{thing = {}}:kill()
        local meta = {}
        kept = setmetatable({}, meta)
        meta.__gc = finalise)";
    game.add("a", {{"main.lua", code}});
    game.load();
    game.mods.write("a/main.lua", code + "\nreloaded = true");
    game.scripts.reload();
    game.tick();
    game.expect({{"kept = nil", ""}}, "a");
    game.mods.write("a/main.lua", "again = true");
    game.scripts.reload();
    game.expect({{"collectgarbage(); collectgarbage(); return again, finalised", "true, nil"}},
                "a");
}

TEST_CASE("A save names its mods, and keeps the data of one that is missing") {
    const Files wolves{{"main.lua", "component('wolf', {hunger = 0, prey = field.object()})"}};
    ModdedGame first;
    first.add("other", {});
    first.add("wolves", wolves);
    first.load();
    first.expect(
        {{"world.create{wolf = {hunger = 7, prey = world.create{name = 'hare'}}}", "object 2"}});
    const fs::path file = first.folder.path() / "game.save";
    xworld::save_game(first.world, file);
    CHECK(xworld::read_save_info(file).value_or(xworld::SaveInfo()).mods == first.world.mods);

    for (int time = 0; time < 2; ++time) {
        ModdedGame without;
        without.add("other", {});
        without.load();
        const xworld::SaveInfo info = xworld::load_game(without.world, file);
        CHECK(ModdedGame::names_of(info.missing_mods) == "wolves 1");
        CHECK_THAT(without.log.text(), CONTAINS_TEXT("the mod 'wolves' 1, which is missing"));
        without.tick();
        xworld::save_game(without.world, file);

        // A new game holds none of its data.
        without.objects.clear();
        without.objects.spawn();
        CHECK(load_from_bytes(without.world, save_to_bytes(without.world)).missing_mods.empty());
    }

    ModdedGame last;
    last.add("other", {});
    last.add("wolves", wolves, R"("version": 2)");
    last.load();
    CHECK(xworld::load_game(last.world, file).missing_mods.empty());
    CHECK_THAT(last.log.text(), CONTAINS_TEXT("the mod 'wolves' 1, which is now 2"));
    last.expect({{"w = world.first('wolf').wolf; return w.hunger, w.prey", "7, object 1 'hare'"}},
                "wolves");
}

TEST_CASE("The stored mods of format 1 load, with a save that names them") {
    const fs::path stored = fs::absolute("tests/stored/written_mod_1");
    ModdedGame game;
    CHECK(game.load(stored) == "wicks 2.1, lanterns 1.10.2");
    game.expect_problems({});
    game.expect({{"world.spawn('prefabs/lantern.json').lantern.oil", "0.5"}});
    CHECK(xworld::load_game(game.world, stored / "game.save").mods == game.world.mods);
    game.expect({{"world.get('lantern').lantern.oil", "0.5"}});
}

}  // namespace mods_test
