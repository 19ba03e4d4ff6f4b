#include "viewer/rig_view.hpp"

#include <xgfx/import.hpp>

#include <map>

namespace viewer {
namespace {

constexpr glm::vec4 unskinned_color(0.3F, 0.3F, 0.3F, 1.0F);

// Steps of the golden ratio keep the hues of neighbours apart.
glm::vec4 color_of(std::size_t node) {
    const float hue = std::fmod(static_cast<float>(node) * 0.618034F, 1.0F);
    const glm::vec3 wave = 0.5F + 0.5F * glm::cos(6.2832F * (hue + glm::vec3(0, 1, 2) / 3.0F));
    return {0.02F + 0.9F * wave * wave, 1.0F};
}

void paint(xgfx::Tile& tile, std::span<const xanim::Bone> skin) {
    tile.colors.assign(tile.positions.size(), unskinned_color);
    for (std::size_t vertex = 0; vertex < tile.influences.size() && !skin.empty(); ++vertex) {
        const auto& [bones, weights] = tile.influences[vertex];
        glm::vec4 sum(0.0F);
        for (int slot = 0; slot < 4; ++slot) {
            if (weights[slot] > 0.0F) {
                sum += weights[slot] * color_of(skin[bones[slot]].joint);
            }
        }
        tile.colors[vertex] = sum.a > 0.0F ? sum / sum.a : unskinned_color;
    }
}

xgfx::ModelDesc painted_by_weights(xgfx::ModelDesc desc) {
    std::map<int, std::span<const xanim::Bone>> skins;  // By mesh.
    for (const xgfx::ModelNode& node : desc.nodes) {
        if (node.mesh >= 0 && node.skin >= 0) {
            skins[node.mesh] = desc.skins[node.skin];
        }
    }
    for (int index = 0; index < std::ssize(desc.meshes); ++index) {
        xgfx::MeshDesc& mesh = desc.meshes[index];
        mesh = {.tiles = std::move(mesh.tiles)};
        for (xgfx::Tile& tile : mesh.tiles) {
            paint(tile, skins[index]);
        }
    }
    for (xgfx::MaterialDesc& material : desc.materials) {
        material = {.double_sided = material.double_sided};
    }
    return desc;
}

}  // namespace

RigView::RigView(xgfx::Scene& scene, xgfx::Node instance, std::filesystem::path path)
    : scene_(&scene), path_(std::move(path)), plain_(instance) {}

// Only when it is first wanted, since it reads the file again.
void RigView::load() {
    if (painted_) {
        return;
    }
    const xgfx::ModelDesc desc =
        painted_by_weights(xgfx::import_model_desc(path_, {.allow_rare_formats = true}));
    const xgfx::Model model(desc);
    painted_ = scene_->add(model);
    scene_->set_visible(painted_, false);
    axis_length_ = model.bounds().empty() ? 0.05F : 0.03F * glm::length(model.bounds().half_size());

    // Without a skin, all that is animated counts as a bone.
    joint_colors_.assign(model.clips().skeleton().size(),
                         desc.skins.empty() ? std::optional(glm::vec4(1.0F)) : std::nullopt);
    for (const auto& skin : desc.skins) {
        for (const xanim::Bone& bone : skin) {
            if (const auto joint = model.joint_of(bone.joint)) {
                joint_colors_[*joint] = color_of(bone.joint);
            }
        }
    }
}

xgfx::Node RigView::show_weights(bool shown) {
    load();
    shows_weights_ = shown;
    scene_->set_visible(plain_, !shown);
    scene_->set_visible(painted_, shown);
    return shown ? painted_ : plain_;
}

void RigView::add_skeleton(xgfx::Overlay& overlay) {
    load();
    const xanim::Animux& animux = scene_->animux(shows_weights_ ? painted_ : plain_);
    const std::span<const xcore::Affine> matrices = animux.model_matrices();
    for (std::size_t joint = 0; joint < matrices.size(); ++joint) {
        const int parent = animux.clips().skeleton().joints()[joint].parent;
        const auto color = parent >= 0 ? joint_colors_[parent] : std::nullopt;
        if (joint_colors_[joint] && color) {
            const glm::vec3 from = matrices[parent].position();
            const glm::vec3 to = matrices[joint].position();
            overlay.world_line(from, to, {.color = {0, 0, 0, 1}, .width = 6, .depth_test = false});
            overlay.world_line(from, to, {.color = *color, .width = 3, .depth_test = false});
        }
    }
    for (std::size_t joint = 0; joint < matrices.size(); ++joint) {
        if (joint_colors_[joint]) {
            overlay.world_axes(matrices[joint], axis_length_, {.width = 1.5F, .depth_test = false});
        }
    }
}

}  // namespace viewer
