// A geometry has control points, and faces whose corners name them. Normals, UVs, colours and
// materials are "layer elements", each with a value for every corner, point or face, or one for
// all.

#include "fbx/fbx_faces.hpp"

#include <mingl/color.hpp>
#include <xcore/error.hpp>

#include "polygons.hpp"

#include <meshoptimizer.h>

namespace xgfx::importing::fbx {
namespace {

/// The numbers of a corner, its control point and its face.
struct CornerPlace {
    std::size_t corner = 0;
    std::size_t point = 0;
    std::size_t face = 0;
};

class LayerElement {
public:
    /// Reads the geometry's element of that kind which comes after `skipped` others.
    LayerElement(const Document& document, const Object& geometry, std::string_view kind,
                 std::string_view values, int width, int skipped = 0)
        : width_(width) {
        const std::string name = xcore::concat("LayerElement", kind);
        for (const Record& record : geometry.record->children) {
            if (record.name == name && skipped-- == 0) {
                read(document, record, kind, values);
            }
        }
    }

    explicit operator bool() const { return !values_.empty(); }

    /// Exporters give the index -1 to a corner without a value, which then gets `fallback`.
    [[nodiscard]] glm::vec4 at(const CornerPlace& place, float fallback = 0.0F) const {
        std::size_t entry = mapping_ != nullptr ? place.*mapping_ : 0;
        if (!indices_.empty()) {
            entry =
                static_cast<std::size_t>(entry < indices_.size() ? to_int(indices_[entry]) : -1);
        }
        glm::vec4 value(fallback);
        if (entry < values_.size() / width_) {
            for (int index = 0; index < width_; ++index) {
                value[index] = static_cast<float>(values_[entry * width_ + index]);
            }
        }
        return xcore::is_finite(value) ? value : glm::vec4(fallback);
    }

private:
    void read(const Document& document, const Record& record, std::string_view kind,
              std::string_view values) {
        const std::string_view mapping = record.child("MappingInformationType").text();
        if (mapping == "ByPolygonVertex") {
            mapping_ = &CornerPlace::corner;
        } else if (mapping.starts_with("ByVert") || mapping == "ByControlPoint") {
            mapping_ = &CornerPlace::point;
        } else if (mapping == "ByPolygon") {
            mapping_ = &CornerPlace::face;
        } else if (mapping != "AllSame") {
            return;
        }
        // The arrays are named in the singular or the plural, as "Normals" and "ColorIndex".
        const auto array = [&](std::string_view ending) -> const Record& {
            const Record& usual = record.child(xcore::concat(values, ending));
            return usual ? usual : record.child(xcore::concat(kind, ending));
        };
        values_ = document.numbers(array(""));
        if (record.child("ReferenceInformationType").text() != "Direct") {
            indices_ = document.numbers(array("Index"));
        }
    }

    int width_;
    std::size_t CornerPlace::* mapping_ = nullptr;
    std::vector<double> values_;
    std::vector<double> indices_;
};

/// All that makes a vertex. Corners that are equal byte for byte share one.
struct Corner {
    std::uint32_t point = 0;
    glm::vec3 normal{0.0F};
    glm::vec2 uv0{0.0F};
    glm::vec2 uv1{0.0F};
    glm::vec4 color{1.0F};
    glm::vec4 tangent{0.0F};
};

glm::vec3 unit_or_zero(const glm::vec3& vector) {
    const float length = glm::length(vector);
    return length > 0.0F && std::isfinite(length) ? vector / length : glm::vec3(0.0F);
}

// Twice the face's area, along its normal.
glm::vec3 area_vector(std::span<const glm::vec3> outline) {
    glm::vec3 sum(0.0F);
    for (std::size_t index = 2; index < outline.size(); ++index) {
        sum += glm::cross(outline[index - 1] - outline[0], outline[index] - outline[0]);
    }
    return sum;
}

/// The triangles of one geometry, sorted by material.
class Surface {
public:
    Surface(const Document& document, const Object& geometry, const MeshOffset& offset,
            std::size_t slot_count)
        : offset_(offset),
          normals_(document, geometry, "Normal", "Normals", 3),
          tangents_(document, geometry, "Tangent", "Tangents", 3),
          binormals_(document, geometry, "Binormal", "Binormals", 3),
          uv0_(document, geometry, "UV", "UV", 2),
          uv1_(document, geometry, "UV", "UV", 2, 1),
          colors_(document, geometry, "Color", "Colors", 4),
          slots_(document, geometry, "Material", "Materials", 1),
          slot_count_(slot_count),
          has_tangents_(normals_ && tangents_ && binormals_) {
        const std::vector<double> numbers = document.numbers(geometry.record->child("Vertices"));
        for (std::size_t first = 0; first + 2 < numbers.size(); first += 3) {
            points_.push_back(xcore::transform_point(
                offset.matrix(),
                glm::dvec3(numbers[first], numbers[first + 1], numbers[first + 2])));
        }
        if (!std::ranges::all_of(points_,
                                 [](glm::vec3 point) { return xcore::is_finite(point); })) {
            xcore::reject("a vertex is not finite");
        }
        add_faces(document.numbers(geometry.record->child("PolygonVertexIndex")), document.job());
    }

    [[nodiscard]] Faces finish() const {
        Faces faces{.point_count = points_.size()};
        for (const auto& [slot, batch] : batches_) {
            faces.tiles.push_back(make_tile(batch, faces.tile_points.emplace_back()));
            faces.tiles.back().material = static_cast<int>(slot);
        }
        return faces;
    }

private:
    struct Batch {
        std::vector<Corner> corners;
        std::vector<std::uint32_t> indices;
    };

    // The last corner of each face has its bits inverted.
    void add_faces(std::span<const double> corners, ImportJob& job) {
        job.budget().spend(static_cast<double>(corners.size()) * 2.0 * sizeof(Corner), "vertices");
        std::vector<CornerPlace> places;
        std::size_t face = 0;
        for (std::size_t corner = 0; corner < corners.size(); ++corner) {
            const int stated = to_int(corners[corner]);
            const auto point = static_cast<std::size_t>(stated < 0 ? ~stated : stated);
            if (point >= points_.size()) {
                xcore::reject("it has the index ", point, " but only ", points_.size(),
                              " vertices");
            }
            places.push_back({corner, point, face});
            if (stated >= 0 && corner + 1 < corners.size()) {
                continue;
            }
            if (places.size() >= 3) {
                add_face(places);
            } else {
                job.warn("its points and lines are left out");
            }
            places.clear();
            ++face;
        }
        if (corners.empty() && !points_.empty()) {
            job.warn("its points and lines are left out");
        }
    }

    void add_face(std::vector<CornerPlace>& places) {
        const auto slot = static_cast<std::size_t>(to_int(slots_.at(places.front()).x));
        Batch& batch = batches_[slot < slot_count_ ? slot : 0];
        if (offset_.mirrors()) {
            std::reverse(places.begin() + 1, places.end());
        }
        outline_.clear();
        for (const CornerPlace& place : places) {
            outline_.push_back(points_[place.point]);
        }
        const std::size_t first_index = batch.indices.size();
        triangulate(outline_, batch.indices);
        for (std::uint32_t& index : std::span(batch.indices).subspan(first_index)) {
            index += static_cast<std::uint32_t>(batch.corners.size());
        }
        const glm::vec3 face_normal = unit_or_zero(area_vector(outline_));
        for (const CornerPlace& place : places) {
            batch.corners.push_back(read_corner(place, face_normal));
        }
    }

    // FBX counts V from the bottom, and its colours are on the sRGB curve.
    Corner read_corner(const CornerPlace& place, const glm::vec3& face_normal) {
        const auto flipped = [](const glm::vec4& uv) { return glm::vec2(uv.x, 1.0F - uv.y); };
        Corner corner{.point = static_cast<std::uint32_t>(place.point),
                      .uv0 = flipped(uv0_.at(place)),
                      .uv1 = flipped(uv1_.at(place))};
        if (normals_) {
            corner.normal = unit_or_zero(offset_.normal(normals_.at(place)));
            corner.normal = corner.normal == glm::vec3(0.0F) ? face_normal : corner.normal;
        }
        if (colors_) {
            const glm::vec4 color = colors_.at(place, 1.0F);
            corner.color = {mingl::srgb_to_linear(color.r), mingl::srgb_to_linear(color.g),
                            mingl::srgb_to_linear(color.b), color.a};
        }
        if (has_tangents_) {
            const glm::vec3 right =
                unit_or_zero(xcore::transform_vector(offset_.matrix(), tangents_.at(place)));
            const float side =
                glm::dot(glm::cross(corner.normal, right),
                         xcore::transform_vector(offset_.matrix(), binormals_.at(place)));
            corner.tangent = {right, glm::sign(side)};
            has_tangents_ = std::isfinite(side) && side != 0.0F;  // A broken one spoils them all.
        }
        return corner;
    }

    Tile make_tile(const Batch& batch, std::vector<std::uint32_t>& vertex_points) const {
        const std::size_t count = batch.corners.size();
        std::vector<unsigned> remap(count);
        std::vector<Corner> vertices(
            meshopt_generateVertexRemap(remap.data(), batch.indices.data(), batch.indices.size(),
                                        batch.corners.data(), count, sizeof(Corner)));
        meshopt_remapVertexBuffer(vertices.data(), batch.corners.data(), count, sizeof(Corner),
                                  remap.data());
        const auto gather = [&vertices]<typename T>(T Corner::* member, bool is_wanted) {
            std::vector<T> array(is_wanted ? vertices.size() : 0);
            for (std::size_t index = 0; index < array.size(); ++index) {
                array[index] = vertices[index].*member;
            }
            return array;
        };
        Tile tile{.indices = batch.indices,
                  .normals = gather(&Corner::normal, static_cast<bool>(normals_)),
                  .uv0 = gather(&Corner::uv0, static_cast<bool>(uv0_)),
                  .uv1 = gather(&Corner::uv1, static_cast<bool>(uv1_)),
                  .colors = gather(&Corner::color, static_cast<bool>(colors_)),
                  .tangents = gather(&Corner::tangent, has_tangents_)};
        for (std::uint32_t& index : tile.indices) {
            index = remap[index];
        }
        vertex_points = gather(&Corner::point, true);
        for (const std::uint32_t point : vertex_points) {
            tile.positions.push_back(points_[point]);
        }
        return tile;
    }

    MeshOffset offset_;
    LayerElement normals_;
    LayerElement tangents_;
    LayerElement binormals_;
    LayerElement uv0_;
    LayerElement uv1_;
    LayerElement colors_;
    LayerElement slots_;
    std::size_t slot_count_;
    bool has_tangents_;
    std::vector<glm::vec3> points_;
    std::vector<glm::vec3> outline_;
    std::map<std::size_t, Batch> batches_;
};

}  // namespace

MeshOffset::MeshOffset(const xcore::Affine& matrix)
    : matrix_(matrix), mirrors_(xcore::determinant(matrix) < 0.0F) {
    // The cofactors carry normals as the inverse transpose does, and exist for any matrix.
    for (int axis = 0; axis < 3; ++axis) {
        cofactors_[axis] = glm::cross(matrix.column((axis + 1) % 3), matrix.column((axis + 2) % 3));
    }
    const float size = std::cbrt(std::abs(glm::determinant(cofactors_)));
    cofactors_ *= (mirrors_ ? -1.0F : 1.0F) / (size > 0.0F ? size : 1.0F);
}

Faces read_faces(const Document& document, const Object& geometry, const MeshOffset& offset,
                 std::size_t slot_count) {
    return Surface(document, geometry, offset, slot_count).finish();
}

}  // namespace xgfx::importing::fbx
