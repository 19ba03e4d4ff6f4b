#pragma once

#include <mingl/sampler.hpp>

#include <xcore/geometry/math.hpp>

#include <optional>
#include <span>
#include <string_view>
#include <variant>

namespace mingl {

class Texture;
class UniformBuffer;

/// A texture, which must live until the draw has been made, and the way to read it.
struct Sampled {
    const Texture* texture = nullptr;
    Sampler sampler{};
    /// Reads this mip level alone, as if it were the whole texture. One draw cannot read a texture
    /// with two different values of this.
    std::optional<int> level{};
};

/// The bytes for a shader's `uniform Name { ... };`, which a `Uniform` calls by that name. The
/// range must hold the whole block, rounded up to 16 bytes. The buffer must live until the draw is
/// made.
struct UniformBlock {
    const UniformBuffer* buffer = nullptr;
    std::size_t offset = 0;             ///< A multiple of `Caps::uniform_block_alignment`.
    std::optional<std::size_t> size{};  ///< By default all from `offset` on.
};

/// The value of one of a program's uniforms. `int` also serves for `bool`, and a span for an array.
struct Uniform {
    std::string_view name{};
    std::variant<float, int, glm::vec2, glm::vec3, glm::vec4, glm::mat3, glm::mat4,
                 std::span<const glm::vec4>, Sampled, UniformBlock>
        value{};
};

}  // namespace mingl
