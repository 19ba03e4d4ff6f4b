#pragma once

#include "device/state_cache.hpp"

#include <cstdint>

namespace mingl::detail {

class DeviceState;
class TargetState;

/// Moves drawing between the back buffer and render targets. A target's textures are completed
/// when drawing leaves it. An emulated target borrows a corner of the back buffer, and what the
/// frame had drawn there is put aside meanwhile.
class TargetSwitch {
public:
    void select(const DeviceState& device, StateCache& cache, TargetState* target, bool overwrites);

    /// Says that what is selected now holds something worth keeping.
    void note_drawing() { back_buffer_used_ |= current_ == nullptr; }
    void end_frame() { back_buffer_used_ = false; }
    /// For a target that is going.
    void forget(const TargetState& target);

private:
    void put_back_buffer_aside(const DeviceState& device, StateCache& cache);
    void restore_back_buffer(const DeviceState& device, StateCache& cache);

    TargetState* current_ = nullptr;
    bool back_buffer_used_ = false;
    glm::ivec2 saved_size_{0};  // Zero unless something is put aside.
    std::vector<std::uint32_t> saved_color_;
    std::vector<std::uint32_t> saved_depth_;
};

/// Writes RGBA bytes to the corner of the back buffer. Not for a core profile.
void draw_color_pixels(const DeviceState& device, StateCache& cache, glm::ivec2 size,
                       const void* pixels);

}  // namespace mingl::detail
