#include "character_file/model_loader.hpp"

#include <mingl/image_files.hpp>
#include <xcore/files/files.hpp>
#include <xcore/log.hpp>
#include <xgfx/export.hpp>
#include <xworld/components/identity.hpp>
#include <xworld/components/lights.hpp>

#include "animation/clip.hpp"
#include "character/nodes.hpp"
#include "character_file/character_file.hpp"
#include "character_file/material.hpp"
#include "character_file/model_parts.hpp"
#include "core/session.hpp"
#include "mesh/tiles.hpp"

#include <map>
#include <set>

namespace xeditor {
namespace {

using xcore::Value;

// Each node gets a mesh of its own, so a small file that repeats one could fill the memory.
void check_editable_size(const xgfx::ModelDesc& desc) {
    constexpr std::size_t most_triangles = 2'000'000;
    constexpr std::size_t most_morphed_vertices = 20'000'000;
    std::size_t triangles = 0;
    std::size_t morphed_vertices = 0;
    for (const xgfx::ModelNode& node : desc.nodes) {
        if (node.mesh < 0) {
            continue;
        }
        std::size_t vertices = 0;
        std::size_t morphs = 0;
        for (const xgfx::Tile& tile : desc.meshes[static_cast<std::size_t>(node.mesh)].tiles) {
            triangles += std::max(tile.indices.size(), tile.positions.size()) / 3;
            vertices += tile.positions.size();
            morphs = std::max(morphs, tile.morph_targets.size());
        }
        morphed_vertices += vertices * morphs;
        if (triangles > most_triangles || morphed_vertices > most_morphed_vertices) {
            xcore::fail(xcore::ErrorCode::too_large, "it is too large to edit; the limits are ",
                        most_triangles, " triangles, and ", most_morphed_vertices,
                        " vertices in all morph targets");
        }
    }
}

Value noted(const std::vector<Value>& notes, std::size_t index) {
    return index < notes.size() ? notes[index] : Value();
}

// Makes the objects of one model. Nodes come first, so that a name which a material has too finds
// the node.
class ModelLoader {
public:
    ModelLoader(Document& document, xcore::ByteView bytes, const std::filesystem::path& path)
        : objects_(document.objects),
          source_(xgfx::import_model_source(bytes, path,
                                            {.search_paths = document.session.options.mounts})) {
        check_editable_size(source_.desc);
        for (const Object object : objects_.all()) {
            taken_names_.insert(node_name(objects_, object));
        }
    }

    void load() {
        const xgfx::ModelDesc& desc = source_.desc;
        for (const xgfx::ModelNode& node : desc.nodes) {
            nodes_.push_back(objects_.spawn(name_for(node.name), node.transform));
        }
        for (std::size_t index = 0; index < desc.materials.size(); ++index) {
            load_material(index);
        }
        for (std::size_t index = 0; index < desc.nodes.size(); ++index) {
            load_node(index);
        }
        for (const xgfx::ModelCamera& carried : desc.cameras) {
            const xgfx::Camera& lens = carried.camera;
            objects_.add(
                nodes_[carried.node],
                NodeCamera{carried.name, lens.projection == xgfx::Projection::orthographic,
                           lens.field_of_view, lens.height, lens.near_plane, lens.far_plane});
        }
        for (std::size_t index = 0; index < desc.clips.size(); ++index) {
            const xanim::ClipDesc& clip = desc.clips[index];
            add_notes(objects_.spawn(name_for(clip.name), to_clip(clip, nodes_)),
                      {noted(source_.notes.clips, index)});
        }
        add_missing_bones(objects_);
        add_unbound_bones();
        name_losses();
    }

    [[nodiscard]] xgfx::ModelSource& source() { return source_; }
    [[nodiscard]] std::span<const Object> nodes() const { return nodes_; }

private:
    // The file's own names may repeat, as they did there.
    xworld::Name name_for(const std::string& name) {
        const bool is_taken = !name.empty() && taken_names_.contains(name);
        return {is_taken ? unused_node_name(objects_, name) : name};
    }

    void lose(std::string sentence) {
        if (std::ranges::count(source_.losses, sentence) == 0) {
            source_.losses.push_back(std::move(sentence));
        }
    }

    void add_notes(Object object, ObjectNotes notes) {
        if (!notes.own.is_null() || !notes.mesh.is_null() || !notes.skin.is_null()) {
            objects_.add(object, std::move(notes));
        }
    }

    // A file that is both colour and data is two images, and one texture.
    Object texture_of(const mingl::Image& image) {
        Object& object = textures_[image.pixels().data()];
        if (object) {
            return object;
        }
        const auto kept = std::ranges::find(
            source_.images, image.pixels().data(),
            [](const xgfx::ImageSource& each) { return each.image.pixels().data(); });
        const xgfx::ImageSource made =
            kept != source_.images.end()
                ? *kept
                : xgfx::ImageSource{
                      .bytes = mingl::encode_png(mingl::convert(image, mingl::PixelFormat::rgba8))};
        Texture texture{std::string(xcore::text_of(made.bytes)), made.uri,
                        xcore::to_utf8(made.path)};
        for (const auto& [pixels, other] : textures_) {
            if (const Texture* known = objects_.find<const Texture>(other);
                known != nullptr && known->file == texture.file && known->uri == texture.uri) {
                return object = other;
            }
        }
        return object = objects_.spawn(name_for(made.name.empty() ? "Texture" : made.name),
                                       std::move(texture));
    }

    void load_material(std::size_t index) {
        const xgfx::MaterialDesc& desc = source_.desc.materials[index];
        const Object object = materials_.emplace_back(objects_.spawn(name_for(desc.name)));
        objects_.add(object, to_material(desc, [this](const mingl::Image& image) {
                         return texture_of(image);
                     }));
        add_notes(object, {noted(source_.notes.materials, index)});
    }

    // A fault in what an editor has added does not keep the model from opening.
    void read_editors_extras(Value& note, Object node,
                             const std::function<void(const Value&)>& read) {
        try {
            if (const Value own = take_editors_extras(note); !own.is_null()) {
                read(own);
            }
        } catch (const xcore::Error& error) {
            lose(xcore::concat("What the editor knew of '", node_name(objects_, node),
                               "' is left out: ", error.what(), "."));
        }
    }

    void load_node(std::size_t index) {
        const xgfx::ModelNode& node = source_.desc.nodes[index];
        const Object object = nodes_[index];
        ObjectNotes notes{noted(source_.notes.nodes, index)};
        for (const auto& [name, held] : node.extras) {
            notes.own["extras"][name] =
                std::visit([](const auto& value) { return Value(value); }, held);
        }
        if (node.parent >= 0) {
            objects_.add(object, xworld::Parent{nodes_[static_cast<std::size_t>(node.parent)]});
        }
        if (!node.visible) {
            objects_.add(object, Hidden{});
        }
        if (const std::optional<xgfx::LightDesc>& light = node.light) {
            objects_.add(object,
                         xworld::Light{static_cast<xworld::LightKind>(light->kind), light->color,
                                       light->intensity, light->range, light->inner_angle,
                                       light->outer_angle, light->shadows});
        }
        if (node.mesh >= 0) {
            load_mesh(node, object, notes);
        }
        read_editors_extras(notes.own, object,
                            [&](const Value& own) { apply_node_extras(objects_, object, own); });
        add_notes(object, std::move(notes));
    }

    void load_mesh(const xgfx::ModelNode& node, Object object, ObjectNotes& notes) {
        const auto index = static_cast<std::size_t>(node.mesh);
        const std::vector<xgfx::Tile>& tiles = source_.desc.meshes[index].tiles;
        used_meshes_.insert(index);
        notes.mesh = noted(source_.notes.meshes, index);
        std::string recipe;
        read_editors_extras(notes.mesh, object,
                            [&](const Value& own) { recipe = own.at("polygons").as_text(); });
        if (tiles.empty()) {
            return;
        }
        const PolygonMesh& mesh = objects_.add(object, from_tiles(tiles, materials_, recipe));
        // A mesh of triangles gives no recipe until it is edited again, so it carries its last.
        if (!recipe.empty() && to_tiles(mesh).recipe.empty()) {
            put_editors_extras(notes.mesh, Value::Map{{"polygons", recipe}});
        }
        if (!mesh.morph_names.empty()) {
            Morphs morphs{node.morph_weights};
            morphs.weights.resize(mesh.morph_names.size());
            objects_.add(object, std::move(morphs));
        }
        if (node.skin < 0 ||
            std::ranges::all_of(
                tiles, [](const xgfx::Tile& tile) { return tile.influences.empty(); })) {
            return;
        }
        Skin skin;
        for (const xanim::Bone& bone : source_.desc.skins[static_cast<std::size_t>(node.skin)]) {
            skin.joints.push_back({nodes_[bone.joint], bone.inverse_bind});
        }
        objects_.add(object, std::move(skin));
        notes.skin = noted(source_.notes.skins, static_cast<std::size_t>(node.skin));
    }

    // A file of clips has a skin, but no mesh.
    void add_unbound_bones() {
        std::map<std::size_t, glm::vec3> first_children;
        for (const xgfx::ModelNode& node : source_.desc.nodes) {
            if (node.transform.position != glm::vec3(0.0F)) {
                first_children.try_emplace(static_cast<std::size_t>(node.parent),
                                           node.transform.position);
            }
        }
        for (const std::vector<xanim::Bone>& skin : source_.desc.skins) {
            for (const xanim::Bone& bone : skin) {
                if (objects_.find<const Bone>(nodes_[bone.joint]) == nullptr) {
                    objects_.add(
                        nodes_[bone.joint],
                        Bone{first_children.try_emplace(bone.joint, Bone().tip).first->second});
                }
            }
        }
    }

    void name_losses() {
        if (used_meshes_.size() < source_.desc.meshes.size()) {
            lose("Meshes that are not in its scene are left out.");
        }
        for (std::string& loss : xgfx::encode_gltf(source_).losses) {
            lose(std::move(loss));
        }
    }

    xgame::Objects& objects_;
    xgfx::ModelSource source_;
    std::set<std::string> taken_names_;
    std::vector<Object> nodes_;
    std::vector<Object> materials_;
    std::map<const std::byte*, Object> textures_;  // By the address of their pixels.
    std::set<std::size_t> used_meshes_;
};

}  // namespace

void load_character(Document& document, xcore::ByteView bytes) {
    ModelLoader loader(document, bytes, document.file);
    loader.load();
    xgfx::ModelSource& source = loader.source();
    document.objects.spawn(ModelFile{std::move(source.notes.file), std::move(source.desc.variants),
                                     std::move(source.losses)});
}

void import_into_character(Document& document, const std::filesystem::path& path) {
    ModelLoader loader(document, xcore::read_file(path), std::filesystem::absolute(path));
    xgfx::ModelSource& source = loader.source();
    if (!std::exchange(source.desc.variants, {}).empty()) {
        source.losses.emplace_back("Its material variants are left out.");
    }
    for (xgfx::MeshDesc& mesh : source.desc.meshes) {
        for (xgfx::Tile& tile : mesh.tiles) {
            tile.variant_materials.clear();
        }
    }
    loader.load();
    for (const std::string& loss : source.losses) {
        xcore::log(xcore::LogLevel::warning,
                   xcore::concat("'", xcore::to_utf8(path.filename()), "': ", loss));
    }
    std::vector<Object> roots(loader.nodes().begin(), loader.nodes().end());
    std::erase_if(roots, [&](Object node) {
        return document.objects.find<const xworld::Parent>(node) != nullptr;
    });
    document.select(roots);
}

std::vector<std::string> character_losses(Document& document) {
    const ModelFile* file =
        document.objects.find<const ModelFile>(document.objects.first<ModelFile>());
    return file != nullptr ? file->losses : std::vector<std::string>();
}

}  // namespace xeditor
