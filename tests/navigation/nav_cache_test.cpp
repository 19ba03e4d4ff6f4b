#include "navigation/yard.hpp"

#include <xcore/fields/fields.hpp>
#include <xcore/files/files.hpp>

#include <thread>

namespace yard {
namespace {

xgame::NavPath through_door(xgame::NavMesh& mesh, const Yard& level) {
    return mesh.find_path(level.at(-3, 0, -3), level.at(3, 0, -3));
}

TEST_CASE("A stored cache saves all baking, and one from another level is noticed") {
    Yard level(6.0F);
    level.wall_with_door(1.0F);
    xgame::NavMesh baked(level.world);
    baked.bake();
    const xcore::Bytes bytes = baked.options().cache.to_bytes();
    CHECK(xgame::NavCache(bytes).to_bytes() == bytes);

    xgame::NavMesh loaded(level.world, {.cache = xgame::NavCache(bytes)});
    CHECK(loaded.missing_tiles() == 0);
    CHECK(xcore::same_fields(through_door(loaded, level), through_door(baked, level)));
    CHECK(loaded.tiles_baked() == 0);

    CHECK(xgame::NavMesh(level.world, {{.height = 1.5F}, {}, 0, xgame::NavCache(bytes)})
              .missing_tiles() == 9);
    level.box({-0.1F, 0, -1}, {0.1F, 2, 1});
    xgame::NavMesh changed(level.world, {.cache = xgame::NavCache(bytes)});
    CHECK(changed.missing_tiles() == 1);
    CHECK_FALSE(through_door(changed, level).reaches_goal);
}

TEST_CASE("A damaged, cut or newer cache is refused") {
    const Yard level(2.0F);
    xgame::NavMesh mesh(level.world);
    mesh.bake();
    const xcore::Bytes good = mesh.options().cache.to_bytes();
    const auto code_of = [](xcore::ByteView bytes) {
        return test::error_from([&] { xgame::NavCache{bytes}; }).code;
    };
    for (std::size_t index = 0; index < good.size(); ++index) {
        xcore::Bytes bad = good;
        bad[index] ^= std::byte{2};
        const bool is_version = index >= 4 && index < 8;
        REQUIRE(code_of(bad) ==
                (is_version ? xcore::ErrorCode::unsupported : xcore::ErrorCode::bad_data));
        REQUIRE(code_of(std::span(good).first(index)) == xcore::ErrorCode::bad_data);
    }
}

TEST_CASE("A cache that version 1 wrote still opens") {
    Yard level;
    level.wall_with_door(1.0F);
    const xgame::NavCache cache(xcore::read_file("tests/stored/written_xnav_1/door.xnav"));
    CHECK(cache.size() == 3);
    xgame::NavMesh mesh(level.world, {.cache = cache});
    CHECK(through_door(mesh, level).reaches_goal);
}

TEST_CASE("Baking in the background gives the same mesh, whatever happens meanwhile") {
    Yard level(6.0F);
    level.wall_with_door(1.0F);
    const xgame::Collider door = level.box({-0.1F, 0, -1}, {0.1F, 2, 1});
    xgame::NavMesh mesh(level.world);
    mesh.bake_in_background();
    level.world.remove(door);
    const xgame::NavPath meanwhile = through_door(mesh, level);
    while (mesh.progress() < 1.0F) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    CHECK(mesh.missing_tiles() == 0);
    xgame::NavMesh fresh(level.world);
    CHECK(meanwhile.reaches_goal);
    CHECK(xcore::same_fields(meanwhile, through_door(fresh, level)));
    fresh.bake_in_background();  // It is destroyed with work under way.
}

}  // namespace
}  // namespace yard
