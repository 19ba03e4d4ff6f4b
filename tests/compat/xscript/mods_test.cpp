// docs/mods.md

#include <xscript/mods.hpp>
#include <xscript/scripts.hpp>

#include <xworld/xworld.hpp>

#include "compat/check.hpp"

TEST_CASE("Mods are loaded in order, reported, limited and named in saves") {
    const test::LogCapture log;
    test::TempFolder folder;
    folder.write("a/mod.json", R"({"name": "a", "version": "1.0", "dependencies": ["b >= 1.9"]})");
    folder.write("b/mod.json", R"({"name": "b", "version": "1.10"})");
    folder.write("c/mod.json", R"({"name": "c", "version": "1.0"})");
    folder.write("c/main.lua", "while true do end");
    folder.write("d/mod.json", R"({"name": "d", "version": "1.0"})");

    xworld::World world;
    xscript::Scripts scripts(world);
    const xscript::ModReport report = xscript::load_mods(
        scripts, folder.path(), {.budget = {.steps = 100'000}, .disabled = {"d"}});
    CHECK((report.loaded.size() == 2 && world.mods.at(0).name == "b"));
    CHECK((report.problems.size() == 1 && !report.problems[0].message.empty()));

    xworld::World plain;
    const xworld::SaveInfo info = xworld::load_from_bytes(plain, xworld::save_to_bytes(world));
    CHECK((info.mods == world.mods && info.missing_mods == world.mods));
}
