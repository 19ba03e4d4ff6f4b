// What mods and the console can call. The components and messages need no line here.

#include "adventure/rules/world.hpp"

#include <xscript/mods.hpp>
#include <xscript/navigation.hpp>
#include <xscript/physics.hpp>
#include <xscript/quests.hpp>

namespace adventure {

void add_scripts(World& world, const std::filesystem::path& mods) {
    using Place = const glm::vec3&;
    xscript::Scripts& scripts = world.scripts;
    xscript::expose_navigation(scripts, world.navigation);
    xscript::expose_physics(scripts, world.physics);
    xscript::expose_quests(scripts, world.quests);

    scripts.expose("game.tell", [&](const std::string& text) { tell(world, {}, text, 4.0F); },
                   {"text", "Shows a line to every player."});
    scripts.expose("game.nearest_hero", [&](Place to) { return world.nearest_hero(to); },
                   {"to", "Returns the nearest hero who has not fallen, or nil."});
    scripts.expose("game.on_ground", [&](Place at) { return world.island.on_ground(flat(at)); },
                   {"at", "Returns the place on the island's ground above or below a point."});
    scripts.expose("fighter:face", [&](Object self, Place to) { face(world, self, to); },
                   {"self, to", "Turns to look at a place."});
    scripts.expose("fighter:swing", [&](Object self) { swing(world, self); },
                   {"self", "Starts a swing, whose blow lands half way through."});

    if (!mods.empty()) {
        for (const xscript::ModProblem& problem : xscript::load_mods(scripts, mods).problems) {
            world.problems.push_back(problem.message);
        }
    }
}

}  // namespace adventure
