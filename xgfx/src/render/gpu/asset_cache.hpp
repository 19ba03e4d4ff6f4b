#pragma once

#include <map>
#include <memory>

namespace xgfx::detail {

/// Keeps one `T` for each asset, for as long as the asset lives.
template <typename T>
class AssetCache {
public:
    /// The asset's entry, which `make()` gives if there is none yet.
    template <typename Make>
    T& get(const std::weak_ptr<const void>& asset, const Make& make) {
        auto entry = entries_.find(asset);
        if (entry == entries_.end()) {
            entry = entries_.emplace(asset, make()).first;
        }
        return entry->second;
    }

    void drop_expired() {
        std::erase_if(entries_, [](const auto& entry) { return entry.first.expired(); });
    }

private:
    std::map<std::weak_ptr<const void>, T, std::owner_less<>> entries_;
};

}  // namespace xgfx::detail
