#pragma once

#include "bake/baked_tile.hpp"

#include <map>
#include <mutex>

namespace xgame::detail {

/// The inside of a `NavCache`. Any thread may call it.
class TileStore {
public:
    struct Key {
        std::uint64_t settings = 0;
        std::int32_t x = 0;
        std::int32_t z = 0;

        friend auto operator<=>(const Key&, const Key&) = default;
    };

    /// Returns null if there is none with that fingerprint.
    [[nodiscard]] std::shared_ptr<const BakedTile> find(const Key& key, std::uint64_t fingerprint);
    void add(const Key& key, std::uint64_t fingerprint, std::shared_ptr<const BakedTile> tile);
    [[nodiscard]] std::size_t size();

    [[nodiscard]] xcore::Bytes write();
    void read(xcore::ByteView bytes);

private:
    struct Version {
        std::uint64_t fingerprint = 0;
        std::shared_ptr<const BakedTile> tile;
    };

    std::mutex mutex_;
    std::map<Key, std::vector<Version>> tiles_;  // The version that was used last is last.
};

}  // namespace xgame::detail
