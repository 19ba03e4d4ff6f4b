// docs/script-flow.md

#include <xscript/annotations.hpp>
#include <xscript/scripts.hpp>
#include <xscript/states.hpp>

#include <xworld/xworld.hpp>

#include "compat/check.hpp"

TEST_CASE("Scripts have states, coroutines, trees and templates, and annotations for them") {
    test::TempFolder folder;
    folder.write("main.lua", R"(
        component("bat", { bites = 0 })
        behavior_tree("bat", bt.cooldown(9, bt.instant("bite", function(self)
            self.bat.bites = self.bat.bites + 1
        end)))
        template("bat", { name = "bat", behavior_tree = "bat", bat = { bites = vary.integer(4, 4) } })
        state("paused", { pauses = true })
        start(function()
            world.spawn_template("bat", vec3(1, 2, 3))
            wait(0.1)
            states.push("paused")
        end))");
    xworld::World world({.mounts = {folder.path()}});
    xscript::Scripts scripts(world);
    xgame::StateStack stack;
    xscript::States states(scripts, stack);
    states.push("world");
    scripts.run("main.lua");
    CHECK((states.update(0.2F).seconds == 0.0F && world.ticks() == 6));
    CHECK(scripts.evaluate("world.get('bat').bat.bites, states.current()").text == "5, paused");

    xscript::write_annotations(scripts, folder.path() / "types/xengine.lua");
    CHECK(std::filesystem::file_size(folder.path() / "types/xengine.lua") ==
          scripts.annotations().size());
}
