#pragma once

#include <xcore/bytes.hpp>

#include <cstdint>
#include <unordered_map>

namespace xgfx::detail {

/// Values one after another, to be compared as a whole.
class Key {
public:
    void clear() { bytes_.clear(); }
    /// No value may have padding.
    template <typename... Values>
    void add(const Values&... values) {
        (bytes_.append(xcore::text_of(std::as_bytes(std::span(&values, 1)))), ...);
    }
    [[nodiscard]] const std::string& bytes() const { return bytes_; }

private:
    std::string bytes_;
};

/// Gives equal keys one small number, which is free again when its last user has released it.
class KeyTable {
public:
    /// It allocates nothing if the key is known.
    [[nodiscard]] std::uint32_t acquire(const Key& key) {
        const auto [known, is_new] = ids_.try_emplace(key.bytes());
        if (is_new) {
            if (unused_.empty()) {
                unused_.push_back(static_cast<std::uint32_t>(entries_.size()));
                entries_.emplace_back();
            }
            known->second = unused_.back();
            unused_.pop_back();
            entries_[known->second].key = &known->first;
        }
        ++entries_[known->second].users;
        return known->second;
    }

    void release(std::uint32_t id) {
        if (--entries_[id].users == 0) {
            ids_.erase(ids_.find(*entries_[id].key));
            unused_.push_back(id);
        }
    }

    /// All numbers are below this.
    [[nodiscard]] std::size_t id_count() const { return entries_.size(); }

private:
    struct Entry {
        const std::string* key = nullptr;
        std::size_t users = 0;
    };

    std::unordered_map<std::string, std::uint32_t> ids_;
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> unused_;
};

}  // namespace xgfx::detail
