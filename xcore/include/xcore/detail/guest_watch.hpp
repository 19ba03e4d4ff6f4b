#pragma once

#include <atomic>

namespace xcore::detail {

/// Lasts for one run of an asset's loader, and tells the readers on its thread whether their bytes
/// may be a stranger's. So a reader that is not guarded can refuse those, however deep in another
/// file they lie.
class GuestWatch {
public:
    GuestWatch();
    GuestWatch(const GuestWatch&) = delete;
    GuestWatch& operator=(const GuestWatch&) = delete;
    ~GuestWatch();

    /// Says that the loader has read a file of a `Guest`. Any thread may call it.
    void note_guest() { has_guest_ = true; }
    /// Returns whether the loader that is running on this thread has.
    [[nodiscard]] static bool has_seen_guest();

private:
    GuestWatch* outer_;
    std::atomic<bool> has_guest_ = false;
};

}  // namespace xcore::detail
