#pragma once

#include <atomic>
#include <cstddef>
#include <memory_resource>
#include <string>

namespace xcore {

struct MemoryUse {
    std::size_t bytes = 0;        ///< Allocated now.
    std::size_t blocks = 0;       ///< Allocated now.
    std::size_t peak_bytes = 0;   ///< The most that `bytes` has been.
    std::size_t allocations = 0;  ///< Ever made.
};

/// Counts what passes through it, and logs an error if it is destroyed with memory still out.
/// As thread-safe as its upstream.
class TrackingResource final : public std::pmr::memory_resource {
public:
    /// `name` appears in the leak report. `upstream` must outlive this.
    explicit TrackingResource(
        std::string name, std::pmr::memory_resource* upstream = std::pmr::get_default_resource());
    TrackingResource(const TrackingResource&) = delete;
    TrackingResource& operator=(const TrackingResource&) = delete;
    ~TrackingResource() override;

    [[nodiscard]] MemoryUse use() const;

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override;
    void do_deallocate(void* memory, std::size_t size, std::size_t alignment) override;
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override;

    std::string name_;
    std::pmr::memory_resource* upstream_;
    std::atomic<std::size_t> bytes_ = 0;
    std::atomic<std::size_t> blocks_ = 0;
    std::atomic<std::size_t> peak_bytes_ = 0;
    std::atomic<std::size_t> allocations_ = 0;
};

}  // namespace xcore
