// docs/saves.md, and "Saving a brain" in docs/behaviour.md.

#include <xworld/components/identity.hpp>
#include <xworld/saves.hpp>
#include <xworld/world.hpp>

#include <xgame/behavior.hpp>

#include "support/catch.hpp"

namespace saves_page {
namespace {

struct Purse {
    int coins = 0;
};

void describe(xcore::FieldTable<Purse>& table) {
    table.name("purse").field("coins", &Purse::coins);
}

}  // namespace

TEST_CASE("A world is saved, shown in a menu, upgraded and restored") {
    const test::TempFolder folder;
    const auto slot = folder.path() / "slot1.save";
    xworld::World world;
    world.objects.add_types<Purse>();
    world.objects.spawn(xworld::Name{"hero"}, Purse{4});
    xworld::save_game(world, slot);
    xworld::save_game(world, slot, {.summary = "The harbour"});
    CHECK(std::filesystem::exists(xworld::previous_save(slot)));
    const auto info = xworld::read_save_info(slot).value_or(xworld::SaveInfo());
    CHECK((info.problem.empty() && info.seconds == 0 && info.summary.as_text() == "The harbour"));

    const auto upgrade = [](xworld::OldSave& save) {
        save.rename_type("wallet", "purse");
        save.each("purse", [](xworld::SavedObject& /*object*/, xcore::Value& purse) {
            purse["coins"] = purse.at("coins").as_integer() * 10;
        });
    };
    xworld::load_game(world, slot, {.version = 2, .upgrade = upgrade, .fall_back = true});
    CHECK(world.objects.get<Purse>(world.get("hero")).coins == 40);
}

TEST_CASE("A loaded brain goes on once it has its tree again") {
    using Brain = xgame::Brain<Purse>;
    const auto tree = xgame::Behavior<Purse>::wait(1);
    xworld::World world;
    world.objects.add_types<Purse, Brain>();
    world.objects.on<Brain, xworld::Restored>(
        [&](xgame::Object self, Brain& brain, const xworld::Restored& /*message*/) {
            brain.resume(tree, world.objects.get<Purse>(self));
        });
    const xgame::Object miser = world.objects.spawn(Purse{}, Brain(tree, 1));
    world.objects.get<Brain>(miser).tick(world.objects.get<Purse>(miser), 0.1F);

    xworld::load_from_bytes(world, xworld::save_to_bytes(world));
    CHECK(world.objects.get<Brain>(world.objects.first<Brain>()).active_path() == "wait");
    CHECK(world.objects.find_type("purse_brain") != nullptr);
}

}  // namespace saves_page
