// Writes and reads the records that docs/xmodel.md specifies. What is read goes through the checks
// that any `ModelDesc` gets, and only the work of making levels of detail, packing clips, decoding
// images and measuring the model is saved.

#include <xgfx/cooked_model.hpp>

#include <xanim/detail/cooked_clip.hpp>
#include <xcore/detail/file_limit.hpp>
#include <xcore/files/search_paths.hpp>
#include <xcore/profile.hpp>

#include "access.hpp"
#include "assets/mesh_data.hpp"
#include "assets/model_builder.hpp"
#include "assets/model_data.hpp"
#include "cooked/cooked_materials.hpp"
#include "cooked/extras.hpp"

namespace xgfx {
namespace {

using xcore::detail::RecordReader;
using xcore::detail::RecordWriter;

static_assert(sizeof(xanim::Influence) == 24 && sizeof(xcore::Affine) == 48 && sizeof(int) == 4,
              "these are stored as their bytes");

constexpr auto lamp_members = [](auto& record, auto& light) {
    xcore::detail::light_members(record, light);
    record.field("shadows", light.shadows);
};

constexpr auto model_node_members = [](auto& record, auto& node) {
    xcore::detail::node_members(record, node);
    record.field("skin", node.skin);
    record.array("morph_weights", node.morph_weights);
    record.optional("light", node.light, lamp_members);
};

constexpr auto camera_members = [](auto& record, auto& carried) {
    record.field("name", carried.name);
    record.field("node", carried.node);
    record.field("position", carried.camera.position);
    record.field("rotation", carried.camera.rotation);
    record.choice("projection", carried.camera.projection, {"perspective", "orthographic"});
    record.field("field_of_view", carried.camera.field_of_view);
    record.field("height", carried.camera.height);
    record.field("near_plane", carried.camera.near_plane);
    record.field("far_plane", carried.camera.far_plane);
};

constexpr auto morph_members = [](auto& record, auto& target) {
    record.field("name", target.name);
    record.array("positions", target.positions);
    record.array("normals", target.normals);
    record.array("tangents", target.tangents);
};

constexpr auto tile_members = [](auto& record, auto& tile) {
    record.field("material", tile.material);
    record.array("variant_materials", tile.variant_materials);
    record.array("indices", tile.indices);
    record.array("positions", tile.positions);
    record.array("normals", tile.normals);
    record.array("tangents", tile.tangents);
    record.array("uv0", tile.uv0);
    record.array("uv1", tile.uv1);
    record.array("colors", tile.colors);
    record.array("influences", tile.influences);
    record.list("morph_targets", tile.morph_targets, morph_members);
};

constexpr auto billboard_member = [](auto& record, auto& mesh) {
    record.choice("billboard", mesh.billboard, {"off", "full", "upright"});
};

void write_node(RecordWriter& record, const ModelNode& node) {
    model_node_members(record, node);
    if (!node.extras.empty()) {
        record.field("extras", detail::value_of(node.extras));
    }
}

void read_node(RecordReader& record, ModelNode& node) {
    model_node_members(record, node);
    xcore::Value extras = xcore::Value::Map();
    record.field("extras", extras);
    node.extras = detail::extras_of(extras);
}

// A level of detail may have lost all of a tile's triangles.
void write_tile(RecordWriter& record, const Tile& tile) {
    if (!tile.indices.empty()) {
        tile_members(record, tile);
    }
}

void read_tile(RecordReader& record, Tile& tile) {
    tile_members(record, tile);
    // A mesh would make these up, at a cost that the file's size does not bound.
    if (!tile.positions.empty() && (tile.indices.empty() || tile.normals.empty())) {
        xcore::reject("it has no indices or no normals");
    }
    // The GPU's copy has room for each target, even an empty one.
    record.file().spend(tile.morph_targets.size(), tile.positions.size() * sizeof(glm::vec4));
}

void write_mesh(RecordWriter& record, const Mesh& mesh) {
    const detail::SharedMesh data = detail::share(mesh);
    billboard_member(record, *data);
    record.list("tiles", data->tiles(), write_tile);
    record.list("lods", std::span(data->levels).subspan(1),
                [](RecordWriter& lod, const Lod& level) {
                    lod.field("error", level.error);
                    lod.list("tiles", level.tiles, write_tile);
                });
}

void read_mesh(RecordReader& record, MeshDesc& mesh) {
    mesh.generate_lods = false;
    billboard_member(record, mesh);
    record.list("tiles", mesh.tiles, read_tile);
    record.list("lods", mesh.lods, [](RecordReader& lod, Lod& level) {
        lod.field("error", level.error);
        lod.list("tiles", level.tiles, read_tile);
    });
}

void write_skeleton(RecordWriter& root, const detail::ModelData& model) {
    std::vector<std::uint32_t> joint_nodes(model.clips.skeleton().size());
    for (std::uint32_t node = 0; node < model.joints.size(); ++node) {
        if (model.joints[node] >= 0) {
            joint_nodes[model.joints[node]] = node;
        }
    }
    root.array("joints", joint_nodes);
    root.list("skins", model.skins, [&](RecordWriter& record, std::span<const xanim::Bone> skin) {
        std::vector<std::uint32_t> nodes;
        std::vector<xcore::Affine> inverse_binds;
        for (const xanim::Bone& bone : skin) {
            nodes.push_back(joint_nodes[bone.joint]);
            inverse_binds.push_back(bone.inverse_bind);
        }
        record.array("nodes", nodes);
        record.array("inverse_binds", inverse_binds);
    });
}

void read_skin(RecordReader& record, std::vector<xanim::Bone>& skin) {
    std::vector<std::uint32_t> nodes;
    std::vector<xcore::Affine> inverse_binds;
    record.array("nodes", nodes);
    record.array("inverse_binds", inverse_binds);
    if (nodes.size() != inverse_binds.size()) {
        xcore::reject("it has ", inverse_binds.size(), " matrices for ", nodes.size(), " bones");
    }
    for (std::size_t bone = 0; bone < nodes.size(); ++bone) {
        skin.push_back({nodes[bone], inverse_binds[bone]});
    }
}

// Each node that deforms a mesh has weights and boxes of its own, which take a pass over the
// vertices to find. A few bytes can name one mesh again and again.
void spend_on_deformers(const ModelDesc& desc, xcore::detail::CookedFile& file) {
    struct Size {
        std::size_t vertices = 0;
        std::size_t morph_targets = 0;
        std::size_t moves = 0;
    };
    std::vector<Size> sizes;
    for (const MeshDesc& mesh : desc.meshes) {
        Size& size = sizes.emplace_back();
        for (const Tile& tile : mesh.tiles) {
            size.vertices += tile.positions.size();
            size.morph_targets = std::max(size.morph_targets, tile.morph_targets.size());
            size.moves += tile.morph_targets.size() * tile.positions.size();
        }
        for (const Lod& level : mesh.lods) {
            for (const Tile& tile : level.tiles) {
                size.vertices += tile.positions.size();
            }
        }
    }
    for (const ModelNode& node : desc.nodes) {
        file.spend(1, sizeof(detail::PartPlan));
        if (static_cast<std::size_t>(node.mesh) >= sizes.size()) {
            continue;
        }
        file.spend(sizes[node.mesh].morph_targets, 8 * sizeof(float));
        file.spend(sizes[node.mesh].moves, 1);
        if (static_cast<std::size_t>(node.skin) < desc.skins.size()) {
            file.spend(desc.skins[node.skin].size(), sizeof(xanim::Bone));
            file.spend(sizes[node.mesh].vertices, 1);
        }
    }
}

void refuse_surface_functions(std::span<const MaterialDesc> materials) {
    for (const MaterialDesc& material : materials) {
        const SurfaceFunction& function = material.surface_function;
        if (!function.source.empty() || !function.vertex_source.empty()) {
            xcore::fail(xcore::ErrorCode::unsupported, "material '", material.name,
                        "' has GLSL of its own; if you trust the file, set "
                        "LoadOptions::allow_surface_functions");
        }
    }
}

Model read_model(RecordReader& root, const LoadOptions& options) {
    ModelDesc desc;
    desc.materials = detail::read_materials(root);
    if (!options.allow_surface_functions) {
        refuse_surface_functions(desc.materials);
    }
    root.list("nodes", desc.nodes, read_node);
    root.list("meshes", desc.meshes, read_mesh);
    root.list("skins", desc.skins, read_skin);
    root.list("cameras", desc.cameras, camera_members);
    root.field("variants", desc.variants);
    spend_on_deformers(desc, root.file());

    detail::CookedParts parts;
    root.array("joints", parts.joints);
    root.field("variant", parts.variant);
    root.field("lower", parts.bounds.lower);
    root.field("upper", parts.bounds.upper);
    parts.make_clips = [&root](const xanim::Skeleton& skeleton) {
        std::vector<xanim::Clip> clips;
        constexpr std::size_t size_of_empty_clip = 512;
        root.each("clips", size_of_empty_clip, [&](RecordReader& record) {
            clips.push_back(xanim::detail::read_clip(record, skeleton));
        });
        return clips;
    };
    return detail::build_model(std::move(desc), parts);
}

}  // namespace

Model load_model(const std::filesystem::path& path, const LoadOptions& options) {
    const std::filesystem::path found = xcore::SearchPaths::standard().locate(path);
    return load_model(xcore::detail::read_file_up_to(found, xcore::detail::max_cooked_size),
                      xcore::to_utf8(path), options);
}

Model load_model(xcore::ByteView bytes, std::string_view name, const LoadOptions& options) {
    const xcore::ProfileScope scope("Model loading");
    return xcore::with_context(xcore::concat("cannot load '", name, "'"), [&] {
        if (bytes.empty()) {
            xcore::fail(xcore::ErrorCode::bad_data, "the file is empty");
        }
        if (!xcore::is_cooked_model(bytes)) {
            xcore::fail(xcore::ErrorCode::unsupported,
                        "it is not a cooked model; cook it with xengine-cook, or link "
                        "xengine::import and call xgfx::import_model");
        }
        return xcore::detail::read_cooked_file(
            bytes, [&options](RecordReader& root) { return read_model(root, options); });
    });
}

xcore::Bytes cook_model(const Model& model) {
    const xcore::ProfileScope scope("Model cooking");
    const detail::ModelData& data = detail::Access::data(model);
    return xcore::with_context("cannot cook the model", [&] {
        xcore::ByteWriter arrays;
        RecordWriter root(arrays);
        root.list("nodes", data.nodes, write_node);
        root.list("meshes", data.meshes, write_mesh);
        write_skeleton(root, data);
        root.list("clips", data.clips, xanim::detail::write_clip);
        root.list("cameras", data.cameras, camera_members);
        root.field("variants", data.variants);
        if (data.variant < data.variants.size()) {
            root.field("variant", data.variant);
        }
        root.field("lower", data.bounds.lower);
        root.field("upper", data.bounds.upper);
        detail::write_materials(root, data.materials);
        return xcore::detail::make_cooked_file(root.take(), arrays.bytes());
    });
}

}  // namespace xgfx
