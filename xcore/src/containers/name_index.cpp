#include <xcore/detail/name_index.hpp>
#include <xcore/error.hpp>
#include <xcore/text.hpp>

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

namespace xcore::detail {
namespace {

// The fewest edits that turn `wanted` into any part of `name`, so that "run" is near "Running_A".
std::size_t edits_to_part_of(std::string_view wanted, std::string_view name) {
    std::vector<std::size_t> costs(name.size() + 1, 0);
    for (const char letter : wanted) {
        std::size_t diagonal = costs[0]++;
        for (std::size_t end = 1; end <= name.size(); ++end) {
            const std::size_t replaced = diagonal + (letter == name[end - 1] ? 0 : 1);
            diagonal =
                std::exchange(costs[end], std::min({replaced, costs[end] + 1, costs[end - 1] + 1}));
        }
    }
    return std::ranges::min(costs);
}

}  // namespace

void NameIndex::push_back(std::string_view name) {
    if (!name.empty() && names_.intern(name) == first_items_.size()) {
        first_items_.push_back(count_);
    }
    ++count_;
}

std::optional<std::size_t> NameIndex::find(std::string_view name) const {
    const auto id = names_.find(name);
    return id ? std::optional(first_items_[*id]) : std::nullopt;
}

std::size_t NameIndex::at(std::string_view name, std::string_view kind) const {
    if (const auto found = find(name)) {
        return *found;
    }
    std::vector<std::tuple<std::size_t, std::size_t, std::string_view>> ranking;
    ranking.reserve(names_.size());
    for (std::uint32_t id = 0; id < names_.size(); ++id) {
        ranking.emplace_back(edits_to_part_of(to_lower(name), to_lower(names_[id])),
                             names_[id].size(), names_[id]);
    }
    std::ranges::sort(ranking);
    ranking.resize(std::min<std::size_t>(ranking.size(), 4));

    std::string message = concat("there is no ", kind, " called '", name, "'");
    const char* separator = "; the nearest names are ";
    for (const auto& [edits, length, known] : ranking) {
        message += concat(std::exchange(separator, ", "), "'", known, "'");
    }
    fail(ErrorCode::not_found, message);
}

}  // namespace xcore::detail
