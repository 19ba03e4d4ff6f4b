#pragma once

#include <array>
#include <memory>
#include <vector>

namespace xgfx::detail {

/// An endless array of default values, which takes memory only near those that were written.
template <typename T>
class SparseArray {
public:
    [[nodiscard]] const T& operator[](std::size_t index) const {
        const std::size_t page = index / page_size;
        return page < pages_.size() && pages_[page] ? (*pages_[page])[index % page_size] : blank;
    }

    /// False if none near these has been written.
    [[nodiscard]] bool has_any(std::size_t first, std::size_t count) const {
        for (std::size_t page = first / page_size;
             page < pages_.size() && page * page_size < first + count; ++page) {
            if (pages_[page]) {
                return true;
            }
        }
        return false;
    }

    /// The reference stays valid.
    [[nodiscard]] T& edit(std::size_t index) {
        const std::size_t page = index / page_size;
        if (page >= pages_.size()) {
            pages_.resize(page + 1);
        }
        if (!pages_[page]) {
            pages_[page] = std::make_unique<std::array<T, page_size>>();
        }
        return (*pages_[page])[index % page_size];
    }

    void reset(std::size_t index) {
        if (&(*this)[index] != &blank) {
            edit(index) = blank;
        }
    }

private:
    static constexpr std::size_t page_size = 256;
    static constexpr T blank{};

    std::vector<std::unique_ptr<std::array<T, page_size>>> pages_;
};

}  // namespace xgfx::detail
