#include "saves/allowance.hpp"

#include <xcore/error.hpp>

namespace xworld::detail {

// The dearest honest byte is a boolean field, which takes about 100 bytes as a value.
Allowance::Allowance(std::size_t saved_bytes) {
    const std::uint64_t total = (std::uint64_t{16} << 20U) + std::uint64_t{256} * saved_bytes;
    left = static_cast<std::size_t>(std::min<std::uint64_t>(total, SIZE_MAX));
}

void Allowance::spend(std::size_t amount) {
    if (amount > left) {
        xcore::fail(xcore::ErrorCode::too_large, "the data expands past the limit for its size");
    }
    left -= amount;
}

void Allowance::spend_on_search(const xcore::Value& map, std::string_view name) {
    spend(map.as_map().size() * (1 + name.size() / 64));
}

void refuse_repeated_names(const xcore::Value& value) {
    constexpr std::size_t most_repeats = 32;
    if (value.is_list()) {
        std::ranges::for_each(value.as_list(), refuse_repeated_names);
    }
    if (!value.is_map()) {
        return;
    }
    std::vector<std::string_view> names;
    for (const xcore::Value::Member& member : value.as_map()) {
        refuse_repeated_names(member.value);
        if (value.as_map().size() > most_repeats) {
            names.emplace_back(member.name);
        }
    }
    std::ranges::sort(names);
    for (std::size_t index = most_repeats; index < names.size(); ++index) {
        if (names[index] == names[index - most_repeats]) {
            xcore::fail(xcore::ErrorCode::bad_data, "the name '", names[index], "' is repeated");
        }
    }
}

}  // namespace xworld::detail
