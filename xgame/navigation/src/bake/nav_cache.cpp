// An .xnav file holds "XNAV", the version and the number of tiles, then the tiles, and last a hash
// of all before it. Numbers are little-endian, and each list is led by its length.

#include <xgame/navigation/nav_cache.hpp>

#include <xcore/error.hpp>

#include "bake/tile_store.hpp"

namespace xgame {
namespace detail {
namespace {

constexpr std::string_view magic = "XNAV";
constexpr std::uint32_t format_version = 1;
// That is enough for two doors in one tile, open and shut.
constexpr std::size_t versions_kept = 4;

template <typename Tile, typename Visit>
void for_lists(Tile& tile, const Visit& visit) {
    visit(tile.vertices);
    visit(tile.polygons);
    visit(tile.areas);
    visit(tile.details);
    visit(tile.detail_vertices);
    visit(tile.detail_triangles);
}

BakedTile read_tile(xcore::ByteReader& reader) {
    BakedTile tile{reader.read<std::int32_t>()};
    for_lists(tile, [&reader]<typename Number>(std::vector<Number>& list) {
        const auto length = reader.read<std::uint32_t>();
        if (length > reader.remaining() / sizeof(Number)) {
            xcore::fail(xcore::ErrorCode::bad_data, "a tile is longer than the data");
        }
        list.resize(length);
        std::ranges::generate(list, [&reader] { return reader.read<Number>(); });
    });
    tile.check();
    return tile;
}

}  // namespace

std::shared_ptr<const BakedTile> TileStore::find(const Key& key, std::uint64_t fingerprint) {
    const std::scoped_lock lock(mutex_);
    const auto place = tiles_.find(key);
    if (place == tiles_.end()) {
        return nullptr;
    }
    std::vector<Version>& versions = place->second;
    const auto found = std::ranges::find(versions, fingerprint, &Version::fingerprint);
    if (found == versions.end()) {
        return nullptr;
    }
    std::rotate(found, found + 1, versions.end());
    return versions.back().tile;
}

void TileStore::add(const Key& key, std::uint64_t fingerprint,
                    std::shared_ptr<const BakedTile> tile) {
    const std::scoped_lock lock(mutex_);
    std::vector<Version>& versions = tiles_[key];
    std::erase_if(versions, [&](const Version& old) { return old.fingerprint == fingerprint; });
    if (versions.size() == versions_kept) {
        versions.erase(versions.begin());
    }
    versions.push_back({fingerprint, std::move(tile)});
}

std::size_t TileStore::size() {
    const std::scoped_lock lock(mutex_);
    std::size_t count = 0;
    for (const auto& [key, versions] : tiles_) {
        count += versions.size();
    }
    return count;
}

xcore::Bytes TileStore::write() {
    std::vector<std::pair<Key, Version>> all;
    {
        const std::scoped_lock lock(mutex_);
        for (const auto& [key, versions] : tiles_) {
            for (const Version& version : versions) {
                all.emplace_back(key, version);
            }
        }
    }
    xcore::ByteWriter writer;
    writer.write_bytes(xcore::bytes_of(magic));
    writer.write(format_version);
    writer.write(static_cast<std::uint32_t>(all.size()));
    for (const auto& [key, version] : all) {
        writer.write(key.settings);
        writer.write(key.x);
        writer.write(key.z);
        writer.write(version.fingerprint);
        writer.write(version.tile->base_steps);
        for_lists(*version.tile, [&writer](const auto& list) {
            writer.write(static_cast<std::uint32_t>(list.size()));
            for (const auto number : list) {
                writer.write(number);
            }
        });
    }
    writer.write(hash_of(writer.bytes()));
    return writer.bytes();
}

void TileStore::read(xcore::ByteView bytes) {
    if (!xcore::text_of(bytes).starts_with(magic) || bytes.size() < 20) {
        xcore::fail(xcore::ErrorCode::bad_data, "the data is not that of an .xnav file");
    }
    const xcore::ByteView body = bytes.first(bytes.size() - sizeof(std::uint64_t));
    xcore::ByteReader reader(body);
    reader.seek(magic.size());
    if (const auto version = reader.read<std::uint32_t>(); version > format_version) {
        xcore::fail(xcore::ErrorCode::unsupported, "it has version ", version,
                    ", but this xengine reads only up to version ", format_version);
    }
    if (xcore::ByteReader(bytes.subspan(body.size())).read<std::uint64_t>() != hash_of(body)) {
        xcore::fail(xcore::ErrorCode::bad_data, "it is damaged or cut short");
    }
    for (auto left = reader.read<std::uint32_t>(); left > 0; --left) {
        const Key key{reader.read<std::uint64_t>(), reader.read<std::int32_t>(),
                      reader.read<std::int32_t>()};
        const auto fingerprint = reader.read<std::uint64_t>();
        add(key, fingerprint, std::make_shared<const BakedTile>(read_tile(reader)));
    }
}

}  // namespace detail

NavCache::NavCache() : store_(std::make_shared<detail::TileStore>()) {}

NavCache::NavCache(xcore::ByteView bytes) : NavCache() {
    xcore::with_context("the navigation cache", [&] { store_->read(bytes); });
}

xcore::Bytes NavCache::to_bytes() const {
    return store_->write();
}

std::size_t NavCache::size() const {
    return store_->size();
}

}  // namespace xgame
