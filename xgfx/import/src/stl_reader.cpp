// Reads STL, a list of flat triangles in text or binary. Its normals are often zero or stale, so
// those of the faces are used.

#include <xcore/error.hpp>

#include "formats.hpp"
#include "material_maps.hpp"
#include "polygons.hpp"
#include "text_tools.hpp"
#include "tile_tools.hpp"

#include <numeric>

namespace xgfx::importing {
namespace stl {
namespace {

constexpr std::size_t header_size = 84;
constexpr std::size_t triangle_size = 50;

// What a binary file's length must be, by its count of triangles.
std::uint64_t promised_size(xcore::ByteView file) {
    const std::uint64_t count =
        file.size() < header_size ? 0 : xcore::ByteReader(file.subspan(80)).read<std::uint32_t>();
    return header_size + count * triangle_size;
}

// Many binary files start with "solid" too, but text has no zero where their count is.
bool is_text(std::string_view text) {
    std::string_view start = text.substr(0, header_size);
    return start.find('\0') == std::string_view::npos &&
           xcore::to_lower(take_word(start)).starts_with("solid");
}

// Adds a node with the tile as its mesh, unless that is empty.
void add_solid(std::string_view name, Tile tile, ModelDesc& model) {
    if (tile.indices.empty()) {
        return;
    }
    check_element_count(tile.indices.size());
    convert_classic_vertices(tile);
    weld_vertices(tile);
    tile.material = 0;
    model.materials = {plain_material(!tile.colors.empty())};
    model.nodes.push_back({.name = as_utf8(name), .mesh = static_cast<int>(model.meshes.size())});
    model.meshes.emplace_back().tiles.push_back(std::move(tile));
}

// A triangle's last two bytes may hold five bits each of blue, green and red, and a bit that says
// so. Materialise's programs put a colour for the rest in the header, and reverse all of that.
void read_binary(xcore::ByteView file, ModelDesc& model) {
    if (file.size() < promised_size(file)) {
        xcore::reject("it is truncated: it has ", file.size(), " bytes, but promises ",
                      promised_size(file));
    }
    const std::size_t mark = xcore::text_of(file.first(77)).find("COLOR=");
    const bool is_materialise = mark != std::string_view::npos;
    glm::vec4 usual(1.0F);
    for (int channel = 0; channel < 3 && is_materialise; ++channel) {
        usual[channel] = static_cast<float>(file[mark + 6 + channel]) / 255.0F;
    }
    Tile tile;
    xcore::ByteReader reader(file.subspan(header_size));
    const auto read_vector = [&reader] {
        return glm::vec3{reader.read<float>(), reader.read<float>(), reader.read<float>()};
    };
    for (std::uint64_t end = header_size; end < promised_size(file); end += triangle_size) {
        read_vector();
        tile.positions.insert(tile.positions.end(), {read_vector(), read_vector(), read_vector()});
        const unsigned bits = reader.read<std::uint16_t>();
        const glm::vec3 own = glm::vec3(bits >> 10U & 31U, bits >> 5U & 31U, bits & 31U) / 31.0F;
        if (is_materialise ? bits < 0x8000 && bits != 0 : bits >= 0x8000) {
            tile.colors.resize(tile.positions.size() - 3, usual);
            tile.colors.resize(tile.positions.size(),
                               {is_materialise ? glm::vec3(own.b, own.g, own.r) : own, 1.0F});
        }
    }
    tile.colors.resize(tile.colors.empty() && !is_materialise ? 0 : tile.positions.size(), usual);
    tile.indices.resize(tile.positions.size());
    std::iota(tile.indices.begin(), tile.indices.end(), 0U);
    add_solid("", std::move(tile), model);
}

void read_text(std::string_view text, ModelDesc& model) {
    Tile tile;
    std::string_view name;
    std::vector<std::uint32_t> loop;
    for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
        const std::string keyword = xcore::to_lower(word);
        if (keyword == "solid") {
            name = trim_blanks(take_line(text));
        } else if (keyword == "vertex") {
            loop.push_back(static_cast<std::uint32_t>(tile.positions.size()));
            tile.positions.push_back({require_float(take_word(text)),
                                      require_float(take_word(text)),
                                      require_float(take_word(text))});
        } else if (keyword == "endloop" || keyword == "endfacet") {
            triangulate_indexed(tile.positions, loop, tile.indices);
            loop.clear();
        } else if (keyword == "endsolid" && loop.empty()) {
            take_line(text);
            add_solid(name, std::exchange(tile, {}), model);
        }
    }
    if (!loop.empty()) {
        xcore::reject("it is truncated inside a facet");
    }
    add_solid(name, std::move(tile), model);
}

}  // namespace
}  // namespace stl

bool is_stl(const ImportJob& job) {
    return ending_of(job.path()) == ".stl" || stl::is_text(xcore::text_of(job.bytes())) ||
           (job.bytes().size() > stl::header_size &&
            job.bytes().size() == stl::promised_size(job.bytes()));
}

Reading read_stl(ImportJob& job) {
    Reading reading;
    std::string storage;
    const std::string_view text = decode_text(job.bytes(), storage);
    if (job.bytes().size() != stl::promised_size(job.bytes()) && stl::is_text(text)) {
        stl::read_text(text, reading.desc);
    } else {
        stl::read_binary(job.bytes(), reading.desc);
    }
    if (reading.desc.meshes.empty()) {
        xcore::reject("it has no triangles");
    }
    return reading;
}

}  // namespace xgfx::importing
