#pragma once

#include <map>
#include <memory>

namespace xworld::detail {

/// Makes one value for each key, which lives as long as it has users. It must outlive them.
template <typename Key, typename Value>
class SharedCache {
public:
    /// Calls `make` for the constructor's argument if nobody is using the key's value.
    template <typename Make>
    [[nodiscard]] std::shared_ptr<Value> get(const Key& key, const Make& make) {
        if (const auto found = values_.find(key); found != values_.end()) {
            return found->second.lock();
        }
        const std::shared_ptr<Value> value(new Value(make()), [this, key](const Value* unused) {
            values_.erase(key);
            delete unused;
        });
        values_.emplace(key, value);
        return value;
    }

private:
    std::map<Key, std::weak_ptr<Value>> values_;
};

}  // namespace xworld::detail
