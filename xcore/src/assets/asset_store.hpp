#pragma once

#include "assets/asset_slot.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <set>

namespace xcore::detail {

/// The table of assets, which handles, loaders and `Assets` share. Any thread may call it. One
/// mutex guards it, and is never held while a loader, a value's destructor or the disk works.
class AssetStore : public std::enable_shared_from_this<AssetStore> {
public:
    Mounts files;
    std::atomic<bool> is_closing = false;
    /// Something has happened that may have outdated assets, whether files are watched or not.
    std::atomic<bool> needs_full_check = false;

    void add_loader(const TypeKey& type, std::string_view kind, LoadFunction load,
                    std::shared_ptr<const void> placeholder);
    [[nodiscard]] bool has_loader(const TypeKey& type, std::string_view kind);
    /// Throws if there is none.
    [[nodiscard]] AssetLoader& loader_for(const TypeKey& type, std::string_view kind);
    [[nodiscard]] std::vector<AssetLoader*> loaders_of(std::string_view kind);
    /// Returns the loader's function, which may be null, and its placeholder.
    [[nodiscard]] std::pair<std::shared_ptr<const LoadFunction>, std::shared_ptr<const void>>
    parts_of(const AssetLoader& loader);

    /// Returns the asset, which may be new and not yet started. Nobody keeps an asset without
    /// handles up to date, so with `checks_files` such a one is replaced if it is outdated.
    [[nodiscard]] AssetHandle find_or_add(AssetLoader& loader, std::string_view path,
                                          bool checks_files = true);
    [[nodiscard]] static const SlotPointer& slot_of(const AssetHandle& asset) {
        return asset.slot_;
    }
    AssetHandle put(const TypeKey& type, std::string_view path, std::string_view kind,
                    std::shared_ptr<const void> value);
    void release(AssetSlot& slot);

    /// Runs the slot's first load, unless that has started. `depth` counts the loaders around it.
    void start(AssetSlot& slot, int depth = 0);
    /// Runs the first load or waits for it, and returns the current version.
    VersionPointer finish(AssetSlot& slot, int depth = 0);
    void finish_all();
    /// Notes that the first load of `slot` waits for `needed`. If that would close a circle, it
    /// notes nothing and returns the circle, from `needed` to `slot`.
    [[nodiscard]] std::vector<SlotPointer> begin_waiting(AssetSlot& slot, AssetSlot& needed);
    void end_waiting(AssetSlot& slot);

    /// Returns null if the slot is not ready or has been evicted.
    [[nodiscard]] VersionPointer listed_version(const AssetSlot& slot);
    [[nodiscard]] VersionPointer version(const AssetSlot& slot);
    [[nodiscard]] std::uint64_t new_serial() { return ++serials_; }
    /// Returns those that have handles among the next `count` slots, and moves `cursor` past them.
    [[nodiscard]] std::vector<SlotPointer> used_slots(std::size_t& cursor, std::size_t count);
    void publish(const std::vector<AssetReplacement>& replacements);
    /// Logs a warning, unless it has been logged since the asset last loaded well.
    void warn_once(const Error& error, std::string_view consequence);

    /// Evicts those among the next few slots that have been unused for `keep_seconds`.
    void sweep(double keep_seconds);
    /// Hands over the slots and versions that have been replaced or evicted.
    [[nodiscard]] std::vector<std::shared_ptr<const void>> take_retired();

    [[nodiscard]] std::vector<AssetHandle> changed_since(std::uint64_t& cursor);
    [[nodiscard]] std::size_t size();
    /// Returns how many first loads have ended so far, and how many have not.
    [[nodiscard]] std::pair<std::uint64_t, std::size_t> load_counts();

    /// Fails what is not ready, and lets go of everything. No loader may be running.
    void close();

private:
    // These need the lock to be held.
    AssetLoader* find_loader(const TypeKey& type, std::string_view kind);
    AssetLoader& find_or_add_loader(const TypeKey& type, std::string_view kind);
    SlotPointer slot_at(AssetLoader& loader, std::string_view path);
    void set_version(AssetSlot& slot, VersionPointer version);
    void evict(AssetSlot& slot);

    std::mutex mutex_;
    std::condition_variable slot_became_ready_;
    std::deque<AssetLoader> loaders_;
    std::vector<AssetSlot*> slots_;
    std::map<std::uint64_t, AssetSlot*> changes_;
    std::set<std::string, std::less<>> warned_;
    std::vector<std::shared_ptr<const void>> retired_;
    std::atomic<std::uint64_t> serials_ = 0;
    std::atomic<std::uint64_t> replacements_ = 0;
    std::uint64_t last_change_ = 0;
    std::uint64_t loads_ended_ = 0;
    std::size_t loading_ = 0;
    std::size_t sweep_cursor_ = 0;
};

}  // namespace xcore::detail
