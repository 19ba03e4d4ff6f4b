#pragma once

#include <mingl/sampler.hpp>

#include <xcore/geometry/math.hpp>

#include <optional>
#include <span>
#include <string_view>
#include <variant>

namespace mingl {

class Texture;

/// A texture, which must live until the draw has been made, and the way to read it.
struct Sampled {
    const Texture* texture = nullptr;
    Sampler sampler{};
    /// Reads this mip level alone, as if it were the whole texture. One draw cannot read a texture
    /// with two different values of this.
    std::optional<int> level{};
};

/// The value of one of a program's uniforms. `int` also serves for `bool`, and a span for an array.
struct Uniform {
    std::string_view name{};
    std::variant<float, int, glm::vec2, glm::vec3, glm::vec4, glm::mat3, glm::mat4,
                 std::span<const glm::vec4>, Sampled>
        value{};
};

}  // namespace mingl
