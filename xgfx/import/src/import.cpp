#include <xgfx/import.hpp>

#include <xgfx/cooked_model.hpp>
#include <xgfx/export.hpp>

#include <xcore/detail/file_limit.hpp>
#include <xcore/detail/guest_watch.hpp>
#include <xcore/error.hpp>
#include <xcore/files/files.hpp>
#include <xcore/files/search_paths.hpp>
#include <xcore/profile.hpp>

#include "assets/material_table.hpp"
#include "c_locale.hpp"
#include "fbx/fbx_reader.hpp"
#include "formats.hpp"
#include "import_job.hpp"
#include "texture_compression.hpp"

namespace xgfx {
namespace {

using importing::ImportJob;

// By content too, so that no glTF file reaches Assimp under another name.
bool is_gltf(const ImportJob& job) {
    const std::string ending = xcore::to_lower(xcore::to_utf8(job.path().extension()));
    const std::string_view text = xcore::text_of(job.bytes());
    const std::size_t start = text.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
    const bool is_json = start != std::string_view::npos && text[start] == '{' &&
                         text.find(R"("asset")") != std::string_view::npos;
    return ending == ".gltf" || ending == ".glb" || text.starts_with("glTF") || is_json;
}

bool is_utf16(std::string_view text) {
    return text.size() >= 4 && ((text.starts_with("\xFF\xFE") && text[3] == '\0') ||
                                (text.starts_with("\xFE\xFF") && text[2] == '\0'));
}

void scale_points(std::vector<glm::vec3>& points, float factor) {
    for (glm::vec3& point : points) {
        point *= factor;
    }
}

void scale_tiles(std::vector<Tile>& tiles, float factor) {
    for (Tile& tile : tiles) {
        scale_points(tile.positions, factor);
        for (MorphTarget& target : tile.morph_targets) {
            scale_points(target.positions, factor);
        }
    }
}

void scale_channel(xanim::Channel& channel, float factor) {
    if (channel.property != xanim::Property::position) {
        return;
    }
    for (xanim::Key& key : channel.keys) {
        key = {key.time, key.value * factor, key.in_tangent * factor, key.out_tangent * factor};
    }
}

// Scales every length rather than the root, so that what a game hangs on a joint is in metres too.
void scale_lengths(ModelDesc& desc, float factor) {
    for (ModelNode& node : desc.nodes) {
        node.transform.position *= factor;
    }
    for (MeshDesc& mesh : desc.meshes) {
        scale_tiles(mesh.tiles, factor);
        for (float finer = 0.0F; Lod & level : mesh.lods) {
            scale_tiles(level.tiles, factor);
            // Rounding must not make two levels' errors equal.
            level.error = std::max(level.error * factor, std::nextafter(finer, FLT_MAX));
            finer = level.error;
        }
    }
    for (ModelCamera& carried : desc.cameras) {
        carried.camera.height *= factor;
        carried.camera.near_plane *= factor;
        carried.camera.far_plane *= factor;
    }
    for (auto& skin : desc.skins) {
        for (xanim::Bone& bone : skin) {
            for (glm::vec4& row : bone.inverse_bind.rows) {
                row.w *= factor;
            }
        }
    }
    for (xanim::ClipDesc& clip : desc.clips) {
        for (xanim::Channel& channel : clip.channels) {
            scale_channel(channel, factor);
        }
    }
}

// A model that is made larger is to be lit as it was.
void scale_lights(ModelDesc& desc, float factor) {
    for (ModelNode& node : desc.nodes) {
        if (node.light && node.light->kind != LightKind::directional) {
            node.light->range *= factor;
            node.light->intensity *= factor * factor;
        }
    }
}

// What a `Model` adds to its description: a pose for each clip, and bones for each skinned node.
void check_products(const ModelDesc& desc, importing::Budget& budget) {
    std::size_t pose_bytes =
        std::min(desc.nodes.size(), xanim::max_joints) * sizeof(xcore::Transform);
    for (const ModelNode& node : desc.nodes) {
        if (static_cast<std::size_t>(node.skin) < desc.skins.size()) {
            const auto bones = static_cast<double>(desc.skins[node.skin].size());
            budget.spend(bones * sizeof(xanim::Bone), "skins");
        }
    }
    std::vector<std::size_t> morph_counts(desc.meshes.size());
    for (std::size_t mesh = 0; mesh < desc.meshes.size(); ++mesh) {
        for (const Tile& tile : desc.meshes[mesh].tiles) {
            morph_counts[mesh] = std::max(morph_counts[mesh], tile.morph_targets.size());
        }
    }
    for (const ModelNode& node : desc.nodes) {
        pose_bytes += node.mesh >= 0 ? morph_counts.at(node.mesh) * sizeof(float) : 0;
    }
    constexpr double poses_per_clip = 2.5;
    budget.spend(
        poses_per_clip * static_cast<double>(pose_bytes) * static_cast<double>(desc.clips.size()),
        "clips");
}

importing::Reading read_any_format(ImportJob& job, const ImportOptions& options) {
    if (xcore::is_cooked_model(job.bytes())) {
        return {importing::unpack_model(load_model(job.bytes(), xcore::to_utf8(job.path())))};
    }
    const importing::CLocale locale;
    if (is_utf16(xcore::text_of(job.bytes())) &&
        !(is_obj(job) || is_collada(job) || is_ply(job) || is_stl(job))) {
        xcore::fail(xcore::ErrorCode::unsupported, "it is UTF-16 text; save it as UTF-8");
    }
    if (is_gltf(job)) {
        return read_gltf(job);
    }
    if (is_fbx(job)) {
        return read_fbx(job);
    }
    if (is_collada(job)) {
        return read_collada(job);
    }
    if (is_ply(job)) {
        return read_ply(job);
    }
    if (is_stl(job)) {
        return read_stl(job);
    }
    if (is_obj(job)) {
        return read_obj(job);
    }
    if (!options.allow_rare_formats || xcore::detail::GuestWatch::has_seen_guest()) {
        refuse_rare_format(job);
    }
    return read_with_assimp(job);
}

ModelDesc read_desc(ImportJob& job, const ImportOptions& options) {
    if (job.bytes().empty()) {
        xcore::fail(xcore::ErrorCode::bad_data, "the file is empty");
    }
    importing::Reading reading = read_any_format(job, options);
    check_products(reading.desc, job.budget());
    scale_lengths(reading.desc, reading.metres_per_unit * options.scale);
    scale_lights(reading.desc, options.scale);
    if (options.compress_textures) {
        importing::compress_textures(reading.desc.materials, *options.compress_textures);
    }
    return std::move(reading.desc);
}

// Keeps the files of the images that materials show, and names the others.
void tidy_image_sources(ImportJob& job, ModelSource& source) {
    std::set<const std::byte*> shown;
    for (const MaterialDesc& material : source.desc.materials) {
        for (const detail::MaterialMap& map : detail::material_maps) {
            if (const mingl::Image& image = (material.*map.slot).image) {
                shown.insert(image.pixels().data());
            }
        }
    }
    std::erase_if(source.images, [&](const ImageSource& each) {
        const bool is_unused = !shown.contains(each.image.pixels().data());
        const std::string name =
            each.name.empty() ? "a texture" : "the texture '" + each.name + "'";
        if (is_unused) {
            job.lose(name + " is merged into another or left out");
        } else if (!each.bytes.empty() && importing::core_image_type(each.bytes).empty()) {
            job.lose(name + " becomes a PNG image");
        }
        return is_unused;
    });
    if (is_gltf(job)) {
        return;
    }
    // The other formats have paths on the artist's machine, and no URIs.
    for (ImageSource& each : source.images) {
        const bool is_absolute =
            each.uri.find_first_of("/\\") == 0 || each.uri.find(':') != std::string::npos;
        each.uri = is_absolute ? std::string(importing::file_name_of(each.uri)) : each.uri;
        if (!each.bytes.empty()) {
            each.uri.clear();
            each.path.clear();
        }
    }
}

ModelSource read_source(ImportJob& job, ImportOptions options) {
    ModelSource source;
    job.keep_source(source);
    options.compress_textures.reset();
    source.desc = read_desc(job, options);
    tidy_image_sources(job, source);
    importing::check_loadable(source.desc);
    return source;
}

// `Result` is a `Model`, its description or its source. Without a `tree`, references lead to the
// disk.
template <typename Result>
Result import_bytes(xcore::ByteView bytes, const std::filesystem::path& name,
                    const ImportOptions& options, const xcore::FileReader* tree = nullptr) {
    const xcore::ProfileScope scope("Model import");
    const std::string context = xcore::concat("cannot import '", xcore::to_utf8(name), "': ");
    if (!std::isfinite(options.scale) || options.scale <= 0.0F) {
        xcore::reject(context, "the scale is ", options.scale, ", but must be above zero");
    }
    if constexpr (std::is_same_v<Result, Model>) {
        if (xcore::is_cooked_model(bytes) && options.scale == 1.0F && !options.compress_textures) {
            return load_model(bytes, xcore::to_utf8(name));
        }
    }
    try {
        ImportJob job(bytes, name, options, tree);
        if constexpr (std::is_same_v<Result, ModelSource>) {
            return read_source(job, options);
        } else {
            return Result(read_desc(job, options));
        }
    } catch (const xcore::Error& error) {
        // What the model's constructor takes for a wrong argument came from the file.
        const bool is_argument = error.code() == xcore::ErrorCode::invalid_argument;
        xcore::fail(is_argument ? xcore::ErrorCode::bad_data : error.code(), context, error.what());
    } catch (const std::bad_alloc&) {
        xcore::fail(xcore::ErrorCode::too_large, context, "there is not enough memory");
    } catch (const std::exception& error) {
        xcore::fail(xcore::ErrorCode::bad_data, context, "its parser failed: ", error.what());
    }
}

template <typename Result>
Result import_file(const std::filesystem::path& path, const ImportOptions& options) {
    xcore::SearchPaths folders = xcore::SearchPaths::standard();
    for (const std::filesystem::path& folder : options.search_paths) {
        folders.add(folder);
    }
    const std::filesystem::path found = folders.locate(path);
    return import_bytes<Result>(xcore::detail::read_file_up_to(found, importing::max_file_size),
                                found.has_parent_path() ? found : "." / found, options);
}

xcore::Bytes read_from_tree(const xcore::FileReader& files, std::string_view path) {
    std::optional<xcore::Bytes> bytes = files ? files(path) : std::nullopt;
    if (!bytes) {
        xcore::fail(xcore::ErrorCode::not_found, "cannot import '", path,
                    "': there is no such file");
    }
    return std::move(*bytes);
}

}  // namespace

Model import_model(const std::filesystem::path& path, const ImportOptions& options) {
    return import_file<Model>(path, options);
}

Model import_model(xcore::ByteView bytes, const std::filesystem::path& name,
                   const ImportOptions& options) {
    return import_bytes<Model>(bytes, name, options);
}

ModelDesc import_model_desc(const std::filesystem::path& path, const ImportOptions& options) {
    return import_file<ModelDesc>(path, options);
}

ModelSource import_model_source(xcore::ByteView bytes, const std::filesystem::path& name,
                                const ImportOptions& options) {
    return import_bytes<ModelSource>(bytes, name, options);
}

Model import_model_from(const xcore::FileReader& files, std::string_view path,
                        const ImportOptions& options) {
    return import_bytes<Model>(read_from_tree(files, path), xcore::path_from_utf8(path), options,
                               &files);
}

xcore::Bytes cook_asset(std::string_view path, const xcore::FileReader& files) {
    xcore::Bytes bytes = read_from_tree(files, path);
    if (xcore::is_cooked_model(bytes)) {
        return bytes;
    }
    const auto model = import_bytes<Model>(bytes, xcore::path_from_utf8(path), {}, &files);
    return xcore::with_context(xcore::concat("'", path, "'"), [&] { return cook_model(model); });
}

}  // namespace xgfx
