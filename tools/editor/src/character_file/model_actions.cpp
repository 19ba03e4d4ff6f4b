// The actions that bring files into a character, and those on its materials.

#include <mingl/image_files.hpp>
#include <xcore/files/files.hpp>
#include <xworld/components/identity.hpp>

#include "character/character_document.hpp"
#include "character_file/character_file.hpp"
#include "character_file/material.hpp"
#include "character_file/model_loader.hpp"
#include "core/session.hpp"
#include "mesh/polygon_mesh.hpp"

namespace xeditor {
namespace {

struct ImportArguments {
    std::string path{};
};

void describe(xcore::FieldTable<ImportArguments>& table) {
    table.field("path", &ImportArguments::path);
}

struct NewMaterialArguments {
    std::string name = "Material";
    glm::vec4 color{1.0F};
};

void describe(xcore::FieldTable<NewMaterialArguments>& table) {
    table.field("name", &NewMaterialArguments::name)
        .field("color", &NewMaterialArguments::color,
               {.min = 0, .max = 1, .hint = xcore::FieldHint::color});
}

std::filesystem::path path_to_import(const ImportArguments& arguments) {
    if (arguments.path.empty()) {
        xcore::reject("the parameter 'path' is empty");
    }
    return xcore::path_from_utf8(arguments.path);
}

void import_model_file(CharacterDocument& character, const ImportArguments& arguments) {
    import_into_character(character, path_to_import(arguments));
}

Object spawn_material(xgame::Objects& objects, const NewMaterialArguments& arguments) {
    Material material;
    material.color = arguments.color;
    return objects.spawn(xworld::Name{unused_node_name(objects, arguments.name)},
                         std::move(material));
}

// Gives a material to the faces of the selected meshes that have none.
void fill_plain_parts(CharacterDocument& character, Object material) {
    for (const Object object : character.selection()) {
        if (character.objects.find<const PolygonMesh>(object) == nullptr) {
            continue;
        }
        for (MeshPart& part : character.objects.get<PolygonMesh>(object).parts) {
            part.material = character.objects.find<const Material>(part.material) != nullptr
                                ? part.material
                                : material;
        }
    }
}

xcore::Value new_material(CharacterDocument& character, const NewMaterialArguments& arguments) {
    const Object material = spawn_material(character.objects, arguments);
    fill_plain_parts(character, material);
    character.select(material);
    return result_of(character, material);
}

bool has_material_or_mesh(CharacterDocument& character) {
    return character.objects.find<const Material>(character.active()) != nullptr ||
           character.objects.find<const PolygonMesh>(character.active()) != nullptr;
}

// Returns the active material, or those of the active mesh, whose plain faces get a new one.
std::vector<Object> materials_at_hand(CharacterDocument& character) {
    xgame::Objects& objects = character.objects;
    const Object active = character.active();
    if (objects.find<const Material>(active) != nullptr) {
        return {active};
    }
    std::vector<Object> materials;
    Object made;
    for (MeshPart& part : objects.get<PolygonMesh>(active).parts) {
        if (objects.find<const Material>(part.material) == nullptr) {
            made = made ? made : spawn_material(objects, {});
            part.material = made;
        }
        materials.push_back(part.material);
    }
    return materials;
}

void edit_materials(CharacterDocument& character) {
    character.select(materials_at_hand(character));
}

xcore::Value set_texture(CharacterDocument& character, const ImportArguments& arguments) {
    const std::filesystem::path path = path_to_import(arguments);
    const xcore::Bytes file = xcore::read_file(path);
    if (mingl::decode_image(file, arguments.path).is_cube()) {
        xcore::reject("'", arguments.path, "' is a cube map, and not a flat image");
    }
    xgame::Objects& objects = character.objects;
    const Object texture =
        objects.spawn(xworld::Name{unused_node_name(objects, xcore::to_utf8(path.stem()))},
                      Texture{std::string(xcore::text_of(file))});
    for (const Object material : materials_at_hand(character)) {
        objects.get<Material>(material).texture = texture;
    }
    return result_of(character, texture);
}

}  // namespace

void add_character_file(Session& session) {
    add_action<CharacterDocument, ImportArguments>(
        session,
        {.name = "file.import_model",
         .label = "Model from a file",
         .menu = "Add",
         .shortcut = "Ctrl+Shift+I",
         .summary = "Adds the meshes, bones, materials and clips of another file to this one.",
         .asks = Asks::file_to_open,
         .extensions = {".glb", ".gltf", ".fbx", ".obj", ".dae", ".ply", ".stl"},
         .starts_group = true,
         .has_side_effects = true},
        nullptr, import_model_file);
    add_action<CharacterDocument, NewMaterialArguments>(
        session,
        {.name = "material.new",
         .label = "Material",
         .menu = "Add",
         .summary = "Makes a material, and gives it to the selected meshes where they have none.",
         .asks = Asks::parameters},
        nullptr, new_material);
    add_action<CharacterDocument>(
        session,
        {.name = "material.edit",
         .label = "Edit materials",
         .menu = "Mesh/Material",
         .summary = "Shows the materials of the selected mesh in the Inspector. Plain faces get a "
                    "new one."},
        [](CharacterDocument& character) {
            return character.objects.find<const PolygonMesh>(character.active()) != nullptr;
        },
        edit_materials);
    add_action<CharacterDocument, ImportArguments>(
        session,
        {.name = "material.set_texture",
         .label = "Set texture",
         .menu = "Mesh/Material",
         .summary =
             "Makes a copy of an image file the colour map of the selected material or mesh.",
         .asks = Asks::file_to_open,
         .extensions = {".png", ".jpg", ".jpeg", ".webp", ".tga", ".bmp", ".dds"},
         .has_side_effects = true},
        has_material_or_mesh, set_texture);
}

}  // namespace xeditor
