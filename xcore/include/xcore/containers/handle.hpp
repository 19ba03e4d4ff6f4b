#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace xcore {

/// Names one thing in one container. `Tag` keeps different kinds apart. A default handle is null.
template <typename Tag>
struct Handle {
    std::uint32_t index = 0;       ///< A small number, reused after a removal.
    std::uint32_t generation = 0;  ///< Tells the users of one index apart; 0 in a null handle.

    /// Whether it is not null. Only its container knows whether it is still valid.
    explicit operator bool() const { return generation != 0; }
    friend auto operator<=>(const Handle&, const Handle&) = default;
};

namespace detail {
[[nodiscard]] std::uint32_t random_generation();
[[noreturn]] void throw_bad_handle(const char* kind, bool is_null);
}  // namespace detail

/// Issues and checks handles, for storage that is indexed by `Handle::index`. Each pool counts its
/// generations from a random start, so the chance that it accepts another's handle is 1 in 2^32.
template <typename Tag>
class HandlePool {
public:
    /// Reuses a released index if there is one, or else takes `index_count()`.
    [[nodiscard]] Handle<Tag> acquire() {
        if (released_.empty()) {
            generations_.push_back(0);
            released_.reserve(generations_.capacity());
            released_.push_back(static_cast<std::uint32_t>(generations_.size() - 1));
        }
        const std::uint32_t index = released_.back();
        released_.pop_back();
        if (++last_generation_ == 0) {
            last_generation_ = 1;
        }
        generations_[index] = last_generation_;
        return at(index);
    }

    /// Makes `handle` stale. Throws if it is not valid.
    void release(Handle<Tag> handle) {
        released_.push_back(check(handle));
        generations_[handle.index] = 0;
    }

    [[nodiscard]] bool contains(Handle<Tag> handle) const {
        return handle && handle.index < generations_.size() &&
               generations_[handle.index] == handle.generation;
    }

    /// The handle's index. Throws an `Error` that calls it a `kind` if it is not valid.
    std::uint32_t check(Handle<Tag> handle, const char* kind = "element") const {
        if (!contains(handle)) [[unlikely]] {
            detail::throw_bad_handle(kind, !handle);
        }
        return handle.index;
    }

    /// The handle that has `index`, which must be below `index_count()`. Null if it is released.
    [[nodiscard]] Handle<Tag> at(std::uint32_t index) const {
        return generations_[index] == 0 ? Handle<Tag>{} : Handle<Tag>{index, generations_[index]};
    }

    /// The number of valid handles.
    [[nodiscard]] std::size_t size() const { return generations_.size() - released_.size(); }
    /// One more than the highest index ever issued.
    [[nodiscard]] std::size_t index_count() const { return generations_.size(); }

private:
    std::vector<std::uint32_t> generations_;
    std::vector<std::uint32_t> released_;
    std::uint32_t last_generation_ = detail::random_generation();
};

}  // namespace xcore
