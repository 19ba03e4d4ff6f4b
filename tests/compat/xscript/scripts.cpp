// Scripting in Lua.

#include <xscript/scripts.hpp>
#include <xworld/world.hpp>

#include "compat/check.hpp"

TEST_CASE("A script's component is ticked, hears messages and calls the game") {
    test::TempFolder folder;
    folder.write("main.lua", R"(
        local Spinner = component("spinner", { speed = 1.5, hits = field.integer(0, { min = 0 }) })
        function Spinner:tick(seconds)
            local transform = self.object.transform
            transform.rotation = quat.euler(0, self.speed * seconds, 0) * transform.rotation
        end
        function Spinner:on_hit(message)
            self.hits = self.hits + message.damage
            game.score(self.object, self.hits)
        end
        crate = world.create { name = "crate", transform = {}, spinner = { speed = 2 } }
        crate:send("hit", { damage = 3 }))");
    xworld::World world({.mounts = {folder.path()}});
    xscript::Scripts scripts(world);
    int score = 0;
    scripts.expose("game.score", [&](xgame::Object /*who*/, int points) { score = points; });
    REQUIRE(scripts.run("main.lua"));
    world.tick({0.25F});

    CHECK(score == 3);
    const glm::quat rotation = world.world_transform(world.get("crate")).rotation;
    CHECK_CLOSE(rotation * glm::vec3(0, 0, 1), glm::vec3(std::sin(0.5F), 0, std::cos(0.5F)));
    CHECK(scripts.evaluate("crate.spinner.hits + 1").text == "4");
}
