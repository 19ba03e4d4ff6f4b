// Mirrors `Model`. A whole model becomes an instance, and one of its nodes becomes a plain mesh.

#include <xworld/components/models.hpp>

#include <xgfx/cooked_model.hpp>
#include <xgfx/shapes.hpp>

#include "mirror.hpp"
#include "owned_material.hpp"
#include "shared_cache.hpp"

namespace xworld::detail {
namespace {

/// One version of a model in one variant, which all objects that show it share.
struct ModelLook {
    std::shared_ptr<const xgfx::Model> source;  // Its address is part of the key.
    xgfx::Model model;
    std::size_t variant = SIZE_MAX;
    std::map<int, OwnedMaterial> materials{};  // They are made for the nodes that are shown alone.
};

struct ShownModel {
    std::shared_ptr<ModelLook> look;
    std::optional<int> model_node;
    xgfx::Node node;
    glm::vec4 tint{1.0F};
    bool casts_shadow = true;
};

xgfx::Model placeholder_model() {
    xgfx::Tile box = xgfx::box_mesh().tiles().front();
    box.material = 0;
    return xgfx::Model({.nodes = {{.name = "missing", .mesh = 0}},
                        .meshes = {{.tiles = {box}}},
                        .materials = {{.color = {1, 0, 1, 1}, .emissive = {0.3F, 0.0F, 0.3F}}}});
}

class ModelMirror final : public MirrorOf<Model, ShownModel> {
public:
    using MirrorOf::MirrorOf;
    ~ModelMirror() override {
        for (auto& [object, entry] : entries) {
            remove_node(entry.node);
        }
        entries.clear();
    }

private:
    void show(Entry& entry, const Model& model) override {
        const auto asset = context.need<xgfx::Model>(model.asset, "model");
        if (context.is_waiting) {
            return;
        }
        if (!asset) {
            hide(entry);
            return;
        }
        const std::shared_ptr<const xgfx::Model> source = asset.share();
        if (!is_prepared(source)) {
            context.is_waiting = true;
            return;
        }
        const bool is_real = !asset.failed();
        std::shared_ptr<ModelLook> look = look_of(source, "");
        if (is_real && !model.variant.empty()) {
            context.warnings.guard(entry.object, "model",
                                   [&] { look = look_of(source, model.variant); });
        }
        const std::optional<int> model_node = is_real ? model.node : std::nullopt;
        if (look != entry.look || model_node != entry.model_node) {
            replace(entry, std::move(look), model_node);
        }
        scene.set_visible(entry.node, model.visible);
        paint(entry, model);
    }

    void hide(Entry& entry) override {
        if (entry.node && context.anchors.body(entry.object) == entry.node) {
            context.anchors.set_body(entry.object, {});
        }
        remove_node(entry.node);
        entry.look.reset();
    }

    bool is_prepared(const std::shared_ptr<const xgfx::Model>& model) {
        xgfx::Renderer* renderer = context.options.renderer;
        if (renderer == nullptr || context.knows(model)) {
            return true;
        }
        if (context.occasion == Occasion::frame) {
            if (!std::exchange(context.may_prepare, false) ||
                renderer->prepare(*model, scene) < 1.0F) {
                return false;
            }
        }
        context.remember(model);
        return true;
    }

    std::shared_ptr<ModelLook> look_of(const std::shared_ptr<const xgfx::Model>& source,
                                       const std::string& variant) {
        return looks_.get({source.get(), variant}, [&] {
            if (variant.empty()) {
                return ModelLook{source, *source};
            }
            const auto names = source->variants();
            return ModelLook{
                source, source->with_variant(variant),
                static_cast<std::size_t>(std::ranges::find(names, variant) - names.begin())};
        });
    }

    void replace(Entry& entry, std::shared_ptr<ModelLook> look, std::optional<int> model_node) {
        const xgfx::Placement placement{.parent = entry.anchor};
        const xgfx::Node node = model_node ? add_mesh(*look, *model_node, placement)
                                           : scene.add(look->model, placement);
        context.anchors.set_body(entry.object, model_node ? xgfx::Node() : node);
        remove_node(entry.node);
        static_cast<ShownModel&>(entry) = {std::move(look), model_node, node};
    }

    xgfx::Node add_mesh(ModelLook& look, int number, const xgfx::Placement& placement) {
        const auto nodes = look.model.nodes();
        if (number < 0 || number >= std::ssize(nodes) || nodes[number].mesh < 0) {
            xcore::reject("the model has no node ", number, " with a mesh");
        }
        const xgfx::Mesh& mesh = look.model.meshes()[nodes[number].mesh];
        const auto tiles = mesh.tiles();
        if (tiles.empty()) {
            return scene.add_empty(placement);
        }
        const xgfx::Node node = scene.add(mesh, material_of(look, tiles.front()), placement);
        for (std::size_t tile = 1; tile < tiles.size(); ++tile) {
            scene.set_tile_material(node, tile, material_of(look, tiles[tile]));
        }
        return node;
    }

    xgfx::Material material_of(ModelLook& look, const xgfx::Tile& tile) {
        static const xgfx::MaterialDesc plain;
        const int number = look.variant < tile.variant_materials.size()
                               ? tile.variant_materials[look.variant]
                               : tile.material;
        const xgfx::MaterialDesc& desc = number < 0 ? plain : look.model.materials()[number];
        return look.materials.try_emplace(number, scene, desc).first->second.get();
    }

    void paint(Entry& entry, const Model& model) {
        if (model.tint == entry.tint && model.casts_shadow == entry.casts_shadow) {
            return;
        }
        if (!xcore::is_finite(model.tint)) {
            xcore::reject("the tint is not finite");
        }
        context.anchors.without_riders(entry.object, [&] {
            scene.set_tint(entry.node, {glm::vec3(model.tint), 1.0F});
            scene.set_opacity(entry.node, std::clamp(model.tint.a, 0.0F, 1.0F));
            if (model.casts_shadow != entry.casts_shadow) {
                scene.set_casts_shadow(entry.node, model.casts_shadow);
            }
        });
        entry.tint = model.tint;
        entry.casts_shadow = model.casts_shadow;
    }

    SharedCache<std::pair<const void*, std::string>, ModelLook> looks_;
};

}  // namespace

void add_model_mirror(MirrorContext& context, Mirrors& mirrors) {
    xcore::Assets& assets = context.world.assets;
    if (!assets.has_loader<xgfx::Model>("model")) {
        const auto load = [](xcore::AssetSource& source) {
            return xgfx::load_model(source.need<ModelFile>(source.path()).bytes, source.path());
        };
        assets.add_loader<xgfx::Model>("model", load, placeholder_model());
    }
    mirrors.push_back(std::make_unique<ModelMirror>(context));
}

}  // namespace xworld::detail
