// Bone heat, after Baran and Popović's "Automatic Rigging and Animation of 3D Characters". Each
// vertex is warmed by the nearest bone that it sees through the inside of the mesh, and the warmth
// spreads over the surface until it is in balance: (L + H) w = H p, for the Laplacian L, the
// heating H, and the bone's share p of that. So weight does not jump the gap between two legs.
//
// Two changes suit coarse meshes. Bones that are nearly as near share a vertex's heating, so a
// joint is soft even where few edges carry warmth. And negative cotangents count as almost nothing,
// which keeps all weights between 0 and 1 on thin triangles.

#include "rigging/bone_heat.hpp"

#include <xcore/error.hpp>
#include <xgame/collision/collision_world.hpp>

#include <algorithm>
#include <map>
#include <numeric>

namespace xeditor {

namespace {

constexpr float heating_rate = 4.0F;
constexpr float sharing_power = 20.0F;  // A bone that is 3.5% further away gets half the share.

struct HeatVertex {
    glm::vec3 position{0.0F};
    glm::vec3 normal{0.0F};
    float area = 0.0F;
    std::map<std::uint32_t, float> conductances{};         ///< To each neighbour.
    std::vector<std::pair<float, std::size_t>> sources{};  ///< The distances of its bones, rising.
    double heating = 0.0;
};

void add_heat_triangle(std::vector<HeatVertex>& vertices, const Triangle& triangle) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
        HeatVertex& apex = vertices[triangle[corner]];
        const std::uint32_t a = triangle[(corner + 1) % 3];
        const std::uint32_t b = triangle[(corner + 2) % 3];
        const glm::vec3 to_a = vertices[a].position - apex.position;
        const glm::vec3 to_b = vertices[b].position - apex.position;
        const float twice_area = std::max(glm::length(glm::cross(to_a, to_b)), 1e-12F);
        const float cosine = glm::dot(to_a, to_b);
        apex.area += twice_area / 6.0F;
        apex.normal += glm::cross(to_a, to_b) / twice_area * std::atan2(twice_area, cosine);
        const float conductance = std::clamp(0.5F * cosine / twice_area, 1e-3F, 20.0F);
        vertices[a].conductances[b] += conductance;
        vertices[b].conductances[a] += conductance;
    }
}

/// Returns the vertices of each connected piece.
std::vector<std::vector<std::uint32_t>> heat_pieces(std::span<const HeatVertex> vertices) {
    std::vector<std::vector<std::uint32_t>> pieces;
    std::vector<bool> is_taken(vertices.size());
    for (std::uint32_t first = 0; first < vertices.size(); ++first) {
        if (is_taken[first]) {
            continue;
        }
        is_taken[first] = true;
        std::vector<std::uint32_t>& piece = pieces.emplace_back(1, first);
        for (std::size_t next = 0; next < piece.size(); ++next) {
            for (const auto& [other, conductance] : vertices[piece[next]].conductances) {
                if (!is_taken[other]) {
                    is_taken[other] = true;
                    piece.push_back(other);
                }
            }
        }
    }
    return pieces;
}

/// Lists up to four of the nearest bones. With `walls`, only those count that the vertex sees.
void find_heat_sources(HeatVertex& vertex, std::span<const BoneShape> bones,
                       const xgame::CollisionWorld* walls) {
    const auto way_from = [&](const BoneShape& bone) {
        const glm::vec3 along = bone.tip - bone.head;
        const glm::vec3 offset = vertex.position - bone.head;
        return offset - along * std::clamp(glm::dot(offset, along) /
                                               std::max(glm::dot(along, along), 1e-12F),
                                           0.0F, 1.0F);
    };
    std::vector<std::pair<float, std::size_t>> nearest;
    for (const BoneShape& bone : bones) {
        nearest.emplace_back(std::max(glm::length(way_from(bone)), 1e-4F), nearest.size());
    }
    std::ranges::sort(nearest);
    vertex.sources.clear();
    for (const auto& [distance, bone] : nearest) {
        if (vertex.sources.size() == 4 || distance > 3.0F * nearest[0].first) {
            break;
        }
        // The line of sight starts a little nearer to the bone's middle, or it would graze a flat
        // end of the mesh that the bone reaches.
        const glm::vec3 from_middle = vertex.position - 0.5F * (bones[bone].head + bones[bone].tip);
        const glm::vec3 way = glm::mix(way_from(bones[bone]), from_middle, 0.1F);
        if (walls == nullptr || distance <= 1e-4F ||
            (glm::dot(way, vertex.normal) > 0.0F &&
             !walls->raycast({vertex.position - way, way}, 0.98F))) {
            vertex.sources.emplace_back(distance, bone);
        }
    }
}

/// Only a piece's own triangles hide a bone from it, since clothes and limbs overlap. A piece that
/// has no bone inside it, such as an eye or a cape, takes the nearest.
void heat_piece(std::vector<HeatVertex>& vertices, std::span<const std::uint32_t> piece,
                std::span<const std::array<glm::vec3, 3>> triangles,
                std::span<const BoneShape> bones) {
    xgame::CollisionWorld walls;
    if (!triangles.empty()) {
        walls.add(xgame::TriangleMesh(triangles));
    }
    std::size_t warmed = 0;
    for (const std::uint32_t index : piece) {
        find_heat_sources(vertices[index], bones, &walls);
        warmed += vertices[index].sources.empty() ? 0U : 1U;
    }
    for (const std::uint32_t index : piece) {
        HeatVertex& vertex = vertices[index];
        if (warmed * 4 < piece.size()) {
            find_heat_sources(vertex, bones, nullptr);
        }
        if (!vertex.sources.empty()) {
            vertex.heating = heating_rate * std::max(vertex.area, 1e-9F) /
                             std::pow(vertex.sources[0].first, 2.0F);
        }
    }
}

/// The sparse matrix L + H.
class HeatSystem {
public:
    explicit HeatSystem(std::span<const HeatVertex> vertices) {
        for (const HeatVertex& vertex : vertices) {
            diagonal_.push_back(vertex.heating);
            for (const auto& [other, conductance] : vertex.conductances) {
                diagonal_.back() += conductance;
                links_.push_back(
                    {static_cast<std::uint32_t>(diagonal_.size() - 1), other, conductance});
            }
        }
    }

    /// Solves by conjugate gradients, with the diagonal as the preconditioner.
    [[nodiscard]] std::vector<double> solve(std::vector<double> residual) const {
        const std::size_t count = residual.size();
        std::vector<double> solution(count);
        std::vector<double> direction(count);
        std::vector<double> product(count);
        double last_error = 1.0;
        for (int round = 0; round < 2000; ++round) {
            double error = 0.0;
            for (std::size_t row = 0; row < count; ++row) {
                error += residual[row] * residual[row] / diagonal_[row];
            }
            if (error < 1e-9) {
                break;
            }
            for (std::size_t row = 0; row < count; ++row) {
                direction[row] =
                    residual[row] / diagonal_[row] + error / last_error * direction[row];
                product[row] = diagonal_[row] * direction[row];
            }
            for (const Link& link : links_) {
                product[link.row] -= link.conductance * direction[link.column];
            }
            const double step = error / std::inner_product(direction.begin(), direction.end(),
                                                           product.begin(), 0.0);
            for (std::size_t row = 0; row < count; ++row) {
                solution[row] += step * direction[row];
                residual[row] -= step * product[row];
            }
            last_error = error;
        }
        return solution;
    }

private:
    struct Link {
        std::uint32_t row;
        std::uint32_t column;
        double conductance;
    };

    std::vector<double> diagonal_;
    std::vector<Link> links_;
};

double heat_from(const HeatVertex& vertex, std::size_t bone) {
    float total = 0.0F;
    float own = 0.0F;
    for (const auto& [distance, source] : vertex.sources) {
        const float share = std::pow(vertex.sources[0].first / distance, sharing_power);
        total += share;
        own += source == bone ? share : 0.0F;
    }
    return own > 0.0F ? vertex.heating * own / total : 0.0;
}

std::vector<BoneWeights> spread_heat(std::span<const HeatVertex> vertices, std::size_t bone_count) {
    const HeatSystem system(vertices);
    std::vector<std::vector<std::pair<double, std::uint16_t>>> warmths(vertices.size());
    for (std::size_t bone = 0; bone < bone_count; ++bone) {
        std::vector<double> warmth;
        for (const HeatVertex& vertex : vertices) {
            warmth.push_back(heat_from(vertex, bone));
        }
        warmth = system.solve(std::move(warmth));
        for (std::size_t index = 0; index < vertices.size(); ++index) {
            if (warmth[index] > 0.01) {
                warmths[index].emplace_back(warmth[index] - 0.01, static_cast<std::uint16_t>(bone));
            }
        }
    }
    std::vector<BoneWeights> weights(vertices.size(), {.amounts = {1, 0, 0, 0}});
    for (std::size_t index = 0; index < vertices.size(); ++index) {
        std::ranges::sort(warmths[index], std::greater{});
        BoneWeights& result = weights[index];
        for (std::size_t slot = 0; slot < std::min<std::size_t>(warmths[index].size(), 4); ++slot) {
            result.amounts[static_cast<int>(slot)] = static_cast<float>(warmths[index][slot].first);
            result.bones[slot] = warmths[index][slot].second;
        }
        result.amounts /= glm::dot(result.amounts, glm::vec4(1.0F));
    }
    return weights;
}

}  // namespace

std::vector<BoneWeights> heat_weights(std::span<const glm::vec3> positions,
                                      std::span<const Triangle> triangles,
                                      std::span<const BoneShape> bones) {
    // All is scaled into a unit box, so that no tolerance depends on the model's size.
    xcore::Aabb box;
    for (const glm::vec3& position : positions) {
        box.add(position);
    }
    const float size = std::max(glm::distance(box.lower, box.upper), 1e-20F);
    if (!std::isfinite(size)) {
        xcore::reject("the mesh is too large to bind");
    }
    std::vector<BoneShape> scaled(bones.begin(), bones.end());
    for (BoneShape& bone : scaled) {
        bone.head = (bone.head - box.center()) / size;
        bone.tip = (bone.tip - box.center()) / size;
    }

    std::vector<HeatVertex> vertices;
    std::vector<std::uint32_t> welded;
    std::map<std::array<float, 3>, std::uint32_t> by_place;
    for (const glm::vec3& position : positions) {
        const glm::vec3 place = glm::round((position - box.center()) / size * 1e5F);
        const auto [found, is_new] = by_place.try_emplace(
            {place.x, place.y, place.z}, static_cast<std::uint32_t>(vertices.size()));
        if (is_new) {
            vertices.push_back({place / 1e5F});
        }
        welded.push_back(found->second);
    }
    std::vector<std::vector<std::array<glm::vec3, 3>>> walls(vertices.size());  // By first corner.
    for (const Triangle& corners : triangles) {
        const auto [a, b, c] = Triangle{welded[corners[0]], welded[corners[1]], welded[corners[2]]};
        if (a != b && b != c && c != a) {
            add_heat_triangle(vertices, {a, b, c});
            walls[a].push_back({vertices[a].position, vertices[b].position, vertices[c].position});
        }
    }
    for (const std::vector<std::uint32_t>& piece : heat_pieces(vertices)) {
        std::vector<std::array<glm::vec3, 3>> own;
        for (const std::uint32_t index : piece) {
            own.insert(own.end(), walls[index].begin(), walls[index].end());
        }
        heat_piece(vertices, piece, own, scaled);
    }

    const std::vector<BoneWeights> shared = spread_heat(vertices, bones.size());
    std::vector<BoneWeights> weights(welded.size());
    std::ranges::transform(welded, weights.begin(),
                           [&](std::uint32_t index) { return shared[index]; });
    return weights;
}

}  // namespace xeditor
