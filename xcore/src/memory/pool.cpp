#include <xcore/error.hpp>
#include <xcore/memory/pool.hpp>

#include <cstdint>
#include <new>
#include <utility>

namespace xcore {

constexpr std::size_t block_alignment = alignof(std::max_align_t);

struct Pool::FreeBlock {
    FreeBlock* next;
};

Pool::Pool(std::size_t block_size, std::size_t blocks_per_chunk,
           std::pmr::memory_resource* upstream)
    : block_size_((block_size + block_alignment - 1) / block_alignment * block_alignment),
      blocks_per_chunk_(blocks_per_chunk),
      upstream_(upstream),
      chunks_(upstream) {
    if (block_size_ == 0 || blocks_per_chunk == 0 || blocks_per_chunk > PTRDIFF_MAX / block_size_) {
        reject("a pool cannot have chunks of ", blocks_per_chunk, " blocks of ", block_size,
               " bytes");
    }
}

Pool::~Pool() {
    for (void* chunk : chunks_) {
        upstream_->deallocate(chunk, block_size_ * blocks_per_chunk_, block_alignment);
    }
}

void* Pool::do_allocate(std::size_t size, std::size_t alignment) {
    if (!fits(size, alignment)) {
        return upstream_->allocate(size, alignment);
    }
    if (free_ == nullptr) {
        add_chunk();
    }
    ++blocks_in_use_;
    return std::exchange(free_, free_->next);
}

void Pool::do_deallocate(void* memory, std::size_t size, std::size_t alignment) {
    if (!fits(size, alignment)) {
        upstream_->deallocate(memory, size, alignment);
        return;
    }
    free_ = new (memory) FreeBlock{free_};
    --blocks_in_use_;
}

bool Pool::do_is_equal(const memory_resource& other) const noexcept {
    return this == &other;
}

bool Pool::fits(std::size_t size, std::size_t alignment) const {
    return size <= block_size_ && alignment <= block_alignment;
}

void Pool::add_chunk() {
    if (chunks_.size() == chunks_.capacity()) {
        chunks_.reserve(2 * chunks_.size() + 1);
    }
    chunks_.push_back(upstream_->allocate(block_size_ * blocks_per_chunk_, block_alignment));
    std::size_t block = blocks_per_chunk_;
    do {
        --block;
        free_ =
            new (static_cast<std::byte*>(chunks_.back()) + block * block_size_) FreeBlock{free_};
    } while (block != 0);
}

}  // namespace xcore
