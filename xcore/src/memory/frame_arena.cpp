#include <xcore/memory/frame_arena.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <new>
#include <utility>

namespace xcore {

// Stands at the start of the memory that it describes.
struct FrameArena::Block {
    Block* older;
    std::size_t size;  // Without this header.
};

FrameArena::FrameArena(std::pmr::memory_resource* upstream) : upstream_(upstream) {}

FrameArena::~FrameArena() {
    release_blocks();
}

void FrameArena::reset() {
    used_ = 0;
    if (newest_ == nullptr) {
        return;
    }
    if (newest_->older != nullptr) {
        add_block(release_blocks());  // The next frame of this size fits in one block.
    }
    cursor_ = newest_ + 1;
    space_ = newest_->size;
}

void* FrameArena::do_allocate(std::size_t size, std::size_t alignment) {
    if (size > PTRDIFF_MAX / 2) {
        throw std::bad_alloc();
    }
    while (newest_ == nullptr || std::align(alignment, size, cursor_, space_) == nullptr) {
        constexpr std::size_t smallest_block = 4096;
        add_block(
            std::max(size + alignment, newest_ == nullptr ? smallest_block : 2 * newest_->size));
    }
    used_ += size;
    space_ -= size;
    return std::exchange(cursor_, static_cast<std::byte*>(cursor_) + size);
}

void FrameArena::do_deallocate(void* /*memory*/, std::size_t /*size*/, std::size_t /*alignment*/) {}

bool FrameArena::do_is_equal(const memory_resource& other) const noexcept {
    return this == &other;
}

void FrameArena::add_block(std::size_t size) {
    newest_ = new (upstream_->allocate(sizeof(Block) + size)) Block{newest_, size};
    cursor_ = newest_ + 1;
    space_ = size;
}

std::size_t FrameArena::release_blocks() {
    std::size_t total = 0;
    while (newest_ != nullptr) {
        Block* block = std::exchange(newest_, newest_->older);
        total += block->size;
        upstream_->deallocate(block, sizeof(Block) + block->size);
    }
    return total;
}

}  // namespace xcore
