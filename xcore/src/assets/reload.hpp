#pragma once

#include "assets/asset_slot.hpp"

namespace xcore::detail {

/// Returns whether a file or an asset that one of these slots used has changed, however indirectly.
[[nodiscard]] bool is_outdated(std::vector<SlotPointer> slots);

/// Makes new versions of outdated assets as a build system does: an asset's loader runs again if
/// one of its files has changed, or if an asset that it needs comes out with a new version. Nothing
/// is published here, so all that follows from one change can appear in the same frame.
class Reload {
public:
    /// Returns the version that the slot will have. It is null if the slot has been evicted, or is
    /// itself waiting for this answer.
    VersionPointer bring_up_to_date(const SlotPointer& slot);

    /// Returns the slots in progress from this one inwards, or none if it is not among them.
    [[nodiscard]] std::vector<SlotPointer> circle_from(const AssetSlot& slot) const;

    [[nodiscard]] const std::vector<AssetReplacement>& replacements() const {
        return replacements_;
    }

private:
    [[nodiscard]] bool must_run(const AssetSlot& slot, const AssetVersion& version);

    std::map<SlotPointer, VersionPointer> newest_;
    std::vector<SlotPointer> in_progress_;
    std::vector<AssetReplacement> replacements_;
};

}  // namespace xcore::detail
