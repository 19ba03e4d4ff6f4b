#pragma once

// The pieces of the reader for the rare formats, which go through Assimp.

#include <xcore/error.hpp>

#include "import_job.hpp"

#include <assimp/scene.h>

namespace Assimp {  // NOLINT(readability-identifier-naming)
class Importer;
class IOSystem;
}  // namespace Assimp

namespace xgfx::importing::assimp {

[[nodiscard]] inline glm::vec3 to_vec3(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

[[nodiscard]] inline xcore::Affine to_affine(const aiMatrix4x4& matrix) {
    return {{glm::vec4(matrix.a1, matrix.a2, matrix.a3, matrix.a4),
             glm::vec4(matrix.b1, matrix.b2, matrix.b3, matrix.b4),
             glm::vec4(matrix.c1, matrix.c2, matrix.c3, matrix.c4)}};
}

/// One of Assimp's arrays, which is null if the file has no such thing.
template <typename T>
[[nodiscard]] std::span<const T> array_of(const T* first, unsigned count) {
    return {first, first != nullptr ? count : 0};
}

/// Assimp ties bones and channels to nodes by name alone.
class NodeNames {
public:
    /// `nodes` are in the order of the model's.
    explicit NodeNames(const std::vector<const aiNode*>& nodes);

    /// Of several, the first that has a mesh or the first that has none, as is wanted.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view name, bool with_mesh) const;

private:
    std::array<std::map<std::string, std::size_t, std::less<>>, 2> by_having_mesh_;
};

/// Throws `unsupported`, with the name of the format if the ending tells it.
[[noreturn]] void refuse_unknown_format(const ImportJob& job);

/// Serves the job's bytes under `name`, and other files from where the job allows.
[[nodiscard]] std::unique_ptr<Assimp::IOSystem> make_io_system(ImportJob& job,
                                                               const std::string& name);

/// A file as Assimp has read it.
class Parsed {
public:
    /// Throws if Assimp cannot read it.
    explicit Parsed(ImportJob& job);
    ~Parsed();

    [[nodiscard]] const aiScene& scene() const;
    /// Parents first.
    [[nodiscard]] const std::vector<const aiNode*>& nodes() const { return nodes_; }
    /// The scene may lack them.
    [[nodiscard]] const std::vector<aiLight>& lights() const { return lights_; }

private:
    std::unique_ptr<Assimp::Importer> importer_;
    std::vector<const aiNode*> nodes_;
    std::vector<aiLight> lights_;
};

/// Gives `model`, which has its nodes, their meshes and skins.
void read_meshes(const aiScene& scene, const std::vector<const aiNode*>& nodes, ImportJob& job,
                 ModelDesc& model);
[[nodiscard]] std::vector<MaterialDesc> read_materials(const aiScene& scene, ImportJob& job);
/// Puts each light on its node, or on a new child where it must be turned or moved.
void read_lights(const Parsed& parsed, bool from_blender, ImportJob& job, Reading& reading);
/// `model` has its nodes and meshes.
[[nodiscard]] xanim::ClipDesc read_clip(const aiAnimation& animation, const NodeNames& names,
                                        const ModelDesc& model, ImportJob& job);

}  // namespace xgfx::importing::assimp
