#pragma once

#include <xcore/detail/guest_watch.hpp>

#include "assets/asset_slot.hpp"

#include <mutex>

namespace xcore::detail {

class Reload;

/// One run of a loader.
struct AssetJob {
    AssetSlot* slot = nullptr;
    AssetVersion* version = nullptr;  ///< The one being made.
    int depth = 0;                    ///< How many loaders on this thread wait for this one.
    Reload* reload = nullptr;         ///< It is null for a first load.
    std::mutex files_mutex{};         ///< A loader may read files from several threads.
    /// The versions that were needed, so that each stays alive and is the same when asked again.
    std::map<std::pair<const AssetLoader*, std::string>, VersionPointer> needed{};
    GuestWatch guests{};
};

/// Runs the slot's loader. A failure is in the result, and is not thrown.
[[nodiscard]] std::shared_ptr<AssetVersion> run_loader(AssetSlot& slot, int depth, Reload* reload);

/// Returns whether a file differs from what a loader saw.
[[nodiscard]] bool has_changed(const Mounts& files, const std::string& path, const FileInput& seen);

}  // namespace xcore::detail
