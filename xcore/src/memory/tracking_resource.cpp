#include <xcore/log.hpp>
#include <xcore/memory/tracking_resource.hpp>
#include <xcore/text.hpp>

#include <utility>

namespace xcore {

TrackingResource::TrackingResource(std::string name, std::pmr::memory_resource* upstream)
    : name_(std::move(name)), upstream_(upstream) {}

TrackingResource::~TrackingResource() {
    if (const MemoryUse left = use(); left.blocks != 0) {
        log(LogLevel::error,
            concat(name_, " leaked ", left.bytes, " bytes in ", left.blocks, " blocks"));
    }
}

MemoryUse TrackingResource::use() const {
    return {
        .bytes = bytes_, .blocks = blocks_, .peak_bytes = peak_bytes_, .allocations = allocations_};
}

void* TrackingResource::do_allocate(std::size_t size, std::size_t alignment) {
    void* memory = upstream_->allocate(size, alignment);
    ++blocks_;
    ++allocations_;
    const std::size_t total = bytes_ += size;
    std::size_t peak = peak_bytes_;
    while (peak < total && !peak_bytes_.compare_exchange_weak(peak, total)) {
    }
    return memory;
}

void TrackingResource::do_deallocate(void* memory, std::size_t size, std::size_t alignment) {
    upstream_->deallocate(memory, size, alignment);
    --blocks_;
    bytes_ -= size;
}

bool TrackingResource::do_is_equal(const memory_resource& other) const noexcept {
    return this == &other;
}

}  // namespace xcore
