#include "gltf/gltf.hpp"

namespace xgfx::importing {
namespace gltf {
namespace {

std::vector<xanim::Bone> read_skin(File& file, const Json& skin) {
    const std::vector<int> joints = wholes(skin, "joints");
    const int accessor = whole_or(skin, "inverseBindMatrices", -1);
    const auto matrices = accessor >= 0 ? Accessor(file, accessor).as<glm::mat4>()
                                        : std::vector(joints.size(), glm::mat4(1.0F));
    if (matrices.size() < joints.size()) {
        xcore::reject("it has ", matrices.size(), " inverse bind matrices for ", joints.size(),
                      " joints");
    }
    std::vector<xanim::Bone> bones(joints.size());
    for (std::size_t index = 0; index < bones.size(); ++index) {
        bones[index] = {static_cast<std::size_t>(joints[index]), xcore::to_affine(matrices[index])};
    }
    return bones;
}

ModelDesc read_model(File& file) {
    const Json& root = file.root();
    ModelDesc model;
    const Copies copies = read_nodes(file, model);
    model.meshes = read_each(list(root, "meshes"), "mesh",
                             [&](const Json& mesh) { return read_mesh(file, mesh); });
    model.skins = read_each(list(root, "skins"), "skin",
                            [&](const Json& skin) { return read_skin(file, skin); });
    model.clips = read_each(list(root, "animations"), "animation", [&](const Json& animation) {
        return read_clip(file, animation, model, copies);
    });
    model.materials = read_materials(file);
    for (const Json& variant : variants_of(root)) {
        model.variants.emplace_back(text_or(variant, "name"));
    }
    if (ModelSource* source = file.job().source()) {
        source->notes = read_notes(file, model);
        for (ModelNode& node : model.nodes) {
            node.extras.clear();
        }
    }
    return model;
}

}  // namespace
}  // namespace gltf

Reading read_gltf(ImportJob& job) {
    gltf::File file(job);
    gltf::check_sizes(file);
    return {gltf::read_model(file)};
}

}  // namespace xgfx::importing
