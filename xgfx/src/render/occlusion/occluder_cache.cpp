#include "render/occlusion/occluder_cache.hpp"

#include <xcore/profile.hpp>

#include <algorithm>

namespace xgfx::detail {
namespace {

// For one view, and for one occluder. Any of a mesh's triangles hide no more than all of them do.
constexpr std::size_t most_triangles_to_take = 4096;

// The preprocessor can paste a word together, and so hide it.
bool may_leave_holes(std::string_view source) {
    return std::ranges::any_of(
        std::array{"discard", "gl_FragDepth", "gl_SampleMask", "##", "\\"},
        [source](const char* word) { return source.find(word) != std::string_view::npos; });
}

// The `desc` of glass is a blended one.
bool hides_all_behind(const MaterialEntry& entry) {
    return entry.desc.alpha_mode == AlphaMode::opaque && entry.vertex_function_hash == 0 &&
           (entry.function_hash == 0 || !may_leave_holes(entry.desc.surface_function.source));
}

float area_squared(const OpaqueTriangle& triangle) {
    const auto& [first, second, third] = triangle.corners;
    const glm::vec3 normal = glm::cross(second - first, third - first);
    return std::min(FLT_MAX, glm::dot(normal, normal));
}

}  // namespace

bool OccluderCache::Entry::has_expired() const {
    return std::ranges::any_of(meshes, [](const auto& mesh) { return mesh.expired(); });
}

void OccluderCache::restart() {
    triangles_taken_ = 0;
    if (entries_.size() > 2 * size_after_sweep_) {
        std::erase_if(entries_, [](const auto& entry) { return entry.second.has_expired(); });
        size_after_sweep_ = entries_.size();
    }
}

bool OccluderCache::is_busy() const {
    return triangles_taken_ >= most_triangles_to_take;
}

// A ghost is drawn after the silhouettes, which must find the depth of what is behind it.
bool OccluderCache::may_occlude(const Appearance& appearance) {
    return !appearance.deforms() && !appearance.faded && !appearance.dissolved &&
           !appearance.ghost && !appearance.terrain && !appearance.is_billboard();
}

const Occluder* OccluderCache::find(const SceneView& scene, const Appearance& appearance,
                                    std::size_t level) {
    key_.clear();
    for (const TileUse& use : appearance.tiles) {
        const MaterialEntry& material = scene.materials[use.material];
        const bool is_dynamic = use.mesh->revision != 0;
        if (use.visible && !is_dynamic && hides_all_behind(material)) {
            key_.emplace_back(&use.within(appearance.mesh->levels[level].error),
                              material.desc.double_sided);
        }
    }
    if (key_.empty()) {
        return nullptr;
    }
    // A new tile may have the address of one that has gone.
    auto entry = entries_.find(key_);
    if (entry == entries_.end() || entry->second.has_expired()) {
        if (is_busy()) {
            return nullptr;
        }
        entry = entries_.insert_or_assign(key_, make_entry(appearance)).first;
    }
    return &entry->second.occluder;
}

OccluderCache::Entry OccluderCache::make_entry(const Appearance& appearance) {
    const xcore::ProfileScope scope("New occluders");
    std::vector<OpaqueTriangle> triangles;
    for (const auto& [tile, double_sided] : key_) {
        for (std::size_t first = 0; first + 2 < tile->indices.size(); first += 3) {
            const auto corner = [&](std::size_t index) {
                return tile->positions[tile->indices[first + index]];
            };
            triangles.push_back({{corner(0), corner(1), corner(2)}, double_sided});
        }
    }
    triangles_taken_ += triangles.size();
    if (triangles.size() > most_triangles_to_take) {
        std::ranges::nth_element(triangles, triangles.begin() + most_triangles_to_take,
                                 std::greater(), area_squared);
        triangles.resize(most_triangles_to_take);
    }
    Entry entry{Occluder(triangles), {}};
    for (const TileUse& use : appearance.tiles) {
        entry.meshes.emplace_back(use.mesh);
    }
    return entry;
}

}  // namespace xgfx::detail
