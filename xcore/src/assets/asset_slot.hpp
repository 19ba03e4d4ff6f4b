#pragma once

// The data behind an asset. A slot stands for one path and one loader for as long as anybody uses
// them, and each run of the loader gives it a new version.

#include <xcore/assets/assets.hpp>

#include <atomic>
#include <chrono>
#include <map>

namespace xcore::detail {

using AssetClock = std::chrono::steady_clock;
using LoadFunction = std::function<std::shared_ptr<const void>(AssetSource&)>;
using SlotPointer = std::shared_ptr<AssetSlot>;

/// A file as a loader saw it.
struct FileInput {
    std::optional<FileStamp> stamp{};
    std::optional<std::size_t> hash{};  ///< Of its bytes, if they were read while it was fresh.
    /// The stamp proves nothing, because the file was fresh or could not be read.
    mutable std::atomic<bool> is_doubtful = false;
};

/// What one run of a loader gave, and what it used. It is constant once the run has ended.
struct AssetVersion {
    std::shared_ptr<const void> value{};  ///< A failed reload has that of the version before.
    std::shared_ptr<const void> placeholder{};
    std::optional<Error> error{};
    /// It differs between any two versions, except that a failed reload keeps it with the value.
    std::uint64_t serial = 0;
    int depth = 1;  ///< The length of the longest chain of needs that starts here.
    std::map<std::string, FileInput> files{};
    std::map<SlotPointer, std::uint64_t> needs{};  ///< Each with the serial that was used.
};
using VersionPointer = std::shared_ptr<const AssetVersion>;

struct AssetLoader {
    const TypeKey* type = nullptr;
    std::string kind{};
    std::shared_ptr<const LoadFunction> load{};  ///< It is null if only `put` has been used.
    std::shared_ptr<const void> placeholder{};
    std::map<std::string, SlotPointer, std::less<>> slots{};
};

struct AssetSlot : std::enable_shared_from_this<AssetSlot> {
    std::shared_ptr<AssetStore> store;
    AssetLoader* loader = nullptr;
    std::string path;
    std::atomic<std::size_t> handles = 0;
    std::atomic<std::uint64_t> revision = 0;

    // The store's mutex guards the rest.
    VersionPointer version;  ///< It is null until the slot is ready.
    bool is_started = false;
    bool is_pinned = false;            ///< `put` made it.
    bool is_evicted = false;           ///< The store has forgotten it.
    AssetSlot* waiting_for = nullptr;  ///< What its first load needs at this moment.
    std::size_t index = 0;             ///< Its place in the store's list.
    std::uint64_t change = 0;          ///< Its key among the store's changes.
    std::optional<AssetClock::time_point> unused_since;
};

/// A version that is to take the place of another.
struct AssetReplacement {
    SlotPointer slot;
    VersionPointer before;
    VersionPointer after;
};

}  // namespace xcore::detail
