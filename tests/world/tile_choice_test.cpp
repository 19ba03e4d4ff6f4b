#include "terrain/tile_choice.hpp"

#include "support/catch.hpp"
#include "world/terrains.hpp"

using namespace xgfx;
using namespace xgfx::detail;

namespace {

// Error saturation by its definition, for every tile from the finest level up.
std::vector<float> saturated_urgencies(const TileTree& tree, const TileDemands& demands) {
    std::vector<float> urgencies(tree.count());
    for (int tile_level = 1; tile_level <= tree.root().level; ++tile_level) {
        const int side = 1 << (tree.root().level - tile_level);
        for (int index = 0; index < side * side; ++index) {
            const TileId tile{tile_level, {index % side, index / side}};
            if (!tree.has(tile)) {
                continue;
            }
            const float reach = std::max(
                std::max(tree[tile].error, tree[tile].error_below) * demands.allowed.reach,
                demands.full_detail * std::pow(morph_ratio, static_cast<float>(tile_level)));
            float urgency = reach / std::max(demands.distance_to(tree[tile].bounds), 1e-9F);
            for (int other = 0; other < 16; ++other) {
                const glm::ivec2 place(other % 4, other / 4);
                const TileId finer{tile_level - 1, tile.place * 2 + place - 1};
                if ((place.x % 3 != 0 || place.y % 3 != 0) && tree.has(finer)) {
                    urgency = std::max(urgency, morph_ratio * urgencies[tree.index_of(finer)]);
                }
            }
            urgencies[tree.index_of(tile)] = urgency;
        }
    }
    return urgencies;
}

}  // namespace

TEST_CASE("Tiles split and morph by their saturated errors, whichever way the views look") {
    const auto field = test::cliffs({257, 200});
    TileTree tree(field->size(), 4);
    tree.refresh(*field, {{0, 0}, field->size()});
    TileChoice choice;
    test::Random random(1);
    int morphing = 0;
    for (int frame = 0; frame < 12; ++frame) {
        Camera camera{.position =
                          glm::vec3(128, 60, 100) + random.vector(-1, 1) * glm::vec3(200, 30, 200)};
        const TileDemands demands{{camera, 300, 8.0F}, frame % 2 == 0 ? 0.0F : 30.0F};
        const std::vector<float> urgencies = saturated_urgencies(tree, demands);
        const auto coarseness_below = [&](const TileId& tile) {
            const float way = (urgencies[tree.index_of(tile)] - 1.0F) / (morph_ratio - 1.0F);
            return std::clamp(1.0F - way / 0.99F, 0.0F, 1.0F);
        };
        const auto require_right = [&](const ChosenTile& tile) {
            REQUIRE(urgencies[tree.index_of(tile.id)] <= 1.0F);
            REQUIRE(urgencies[tree.index_of(tile.id.parent())] > 1.0F);
            REQUIRE(std::abs(tile.coarseness.inside - coarseness_below(tile.id.parent())) < 1e-4F);
            if (const TileId next{tile.id.level, tile.id.place + glm::ivec2(1, 0)};
                tree.has(next)) {
                REQUIRE(((tile.coarser & 2U) == 0) ==
                        (urgencies[tree.index_of(next.parent())] > 1.0F));
                const float edge =
                    std::max(tile.coarseness.inside, coarseness_below(next.parent()));
                REQUIRE(std::abs(tile.coarseness.edges[1] - edge) < 1e-4F);
            }
            morphing += tile.coarseness.inside > 0.0F ? 1 : 0;
        };
        choice.choose(tree, demands);
        for (int view = 0; view < 3; ++view) {
            camera.look_at(glm::vec3(128, 0, 100) + random.vector(-1, 1) * glm::vec3(128, 0, 100));
            std::ranges::for_each(choice.in_view(tree, camera.frustum(1.0F)), require_right);
        }
    }
    CHECK(morphing > 100);
}
