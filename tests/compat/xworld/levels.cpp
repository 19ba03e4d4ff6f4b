// Levels and prefabs.

#include <xworld/components/lights.hpp>
#include <xworld/levels.hpp>
#include <xworld/world.hpp>

#include "compat/check.hpp"

TEST_CASE("A level is preloaded, loaded, reloaded, written and unloaded") {
    test::TempFolder folder;
    folder.write("torch.json", R"({"version": 1, "children": [
        {"id": "flame", "light": {"intensity": 2}}, {"id": "smoke"}]})");
    folder.write("cellar.json", R"({"version": 1, "objects": [
        {"name": "gate", "primitive": "box", "collider": true},
        {"id": "cold", "prefab": "torch.json",
         "overrides": {"flame": {"light": {"range": 3}}, "smoke": null}}]})");
    xworld::World world({.mounts = {folder.path()}});
    int lit = 0;
    world.objects.on<xworld::Light, xworld::Spawned>(
        [&](xgame::Object, xworld::Light&, const xworld::Spawned&) { ++lit; });

    xworld::Preload loading = xworld::preload(world, "cellar.json");
    while (!loading.update()) {
        REQUIRE(loading.progress() < 1.0F);
    }
    const xgame::Object cellar =
        xworld::load_level(world, "cellar.json", {.transform = {.position = {0, -4, 0}}});
    const xgame::Object gate = xworld::find_part(world, cellar, "gate");
    const xgame::Object torch = xworld::spawn(world, "torch.json", {.position = {-3, 0, 0}}, gate);
    CHECK_CLOSE(world.world_transform(torch).position, glm::vec3(-3, -4, 0));
    CHECK(lit == 2);

    folder.write("torch.json",
                 R"({"version": 1, "children": [{"id": "flame", "light": {}}, {"id": "smoke"}]})");
    xworld::reload_levels(world);
    const auto& flame =
        world.objects.get<xworld::Light>(xworld::find_part(world, cellar, "cold/flame"));
    CHECK(flame.intensity == 1.0F);
    CHECK(flame.range == 3.0F);

    xworld::make_prefab(world, gate, folder.path() / "gate.json");
    xworld::save_level(world, cellar, folder.path() / "cellar.json");
    xworld::unload_level(world, cellar);
    CHECK(world.objects.size() == 0);
    xworld::load_level(world, "cellar.json");
    CHECK(world.objects.size() == 7);
    CHECK_REFUSED(xworld::load_level(world, "attic.json"));
}
