#include "export/writers.hpp"
#include "import_limits.hpp"
#include "light_tools.hpp"

namespace xgfx::exporting {
namespace {

Value extras_of(const ModelNode& node) {
    Value::Map extras;
    for (const auto& [name, held] : node.extras) {
        extras.push_back({name, std::visit([](const auto& value) { return Value(value); }, held)});
    }
    return extras.empty() ? Value() : Value(std::move(extras));
}

void write_transform(const xcore::Transform& transform, Value& node) {
    if (transform.position != glm::vec3(0.0F)) {
        node["translation"] = list_of(transform.position);
    }
    const glm::quat& given = transform.rotation;
    glm::vec4 rotation(given.x, given.y, given.z, given.w);
    rotation = glm::clamp(scaled(rotation, unit_factor(rotation, 1e-6)), -1.0F, 1.0F);
    if (rotation != glm::vec4(0, 0, 0, 1)) {
        node["rotation"] = list_of(rotation);
    }
    if (transform.scale != glm::vec3(1.0F)) {
        node["scale"] = list_of(transform.scale);
    }
}

// The note has the picture's shape, and says whether the far plane was left open.
Value camera_of(const ModelCamera& carried, const Value& note) {
    const Camera& camera = carried.camera;
    const bool is_flat = camera.projection == Projection::orthographic;
    const char* type = is_flat ? "orthographic" : "perspective";
    const Value& noted = member_of(note, type);
    const Value& width = member_of(noted, is_flat ? "xmag" : "aspectRatio");
    const bool has_width = width.is_number() && width.as_number() > 0.0;
    Value lens;
    if (is_flat) {
        lens["xmag"] = has_width ? width : Value(camera.height / 2.0F);
        lens["ymag"] = camera.height / 2.0F;
    } else {
        lens["yfov"] = camera.field_of_view;
        if (has_width) {
            lens["aspectRatio"] = width;
        }
    }
    lens["znear"] = std::max(camera.near_plane, 0.0F);
    if (is_flat || noted.is_null() || noted.find("zfar") != nullptr) {
        lens["zfar"] = std::max(camera.far_plane, FLT_MIN);
    }
    Value item = labelled(note, carried.name);
    item["type"] = type;
    item[type] = std::move(lens);
    return item;
}

Value light_of(LightDesc light, const Value& note, double lumens_per_watt) {
    constexpr std::array kinds{"point", "spot", "directional"};
    light.color = glm::max(light.color, 0.0F);
    const float brightest = std::max({light.color.r, light.color.g, light.color.b, 1.0F});
    light.color /= brightest;
    light.intensity = std::max(light.intensity, 0.0F) * brightest;

    Value item = labelled(note);
    item["type"] = kinds.at(static_cast<std::size_t>(light.kind));
    item["color"] = list_of(light.color);
    item["intensity"] = double{light.intensity} * std::numbers::pi * lumens_per_watt;
    if (light.kind != LightKind::directional && light.range != importing::natural_range(light)) {
        item["range"] = light.range;
    }
    if (light.kind == LightKind::spot) {
        // The float nearest to a right angle is above it, and the two angles must differ.
        const float outer = std::clamp(light.outer_angle, 2e-4F, 1.570796F);
        item["spot"] = Value::Map{{"innerConeAngle", std::min(light.inner_angle, outer - 1e-4F)},
                                  {"outerConeAngle", outer}};
    }
    return item;
}

double lumens_per_watt_in(const Value& file_note) {
    const Value& own = member_of(member_of(member_of(file_note, "asset"), "extras"), "xengine");
    const Value& stated = member_of(own, "lumens_per_watt");
    return stated.is_number() && stated.as_number() > 0.0 ? stated.as_number() : 1.0;
}

class NodeWriter {
public:
    NodeWriter(const ModelSource& source, GltfOutput& file) : source_(&source), file_(&file) {}

    void write(std::span<const WrittenMesh> meshes) {
        const ModelDesc& desc = source_->desc;
        for (const ModelNode& node : desc.nodes) {
            const Value& note = note_at(source_->notes.nodes, nodes_.size());
            add_node(labelled(note, node.name, extras_of(node)), node.parent);
        }
        if (nodes_.empty() && !desc.clips.empty()) {
            add_node(Value::Map(), -1);  // An animation must move something.
        }
        std::vector<Value> skins(desc.skins.size());
        for (std::size_t skin = 0; skin < skins.size(); ++skin) {
            skins[skin] = write_skin(skin);
        }
        for (std::size_t index = 0; index < desc.nodes.size(); ++index) {
            const ModelNode& node = desc.nodes[index];
            write_transform(node.transform, nodes_[index]);
            if (node.mesh >= 0) {
                write_mesh_use(node, meshes[node.mesh], skins, nodes_[index]);
            }
            write_node_extensions(index);
        }
        for (const ModelCamera& camera : desc.cameras) {
            write_camera(camera);
        }
        if (!lights_.empty()) {
            file_->extend(file_->root, "KHR_lights_punctual", Value::Map{{"lights", lights_}});
        }
        write_scene();
    }

private:
    std::size_t add_node(Value node, int parent) {
        nodes_.push_back(std::move(node));
        parents_.push_back(parent);
        return nodes_.size() - 1;
    }

    [[nodiscard]] std::size_t root_of(std::size_t node) const {
        while (parents_[node] >= 0) {
            node = static_cast<std::size_t>(parents_[node]);
        }
        return node;
    }

    // The joints of a skin must be in one tree.
    void join_trees(std::span<const xanim::Bone> bones) {
        std::set<std::size_t> roots;
        for (const xanim::Bone& bone : bones) {
            roots.insert(root_of(bone.joint));
        }
        if (roots.size() < 2) {
            return;
        }
        if (!armature_) {
            armature_ = add_node(Value::Map{{"name", "Armature"}}, -1);
        }
        for (const std::size_t root : roots) {
            parents_[root] = root == *armature_ ? -1 : static_cast<int>(*armature_);
        }
    }

    // Returns its index, or null if it has no bones.
    Value write_skin(std::size_t index) {
        const std::vector<xanim::Bone>& bones = source_->desc.skins[index];
        if (bones.empty()) {
            return {};
        }
        join_trees(bones);
        Value skin = labelled(note_at(source_->notes.skins, index));
        std::set<std::size_t> seen;
        std::vector<glm::mat4> matrices;
        for (const xanim::Bone& bone : bones) {
            // A joint may be listed only once, so a child stands in for it the next time.
            append(skin["joints"], seen.insert(bone.joint).second
                                       ? bone.joint
                                       : add_node(Value::Map(), static_cast<int>(bone.joint)));
            matrices.push_back(xcore::to_mat4(bone.inverse_bind));
        }
        if (std::ranges::count(matrices, glm::mat4(1.0F)) != std::ssize(matrices)) {
            skin["inverseBindMatrices"] = file_->add_accessor(
                xcore::bytes_of(matrices), {.use = ViewUse::matrices, .components = 16});
        }
        return file_->add_once("skins", std::move(skin));
    }

    static void write_mesh_use(const ModelNode& node, const WrittenMesh& mesh,
                               std::span<const Value> skins, Value& item) {
        if (!mesh.index) {
            return;
        }
        item["mesh"] = *mesh.index;
        if (mesh.is_skinned && node.skin >= 0) {
            item["skin"] = skins[node.skin];
        }
        std::vector<float> weights = node.morph_weights;
        weights.resize(mesh.morph_count);
        if (std::ranges::count(weights, 0.0F) != std::ssize(weights)) {
            item["weights"] = Value::List(weights.begin(), weights.end());
        }
    }

    void write_node_extensions(std::size_t index) {
        const ModelNode& node = source_->desc.nodes[index];
        if (!node.visible) {
            file_->extend(nodes_[index], "KHR_node_visibility", Value::Map{{"visible", false}});
        }
        if (!node.light) {
            return;
        }
        if (node.light->shadows) {
            file_->lose("Lights lose their shadows.");
        }
        file_->extend(nodes_[index], "KHR_lights_punctual", Value::Map{{"light", lights_.size()}});
        lights_.push_back(light_of(*node.light,
                                   member_of(note_at(source_->notes.nodes, index), "light"),
                                   lumens_per_watt_in(source_->notes.file)));
    }

    // A node carries one camera, at its own place.
    void write_camera(const ModelCamera& carried) {
        const Camera& camera = carried.camera;
        std::size_t node = carried.node;
        if (nodes_[node].find("camera") != nullptr || camera.position != glm::vec3(0.0F) ||
            camera.rotation != xcore::no_rotation) {
            node = add_node(labelled({}, carried.name), static_cast<int>(node));
            write_transform({camera.position, camera.rotation}, nodes_[node]);
        }
        const Value& note = member_of(note_at(source_->notes.nodes, carried.node), "camera");
        nodes_[node]["camera"] = file_->add("cameras", camera_of(carried, note));
    }

    void write_scene() {
        Value scene = labelled(member_of(source_->notes.file, "scene"));
        importing::Hierarchy children(nodes_.size());
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            if (const int parent = parents_[node]; parent < 0) {
                append(scene["nodes"], node);
            } else {
                append(nodes_[parent]["children"], node);
                children[parent].push_back(node);
            }
        }
        importing::check_hierarchy(children);
        file_->root["scene"] = 0;
        file_->add("scenes", std::move(scene));
        for (Value& node : nodes_) {
            file_->add("nodes", std::move(node));
        }
    }

    const ModelSource* source_;
    GltfOutput* file_;
    std::vector<Value> nodes_;
    std::vector<int> parents_;
    Value::List lights_;
    std::optional<std::size_t> armature_;
};

}  // namespace

void write_nodes(const ModelSource& source, std::span<const WrittenMesh> meshes, GltfOutput& file) {
    NodeWriter(source, file).write(meshes);
}

}  // namespace xgfx::exporting
