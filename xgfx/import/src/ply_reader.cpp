// Reads PLY, as Turk's "The PLY Polygon File Format" describes it, with the names that Blender and
// MeshLab give to colours, UVs and the texture.

#include <xcore/error.hpp>

#include "assets/tile_arrays.hpp"
#include "formats.hpp"
#include "polygons.hpp"
#include "text_tools.hpp"
#include "tile_tools.hpp"

#include <algorithm>
#include <numeric>

namespace xgfx::importing {
namespace ply {
namespace {

using xcore::reject;

struct Type {
    std::string_view name;
    std::string_view sized_name;
    double (*read)(xcore::ByteReader&);
    double white;  // What a colour has at full brightness.
};

template <typename T>
double read_as(xcore::ByteReader& reader) {
    return static_cast<double>(reader.read<T>());
}

const Type& type_called(std::string_view name) {
    static constexpr std::array<Type, 8> types{{{"char", "int8", read_as<std::int8_t>, 127},
                                                {"uchar", "uint8", read_as<std::uint8_t>, 255},
                                                {"short", "int16", read_as<std::int16_t>, 32767},
                                                {"ushort", "uint16", read_as<std::uint16_t>, 65535},
                                                {"int", "int32", read_as<std::int32_t>, 255},
                                                {"uint", "uint32", read_as<std::uint32_t>, 255},
                                                {"float", "float32", read_as<float>, 1},
                                                {"double", "float64", read_as<double>, 1}}};
    for (const Type& type : types) {
        if (name == type.name || name == type.sized_name) {
            return type;
        }
    }
    reject("its header has the unknown type ", in_quotes(name));
}

struct Property {
    std::string_view name{};
    const Type* count_type = nullptr;  // Of a list's length; null for a single value.
    const Type* type = nullptr;
    std::vector<double> values{};  // Of the element that was read last.
};

struct Element {
    std::string_view name;
    std::int64_t count = 0;
    std::vector<Property> properties{};

    [[nodiscard]] bool has_faces() const {
        return (name == "face" || name == "tristrips") && count != 0;
    }

    [[nodiscard]] const Property* find(std::initializer_list<std::string_view> names) const {
        const auto found = std::ranges::find_first_of(properties, names, {}, &Property::name);
        return found != properties.end() ? &*found : nullptr;
    }
};

class Reader {
public:
    explicit Reader(ImportJob& job) : job_(&job), text_(decode_text(job.bytes(), storage_)) {}

    Reading run() {
        std::vector<Element> elements = read_header();
        if (std::ranges::none_of(elements, &Element::has_faces)) {
            xcore::fail(xcore::ErrorCode::unsupported,
                        "it has no faces; point clouds cannot be read, so export it as polygons");
        }
        binary_ = xcore::ByteReader(
            xcore::bytes_of(text_), "its data",
            format_ == "binary_big_endian" ? std::endian::big : std::endian::little);
        for (Element& element : elements) {
            // Nothing takes less than a byte.
            if (element.count < 0 || element.count > std::ssize(job_->bytes())) {
                reject("it is truncated: its header promises ", element.count, " elements");
            }
            check_element_count(element.count);
            if (element.name == "vertex" && tile_.positions.empty()) {
                read_vertices(element);
            } else {
                read_faces(element);
            }
        }
        make_triangles();
        if (tile_.indices.empty()) {
            reject("none of its faces has three corners");
        }
        MaterialDesc material;
        if (!texture_.empty()) {
            material.color_map.image = job_->image_from_file(texture_, ImageUse::color);
        }
        convert_classic_vertices(tile_);
        weld_vertices(tile_);
        tile_.material = 0;
        ModelDesc model{.nodes = {{.mesh = 0}}, .materials = {material}};
        model.meshes.emplace_back().tiles.push_back(std::move(tile_));
        return {std::move(model)};
    }

private:
    std::vector<Element> read_header() {
        std::vector<Element> elements;
        if (xcore::to_lower(trim_blanks(take_line(text_))) != "ply") {
            reject("it does not start with 'ply'");
        }
        while (!text_.empty()) {
            std::string_view line = take_line(text_);
            const std::string_view keyword = take_word(line);
            const std::string_view word = take_word(line);
            if (keyword == "end_header") {
                if (format_ != "ascii" && format_ != "binary_little_endian" &&
                    format_ != "binary_big_endian") {
                    reject("its header has the unknown format ", in_quotes(format_));
                }
                return elements;
            }
            if (keyword == "format") {
                format_ = word;
            } else if (keyword == "comment" && word == "TextureFile" && texture_.empty()) {
                texture_ = trim_blanks(line);
            } else if (keyword == "element") {
                elements.push_back({word, require_integer(take_word(line))});
            } else if (keyword == "property" && !elements.empty()) {
                Property& property = elements.back().properties.emplace_back();
                property.count_type = word == "list" ? &type_called(take_word(line)) : nullptr;
                property.type = &type_called(word == "list" ? take_word(line) : word);
                property.name = take_word(line);
            }
        }
        reject("it is truncated inside its header");
    }

    double read_value(const Type& type) {
        if (format_ != "ascii") {
            return type.read(binary_);
        }
        const std::string_view word = take_word(text_);
        if (word.empty()) {
            reject("it is truncated: it has less than its header promises");
        }
        // A float cannot hold a large index.
        const std::optional<std::int64_t> whole = to_integer(word);
        return whole ? static_cast<double>(*whole) : double{require_float(word)};
    }

    void read_one(Element& element) {
        for (Property& property : element.properties) {
            const double count =
                property.count_type != nullptr ? read_value(*property.count_type) : 1.0;
            property.values.clear();
            while (static_cast<double>(property.values.size()) < count) {
                property.values.push_back(read_value(*property.type));
            }
        }
    }

    void read_vertices(Element& element) {
        const auto value = [](const Property* property, bool is_color = false) {
            if (property == nullptr || property->values.empty()) {
                return is_color ? 1.0F : 0.0F;
            }
            return static_cast<float>(property->values[0] / (is_color ? property->type->white : 1));
        };
        const std::array position{element.find({"x"}), element.find({"y"}), element.find({"z"})};
        const std::array normal{element.find({"nx"}), element.find({"ny"}), element.find({"nz"})};
        const std::array uv{element.find({"s", "u", "tx", "texture_u", "texture_s"}),
                            element.find({"t", "v", "ty", "texture_v", "texture_t"})};
        const std::array color{element.find({"red", "r", "diffuse_red"}),
                               element.find({"green", "g", "diffuse_green"}),
                               element.find({"blue", "b", "diffuse_blue"}),
                               element.find({"alpha", "diffuse_alpha"})};
        if (position[0] == nullptr) {
            reject("its vertices have no positions");
        }
        for (std::int64_t index = 0; index < element.count; ++index) {
            read_one(element);
            tile_.positions.emplace_back(value(position[0]), value(position[1]),
                                         value(position[2]));
            if (normal[0] != nullptr) {
                tile_.normals.emplace_back(value(normal[0]), value(normal[1]), value(normal[2]));
            }
            if (uv[0] != nullptr) {
                tile_.uv0.emplace_back(value(uv[0]), value(uv[1]));
            }
            if (color[0] != nullptr) {
                tile_.colors.emplace_back(value(color[0], true), value(color[1], true),
                                          value(color[2], true), value(color[3], true));
            }
        }
    }

    // It passes over elements of other kinds.
    void read_faces(Element& element) {
        const bool is_strips = element.name == "tristrips";
        const Property* list =
            element.has_faces() ? element.find({"vertex_indices", "vertex_index"}) : nullptr;
        const Property* uvs = element.find({"texcoord"});
        for (std::int64_t index = 0; index < element.count && !element.properties.empty();
             ++index) {
            read_one(element);
            if (list != nullptr && is_strips) {
                add_strips(list->values);
            } else if (list != nullptr) {
                add_face(list->values, uvs != nullptr ? uvs->values : std::span<const double>());
            }
        }
    }

    void add_face(std::span<const double> vertices, std::span<const double> uvs = {}) {
        if (uvs.size() == 2 * vertices.size()) {
            corner_uvs_.resize(corners_.size(), glm::vec2(0.0F));
            for (std::size_t first = 0; first < uvs.size(); first += 2) {
                corner_uvs_.emplace_back(uvs[first], uvs[first + 1]);
            }
        }
        for (const double vertex : vertices) {
            if (!(vertex >= 0.0 && vertex < max_elements)) {
                reject("a face has the index ", vertex);
            }
            corners_.push_back(static_cast<std::uint32_t>(vertex));
        }
        check_element_count(corners_.size());
        face_sizes_.push_back(static_cast<std::uint32_t>(vertices.size()));
    }

    // An index of -1 ends a strip.
    void add_strips(std::span<const double> vertices) {
        std::size_t length = 0;
        for (std::size_t last = 0; last < vertices.size(); ++last) {
            length = vertices[last] < 0.0 ? 0 : length + 1;
            if (length >= 3) {
                add_face(std::array{vertices[last - 1 - length % 2],
                                    vertices[last - 2 + length % 2], vertices[last]});
            }
        }
    }

    void make_triangles() {
        if (!corners_.empty() && std::ranges::max(corners_) >= tile_.positions.size()) {
            reject("it has the index ", std::ranges::max(corners_), " but only ",
                   tile_.positions.size(), " vertices");
        }
        if (!corner_uvs_.empty()) {  // Each corner needs a vertex of its own.
            detail::keep_vertices(tile_, corners_);
            std::iota(corners_.begin(), corners_.end(), 0U);
            corner_uvs_.resize(corners_.size(), glm::vec2(0.0F));
            tile_.uv0 = std::move(corner_uvs_);
        }
        std::span<const std::uint32_t> rest = corners_;
        for (const std::uint32_t size : face_sizes_) {
            triangulate_indexed(tile_.positions, rest.first(size), tile_.indices);
            rest = rest.subspan(size);
        }
    }

    ImportJob* job_;
    std::string storage_;
    std::string_view text_;
    xcore::ByteReader binary_{xcore::ByteView()};
    std::string_view format_;
    std::string_view texture_;
    Tile tile_;
    std::vector<std::uint32_t> corners_;
    std::vector<glm::vec2> corner_uvs_;
    std::vector<std::uint32_t> face_sizes_;
};

}  // namespace
}  // namespace ply

bool is_ply(const ImportJob& job) {
    std::string_view start = xcore::text_of(job.bytes()).substr(0, 8);
    return ending_of(job.path()) == ".ply" || take_line(start) == "ply";
}

Reading read_ply(ImportJob& job) {
    return ply::Reader(job).run();
}

}  // namespace xgfx::importing
