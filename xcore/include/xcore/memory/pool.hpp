#pragma once

#include <cstddef>
#include <memory_resource>
#include <vector>

namespace xcore {

/// Hands out blocks of one size from a free list, as list and map nodes need. Larger or
/// over-aligned requests go upstream. For one thread at a time. A size or count of 0 throws.
class Pool final : public std::pmr::memory_resource {
public:
    /// Takes `blocks_per_chunk` blocks at a time from `upstream`, which must outlive this.
    explicit Pool(std::size_t block_size, std::size_t blocks_per_chunk = 256,
                  std::pmr::memory_resource* upstream = std::pmr::get_default_resource());
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;
    ~Pool() override;

    [[nodiscard]] std::size_t blocks_in_use() const { return blocks_in_use_; }

private:
    struct FreeBlock;

    void* do_allocate(std::size_t size, std::size_t alignment) override;
    void do_deallocate(void* memory, std::size_t size, std::size_t alignment) override;
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override;
    [[nodiscard]] bool fits(std::size_t size, std::size_t alignment) const;
    void add_chunk();

    std::size_t block_size_;
    std::size_t blocks_per_chunk_;
    std::pmr::memory_resource* upstream_;
    std::pmr::vector<void*> chunks_;
    FreeBlock* free_ = nullptr;
    std::size_t blocks_in_use_ = 0;
};

}  // namespace xcore
