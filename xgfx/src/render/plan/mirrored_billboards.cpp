#include "render/plan/mirrored_billboards.hpp"

#include <glm/gtc/matrix_inverse.hpp>

namespace xgfx::detail {
namespace {

// A billboard in view space.
struct BillboardQuad {
    const ReflectionBillboardDesc* desc = nullptr;
    glm::vec3 center{0.0F};
    glm::vec3 right{0.0F};  // Each of these two spans a whole side.
    glm::vec3 down{0.0F};
    glm::vec3 normal{0.0F};
    float apparent_size = 0.0F;  // 0 if it has no area.
};

BillboardQuad quad_in_view(const View& view, Row row, const ReflectionBillboardDesc& desc) {
    const xcore::Affine world = view.scene.hierarchy.world(row);
    const glm::mat3 to_view(view.rotation);
    BillboardQuad quad{.desc = &desc,
                       .center = to_view * (world.position() - view.camera.position),
                       .right = to_view * world.column(0) * desc.size.x,
                       .down = to_view * world.column(1) * -desc.size.y};
    const glm::vec3 across = glm::cross(quad.down, quad.right);
    if (const float area = glm::length(across); std::isnormal(area)) {
        quad.normal = across / (xcore::determinant(world) < 0.0F ? -area : area);
        quad.apparent_size = area / (area + glm::dot(quad.center, quad.center));
    }
    return quad;
}

}  // namespace

MirroredBillboards::MirroredBillboards(const View& view) {
    std::array<BillboardQuad, max_reflection_billboards> largest{};
    for (const auto& [row, entry] : view.scene.lights.reflection_billboards.all()) {
        const BillboardQuad quad = quad_in_view(view, row, entry.desc);
        BillboardQuad& least =
            *std::ranges::min_element(largest, {}, &BillboardQuad::apparent_size);
        if (!view.scene.hierarchy.is_concealed(row) && quad.apparent_size > least.apparent_size) {
            least = quad;
        }
    }
    const glm::vec4 exposure(glm::vec3(view.scene.environment().exposure), 1.0F);
    for (const BillboardQuad& quad : largest) {
        if (quad.desc == nullptr) {
            break;
        }
        const auto index = static_cast<std::size_t>(count++);
        const glm::mat3 planes =
            glm::inverseTranspose(glm::mat3(quad.right, quad.down, quad.normal));
        const glm::vec3 corner = quad.center - 0.5F * (quad.right + quad.down);
        for (int axis = 0; axis < 3; ++axis) {
            vectors.at(4 * index + axis) = {planes[axis], -glm::dot(planes[axis], corner)};
        }
        vectors.at(4 * index + 3) = quad.desc->color * exposure;
        images.at(index) = quad.desc->image ? &quad.desc->image : nullptr;
        double_sided |= quad.desc->double_sided ? 1 << index : 0;
    }
}

bool has_reflection_billboards(const View& view) {
    const auto is_shown = [&view](const auto& entry) {
        return !view.scene.hierarchy.is_concealed(entry.first);
    };
    return view.is_hdr && view.options.effects &&
           std::ranges::any_of(view.scene.lights.reflection_billboards.all(), is_shown);
}

}  // namespace xgfx::detail
