#include <xcore/files/files.hpp>

#include "assimp/assimp.hpp"

#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>

#include <algorithm>

namespace xgfx::importing::assimp {
namespace {

const aiScene& require_scene(const Assimp::Importer& importer, const ImportJob& job) {
    if (const aiScene* scene = importer.GetScene();
        scene != nullptr && scene->mRootNode != nullptr) {
        return *scene;
    }
    std::string cause = importer.GetErrorString();
    if (cause.starts_with("No suitable reader")) {
        refuse_unknown_format(job);
    }
    std::ranges::replace(cause, '\n', ' ');
    xcore::reject("it is damaged, or is of a kind that cannot be read: ", cause.substr(0, 300));
}

// Assimp's validation refuses a whole file in which a light or a camera shares its name.
bool failed_on_names(const Assimp::Importer& importer) {
    const std::string_view cause = importer.GetErrorString();
    return importer.GetScene() == nullptr &&
           (cause.find("aiScene::mLights[") != std::string_view::npos ||
            cause.find("aiScene::mCameras[") != std::string_view::npos);
}

template <typename T>
void discard(T**& items, unsigned& count) {
    for (const T* item : array_of(items, std::exchange(count, 0))) {
        delete item;
    }
    delete[] std::exchange(items, nullptr);
}

}  // namespace

Parsed::Parsed(ImportJob& job) : importer_(std::make_unique<Assimp::Importer>()) {
    const std::string name = xcore::to_utf8(job.path().filename());
    importer_->SetIOHandler(make_io_system(job, name).release());
    importer_->SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer_->SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    importer_->ReadFile(name, aiProcess_ValidateDataStructure);
    const bool validate_again = failed_on_names(*importer_);
    if (validate_again) {
        importer_->ReadFile(name, 0);  // Its nodes, meshes and clips have passed.
    }
    auto& scene = const_cast<aiScene&>(require_scene(*importer_, job));
    for (const aiLight* light : array_of(scene.mLights, scene.mNumLights)) {
        lights_.push_back(*light);
    }
    if (validate_again) {
        discard(scene.mLights, scene.mNumLights);
        discard(scene.mCameras, scene.mNumCameras);
        importer_->ApplyPostProcessing(aiProcess_ValidateDataStructure);
    }

    nodes_.push_back(require_scene(*importer_, job).mRootNode);
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
        const auto children = array_of(nodes_[index]->mChildren, nodes_[index]->mNumChildren);
        nodes_.insert(nodes_.end(), children.begin(), children.end());
    }
}

Parsed::~Parsed() = default;

const aiScene& Parsed::scene() const {
    return *importer_->GetScene();
}

}  // namespace xgfx::importing::assimp
