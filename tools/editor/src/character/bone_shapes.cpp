#include "character/bone_shapes.hpp"

#include "core/document.hpp"
#include "widgets/theme.hpp"

#include <algorithm>

namespace xeditor {

namespace {

std::uint32_t shaded_color(std::uint32_t color, float light) {
    std::uint32_t result = 0;
    for (const unsigned shift : {0U, 8U, 16U}) {
        result |= static_cast<std::uint32_t>(static_cast<float>((color >> shift) & 255U) * light)
                  << shift;
    }
    return result;
}

/// Returns half the width of a bone, which grows with its length but stays slim on the screen.
float bone_radius(const BoneShape& bone, const ViewCamera& view) {
    return std::min(0.1F * glm::distance(bone.head, bone.tip),
                    0.6F * view.font_size() * view.pixel_size(bone.head));
}

}  // namespace

std::vector<BoneShape> bone_shapes(const xgame::Objects& objects, const NodePose& pose) {
    std::vector<BoneShape> shapes;
    for (const PosedNode& node : pose.nodes()) {
        const auto* bone = objects.find<Bone>(node.object);
        if (bone == nullptr || node.is_hidden) {
            continue;
        }
        BoneShape shape{node.object, node.matrix.position(),
                        xcore::transform_point(node.matrix, bone->tip)};
        const bool lies_along_z = std::abs(bone->tip.z) > 0.7F * glm::length(bone->tip);
        const glm::vec3 side =
            glm::cross(shape.tip - shape.head, node.matrix.column(lies_along_z ? 1 : 2));
        if (glm::length(side) > 1e-12F) {
            shape.side = glm::normalize(side);
        }
        if (objects.find<Bone>(pose.parent(node.object)) != nullptr) {
            shape.parent = pose.parent(node.object);
        }
        if (xcore::is_finite(shape.tip) && xcore::is_finite(shape.side)) {
            shapes.push_back(shape);
        }
    }
    return shapes;
}

const BoneShape* pick_bone(std::span<const BoneShape> bones, const ViewCamera& view,
                           glm::vec2 pixel) {
    const BoneShape* best = nullptr;
    float least = FLT_MAX;
    for (const BoneShape& bone : bones) {
        const float distance = view.distance(pixel, bone.head, bone.tip);
        const glm::vec3 middle = glm::mix(bone.head, bone.tip, 0.4F);
        // Of bones that lie on each other, as in a side view, the nearer wins, or else the one
        // whose middle the pixel is at.
        const float score = distance + 0.05F * view.distance(pixel, middle, middle) +
                            0.002F * view.depth(middle) / view.pixel_size(bones[0].head);
        if (distance <= view.pick_radius() && score < least) {
            least = score;
            best = &bone;
        }
    }
    return best;
}

void draw_bone(Sketch& sketch, const BoneShape& bone, std::uint32_t color, float alpha) {
    const glm::vec3 along = bone.tip - bone.head;
    if (glm::length(along) > 1e-9F) {
        const float radius = bone_radius(bone, sketch.view);
        const glm::vec3 waist = bone.head + 0.18F * along;
        const glm::vec3 across = glm::cross(glm::normalize(along), bone.side);
        const std::array<glm::vec3, 4> ring{waist + radius * bone.side, waist + radius * across,
                                            waist - radius * bone.side, waist - radius * across};
        const glm::vec3 light = glm::normalize(0.7F * sketch.view.up() -
                                               0.5F * sketch.view.right() - sketch.view.forward());
        const Pen edge{shaded_color(color, 0.3F), 0.8F * alpha, 1.0F, 1.0F};
        const auto face = [&](const glm::vec3& a, const glm::vec3& b, const glm::vec3& apex) {
            const glm::vec3 normal =
                glm::normalize(glm::cross((b - a) / radius, (apex - a) / radius));
            if (glm::dot(normal, sketch.view.direction_to(a)) < 0.0F) {
                const float shade = 0.62F + 0.38F * std::clamp(glm::dot(normal, light), 0.0F, 1.0F);
                sketch.triangle(a, b, apex,
                                {shaded_color(color, shade), 0.92F * alpha, 1.0F, 1.0F});
                sketch.line(a, apex, edge);
                sketch.line(b, apex, edge);
            }
        };
        for (std::size_t corner = 0; corner < 4; ++corner) {
            face(ring[corner], ring[(corner + 1) % 4], bone.tip);
            face(ring[(corner + 1) % 4], ring[corner], bone.head);
        }
    }
    sketch.point(bone.head, {color, alpha, 6.0F, 1.0F});
    sketch.point(bone.tip, {color, alpha, 4.5F, 1.0F});
}

void draw_bones(Sketch& sketch, std::span<const BoneShape> bones, const Document& document) {
    std::vector<std::pair<float, const BoneShape*>> order;
    for (const BoneShape& bone : bones) {
        const bool is_selected = document.is_selected(bone.object);
        order.emplace_back(is_selected ? FLT_MAX : -sketch.view.depth(bone.head + bone.tip), &bone);
        const auto parent = std::ranges::find(bones, bone.parent, &BoneShape::object);
        if (parent != bones.end() && parent->tip != bone.head) {
            sketch.line(parent->tip, bone.head,
                        {view_color::neutral, is_selected ? 0.8F : 0.25F, 1.0F, 1.0F});
        }
    }
    std::ranges::sort(order);
    for (const auto& [nearness, bone] : order) {
        if (document.is_selected(bone->object)) {
            draw_bone(
                sketch, *bone,
                bone->object == document.active() ? view_color::active : view_color::selected);
        } else {
            const bool deforms = document.objects.get<const Bone>(bone->object).deforms;
            draw_bone(sketch, *bone, 0xA3D1FF, deforms ? 1.0F : 0.35F);
        }
    }
}

void draw_pointer_label(glm::vec2 pixel, std::string_view text) {
    if (text.empty()) {
        return;
    }
    const glm::vec2 at = pixel + glm::vec2(em(1.2F), em(0.9F));
    const glm::vec2 size = to_glm(ImGui::CalcTextSize(text.data(), text.data() + text.size()));
    const glm::vec2 padding(em(0.35F), em(0.15F));
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    list.AddRectFilled(to_imgui(at - padding), to_imgui(at + size + padding),
                       faded(colors::backdrop, 0.85F), em(0.25F));
    list.AddText(to_imgui(at), colors::text, text.data(), text.data() + text.size());
}

}  // namespace xeditor
