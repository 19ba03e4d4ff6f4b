#pragma once

#include <cstddef>
#include <memory_resource>

namespace xcore {

/// Raises every allocation to at least one alignment. As thread-safe as its upstream.
class AlignedResource final : public std::pmr::memory_resource {
public:
    /// Throws unless `alignment` is a power of two. `upstream` must outlive this.
    explicit AlignedResource(std::size_t alignment = 64, std::pmr::memory_resource* upstream =
                                                             std::pmr::get_default_resource());

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override;
    void do_deallocate(void* memory, std::size_t size, std::size_t alignment) override;
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override;

    std::size_t alignment_;
    std::pmr::memory_resource* upstream_;
};

}  // namespace xcore
