#include "assets/material_table.hpp"
#include "assets/tile_arrays.hpp"
#include "export/writers.hpp"

namespace xgfx::exporting {
namespace {

// glTF wants each bone once, bone 0 in the unused places, and a sum of 1 to within rounding.
xanim::Influence tidied(const xanim::Influence& given) {
    xanim::Influence result{.weights = glm::vec4(0.0F)};
    int used = 0;
    for (int slot = 0; slot < 4; ++slot) {
        if (given.weights[slot] > 0.0F) {
            int place = 0;
            while (place < used && result.bones[place] != given.bones[slot]) {
                ++place;
            }
            used = std::max(used, place + 1);
            result.bones[place] = given.bones[slot];
            result.weights[place] += given.weights[slot];
        }
    }
    if (used == 0) {
        return {.bones = {given.bones[0]}};
    }
    const glm::vec4 weights = result.weights;
    if (std::abs(weights.x + weights.y + weights.z + weights.w - 1.0F) >
        FLT_EPSILON * static_cast<float>(used - 1)) {
        result.weights = glm::dvec4(weights) / glm::dot(glm::dvec4(weights), glm::dvec4(1.0));
    }
    return result;
}

// A morph target's offsets grow with the direction that they move.
void normalise_directions(Tile& tile) {
    constexpr double tolerance = 2e-4;
    detail::fill_in_normals(tile);
    const auto scale_moves = [&tile](auto moves, std::size_t vertex, double factor) {
        for (MorphTarget& target : tile.morph_targets) {
            if (!(target.*moves).empty()) {
                (target.*moves)[vertex] = scaled((target.*moves)[vertex], factor);
            }
        }
    };
    for (std::size_t vertex = 0; vertex < tile.normals.size(); ++vertex) {
        const double factor = unit_factor({tile.normals[vertex], 0.0}, tolerance);
        tile.normals[vertex] = scaled(tile.normals[vertex], factor);
        scale_moves(&MorphTarget::normals, vertex, factor);
    }
    for (std::size_t vertex = 0; vertex < tile.tangents.size(); ++vertex) {
        glm::vec3 tangent(tile.tangents[vertex]);
        tangent = tangent == glm::vec3(0.0F) ? glm::vec3(1, 0, 0) : tangent;
        const double factor = unit_factor({tangent, 0.0}, tolerance);
        tile.tangents[vertex] = {scaled(tangent, factor),
                                 tile.tangents[vertex].w < 0.0F ? -1.0F : 1.0F};
        scale_moves(&MorphTarget::tangents, vertex, factor);
    }
}

// A primitive must have each set of UVs that its materials read, and those before it.
void add_needed_uvs(Tile& tile, std::span<const MaterialDesc> materials) {
    int last_set = tile.uv1.empty() ? -1 : 1;
    std::vector<int> used = tile.variant_materials;
    used.push_back(tile.material);
    std::erase(used, -1);
    for (const int material : used) {
        for (const detail::MaterialMap& map : detail::material_maps) {
            if (const TextureSlot& slot = materials[material].*map.slot;
                slot.image && map.slot != &MaterialDesc::baked_light_map) {
                last_set = std::max(last_set, slot.uv_set);
            }
        }
    }
    if (last_set >= 0) {
        tile.uv0.resize(tile.positions.size(), glm::vec2(0.0F));
    }
    if (last_set >= 1) {
        tile.uv1.resize(tile.positions.size(), glm::vec2(0.0F));
    }
}

// Stores fractions as whole numbers if that changes none of them, as when they were read from such.
template <typename Whole, typename Vector>
std::optional<std::size_t> write_fractions(const std::vector<Vector>& array, GltfOutput& file) {
    constexpr float unit = std::numeric_limits<Whole>::max();
    std::vector<Whole> numbers;
    for (const Vector& vector : array) {
        for (int axis = 0; axis < Vector::length(); ++axis) {
            const float whole = std::round(std::clamp(vector[axis], 0.0F, 1.0F) * unit);
            if (whole / unit != vector[axis]) {
                return std::nullopt;
            }
            numbers.push_back(static_cast<Whole>(whole));
        }
    }
    return file.add_accessor(
        xcore::bytes_of(numbers),
        {.components = Vector::length(),
         .component = sizeof(Whole) == 1 ? Component::uint8 : Component::uint16,
         .is_normalised = true});
}

template <typename Vector>
void write_attribute(Value& attributes, std::string_view name, std::vector<Vector> array,
                     GltfOutput& file) {
    if (array.empty()) {
        return;
    }
    // Adding zero clears the sign of a zero, which a tool that works these out anew may not repeat.
    if (name != "POSITION") {
        for (Vector& vector : array) {
            vector += 0.0F;
        }
    }
    // Only UVs, colours and weights may be fractions, and each must fill four bytes.
    std::optional<std::size_t> accessor;
    if (Vector::length() != 3 && name != "TANGENT") {
        accessor =
            Vector::length() == 4 ? write_fractions<std::uint8_t>(array, file) : std::nullopt;
        accessor = accessor ? accessor : write_fractions<std::uint16_t>(array, file);
    }
    attributes[name] =
        accessor ? *accessor
                 : file.add_accessor(xcore::bytes_of(array), {.components = Vector::length(),
                                                              .has_bounds = name == "POSITION"});
}

// Stores whole numbers in the smaller of two types if they fit.
template <typename Narrow, typename Wide>
std::size_t write_integers(const std::vector<Wide>& numbers, AccessorFormat format,
                           Component narrow, GltfOutput& file) {
    // As an index, the greatest number would restart a strip.
    if (std::ranges::max(numbers) >= std::numeric_limits<Narrow>::max()) {
        return file.add_accessor(xcore::bytes_of(numbers), format);
    }
    format.component = narrow;
    return file.add_accessor(xcore::bytes_of(std::vector<Narrow>(numbers.begin(), numbers.end())),
                             format);
}

void write_influences(Tile& tile, Value& attributes, GltfOutput& file) {
    tile.influences.resize(tile.positions.size());
    std::vector<std::uint16_t> joints;
    std::vector<glm::vec4> weights;
    for (const xanim::Influence& given : tile.influences) {
        const xanim::Influence influence = tidied(given);
        joints.insert(joints.end(), influence.bones.begin(), influence.bones.end());
        weights.push_back(influence.weights);
    }
    attributes["JOINTS_0"] = write_integers<std::uint8_t>(
        joints, {.components = 4, .component = Component::uint16}, Component::uint8, file);
    write_attribute(attributes, "WEIGHTS_0", weights, file);
}

// All primitives of a mesh have as many targets, and none may be empty.
void write_targets(Tile& tile, std::size_t count, Value& primitive, GltfOutput& file) {
    tile.morph_targets.resize(count);
    for (MorphTarget& target : tile.morph_targets) {
        Value moves;
        target.positions.resize(tile.positions.size(), glm::vec3(0.0F));
        write_attribute(moves, "POSITION", target.positions, file);
        if (!tile.normals.empty()) {
            write_attribute(moves, "NORMAL", target.normals, file);
        }
        if (!tile.tangents.empty()) {
            write_attribute(moves, "TANGENT", target.tangents, file);
        }
        append(primitive["targets"], std::move(moves));
    }
}

void write_variants(const Tile& tile, std::size_t count, Value& primitive, GltfOutput& file) {
    Value mappings;
    for (std::size_t variant = 0; variant < std::min(count, tile.variant_materials.size());
         ++variant) {
        const int material = tile.variant_materials[variant];
        if (material == tile.material) {
            continue;
        }
        const Value matt = Value::Map{{"metallicFactor", 0}, {"roughnessFactor", 1}};
        const std::size_t index =
            material >= 0 ? material
                          : file.add_once("materials", Value::Map{{"pbrMetallicRoughness", matt}});
        append(mappings, Value::Map{{"material", index}, {"variants", Value::List{variant}}});
    }
    if (!mappings.is_null()) {
        file.extend(primitive, "KHR_materials_variants", Value::Map{{"mappings", mappings}});
    }
}

Value write_primitive(Tile& tile, const WrittenMesh& mesh, const ModelDesc& desc,
                      GltfOutput& file) {
    if (tile.normals.empty()) {
        tile.tangents.clear();
    }
    normalise_directions(tile);
    add_needed_uvs(tile, desc.materials);
    for (glm::vec4& color : tile.colors) {
        if (const glm::vec4 clamped = glm::clamp(color, 0.0F, 1.0F); clamped != color) {
            file.lose("Vertex colours below 0 and above 1 are clamped.");
            color = clamped;
        }
    }

    Value attributes;
    write_attribute(attributes, "POSITION", tile.positions, file);
    write_attribute(attributes, "NORMAL", tile.normals, file);
    write_attribute(attributes, "TANGENT", tile.tangents, file);
    write_attribute(attributes, "TEXCOORD_0", tile.uv0, file);
    write_attribute(attributes, "TEXCOORD_1", tile.uv1, file);
    write_attribute(attributes, "COLOR_0", tile.colors, file);
    if (mesh.is_skinned) {
        write_influences(tile, attributes, file);
    }
    Value primitive = Value::Map{{"attributes", std::move(attributes)}};
    primitive["indices"] = write_integers<std::uint16_t>(
        tile.indices, {.use = ViewUse::indices, .component = Component::uint32}, Component::uint16,
        file);
    if (tile.material >= 0) {
        primitive["material"] = tile.material;
    }
    write_targets(tile, mesh.morph_count, primitive, file);
    write_variants(tile, desc.variants.size(), primitive, file);
    return primitive;
}

// The names are not in the standard, but exporters have agreed on this place among the extras.
Value target_names(std::span<const Tile> tiles, std::size_t count) {
    Value::List names(count, "");
    Value extras;
    for (const Tile& tile : tiles) {
        for (std::size_t index = 0; index < tile.morph_targets.size(); ++index) {
            if (const std::string& name = tile.morph_targets[index].name; !name.empty()) {
                names[index] = name;
                extras = Value::Map();
            }
        }
    }
    if (extras.is_map()) {
        extras["targetNames"] = std::move(names);
    }
    return extras;
}

WrittenMesh write_mesh(const ModelSource& source, std::size_t index, bool has_skin,
                       GltfOutput& file) {
    const MeshDesc& mesh = source.desc.meshes[index];
    if (!mesh.lods.empty()) {
        file.lose("Levels of detail are left out, and are generated when the model is loaded.");
    }
    if (mesh.billboard != Billboard::off) {
        file.lose("Billboards become plain meshes.");
    }
    WrittenMesh written;
    std::vector<Tile> tiles;
    for (Tile tile : mesh.tiles) {
        detail::list_triangles(tile);
        if (!tile.indices.empty()) {
            written.morph_count = std::max(written.morph_count, tile.morph_targets.size());
            written.is_skinned |= has_skin && !tile.influences.empty();
            tiles.push_back(std::move(tile));
        }
    }
    if (!tiles.empty()) {
        Value item = labelled(note_at(source.notes.meshes, index), {},
                              target_names(tiles, written.morph_count));
        for (Tile& tile : tiles) {
            append(item["primitives"], write_primitive(tile, written, source.desc, file));
        }
        written.index = file.add_once("meshes", std::move(item));
    }
    return written;
}

}  // namespace

std::vector<WrittenMesh> write_meshes(const ModelSource& source, GltfOutput& file) {
    std::vector<bool> has_skin(source.desc.meshes.size());
    for (const ModelNode& node : source.desc.nodes) {
        if (node.mesh >= 0 && node.skin >= 0) {
            has_skin[node.mesh] = true;
        }
    }
    std::vector<WrittenMesh> meshes(has_skin.size());
    for (std::size_t index = 0; index < meshes.size(); ++index) {
        meshes[index] = write_mesh(source, index, has_skin[index], file);
    }
    Value variants;
    for (const std::string& name : source.desc.variants) {
        append(variants, labelled({}, name.empty() ? "Variant" : name));
    }
    if (!variants.is_null()) {
        file.extend(file.root, "KHR_materials_variants", Value::Map{{"variants", variants}});
    }
    return meshes;
}

}  // namespace xgfx::exporting
