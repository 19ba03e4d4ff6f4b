// Finds the cross-sections of a mesh that can stand for it as an occluder.
//
// The number of front faces that a ray meets in a patch of surface, less the number of back faces,
// is the number of times that the patch's border winds round the ray. So if all of a mesh that is
// in front of a plane has its border in that plane, each ray through that outline meets a front
// face, however much relief the patch has. The mesh need not be closed: a component with a hole in
// it is left out of the patch, unless the hole is at the mesh's bounds, where it becomes a `Lip`.

#include "render/occlusion/occluder.hpp"

#include <algorithm>
#include <map>

namespace xgfx::detail {
namespace {

constexpr std::size_t heights_to_try = 12;
constexpr std::size_t most_border_edges = 2048;

/// The mesh as it is seen from one side: X and Y lie in the section, and Z is the height.
class SectionFinder {
public:
    SectionFinder(const WeldedMesh& mesh, int axis, float sign) : mesh_(&mesh) {
        axes_[0][(axis + (sign > 0.0F ? 1 : 2)) % 3] = 1.0F;
        axes_[1][(axis + (sign > 0.0F ? 2 : 1)) % 3] = 1.0F;
        axes_[2][axis] = sign;
        points_.reserve(mesh.positions.size());
        for (const glm::vec3& position : mesh.positions) {
            bounds_.add(points_.emplace_back(position * axes_));
        }
    }

    [[nodiscard]] Section find() {
        const glm::vec3 size = bounds_.upper - bounds_.lower;
        // The narrow side of a wall matters only at corners, so it should above all be cheap.
        const bool is_narrow = 4.0F * std::min(size.x, size.y) < size.z;
        const float worthwhile = is_narrow ? 1.5F : 1.0001F;
        Section best;
        for (const float height : promising_heights()) {
            if (best.area * worthwhile >= size.x * size.y) {
                break;
            }
            trace_border(height);
            if (Section section = section_at(height, best.area * worthwhile); section.area > 0.0F) {
                best = std::move(section);
            }
        }
        best.facets.resize(std::min<std::size_t>(best.facets.size(), is_narrow ? 4 : 32));
        return best;
    }

private:
    struct BorderEdge {
        glm::vec3 from;
        glm::vec3 to;
        std::uint32_t component;
    };
    /// The lowest and highest X and Y, counter-clockwise from the highest X.
    using Openings = std::array<xcore::Aabb, 4>;

    // A section grows as it sinks past what faces up. The highest come first.
    [[nodiscard]] std::vector<float> promising_heights() const {
        std::map<float, float> areas;
        for (const WeldedMesh::Face& face : mesh_->faces) {
            const glm::vec3 first = points_[face.vertices[0]];
            const glm::vec3 second = points_[face.vertices[1]];
            const glm::vec3 third = points_[face.vertices[2]];
            if (const float area = glm::cross(second - first, third - first).z; area > 0.0F) {
                areas[std::min({first.z, second.z, third.z})] += area;
            }
        }
        std::vector<float> heights;
        heights.reserve(areas.size());
        for (const auto& [height, area] : areas) {
            heights.push_back(height);
        }
        if (heights.size() > heights_to_try) {
            // The lowest is always tried, since it takes in all of a sheet.
            std::ranges::sort(heights.begin() + 1, heights.end(), std::greater(),
                              [&areas](float height) { return areas.at(height); });
            heights.resize(heights_to_try);
        }
        std::ranges::sort(heights, std::greater());
        return heights;
    }

    // Lists the border of all that is at or above `height`.
    void trace_border(float height) {
        const auto is_kept = [&](std::uint32_t vertex) {
            return points_[vertex].z >= height - mesh_->tolerance;
        };
        const auto cut = [&](std::uint32_t kept, std::uint32_t lost) {
            const glm::vec3 above = points_[kept];
            const glm::vec3 down = points_[lost] - above;
            return above + down * std::max((height - above.z) / down.z, 0.0F);
        };
        border_.clear();
        for (const WeldedMesh::Face& face : mesh_->faces) {
            BorderEdge edge{{}, {}, mesh_->components[face.vertices[0]]};
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const std::uint32_t from = face.vertices[corner];
                const std::uint32_t to = face.vertices[(corner + 1) % 3];
                if (is_kept(from) && !is_kept(to)) {
                    edge.from = cut(from, to);
                } else if (!is_kept(from) && is_kept(to)) {
                    edge.to = cut(to, from);
                }
            }
            if (edge.from != edge.to) {
                border_.push_back(edge);
            }
        }
        for (const auto [from, to] : mesh_->open_edges) {
            if (is_kept(from) || is_kept(to)) {
                border_.push_back({is_kept(from) ? points_[from] : cut(to, from),
                                   is_kept(to) ? points_[to] : cut(from, to),
                                   mesh_->components[from]});
            }
        }
    }

    // Which of the `Openings` the edge runs along, or 4 for none.
    [[nodiscard]] std::size_t opening_of(const BorderEdge& edge) const {
        const glm::vec2 to_upper(bounds_.upper - glm::min(edge.from, edge.to));
        const glm::vec2 to_lower(glm::max(edge.from, edge.to) - bounds_.lower);
        const std::array distances{to_upper.x, to_upper.y, to_lower.x, to_lower.y};
        const auto nearest = std::ranges::min_element(distances);
        return *nearest <= 100.0F * mesh_->tolerance
                   ? static_cast<std::size_t>(nearest - distances.begin())
                   : distances.size();
    }

    // Leaves out the components that have holes above the rim, and gives the other openings.
    [[nodiscard]] Openings find_openings(float rim) {
        const auto is_raised = [&](const BorderEdge& edge) {
            return std::max(edge.from.z, edge.to.z) > rim + 2.0F * mesh_->tolerance;
        };
        Openings openings;
        std::vector<bool> has_hole(points_.size());
        for (const BorderEdge& edge : border_) {
            if (is_raised(edge) && opening_of(edge) == openings.size()) {
                has_hole[edge.component] = true;
            }
        }
        std::erase_if(border_, [&](const BorderEdge& edge) { return has_hole[edge.component]; });
        for (const BorderEdge& edge : border_) {
            if (is_raised(edge)) {
                openings.at(opening_of(edge))
                    .add({glm::min(edge.from, edge.to), glm::max(edge.from, edge.to)});
            }
        }
        return openings;
    }

    // Gives none unless it is larger than `least_area`.
    [[nodiscard]] Section section_at(float height, float least_area) {
        // A sheet may have dents that are deeper than its rim.
        float rim = INFINITY;
        for (const BorderEdge& edge : border_) {
            rim = std::min({rim, edge.from.z, edge.to.z});
        }
        const Openings openings = find_openings(rim);
        std::vector<OutlineSegment> outline;
        float area_with_overlaps = 0.0F;
        for (const auto& [from, to, component] : border_) {
            outline.push_back({glm::vec2(from), glm::vec2(to)});
            area_with_overlaps += glm::cross(from - bounds_.lower, to - from).z / 2.0F;
        }
        if (area_with_overlaps <= least_area || outline.size() > most_border_edges) {
            return {};
        }

        Section section;
        for (const ConvexPiece& piece : convex_pieces(outline, mesh_->tolerance)) {
            Facet facet{.corner_count = piece.corners.size(),
                        .plane = {axes_[2], -rim},
                        .backing = {axes_[2], -std::min(height, rim)},
                        .area = piece.area};
            for (std::size_t corner = 0; corner < facet.corner_count; ++corner) {
                facet.corners.at(corner) = axes_ * glm::vec3(piece.corners[corner], rim);
            }
            section.facets.push_back(facet);
            section.area += piece.area;
        }
        for (std::size_t side = 0; side < openings.size(); ++side) {
            if (!openings.at(side).empty()) {
                section.lips.push_back(lip_of(openings.at(side), side));
            }
        }
        return section.area > least_area ? section : Section();
    }

    [[nodiscard]] Lip lip_of(const xcore::Aabb& opening, std::size_t side) const {
        glm::vec3 outwards(0.0F);
        outwards[static_cast<int>(side % 2)] = side < 2 ? 1.0F : -1.0F;
        const glm::vec3 inner(glm::vec2(side < 2 ? opening.lower : opening.upper), opening.upper.z);
        const glm::vec3 along =
            glm::vec3(-outwards.y, outwards.x, 0.0F) * glm::length(bounds_.half_size());
        return {
            axes_ * inner, axes_ * (inner + along), {axes_ * outwards, -glm::dot(outwards, inner)}};
    }

    const WeldedMesh* mesh_;
    glm::mat3 axes_{0.0F};
    std::vector<glm::vec3> points_;
    xcore::Aabb bounds_;
    std::vector<BorderEdge> border_;
};

}  // namespace

Section find_section(const WeldedMesh& mesh, int axis, float sign) {
    return SectionFinder(mesh, axis, sign).find();
}

}  // namespace xgfx::detail
