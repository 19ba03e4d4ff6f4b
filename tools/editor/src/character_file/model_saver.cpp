#include <xcore/files/files.hpp>
#include <xgfx/export.hpp>
#include <xworld/components/lights.hpp>

#include "animation/clip.hpp"
#include "character/nodes.hpp"
#include "character_file/character_file.hpp"
#include "character_file/material.hpp"
#include "character_file/model_parts.hpp"
#include "mesh/tiles.hpp"

#include <charconv>
#include <map>
#include <set>

namespace xeditor {
namespace {

// The fields of these two are edited one at a time, so they may not go together.

xgfx::LightDesc saved_light(const xworld::Light& light) {
    return {static_cast<xgfx::LightKind>(light.kind),
            light.color,
            light.intensity,
            std::clamp(light.range, 1e-4F, 1e17F),
            std::min(light.inner_angle, light.outer_angle),
            light.outer_angle};
}

xgfx::Camera saved_camera(const NodeCamera& camera) {
    const float near_plane =
        camera.orthographic || camera.near_plane > 0.0F ? camera.near_plane : 0.001F;
    return {
        .projection =
            camera.orthographic ? xgfx::Projection::orthographic : xgfx::Projection::perspective,
        .field_of_view = camera.field_of_view,
        .height = camera.height,
        .near_plane = near_plane,
        .far_plane = camera.far_plane > near_plane ? camera.far_plane : 2.0F * near_plane + 1.0F};
}

// Describes a character as a model. Each list is in the order of the objects' ids, which for an
// opened file is the order that it had.
class ModelSaver {
public:
    ModelSaver(const xgame::Objects& objects, std::filesystem::path folder)
        : objects_(objects),
          folder_(std::move(folder)),
          rest_(objects),
          materials_(materials_in(objects)) {
        for (const Object object : objects.all()) {
            if (rest_.find(object) != nullptr) {
                numbers_[object] = static_cast<int>(nodes_.size());
                nodes_.push_back(object);
            }
        }
    }

    xgfx::ModelSource save() {
        if (const auto* file = objects_.find<const ModelFile>(objects_.first<ModelFile>())) {
            source_.notes.file = file->notes;
            source_.desc.variants = file->variants;
        }
        for (const Object object : materials_) {
            xgfx::MaterialDesc& desc = source_.desc.materials.emplace_back(to_material_desc(
                objects_.get<const Material>(object),
                [this](Object texture, bool /*is_color*/) { return image_of(texture); }));
            desc.name = node_name(objects_, object);
            source_.notes.materials.push_back(rest_.find(object) != nullptr ? xcore::Value()
                                                                            : notes_of(object).own);
        }
        for (const Object object : nodes_) {
            save_node(object);
        }
        save_unbound_bones();
        for (const Object object : clips_in(objects_)) {
            save_clip(object);
        }
        return std::move(source_);
    }

private:
    [[nodiscard]] int number_of(Object object) const {
        const auto found = numbers_.find(object);
        return found != numbers_.end() ? found->second : -1;
    }

    [[nodiscard]] ObjectNotes notes_of(Object object) const {
        const auto* notes = objects_.find<const ObjectNotes>(object);
        return notes != nullptr ? *notes : ObjectNotes();
    }

    // The writer needs only the texture's file, so one texel stands for it and nothing is decoded.
    mingl::Image image_of(Object object) {
        const Texture* texture = objects_.find<const Texture>(object);
        if (texture == nullptr) {
            return {};
        }
        mingl::Image& texel = texels_[object];
        if (!texel) {
            texel = {{1, 1}, mingl::PixelFormat::r8, xcore::Bytes(1)};
            const xcore::ByteView file =
                stays_linked(*texture) ? xcore::ByteView() : xcore::bytes_of(texture->file);
            source_.images.push_back(
                {texel, node_name(objects_, object), {file.begin(), file.end()}, texture->uri});
        }
        return texel;
    }

    // A texture stays in a file of its own wherever its reference still leads to that.
    [[nodiscard]] bool stays_linked(const Texture& texture) const {
        std::string relative;
        for (std::size_t index = 0; index < texture.uri.size(); ++index) {
            unsigned code = 0;
            const char* digits = texture.uri.data() + index + 1;
            const bool is_escape = texture.uri[index] == '%' && index + 2 < texture.uri.size() &&
                                   std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
            relative += is_escape ? static_cast<char>(code) : texture.uri[index];
            index += is_escape ? 2 : 0;
        }
        const bool is_core =
            texture.file.starts_with("\x89PNG") || texture.file.starts_with("\xFF\xD8");
        std::error_code ignored;
        return is_core && !texture.path.empty() &&
               std::filesystem::equivalent(folder_ / xcore::path_from_utf8(relative),
                                           xcore::path_from_utf8(texture.path), ignored);
    }

    void save_node(Object object) {
        xgfx::ModelNode node{.name = node_name(objects_, object),
                             .parent = number_of(rest_.parent(object)),
                             .transform = objects_.get<const xcore::Transform>(object),
                             .visible = objects_.find<const Hidden>(object) == nullptr};
        ObjectNotes notes = notes_of(object);
        if (const auto* mesh = objects_.find<const PolygonMesh>(object);
            mesh != nullptr && !(mesh->faces.empty() && mesh->slivers.empty())) {
            save_mesh(object, *mesh, notes, node);
        }
        if (const auto* light = objects_.find<const xworld::Light>(object)) {
            node.light = saved_light(*light);
        }
        if (const auto* camera = objects_.find<const NodeCamera>(object)) {
            source_.desc.cameras.push_back(
                {camera->name, source_.desc.nodes.size(), saved_camera(*camera)});
        }
        put_editors_extras(notes.own, node_extras(objects_, object));
        source_.desc.nodes.push_back(std::move(node));
        source_.notes.nodes.push_back(std::move(notes.own));
    }

    void save_mesh(Object object, const PolygonMesh& mesh, ObjectNotes& notes,
                   xgfx::ModelNode& node) {
        const Skin* skin = objects_.find<const Skin>(object);
        const bool is_skinned = skin != nullptr && !skin->joints.empty();
        const std::vector<std::uint16_t> opposites = is_skinned && mesh.mirror
                                                         ? opposite_joints(objects_, *skin)
                                                         : std::vector<std::uint16_t>();
        TiledMesh tiled = to_tiles(mesh, {materials_, opposites});
        for (xgfx::Tile& tile : tiled.tiles) {
            tile.influences.resize(is_skinned ? tile.positions.size() : 0);
        }
        if (!tiled.recipe.empty()) {
            put_editors_extras(notes.mesh,
                               xcore::Value::Map{{"polygons", std::move(tiled.recipe)}});
        }
        node.mesh = static_cast<int>(source_.desc.meshes.size());
        source_.desc.meshes.push_back({std::move(tiled.tiles)});
        source_.notes.meshes.push_back(std::move(notes.mesh));
        if (const auto* morphs = objects_.find<const Morphs>(object)) {
            node.morph_weights = morphs->weights;
        }
        if (is_skinned) {
            node.skin = static_cast<int>(source_.desc.skins.size());
            source_.notes.skins.push_back(std::move(notes.skin));
            std::vector<xanim::Bone>& bones = source_.desc.skins.emplace_back();
            for (const SkinJoint& joint : skin->joints) {
                const Object bone = number_of(joint.node) >= 0 ? joint.node : object;
                bones.push_back({static_cast<std::size_t>(number_of(bone)), joint.inverse_bind});
                bound_.insert(bone);
            }
        }
    }

    // Other programs know a bone only as the joint of a skin.
    void save_unbound_bones() {
        std::vector<xanim::Bone> bones;
        bool is_needed = false;
        for (std::size_t index = 0; index < nodes_.size(); ++index) {
            if (objects_.find<const Bone>(nodes_[index]) != nullptr) {
                bones.push_back({index});
                is_needed |= !bound_.contains(nodes_[index]);
            }
        }
        if (is_needed) {
            source_.desc.skins.push_back(std::move(bones));
        }
    }

    void save_clip(Object object) {
        const auto joint_of = [this](const Track& track) -> std::optional<std::size_t> {
            const int number = number_of(track.node);
            if (number < 0) {
                return std::nullopt;
            }
            const auto joint = static_cast<std::size_t>(number);
            const bool has_morph =
                source_.desc.nodes[joint].mesh >= 0 &&
                track.morph < objects_.get<const PolygonMesh>(track.node).morph_names.size();
            return track.property != xanim::Property::morph_weight || has_morph
                       ? std::optional(joint)
                       : std::nullopt;
        };
        source_.desc.clips.push_back(
            to_clip_desc(objects_.get<const Clip>(object), node_name(objects_, object), joint_of));
        source_.notes.clips.push_back(rest_.find(object) != nullptr ? xcore::Value()
                                                                    : notes_of(object).own);
    }

    const xgame::Objects& objects_;
    std::filesystem::path folder_;
    NodePose rest_;
    std::vector<Object> materials_;
    std::vector<Object> nodes_;
    std::map<Object, int> numbers_;
    std::map<Object, mingl::Image> texels_;
    std::set<Object> bound_;
    xgfx::ModelSource source_;
};

}  // namespace

std::vector<OutputFile> encode_character(Document& document, const std::filesystem::path& path) {
    const bool is_text = xcore::to_lower(xcore::to_utf8(path.extension())) == ".gltf";
    std::vector<OutputFile> files;
    files.push_back(
        {path, xgfx::encode_gltf(ModelSaver(document.objects, path.parent_path()).save(),
                                 is_text ? xgfx::GltfForm::text : xgfx::GltfForm::binary)
                   .bytes});
    return files;
}

}  // namespace xeditor
