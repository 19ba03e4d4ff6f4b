#include <xcore/files/archive.hpp>
#include <xcore/files/files.hpp>

#include "examples/shell.hpp"

TEST_CASE("play says what is wrong with a game that it cannot start") {
    test::Shell shell;
    shell.folder.write("empty/level.json", "{}");
    shell.folder.write("named/Main.lua.txt", "");
    shell.folder.write("broken.zip", "This is no archive.");
    shell.check_failure("play", 2, "name the folder or the zip");
    shell.check_failure("play empty --mod x", 2, "there is no flag --mod");
    shell.check_failure("play nowhere", 1, "there is no folder or zip 'nowhere'");
    shell.check_failure("play empty", 1, "empty' has no main.lua");
    shell.check_failure("play named", 1, "there is 'Main.lua.txt'");
    shell.check_failure("play broken.zip", 1, "broken.zip");
}

TEST_CASE("play writes a zipped game's annotations without a display, and fails for a fault") {
    test::Shell shell;
    shell.folder.write("game/main.lua", "component('lantern', { oil = 1 })");
    shell.folder.write("bad/main.lua", "\nlocal = 1");
    static_cast<void>(shell.output_of("cmake -E tar cf game.zip --format=zip game"));
    static_cast<void>(shell.output_of("DISPLAY= play game.zip --annotations api.lua"));
    const std::string text(xcore::text_of(xcore::read_file(shell.folder.path() / "api.lua")));
    for (const char* part : {"oil", "camera.follow", "ui.button", "navigation.find_path"}) {
        CHECK_THAT(text, CONTAINS_TEXT(part));
    }
    const test::Outcome outcome = shell.run("play bad --annotations api.lua");
    CHECK(outcome.exit_code == 1);
    CHECK_THAT(outcome.errors, CONTAINS_TEXT("main.lua:2"));
}

TEST_CASE("play draws a game with its mods, and keeps its settings in the user's folder") {
    test::Shell shell;
    shell.folder.write("my game/main.lua", "settings.set('runs', 1)");
    shell.folder.write("mods/red/mod.json", R"({"name": "red", "version": "1"})");
    shell.folder.write(
        "mods/red/main.lua",
        "on('draw', function() draw.box(0, 0, 480, 720, { color = '#ff0000' }) end)");
    const mingl::Image picture =
        shell.picture_from("XDG_CONFIG_HOME=$PWD/config play 'my game/' --mods mods");
    CHECK(picture.pixel({79, 60}) == glm::vec4(1, 0, 0, 1));
    CHECK(picture.pixel({81, 60}).r < 0.5F);
    CHECK(exists(shell.folder.path() / "config/xengine-play/my game/settings.txt"));
}
