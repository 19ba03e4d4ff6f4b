#include <xcore/containers/string_table.hpp>
#include <xcore/error.hpp>
#include <xcore/memory/pool.hpp>

#include <deque>
#include <string>
#include <unordered_map>

namespace xcore {

struct StringTable::Storage {
    static constexpr std::size_t map_node_size = 48;

    std::deque<std::string> strings;  // A deque never moves them, so the map's views stay valid.
    Pool map_nodes{map_node_size, 32};
    std::pmr::unordered_map<std::string_view, std::uint32_t> ids{&map_nodes};
};

StringTable::StringTable() = default;
StringTable::StringTable(StringTable&&) noexcept = default;
StringTable& StringTable::operator=(StringTable&&) noexcept = default;
StringTable::~StringTable() = default;

std::uint32_t StringTable::intern(std::string_view text) {
    if (const auto known = find(text)) {
        return *known;
    }
    if (!storage_) {
        storage_ = std::make_unique<Storage>();
    }
    const auto id = static_cast<std::uint32_t>(size());
    storage_->strings.resize(id);  // Drops what a failed call may have left.
    storage_->ids.emplace(storage_->strings.emplace_back(text), id);
    return id;
}

std::optional<std::uint32_t> StringTable::find(std::string_view text) const {
    if (!storage_) {
        return std::nullopt;
    }
    const auto found = storage_->ids.find(text);
    return found == storage_->ids.end() ? std::nullopt : std::optional(found->second);
}

std::string_view StringTable::operator[](std::uint32_t id) const {
    if (id >= size()) {
        reject("there is no string ", id, " in a table of ", size());
    }
    return storage_->strings[id];
}

std::size_t StringTable::size() const {
    return storage_ ? storage_->ids.size() : 0;
}

}  // namespace xcore
