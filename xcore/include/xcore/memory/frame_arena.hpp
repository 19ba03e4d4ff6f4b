#pragma once

#include <cstddef>
#include <memory_resource>
#include <span>
#include <type_traits>

namespace xcore {

/// Memory for one frame: allocating moves a pointer, and `reset` frees everything at once.
/// It grows to the largest frame seen and then allocates nothing. For one thread at a time.
class FrameArena final : public std::pmr::memory_resource {
public:
    /// `upstream` must outlive this.
    explicit FrameArena(std::pmr::memory_resource* upstream = std::pmr::get_default_resource());
    FrameArena(const FrameArena&) = delete;
    FrameArena& operator=(const FrameArena&) = delete;
    ~FrameArena() override;

    /// Room for `count` plain values, not initialised.
    template <typename T>
    [[nodiscard]] std::span<T> allocate_array(std::size_t count) {
        static_assert(std::is_trivially_copyable_v<T>);
        return {std::pmr::polymorphic_allocator<T>(this).allocate(count), count};
    }

    /// Ends the life of all that was allocated. Runs no destructor.
    void reset();

    /// Bytes asked for since the last reset.
    [[nodiscard]] std::size_t used() const { return used_; }

private:
    struct Block;

    void* do_allocate(std::size_t size, std::size_t alignment) override;
    void do_deallocate(void* memory, std::size_t size, std::size_t alignment) override;
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override;
    void add_block(std::size_t size);
    std::size_t release_blocks();

    std::pmr::memory_resource* upstream_;
    Block* newest_ = nullptr;
    void* cursor_ = nullptr;
    std::size_t space_ = 0;
    std::size_t used_ = 0;
};

}  // namespace xcore
