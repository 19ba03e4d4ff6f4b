// The actions of the menu "Add".

#include <xcore/fields/fields.hpp>
#include <xcore/files/files.hpp>
#include <xcore/model_outline.hpp>
#include <xworld/components/identity.hpp>
#include <xworld/components/lights.hpp>
#include <xworld/components/models.hpp>
#include <xworld/components/solids.hpp>
#include <xworld/components/sound.hpp>
#include <xworld/level_editing.hpp>

#include "level/level_actions.hpp"
#include "widgets/fields.hpp"

namespace xeditor {
namespace {

// Without a position, the object goes onto what is in the middle of the view.
struct PlaceArguments {
    std::optional<glm::vec3> position{};
};

// The path is relative to the mounts, or else a file in one of them.
struct AssetArguments : PlaceArguments {
    std::string path{};
    Object onto{};  // A picture becomes the image of its primitive, if it has one.
};

void describe(xcore::FieldTable<PlaceArguments>& table) {
    table.field("position", &PlaceArguments::position, {.min = -1e6, .max = 1e6});
}

void describe(xcore::FieldTable<AssetArguments>& table) {
    table.field("path", &AssetArguments::path)
        .field("position", &AssetArguments::position, {.min = -1e6, .max = 1e6})
        .field("onto", &AssetArguments::onto);
}

struct Preset {
    const char* name;
    const char* label;
    const char* menu;
    const char* what;
    float height;  // Of its origin above a surface.
    const char* components;
};

constexpr std::array<Preset, 15> level_presets{{
    {"empty", "Empty", "Add", "an object that has only a place", 0.0F, "{}"},
    {"box", "Box", "Add/Shape", "a solid box", 0.5F, R"({"primitive": {}, "collider": {}})"},
    {"sphere", "Sphere", "Add/Shape", "a solid sphere", 0.5F,
     R"({"primitive": {"shape": "sphere"}, "collider": {}})"},
    {"capsule", "Capsule", "Add/Shape", "a solid capsule", 1.0F,
     R"({"primitive": {"shape": "capsule", "size": [1, 2, 1]}, "collider": {}})"},
    {"cylinder", "Cylinder", "Add/Shape", "a solid cylinder", 0.5F,
     R"({"primitive": {"shape": "cylinder"}, "collider": {}})"},
    {"cone", "Cone", "Add/Shape", "a solid cone", 0.5F,
     R"({"primitive": {"shape": "cone"}, "collider": {}})"},
    {"point_light", "Point light", "Add/Light", "a light that shines all round", 2.0F,
     R"({"light": {"intensity": 4}})"},
    {"spot_light", "Spot light", "Add/Light", "a light that shines down in a cone", 3.0F,
     R"({"light": {"kind": "spot", "intensity": 12},
         "transform": {"rotation": {"degrees": [-90, 0, 0]}}})"},
    {"fire", "Fire", "Add/Particles", "an emitter of flames", 0.0F,
     R"({"emitter": {"preset": "fire"}})"},
    {"smoke", "Smoke", "Add/Particles", "an emitter of smoke", 0.0F,
     R"({"emitter": {"preset": "smoke"}})"},
    {"sparks", "Sparks", "Add/Particles", "an emitter of sparks", 0.0F,
     R"({"emitter": {"preset": "sparks"}})"},
    {"sound", "Sound", "Add", "a source of sound", 1.0F, R"({"sound": {"loop": true}})"},
    {"trigger", "Trigger", "Add", "a volume that notices visitors", 1.0F,
     R"({"trigger": {"size": [2, 2, 2]}})"},
    {"crate", "Rigid body", "Add", "a crate that falls and can be pushed", 0.4F,
     R"({"primitive": {"size": 0.8, "color": "#b98a55"}, "collider": {},
         "rigid_body": {"mass": 10}})"},
    {"player", "Player", "Add", "a character to walk about with during play", 0.0F,
     R"({"character": {}})"},
}};

// The character's origin is at its feet, and a primitive's is in its middle.
void add_player_body(LevelDocument& level, Object player) {
    level.objects.spawn(xworld::Name{"body"}, xworld::Parent{player},
                        xcore::Transform{{0, 0.9F, 0}},
                        xworld::Primitive{.shape = xworld::PrimitiveShape::capsule,
                                          .size = {0.6F, 1.8F, 0.6F},
                                          .color = {0.1F, 0.3F, 0.8F, 1.0F}});
}

xcore::Value add_preset(LevelDocument& level, const Preset& preset, const PlaceArguments& place) {
    std::string name = preset.name;
    std::ranges::replace(name, '_', ' ');
    const Object object = level.add_object(
        name, place.position ? *place.position : level.place_in_view(preset.height));
    const xcore::Value components = xcore::parse_json(preset.components);
    for (const auto& [type_name, fields] : components.as_map()) {
        const xcore::Type& type = level.objects.type(type_name);
        // What is moved in, and never edited in place, costs nothing at later steps.
        xcore::Any component(type);
        if (const xcore::ConstAnyRef present = level.objects.read(object, type)) {
            xcore::copy_fields(component.ref(), present);
        }
        xcore::assign_fields(component.ref(), fields);
        level.objects.move_in(object, component.ref());
    }
    if (components.find("character") != nullptr) {
        add_player_body(level, object);
    }
    return result_of(level, object);
}

std::string mounted_asset(LevelDocument& level, const std::string& given) {
    level.follow_first_save();
    const std::filesystem::path file = xcore::path_from_utf8(given);
    if (given.empty()) {
        xcore::reject("give the path of an asset");
    }
    const bool may_be_mounted = file.is_relative() && !given.starts_with("..");
    if (may_be_mounted && level.world.assets.files().contains(given)) {
        return xcore::normal_path(given);
    }
    if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) {
        xcore::fail(xcore::ErrorCode::not_found, "there is no asset '", given, "'");
    }
    std::string path = level.asset_path(file);
    if (path.empty()) {
        xcore::reject("a game would not find '", given, "'. Copy it into the level's assets, in ",
                      xcore::to_utf8(level.mounts().back()));
    }
    return path;
}

void add_instance(LevelDocument& level, const std::string& path, const std::string& name,
                  const glm::vec3& position) {
    const Object instance = xworld::place_prefab(level.world, level.root(), path);
    level.refuse_own_file();
    // As with `spawn`, the prefab's own position is an offset.
    const auto* own = level.objects.find<const xcore::Transform>(instance);
    level.move_object(instance, position + (own != nullptr ? own->position : glm::vec3(0.0F)));
    if (level.objects.find<const xworld::Name>(instance) == nullptr) {
        level.objects.add(instance, xworld::Name{name});
    }
    level.number_names({&instance, 1});
    level.select(instance);
}

xcore::Value add_asset(LevelDocument& level, const AssetArguments& arguments) {
    const std::string path = mounted_asset(level, arguments.path);
    const std::string name = xcore::to_utf8(xcore::path_from_utf8(path).stem());
    const std::string_view kind = asset_kind_of(path);
    const glm::vec3 position = arguments.position ? *arguments.position : level.place_in_view();
    xgame::Objects& objects = level.objects;
    if (kind == "prefab") {
        add_instance(level, path, name, position);
    } else if (kind == "model") {
        const auto outline = level.world.assets.load<xcore::ModelOutline>(path);
        const bool is_scenery = outline.require().clips.empty();
        xworld::Model model{path};
        objects.move_in(level.add_object(name, position), model);
        if (xworld::Collider collider; is_scenery) {
            objects.move_in(level.active(), collider);
        }
    } else if (kind == "sound") {
        objects.add(level.add_object(name, position), xworld::Sound{.asset = path, .loop = true});
    } else if (kind == "image" &&
               objects.find<const xworld::Primitive>(arguments.onto) != nullptr) {
        auto& primitive = objects.get<xworld::Primitive>(arguments.onto);
        primitive.image = path;
        primitive.color = {1.0F, 1.0F, 1.0F, primitive.color.a};
        level.select(arguments.onto);
    } else if (kind == "image") {
        objects.add(level.add_object(name, position), xworld::Decal{.image = path});
    } else {
        xcore::reject("'", path, "' is not a model, a prefab, a sound or a picture");
    }
    return result_of(level, level.active());
}

}  // namespace

void add_level_adding_actions(Session& session) {
    for (const Preset& preset : level_presets) {
        add_action<LevelDocument, PlaceArguments>(
            session,
            {xcore::concat("add.", preset.name), preset.label, preset.menu, "",
             xcore::concat("Adds ", preset.what, ".")},
            is_stopped, [&preset](LevelDocument& level, const PlaceArguments& place) {
                return add_preset(level, preset, place);
            });
    }
    add_action<LevelDocument, AssetArguments>(
        session,
        {.name = "add.asset",
         .label = "Asset",
         .menu = "Add",
         .summary = "Adds a model, a prefab, a sound or a picture from the level's assets.",
         .asks = Asks::file_to_open,
         .extensions = {".json", ".glb", ".gltf", ".xmodel", ".obj", ".fbx", ".dae", ".wav", ".ogg",
                        ".flac", ".mp3", ".opus", ".png", ".jpg", ".jpeg", ".webp"},
         .starts_group = true},
        is_stopped, add_asset);
}

}  // namespace xeditor
