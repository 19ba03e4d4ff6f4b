#pragma once

#include <xcore/bytes.hpp>

#include <nlohmann/json.hpp>

namespace tools {

/// Puts a glTF file together. It keeps the binary data; the caller writes the rest of `document`.
class GltfWriter {
public:
    GltfWriter();

    /// Appends to one of the document's lists, such as "nodes", and returns the index.
    int add(const char* list, nlohmann::json item);
    /// Returns the buffer view's index.
    int add_view(xcore::ByteView bytes);

    /// Returns the accessor's index. `Component` is float or an unsigned integer, and the elements
    /// are such numbers or vectors of them.
    template <typename Component = float, typename Element>
    int add_accessor(const std::vector<Element>& elements, bool normalised = false) {
        constexpr std::size_t size = sizeof(Component);
        return add_accessor(xcore::bytes_of(elements), std::is_floating_point_v<Component>, size,
                            sizeof(Element) / size, normalised);
    }

    [[nodiscard]] xcore::Bytes glb() const;
    /// The text of a .gltf file whose buffer, `binary()`, is at `buffer_uri`.
    [[nodiscard]] std::string gltf(const std::string& buffer_uri) const;
    [[nodiscard]] xcore::ByteView binary() const { return binary_.bytes(); }

    nlohmann::json document;

private:
    int add_accessor(xcore::ByteView bytes, bool is_float, std::size_t component_size,
                     std::size_t components, bool normalised);

    xcore::ByteWriter binary_;
};

}  // namespace tools
