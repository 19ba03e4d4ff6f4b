#include "assets/reload.hpp"

#include "assets/asset_job.hpp"
#include "assets/asset_store.hpp"

namespace xcore::detail {
namespace {

bool has_changed_files(const AssetSlot& slot, const AssetVersion& version) {
    return !slot.store->is_closing && std::ranges::any_of(version.files, [&](const auto& file) {
        return has_changed(slot.store->files, file.first, file.second);
    });
}

}  // namespace

bool is_outdated(std::vector<SlotPointer> slots) {
    std::set<SlotPointer> met(slots.begin(), slots.end());
    while (!slots.empty()) {
        const SlotPointer slot = std::move(slots.back());
        slots.pop_back();
        const VersionPointer version = slot->store->version(*slot);
        if (has_changed_files(*slot, *version)) {
            return true;
        }
        for (const auto& [needed, serial] : version->needs) {
            const VersionPointer current = slot->store->listed_version(*needed);
            if (!current || current->serial != serial) {
                return true;
            }
            if (met.insert(needed).second) {
                slots.push_back(needed);
            }
        }
    }
    return false;
}

bool Reload::must_run(const AssetSlot& slot, const AssetVersion& version) {
    return has_changed_files(slot, version) ||
           std::ranges::any_of(version.needs, [this](const auto& need) {
               const VersionPointer newest = bring_up_to_date(need.first);
               return !newest || newest->serial != need.second;
           });
}

VersionPointer Reload::bring_up_to_date(const SlotPointer& slot) {
    const auto [place, is_new] = newest_.try_emplace(slot);
    const VersionPointer before = is_new ? slot->store->listed_version(*slot) : nullptr;
    if (!before) {
        return place->second;
    }
    VersionPointer newest = before;
    const auto depth = static_cast<int>(in_progress_.size());
    in_progress_.push_back(slot);
    if (must_run(*slot, *before)) {
        const std::shared_ptr<AssetVersion> after = run_loader(*slot, depth, this);
        if (after->error && before->value) {
            after->value = before->value;
            after->serial = before->serial;
        }
        replacements_.push_back({slot, before, after});
        newest = after;
    }
    in_progress_.pop_back();
    place->second = newest;
    return newest;
}

std::vector<SlotPointer> Reload::circle_from(const AssetSlot& slot) const {
    const auto is_it = [&](const SlotPointer& other) { return other.get() == &slot; };
    return {std::ranges::find_if(in_progress_, is_it), in_progress_.end()};
}

}  // namespace xcore::detail
