// A primitive lists several indices for each corner. Each of its inputs has an offset among those,
// and a source that the index there points into.

#include "collada/collada.hpp"
#include "polygons.hpp"
#include "tile_tools.hpp"

#include <algorithm>
#include <numeric>

namespace xgfx::importing::collada {
namespace {

// Real files have under ten inputs.
constexpr unsigned max_input_offset = 255;

class PrimitiveReader {
public:
    PrimitiveReader(Document& document, xml_node element)
        : document_(&document), element_(element) {
        for (const xml_node input : element.children("input")) {
            const unsigned offset = input.attribute("offset").as_uint();
            if (offset > max_input_offset) {
                xcore::reject("an input has the offset ", offset);
            }
            stride_ = std::max<std::size_t>(stride_, offset + 1);
            if (attribute_of(input, "semantic") != "VERTEX") {
                add_input(input, offset);
                continue;
            }
            for (const xml_node shared : element.parent().child("vertices").children("input")) {
                add_input(shared, offset);
            }
        }
    }

    Primitive read() {
        read_lists();
        const std::size_t corners = indices_.size() / stride_;
        constexpr double vertex_bytes = 96.0;
        document_->job().budget().spend(vertex_bytes * static_cast<double>(corners), "vertices");
        Primitive result;
        const std::optional<Input> position = input("POSITION");
        if (corners == 0) {
            return result;
        }
        if (!position) {
            xcore::reject("a <", element_.name(), "> has no positions");
        }
        for (std::size_t corner = 0; corner < corners; ++corner) {
            result.points.push_back(index_at(corner, *position));
        }
        const std::optional<Input> second_uvs = input("TEXCOORD", 1);
        result.second_uv_set = second_uvs ? std::optional(second_uvs->set) : std::nullopt;
        result.tile = {.positions = values<3>(position),
                       .normals = values<3>(input("NORMAL")),
                       .uv0 = values<2>(input("TEXCOORD")),
                       .uv1 = values<2>(second_uvs),
                       .colors = values<4>(input("COLOR"))};
        convert_classic_vertices(result.tile);
        set_tangents(result.tile, values<3>(input("TANGENT")), values<3>(input("BINORMAL")));
        for (const Face& face : faces_) {
            add_triangles(face, result.tile);
        }
        check_element_count(result.tile.indices.size());
        return result;
    }

private:
    struct Input {
        xml_node element;
        std::size_t offset = 0;
        int set = 0;
    };
    struct Face {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        std::vector<std::uint32_t> hole_starts{};  // Counted from `first`.
    };

    void add_input(xml_node element, std::size_t offset) {
        std::string_view semantic = attribute_of(element, "semantic");
        semantic.remove_prefix(semantic == "TEXTANGENT" || semantic == "TEXBINORMAL" ? 3 : 0);
        const int set = element.attribute("set").as_int();
        inputs_[semantic].try_emplace(set, Input{element, offset, set});
    }

    // By rising set.
    std::optional<Input> input(std::string_view semantic, int rank = 0) {
        const std::map<int, Input>& sets = inputs_[semantic];
        return rank < std::ssize(sets) ? std::optional(std::next(sets.begin(), rank)->second)
                                       : std::nullopt;
    }

    // Some exporters write -1 for a corner that has no UV.
    [[nodiscard]] std::uint32_t index_at(std::size_t corner, const Input& input) const {
        return static_cast<std::uint32_t>(std::max(indices_[corner * stride_ + input.offset], 0));
    }

    template <glm::length_t Length>
    std::vector<glm::vec<Length, float>> values(const std::optional<Input>& input) {
        const Table table = input ? document_->table_of(input->element) : Table();
        if (!input || (table.rows == 0 && attribute_of(input->element, "semantic") != "POSITION")) {
            return {};
        }
        std::vector<glm::vec<Length, float>> result(indices_.size() / stride_);
        for (std::size_t corner = 0; corner < result.size(); ++corner) {
            for (glm::length_t axis = 0; axis < Length; ++axis) {
                result[corner][axis] =
                    table.at(index_at(corner, *input), axis, axis == 3 ? 1.0F : 0.0F);
            }
        }
        return result;
    }

    // Returns how many corners there are with those of `list`.
    std::uint32_t append(xml_node list) {
        const std::vector<int> more = integers_in(list);
        if (more.size() % stride_ != 0) {
            xcore::reject("a <", element_.name(), "> has ", more.size(), " indices, with ", stride_,
                          " for each corner");
        }
        indices_.insert(indices_.end(), more.begin(), more.end());
        check_element_count(indices_.size());
        return static_cast<std::uint32_t>(indices_.size() / stride_);
    }

    // Each list is taken for one face, which is right but for the two kinds at the end.
    void read_lists() {
        std::uint32_t corners = 0;
        for (const xml_node list : element_.children()) {
            const std::string_view kind = list.name();
            if (kind == "p" || kind == "ph") {
                Face& face = faces_.emplace_back(Face{corners});
                corners = append(kind == "p" ? list : list.child("p"));
                for (const xml_node hole : list.children("h")) {
                    face.hole_starts.push_back(corners - face.first);
                    corners = append(hole);
                }
                face.count = corners - face.first;
            }
        }
        const std::uint64_t count = element_.attribute("count").as_ullong();
        if (kind_ == "triangles") {
            if (corners % 3 != 0 || corners / 3 < count) {
                xcore::reject("a <triangles> claims ", count, " triangles, but has ", corners,
                              " corners");
            }
            faces_ = {{0, corners}};
        } else if (kind_ == "polylist" && corners > 0) {
            split_polylist(count, corners);
        }
    }

    void split_polylist(std::uint64_t count, std::uint32_t corners) {
        const std::vector<int> sizes = integers_in(element_.child("vcount"));
        if (sizes.size() < count) {
            xcore::reject("a <polylist> has too few corner counts: it claims ", count,
                          " values, but has ", sizes.size());
        }
        faces_.clear();
        std::uint64_t used = 0;
        for (const int size : sizes) {
            faces_.push_back({static_cast<std::uint32_t>(used), static_cast<std::uint32_t>(size)});
            used += faces_.back().count;
        }
        if (used != corners) {
            xcore::reject("a <vcount> claims ", used, " corners, but there are ", corners);
        }
    }

    void add_triangles(const Face& face, Tile& tile) const {
        std::vector<std::uint32_t>& indices = tile.indices;
        const std::size_t start = indices.size();
        const auto corners = std::span(tile.positions).subspan(face.first, face.count);
        if (kind_ == "triangles") {
            indices.resize(face.count);
            std::iota(indices.begin(), indices.end(), 0U);
        } else if (kind_ == "tristrips" || kind_ == "trifans") {
            for (std::uint32_t last = 2; last < face.count; ++last) {
                const std::uint32_t odd = kind_ == "tristrips" ? last % 2 : 0;
                const std::uint32_t first = kind_ == "tristrips" ? last - 2 + odd : 0;
                indices.insert(indices.end(), {first, last - 1 - odd, last});
            }
        } else if (face.hole_starts.empty()) {
            triangulate(corners, indices);
        } else {
            // That is the work rather than the memory, but it needs a bound as much.
            document_->job().budget().spend(
                static_cast<double>(face.hole_starts.size()) * face.count, "holes");
            triangulate(corners, face.hole_starts, indices);
        }
        for (std::uint32_t& index : std::span(indices).subspan(start)) {
            index += face.first;
        }
    }

    Document* document_;
    xml_node element_;
    std::string_view kind_ = element_.name();
    std::map<std::string_view, std::map<int, Input>> inputs_;
    std::size_t stride_ = 1;
    std::vector<int> indices_;
    std::vector<Face> faces_;
};

}  // namespace

std::vector<xml_node> primitives_of(xml_node geometry, ImportJob& job) {
    if (geometry.child("mesh").empty()) {
        job.warn("its free-form curves and surfaces are left out; export them as polygons");
    }
    std::vector<xml_node> primitives;
    for (const xml_node element : geometry.child("mesh").children()) {
        const std::string_view kind = element.name();
        if (kind == "triangles" || kind == "polylist" || kind == "polygons" || kind == "trifans" ||
            kind == "tristrips") {
            primitives.push_back(element);
        } else if (kind == "lines" || kind == "linestrips") {
            job.warn("its points and lines are left out");
        }
    }
    return primitives;
}

Primitive read_primitive(Document& document, xml_node element) {
    return PrimitiveReader(document, element).read();
}

}  // namespace xgfx::importing::collada
