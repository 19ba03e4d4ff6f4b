#include <xcore/containers/radix_sort.hpp>
#include <xcore/error.hpp>

#include <algorithm>
#include <array>
#include <numeric>

namespace xcore {

void radix_sort(std::span<SortItem> items, std::span<SortItem> scratch) {
    if (scratch.size() < items.size()) {
        reject("radix_sort has scratch for ", scratch.size(), " items but must sort ",
               items.size());
    }
    if (items.size() < 2) {
        return;
    }

    constexpr unsigned digits = 4;
    const auto digit_of = [](const SortItem& item, unsigned digit) {
        return item.key >> (8 * digit) & 0xFFU;
    };
    std::array<std::array<std::size_t, 256>, digits> counts{};
    for (const SortItem& item : items) {
        for (unsigned digit = 0; digit < digits; ++digit) {
            ++counts[digit][digit_of(item, digit)];
        }
    }

    std::span<SortItem> from = items;
    std::span<SortItem> to = scratch.first(items.size());
    for (unsigned digit = 0; digit < digits; ++digit) {
        auto& places = counts[digit];
        if (places[digit_of(from.front(), digit)] == items.size()) {
            continue;  // All keys share this digit.
        }
        std::exclusive_scan(places.begin(), places.end(), places.begin(), std::size_t{0});
        for (const SortItem& item : from) {
            to[places[digit_of(item, digit)]++] = item;
        }
        std::swap(from, to);
    }
    if (from.data() != items.data()) {
        std::ranges::copy(from, items.begin());
    }
}

}  // namespace xcore
