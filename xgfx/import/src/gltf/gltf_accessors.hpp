#pragma once

#include "gltf/gltf_file.hpp"

namespace xgfx::importing::gltf {

/// The numbers that glTF gives to the types of components.
enum class Component { int8 = 5120, uint8, int16, uint16, uint32 = 5125, float32 };

/// An accessor of the file, or an array that a decoder has made in its place.
class Accessor {
public:
    /// Throws if there is no such accessor.
    Accessor(File& file, int index);
    /// `bytes` are `count` elements with no gaps between them. `name` is for errors.
    Accessor(std::string name, xcore::Bytes bytes, std::size_t count, Component component,
             std::size_t components, bool normalised);

    [[nodiscard]] std::size_t count() const { return layout_.count; }
    [[nodiscard]] std::size_t components() const { return layout_.components; }
    [[nodiscard]] bool is_normalised() const { return layout_.normalised; }

    /// Each gives all numbers, and throws unless there are `components` finite ones to an element.
    [[nodiscard]] std::vector<float> floats(std::size_t components) const;
    [[nodiscard]] std::vector<std::uint32_t> integers(std::size_t components) const;

    /// Gives the elements as glm vectors or matrices.
    template <typename T>
    [[nodiscard]] std::vector<T> as() const {
        const std::vector<float> all = floats(sizeof(T) / sizeof(float));
        std::vector<T> elements(count());
        std::ranges::copy(all, reinterpret_cast<float*>(elements.data()));
        return elements;
    }

    /// How elements lie in their bytes.
    struct Layout {
        std::size_t count = 0;
        Component component = Component::float32;
        std::size_t components = 1;
        bool normalised = false;
        std::size_t offset = 0;
        std::size_t stride = 0;  ///< At 0 there are no gaps.
    };

private:
    template <typename Out>
    [[nodiscard]] std::vector<Out> read(std::size_t components) const;

    std::string name_;
    Layout layout_;
    File* file_ = nullptr;  // Null if it has its own bytes.
    const Json* stated_ = nullptr;
    xcore::Bytes bytes_;
};

/// The arrays of one primitive, by the names of glTF's attributes.
struct DracoMesh {
    std::vector<std::uint32_t> indices;  ///< Three for each triangle.
    std::map<std::string, Accessor> attributes;
};

/// Decodes a primitive that has the extension KHR_draco_mesh_compression.
[[nodiscard]] DracoMesh decode_draco(File& file, const Json& primitive);

}  // namespace xgfx::importing::gltf
