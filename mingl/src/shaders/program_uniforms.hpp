#pragma once

#include <mingl/uniform.hpp>

#include "device/device_state.hpp"

#include <string>
#include <vector>

namespace mingl::detail {

/// The uniforms that a linked program uses, and the values that it has.
class ProgramUniforms {
public:
    ProgramUniforms() = default;
    /// `program` must be in use. Throws if it has a uniform that no `Uniform` can set.
    ProgramUniforms(GLuint program, const Caps& caps);

    /// Finds each uniform among `values`, with no GL call. Throws if one is missing or unfit.
    void match(std::span<const Uniform> values, const DeviceState& device,
               const TargetState* target);
    /// Sends what has changed. Takes the values that `match` has just accepted.
    void apply(std::span<const Uniform> values, StateCache& cache);

    /// Sorted.
    [[nodiscard]] std::vector<std::string> names() const;

private:
    struct Slot {
        std::string name;
        GLint location = -1;
        std::size_t kind = 0;    // The alternative of `Uniform::value` that it takes.
        std::size_t length = 1;  // Of an array, or of a block in bytes.
        bool is_cube = false;
        std::size_t unit = 0;    // Of a texture, or the binding of a block.
        std::size_t source = 0;  // Where `match` last found it, which is the first place to look.
        std::array<std::byte, sizeof(glm::mat4)> sent{};
        bool was_sent = false;
    };

    void add_blocks(GLuint program, const Caps& caps);
    void check_levels(std::span<const Uniform> values) const;

    std::vector<Slot> slots_;
};

}  // namespace mingl::detail
