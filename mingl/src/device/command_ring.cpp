#include "device/command_ring.hpp"

#include <mingl/pass.hpp>

#include <algorithm>
#include <array>

namespace mingl::detail {

// The commands go through the stack, so that a list of any length allocates nothing.
const void* CommandRing::append(std::span<const DrawRange> ranges) {
    if (name_ == 0) {
        glGenBuffers(1, &name_);
    }
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, name_);
    if (const std::size_t bytes = ranges.size() * sizeof(Command); bytes > capacity_ - end_) {
        capacity_ = std::max({capacity_, 4 * bytes, std::size_t{1} << 18U});
        glBufferData(GL_DRAW_INDIRECT_BUFFER, static_cast<GLsizeiptr>(capacity_), nullptr,
                     GL_STREAM_DRAW);
        end_ = 0;
    }
    const std::size_t start = end_;
    std::array<Command, 1024> commands;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    while (!ranges.empty()) {
        const std::size_t count = std::min(ranges.size(), commands.size());
        std::ranges::transform(ranges.first(count), commands.begin(), [](const DrawRange& range) {
            return Command{range.count, range.instances, range.first, 0, range.first_instance};
        });
        glBufferSubData(GL_DRAW_INDIRECT_BUFFER, static_cast<GLintptr>(end_),
                        static_cast<GLsizeiptr>(count * sizeof(Command)), commands.data());
        end_ += count * sizeof(Command);
        ranges = ranges.subspan(count);
    }
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL's way.
    return reinterpret_cast<const void*>(start);
}

void CommandRing::delete_buffer() {
    if (name_ != 0) {
        glDeleteBuffers(1, &name_);
    }
}

}  // namespace mingl::detail
