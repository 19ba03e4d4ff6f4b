#pragma once

#include <xcore/bytes.hpp>

#include <memory>

namespace xgame {

namespace detail {
class TileStore;
}

/// Keeps baked tiles, so that they need not be baked again. Each carries a fingerprint of the
/// geometry and the options that it was baked from, and is used only where those are the same. So
/// a cache from another level changes no result, and only saves no time.
///
/// Copies share one set of tiles, and any threads may use them at once.
class NavCache {
public:
    /// Makes an empty cache.
    NavCache();
    /// Reads what `to_bytes` wrote. Throws if the bytes are damaged or from a newer version.
    explicit NavCache(xcore::ByteView bytes);

    // A move copies, so that no cache is ever null.
    NavCache(const NavCache&) = default;
    NavCache& operator=(const NavCache&) = default;

    /// Returns the contents of an .xnav file.
    [[nodiscard]] xcore::Bytes to_bytes() const;
    /// Returns how many tiles it holds. It keeps the last four versions of each.
    [[nodiscard]] std::size_t size() const;

private:
    friend class NavMesh;

    std::shared_ptr<detail::TileStore> store_;
};

}  // namespace xgame
