#include <xcore/error.hpp>
#include <xcore/memory/aligned_resource.hpp>

#include <algorithm>
#include <bit>

namespace xcore {

AlignedResource::AlignedResource(std::size_t alignment, std::pmr::memory_resource* upstream)
    : alignment_(alignment), upstream_(upstream) {
    if (!std::has_single_bit(alignment)) {
        reject("the alignment ", alignment, " is not a power of two");
    }
}

void* AlignedResource::do_allocate(std::size_t size, std::size_t alignment) {
    return upstream_->allocate(size, std::max(alignment, alignment_));
}

void AlignedResource::do_deallocate(void* memory, std::size_t size, std::size_t alignment) {
    upstream_->deallocate(memory, size, std::max(alignment, alignment_));
}

bool AlignedResource::do_is_equal(const memory_resource& other) const noexcept {
    return this == &other;
}

}  // namespace xcore
