// Makes a model of what an OBJ file states: a mesh for each node, with a tile for each material.

#include "formats.hpp"
#include "obj/obj.hpp"
#include "polygons.hpp"
#include "text_tools.hpp"
#include "tile_tools.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <unordered_map>

namespace xgfx::importing {
namespace obj {
namespace {

std::span<Corner> corners_of(const Face& face, Contents& contents) {
    return std::span(contents.corners).subspan(face.first_corner, face.corner_count);
}

// Gives each corner that has no usable normal that of its face, or in a smoothing group the mean
// of the faces that meet there. A file that is all flat keeps no normals.
class NormalMaker {
public:
    explicit NormalMaker(Contents& contents) : contents_(&contents) {}

    void run() {
        bool is_flat = contents_->normals.empty();
        for (const auto& [owner, faces] : contents_->faces) {
            is_flat &= std::ranges::count(faces, 0U, &Face::smoothing_group) == std::ssize(faces);
        }
        if (is_flat) {
            return;
        }
        normalise();
        stated_ = contents_->normals.size();
        for (const auto& [owner, faces] : contents_->faces) {
            std::ranges::for_each(faces, [this](const Face& face) { add(face); });
        }
        normalise();
    }

private:
    void normalise() {
        for (glm::vec3& normal : contents_->normals) {
            const float squared = glm::dot(normal, normal);
            normal = std::isnormal(squared) ? normal / std::sqrt(squared) : glm::vec3(0.0F);
        }
    }

    void add(const Face& face) {
        std::vector<glm::vec3>& normals = contents_->normals;
        const auto lacks_normal = [&](const Corner& corner) {
            return corner.normal >= stated_ || normals[corner.normal] == glm::vec3(0.0F);
        };
        const std::span<Corner> corners = corners_of(face, *contents_);
        if (std::ranges::none_of(corners, lacks_normal)) {
            return;
        }
        points_.clear();
        for (const Corner& corner : corners) {
            points_.push_back(contents_->positions[corner.position]);
        }
        const glm::dvec3 area = polygon_normal(points_);
        const glm::vec3 normal = glm::length(area) > 0.0 ? glm::normalize(area) : area;
        const auto own = static_cast<std::uint32_t>(normals.size());
        if (face.smoothing_group == 0) {
            normals.push_back(normal);
        }
        for (Corner& corner : corners) {
            if (lacks_normal(corner)) {
                corner.normal = face.smoothing_group == 0 ? own : add_smooth(face, corner, normal);
            }
        }
    }

    std::uint32_t add_smooth(const Face& face, const Corner& corner, glm::vec3 normal) {
        std::vector<glm::vec3>& normals = contents_->normals;
        const auto [entry, is_new] =
            shared_.try_emplace(std::uint64_t{face.smoothing_group} << 32U | corner.position,
                                static_cast<std::uint32_t>(normals.size()));
        if (is_new) {
            normals.emplace_back(0.0F);
        }
        normals[entry->second] += normal;
        return entry->second;
    }

    Contents* contents_;
    std::size_t stated_ = 0;
    std::unordered_map<std::uint64_t, std::uint32_t> shared_;
    std::vector<glm::vec3> points_;
};

// Empty if no vertex has one.
template <typename T>
std::vector<T> gather(const std::vector<T>& values, std::span<const Corner> vertices,
                      std::uint32_t Corner::* index) {
    std::vector<T> result;
    for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
        if (vertices[vertex].*index < values.size()) {
            result.resize(vertices.size(), T(0.0F));
            result[vertex] = values[vertices[vertex].*index];
        }
    }
    return result;
}

Tile make_tile(const std::vector<Face>& faces, Contents& contents) {
    std::vector<Corner> corners;
    for (const Face& face : faces) {
        const std::span<const Corner> own = corners_of(face, contents);
        corners.insert(corners.end(), own.begin(), own.end());
    }
    // Corners with the same indices are one vertex.
    std::vector<std::uint32_t> vertex_numbers(corners.size());
    std::vector<Corner> vertices(meshopt_generateVertexRemap(vertex_numbers.data(), nullptr,
                                                             corners.size(), corners.data(),
                                                             corners.size(), sizeof(Corner)));
    meshopt_remapVertexBuffer(vertices.data(), corners.data(), corners.size(), sizeof(Corner),
                              vertex_numbers.data());

    Tile tile{.positions = gather(contents.positions, vertices, &Corner::position),
              .normals = gather(contents.normals, vertices, &Corner::normal),
              .uv0 = gather(contents.uvs, vertices, &Corner::uv),
              .colors = gather(contents.colors, vertices, &Corner::position)};
    std::span<const std::uint32_t> rest = vertex_numbers;
    for (const Face& face : faces) {
        triangulate_indexed(tile.positions, rest.first(face.corner_count), tile.indices);
        rest = rest.subspan(face.corner_count);
    }
    check_element_count(tile.indices.size());
    convert_classic_vertices(tile);
    weld_vertices(tile);  // Many exporters repeat the same values under other indices.
    return tile;
}

}  // namespace
}  // namespace obj

bool is_obj(const ImportJob& job) {
    // OBJ has no mark, but no other format starts with a material library or such a vertex.
    std::string_view text = xcore::text_of(job.bytes()).substr(0, 4096);
    bool starts_so = false;
    for (bool may_go_on = true; may_go_on && !text.empty();) {
        std::string_view line = take_line(text);
        const std::string_view keyword = take_word(line);
        starts_so = keyword == "mtllib" || (keyword == "v" && to_float(take_word(line)));
        may_go_on = keyword.empty() || keyword.starts_with('#') || keyword == "o" || keyword == "g";
    }
    return starts_so || ending_of(job.path()) == ".obj";
}

Reading read_obj(ImportJob& job) {
    obj::Contents contents = obj::parse(job);
    obj::NormalMaker(contents).run();
    ModelDesc model{.nodes = std::move(contents.nodes),
                    .materials = obj::read_materials(contents, job)};
    for (auto& [owner, faces] : contents.faces) {
        ModelNode& node = model.nodes[owner.first];
        if (node.mesh < 0) {
            node.mesh = static_cast<int>(model.meshes.size());
            model.meshes.emplace_back();
        }
        model.meshes.back().tiles.push_back(obj::make_tile(std::exchange(faces, {}), contents));
        model.meshes.back().tiles.back().material = owner.second;
    }
    return {std::move(model)};
}

}  // namespace xgfx::importing
