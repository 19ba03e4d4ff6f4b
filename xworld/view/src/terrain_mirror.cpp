// Mirrors `Terrain`. The scene shares the world's height field, so edits to that show at once.

#include <xworld/components/terrain.hpp>

#include <xgfx/terrain.hpp>

#include "mirror.hpp"

namespace xworld::detail {
namespace {

struct ShownTerrain {
    std::shared_ptr<xcore::HeightField> field;
    xgfx::Node node;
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
        entry.field = std::as_const(context.world).height_field(entry.object);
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
    }

    void hide(Entry& entry) override { remove_node(entry.node); }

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
