#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>

namespace mingl {

/// What a value in a vertex means. A shader reads it under its name after "a_", as `a_position`.
enum class Attribute : std::uint8_t {
    position,
    normal,
    tangent,
    color,
    uv0,
    uv1,
    joints,
    weights,
    custom0,
    custom1,
    custom2,
    custom3,
    custom4,
    custom5,
    custom6,
    custom7,
};

/// How a number is stored. A shader reads the `uint` kinds as `uint` or `uvec`, the others as
/// floats: `unorm` from 0 to 1, and `snorm` from -1 to 1.
enum class Scalar : std::uint8_t {
    float32,
    float16,
    unorm8,
    snorm8,
    unorm16,
    snorm16,
    uint8,
    uint16,
    uint32
};

struct VertexElement {
    Attribute attribute = Attribute::position;
    int components = 3;  ///< 1 to 4.
    Scalar scalar = Scalar::float32;
};

/// The layout of one vertex or instance: its elements in order, each starting on four bytes.
class VertexFormat {
public:
    VertexFormat() = default;
    VertexFormat(std::initializer_list<VertexElement> elements);

    /// Throws if the attribute is there already or `components` is out of range.
    void add(const VertexElement& element);

    [[nodiscard]] std::span<const VertexElement> elements() const {
        return {elements_.data(), count_};
    }
    /// The byte at which `elements()[index]` starts. There must be such an element.
    [[nodiscard]] std::size_t offset(std::size_t index) const { return offsets_.at(index); }
    /// Bytes from one vertex to the next.
    [[nodiscard]] std::size_t stride() const { return stride_; }

private:
    std::array<VertexElement, 16> elements_{};
    std::array<std::uint8_t, 16> offsets_{};
    std::size_t count_ = 0;
    std::size_t stride_ = 0;
};

}  // namespace mingl
