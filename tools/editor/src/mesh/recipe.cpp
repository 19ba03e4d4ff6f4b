#include "mesh/recipe.hpp"

#include <xcore/detail/cooked_file.hpp>

#include "mesh/adjacency.hpp"

#include <algorithm>
#include <charconv>
#include <set>

namespace xeditor {

namespace {

constexpr std::size_t max_recipe_corners = 4096;  // In one face.

std::string heading_for(std::span<const xgfx::Tile> tiles, bool is_mirrored) {
    std::uint64_t sum = 0;
    for (const xgfx::Tile& tile : tiles) {
        sum = sum * 31 + xcore::detail::checksum_of(xcore::bytes_of(tile.positions));
        sum = sum * 31 + xcore::detail::checksum_of(xcore::bytes_of(tile.indices));
    }
    return "1 " + std::to_string(sum) + (is_mirrored ? " mirror" : " whole");
}

void list_faces(std::span<const Face> faces, std::vector<std::string>& words) {
    for (const Face& face : faces) {
        std::string& word = words[face.part];
        for (const Corner& corner : face.corners) {
            word += std::to_string(corner.vertex);
            word += corner.is_hard ? 'h' : 's';
        }
        word.back() = word.back() == 'h' ? 'H' : 'S';
    }
}

// Takes the next face off the text. It has no corners if the text is wrong.
Face take_face(std::string_view& text) {
    Face face;
    while (face.corners.size() < max_recipe_corners) {
        Corner& corner = face.corners.emplace_back();
        const auto read = std::from_chars(text.data(), text.data() + text.size(), corner.vertex);
        const auto digits = static_cast<std::size_t>(read.ptr - text.data());
        if (read.ec != std::errc() || digits == text.size()) {
            break;
        }
        const char letter = text[digits];
        text.remove_prefix(digits + 1);
        corner.is_hard = letter == 'h' || letter == 'H';
        if (letter == 'H' || letter == 'S') {
            return face;
        }
    }
    return {};
}

// Returns the indices round the triangles of one face, by following the edges that they do not
// share. There are too few if they are not such triangles.
Indices outline_of(std::span<const std::uint32_t> indices) {
    if (indices.size() == 3) {
        return {indices.begin(), indices.end()};
    }
    std::set<Edge> arrows;
    for (std::size_t place = 0; place < indices.size(); ++place) {
        const Edge arrow{indices[place], indices[place - place % 3 + (place + 1) % 3]};
        if (arrows.erase({arrow.b, arrow.a}) == 0) {
            arrows.insert(arrow);
        }
    }
    Indices outline{indices[0]};
    while (outline.size() < arrows.size()) {
        const auto arrow = arrows.lower_bound({outline.back(), 0});
        if (arrow == arrows.end() || arrow->a != outline.back()) {
            return {};
        }
        outline.push_back(arrow->b);
    }
    return outline;
}

bool read_faces(std::string_view word, const xgfx::Tile& tile, std::uint32_t part,
                std::uint32_t first_wedge, PolygonMesh& mesh) {
    std::span<const std::uint32_t> indices = tile.indices;
    while (!word.empty()) {
        Face face = take_face(word);
        const std::size_t count = face.corners.size();
        if (count < 3 || 3 * (count - 2) > indices.size()) {
            return false;
        }
        const Indices outline = outline_of(indices.first(3 * (count - 2)));
        if (outline.size() != count) {
            return false;
        }
        indices = indices.subspan(3 * (count - 2));
        for (std::size_t place = 0; place < count; ++place) {
            face.corners[place].wedge = first_wedge + outline[place];
        }
        face.part = part;
        (repeats_a_vertex(face) ? mesh.slivers : mesh.faces).push_back(std::move(face));
    }
    return indices.size() == (mesh.mirror ? tile.indices.size() / 2 : 0);
}

}  // namespace

std::string write_recipe(const PolygonMesh& mesh, std::span<const xgfx::Tile> tiles) {
    std::vector<std::string> words(mesh.parts.size());
    list_faces(mesh.faces, words);
    list_faces(mesh.slivers, words);
    std::string recipe = heading_for(tiles, mesh.mirror);
    for (const std::string& word : words) {
        recipe += word.empty() ? "" : " ";
        recipe += word;
    }
    return recipe;
}

bool read_recipe(std::string_view recipe, std::span<const xgfx::Tile> tiles, PolygonMesh& mesh) {
    mesh.mirror = recipe.find("mirror") != std::string_view::npos;
    const std::string heading = heading_for(tiles, mesh.mirror);
    if (!recipe.starts_with(heading)) {
        return false;
    }
    recipe.remove_prefix(heading.size());
    std::uint32_t first_wedge = 0;
    for (std::uint32_t part = 0; part < tiles.size(); ++part) {
        if (!recipe.starts_with(' ') || tiles[part].topology != xgfx::Topology::triangles) {
            return false;
        }
        const std::string_view word = recipe.substr(1, recipe.find(' ', 1) - 1);
        recipe.remove_prefix(word.size() + 1);
        if (!read_faces(word, tiles[part], part, first_wedge, mesh)) {
            return false;
        }
        first_wedge += count_of(tiles[part].positions);
    }
    return recipe.empty();
}

}  // namespace xeditor
