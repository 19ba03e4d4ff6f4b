// Mirrors `Terrain`. The scene shares the world's height field, so edits to that show at once.

#include <xworld/components/terrain.hpp>

#include <xgfx/terrain.hpp>

#include <xcore/fields/fields.hpp>

#include "mirror.hpp"

namespace xworld::detail {
namespace {

struct ShownTerrain {
    std::shared_ptr<xcore::HeightField> field;
    xgfx::Node node;
    std::optional<xgfx::Terrain> terrain;
    Terrain component;
};

class TerrainMirror final : public MirrorOf<Terrain, ShownTerrain> {
public:
    using MirrorOf::MirrorOf;

    void update() override {
        if (context.is_paused && context.world.objects.count<Terrain>() > 0) {
            context.world.update_solids();  // No tick will.
        }
        for (auto& [object, entry] : entries) {
            if (entry.field != std::as_const(context.world).height_field(object)) {
                queue(entry);
            }
        }
        MirrorOf::update();
    }

    [[nodiscard]] Object object_of(xgfx::Node node) const override {
        for (const auto& [object, entry] : entries) {
            if (entry.node == node) {
                return object;
            }
        }
        return {};
    }

private:
    void show(Entry& entry, const Terrain& from) override {
        xgfx::TerrainDesc desc{.height_blend = from.height_blend};
        for (const TerrainLayer& layer : from.layers) {
            desc.layers.push_back({context.need_image(layer.image),
                                   context.need_image(layer.normal_map, "normal_map"), layer.color,
                                   layer.repeat, layer.triplanar});
        }
        const mingl::Image blend_map = context.need_image(from.blend_map, "blend_map");
        if (context.is_waiting) {
            return;
        }
        const auto field = std::as_const(context.world).height_field(entry.object);
        if (entry.terrain && blend_map && field == entry.field && is_only_repainted(entry, from)) {
            entry.terrain->set_blend_map(blend_map);
            return;
        }
        entry.field = field;
        if (!entry.field) {
            hide(entry);
            return;
        }
        xgfx::Terrain terrain(entry.field, desc);
        if (blend_map) {
            terrain.set_blend_map(blend_map);
        } else {
            fill_by_rules(terrain, from.layers);
        }
        const xgfx::Node node = scene.add(terrain);
        remove_node(entry.node);
        entry.node = node;
        entry.terrain = terrain;
        entry.component = from;
    }

    void hide(Entry& entry) override {
        remove_node(entry.node);
        entry.terrain.reset();
    }

    // A brush changes the blend map in every frame. That is the last asset that `show` needs.
    [[nodiscard]] bool is_only_repainted(const Entry& entry, const Terrain& from) const {
        const auto is_same = [](const UsedAsset& first, const UsedAsset& second) {
            return first.handle == second.handle && first.revision == second.revision;
        };
        return xcore::same_fields(from, entry.component) &&
               entry.assets.size() == context.needed.size() &&
               std::equal(entry.assets.begin(), entry.assets.end() - 1, context.needed.begin(),
                          is_same);
    }

    static void fill_by_rules(xgfx::Terrain& terrain, const std::vector<TerrainLayer>& layers) {
        for (std::size_t index = 1; index < layers.size(); ++index) {
            const TerrainLayer& layer = layers[index];
            terrain.fill(index, xgfx::BlendRule{.lowest = layer.lowest.value_or(-FLT_MAX),
                                                .highest = layer.highest.value_or(FLT_MAX),
                                                .min_slope = layer.min_slope.value_or(-FLT_MAX),
                                                .max_slope = layer.max_slope.value_or(FLT_MAX)});
        }
    }
};

}  // namespace

void add_terrain_mirror(MirrorContext& context, Mirrors& mirrors) {
    mirrors.push_back(std::make_unique<TerrainMirror>(context));
}

}  // namespace xworld::detail
