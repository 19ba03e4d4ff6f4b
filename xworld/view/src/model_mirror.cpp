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
    bool is_branch = false;
    xgfx::Node node;
    xgfx::Node instance;  // It is `node` for a whole model, and below it for a branch.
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
        if (look != entry.look || model_node != entry.model_node ||
            model.branch != entry.is_branch) {
            replace(entry, {std::move(look), model_node, model.branch, {}, {}});
        }
        scene.set_visible(entry.node, model.visible);
        paint(entry, model);
    }

    void hide(Entry& entry) override {
        if (entry.instance && context.anchors.body(entry.object) == entry.instance) {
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

    void replace(Entry& entry, ShownModel next) {
        const xgfx::Placement placement{.parent = entry.anchor};
        if (!next.model_node) {
            next.node = next.instance = scene.add(next.look->model, placement);
        } else if (next.is_branch) {
            next.instance = add_branch(next.look->model, *next.model_node, entry.anchor);
            next.node = scene.parent(next.instance);
        } else {
            next.node = add_mesh(*next.look, *next.model_node, placement);
        }
        context.anchors.set_body(entry.object, next.instance);
        remove_node(entry.node);
        static_cast<ShownModel&>(entry) = std::move(next);
    }

    // The object stands for the top node, so the instance undoes that node's transform. Its scale
    // takes a node of its own, since it comes after the rotation.
    xgfx::Node add_branch(const xgfx::Model& model, int top, xgfx::Node anchor) {
        const auto nodes = model.nodes();
        if (top < 0 || top >= std::ssize(nodes) || nodes[top].parent >= 0) {
            xcore::reject("the model has no top-level node ", top);
        }
        const Transform& rest = nodes[top].transform;
        const glm::quat back = glm::inverse(glm::normalize(rest.rotation));
        const xgfx::Node holder = scene.add_empty({.scale = 1.0F / rest.scale, .parent = anchor});
        const xgfx::Node instance = scene.add(
            model, {.position = back * -rest.position, .rotation = back, .parent = holder});
        for (std::size_t other = 0; other < nodes.size(); ++other) {
            if (nodes[other].parent < 0 && std::cmp_not_equal(other, top)) {
                scene.remove(scene.part(instance, other));
            }
        }
        scene.set_visible(scene.part(instance, top), true);
        return instance;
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
