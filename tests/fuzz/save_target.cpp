// The input is a save's two sections, after a byte that gives the length of the first. The target
// adds the checksums, so that changes reach all that lies behind them.

#include <xworld/components/terrain.hpp>

#include <xcore/error.hpp>
#include <xcore/geometry/height_field.hpp>

#include "fuzz/target.hpp"
#include "saves/crafting.hpp"
#include "saves/small_game.hpp"

namespace fuzz {
namespace {

bool run(xcore::ByteView input) {
    if (input.empty() || std::to_integer<std::size_t>(input.front()) >= input.size()) {
        return false;
    }
    const auto head = std::to_integer<std::size_t>(input.front());
    const xcore::Bytes save = saves::sealed(input.subspan(1, head), input.subspan(1 + head));

    saves::SmallGame game;
    xworld::World& world = game.world();
    world.assets.put("hill", xcore::HeightField({2, 2}, {0, 0, 0, 1}));
    const xgame::Object witness = world.objects.spawn();
    const xworld::SaveOptions options{.version = 2, .upgrade = [](xworld::OldSave& /*save*/) {}};
    try {
        xworld::load_from_bytes(world, save, options);
    } catch (const xcore::Error&) {
        require(world.objects.alive(witness), "a refused save changes nothing");
        return false;
    }

    // The game's own rules may throw at a strange world, and the engine's must get their turn.
    for (int tick = 0; tick < 3; ++tick) {
        try {
            world.tick({saves::SmallGame::tick_seconds});
        } catch (const xcore::Error&) {
            world.objects.each<saves::SmallGame::Brain>([&](xgame::Object self, auto& /*brain*/) {
                world.objects.remove<saves::SmallGame::Brain>(self);
            });
            world.objects.remove<saves::Tally>(world.objects.first<saves::Tally>());
        }
    }
    xworld::load_from_bytes(world, xworld::save_to_bytes(world, options), options);
    world.objects.clear();
    require(game.free_places() == 2, "brains give their places back");
    return true;
}

xcore::Bytes seed_of(xworld::World& world, int version) {
    const saves::Sections sections =
        saves::sections_of(xworld::save_to_bytes(world, {.version = version, .summary = "Pit"}));
    xcore::ByteWriter writer;
    writer.write(static_cast<std::uint8_t>(sections.head.size()));
    writer.write_bytes(sections.head);
    writer.write_bytes(sections.body);
    return writer.bytes();
}

// Version 1 goes through the upgrade. A world without the game's types makes unknown data of them.
std::vector<xcore::Bytes> seeds() {
    saves::SmallGame game;
    game.start();
    for (int tick = 0; tick < 25; ++tick) {
        game.step();
    }
    game.world().objects.spawn(xworld::Transform{{9, 0, 9}}, xworld::Terrain{"hill"});
    xworld::World stranger;
    xworld::load_from_bytes(stranger, xworld::save_to_bytes(game.world()));
    return {seed_of(game.world(), 2), seed_of(game.world(), 1), seed_of(stranger, 2)};
}

}  // namespace

Target save_target() {
    return {run, seeds};
}

}  // namespace fuzz
