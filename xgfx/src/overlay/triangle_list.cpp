#include "overlay/triangle_list.hpp"

#include <mingl/texture.hpp>

#include <algorithm>

namespace xgfx::detail {

void TriangleList::use(const mingl::Sampled& map, bool depth_test) {
    if (map.texture != texture() || map.sampler != batches_.back().map.sampler ||
        depth_test != batches_.back().depth_test) {
        batches_.push_back({map, depth_test, vertices_.size()});
    }
}

const mingl::Texture* TriangleList::texture() const {
    return batches_.empty() ? nullptr : batches_.back().map.texture;
}

void TriangleList::add_quad(glm::vec2 position, glm::vec2 size, const glm::vec4& color,
                            glm::vec2 uv_top_left, glm::vec2 uv_bottom_right) {
    const auto corner = [&](glm::vec2 share) {
        return OverlayVertex{
            {position + size * share, 0.0F}, glm::mix(uv_top_left, uv_bottom_right, share), color};
    };
    add_corners({corner({0, 0}), corner({0, 1}), corner({1, 1}), corner({1, 0})});
}

void TriangleList::add_line(const glm::vec3& from, const glm::vec3& to, glm::vec4 color,
                            float width) {
    const glm::vec2 along(to - from);
    const float length = glm::length(along);
    if (length == 0.0F) {
        return;
    }
    const glm::vec3 across = glm::vec3(-along.y, along.x, 0.0F) / length;
    color.a *= std::min(width, 1.0F);
    const glm::vec4 clear(glm::vec3(color), 0.0F);
    const auto add_band = [&](float inner, float outer, const glm::vec4& outer_color) {
        add_corners({{{from + across * inner, {}, color},
                      {to + across * inner, {}, color},
                      {to + across * outer, {}, outer_color},
                      {from + across * outer, {}, outer_color}}});
    };
    const float core = std::max(width - 1.0F, 0.0F) / 2.0F;
    add_band(core, core + 1.0F, clear);
    add_band(-core, -core - 1.0F, clear);
    if (core > 0.0F) {
        add_band(-core, core, color);
    }
}

void TriangleList::texels_to_uvs(const mingl::Texture& texture) {
    const glm::vec2 texel = 1.0F / glm::vec2(texture.size());
    for (const OverlayBatch& batch : batches_) {
        if (batch.map.texture == &texture) {
            for (OverlayVertex& vertex : vertices().subspan(batch.first, batch.count)) {
                vertex.uv *= texel;
            }
        }
    }
}

void TriangleList::clear() {
    vertices_.clear();
    batches_.clear();
}

void TriangleList::add_corners(const std::array<OverlayVertex, 4>& corners) {
    vertices_.insert(vertices_.end(),
                     {corners[0], corners[1], corners[2], corners[0], corners[2], corners[3]});
    batches_.back().count += 6;
}

}  // namespace xgfx::detail
