#pragma once

// The pieces of the glTF reader. They trust no index or length that tinygltf hands over.

#include <xcore/error.hpp>

#include "gltf/tinygltf.hpp"
#include "import_job.hpp"

namespace xgfx::importing::gltf {

/// `list[index]`, or an error that calls it a `kind`.
template <typename T>
const T& element(const std::vector<T>& list, int index, const char* kind) {
    if (index < 0 || static_cast<std::size_t>(index) >= list.size()) {
        xcore::reject("it refers to ", kind, " ", index, ", but there are ", list.size());
    }
    return list[index];
}

/// The numbers as a vector, `fallback` if there are none, or an error about `name`.
template <glm::length_t Length>
glm::vec<Length, float> vector_or(const std::vector<double>& numbers,
                                  glm::vec<Length, float> fallback, const char* name) {
    if (!numbers.empty() && numbers.size() != Length) {
        xcore::reject("its ", name, " has ", numbers.size(), " numbers, not ", Length);
    }
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        fallback[static_cast<glm::length_t>(index)] = static_cast<float>(numbers[index]);
    }
    return fallback;
}

/// A null value if there is no such extension.
inline const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions,
                                        const char* name) {
    static const tinygltf::Value nothing;
    const auto found = extensions.find(name);
    return found != extensions.end() ? found->second : nothing;
}

/// Images are left undecoded: one from a data URI has that file's bytes in `image`.
[[nodiscard]] tinygltf::Model parse(ImportJob& job);

/// Throws if reading its accessors would take more than the budget. Call it before reading any.
void check_sizes(const tinygltf::Model& file, Budget& budget);

[[nodiscard]] xcore::ByteView view_bytes(const tinygltf::Model& file, int buffer_view);
[[nodiscard]] int component_count(const tinygltf::Model& file, int accessor);
/// All numbers of an accessor that has `components` to an element. Throws if one is not finite.
[[nodiscard]] std::vector<float> read_floats(const tinygltf::Model& file, int accessor,
                                             int components);
[[nodiscard]] std::vector<std::uint32_t> read_integers(const tinygltf::Model& file, int accessor,
                                                       int components);

template <typename T>
[[nodiscard]] std::vector<T> read_as(const tinygltf::Model& file, int accessor) {
    constexpr std::size_t components = sizeof(T) / sizeof(float);
    const std::vector<float> numbers = read_floats(file, accessor, components);
    std::vector<T> elements(numbers.size() / components);
    std::ranges::copy(numbers, reinterpret_cast<float*>(elements.data()));
    return elements;
}

[[nodiscard]] MeshDesc read_mesh(const tinygltf::Model& file, const tinygltf::Mesh& mesh,
                                 ImportJob& job);
[[nodiscard]] std::vector<MaterialDesc> read_materials(const tinygltf::Model& file, ImportJob& job);
/// Those of KHR_lights_punctual, in the file's order.
[[nodiscard]] std::vector<LightDesc> read_lights(const tinygltf::Model& file);
/// `model` has its nodes and meshes.
[[nodiscard]] xanim::ClipDesc read_clip(const tinygltf::Model& file,
                                        const tinygltf::Animation& animation,
                                        const ModelDesc& model);

}  // namespace xgfx::importing::gltf
