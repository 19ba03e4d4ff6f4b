#include <xgfx/export.hpp>

#include <xcore/error.hpp>
#include <xcore/files/files.hpp>
#include <xcore/log.hpp>
#include <xcore/profile.hpp>

#include "export/writers.hpp"
#include "import_job.hpp"
#include "text_tools.hpp"

namespace xgfx {
namespace {

using exporting::member_of;

xcore::Value asset_of(const xcore::Value& note) {
    xcore::Value asset = exporting::labelled(note);
    asset["version"] = "2.0";
    asset["generator"] = importing::own_generator;
    if (const xcore::Value& copyright = member_of(note, "copyright"); copyright.is_text()) {
        asset["copyright"] = importing::as_utf8(copyright.as_text());
    }
    return asset;
}

}  // namespace

EncodedGltf encode_gltf(const ModelSource& source, GltfForm form) {
    const xcore::ProfileScope scope("glTF export");
    return xcore::with_context("cannot write glTF", [&] {
        importing::check_loadable(source.desc);  // What could not be opened is never written.
        exporting::GltfOutput file;
        file.root = exporting::labelled(source.notes.file);
        file.root["asset"] = asset_of(member_of(source.notes.file, "asset"));
        exporting::write_materials(source, file);
        const std::vector<exporting::WrittenMesh> meshes = exporting::write_meshes(source, file);
        exporting::write_nodes(source, meshes, file);
        exporting::write_clips(source, meshes, file);
        return file.finish(form);
    });
}

void export_gltf(const ModelSource& source, const std::filesystem::path& path) {
    const std::string name = xcore::concat("'", xcore::to_utf8(path), "'");
    const std::string ending = importing::ending_of(path);
    if (ending != ".glb" && ending != ".gltf") {
        xcore::reject(name, ": the name of a glTF file must end in .glb or .gltf");
    }
    const EncodedGltf file = xcore::with_context(name, [&] {
        return encode_gltf(source, ending == ".glb" ? GltfForm::binary : GltfForm::text);
    });
    xcore::write_file(path, file.bytes);
    for (const std::string& loss : file.losses) {
        xcore::log(xcore::LogLevel::warning, xcore::concat(name, ": ", loss));
    }
}

void export_gltf(const ModelDesc& desc, const std::filesystem::path& path) {
    export_gltf(ModelSource{.desc = desc}, path);
}

}  // namespace xgfx
