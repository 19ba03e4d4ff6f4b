#include "assets/asset_store.hpp"

#include <xcore/assert.hpp>
#include <xcore/log.hpp>

#include "assets/asset_job.hpp"
#include "assets/reload.hpp"

#include <utility>

namespace xcore::detail {
namespace {

// A bad path is kept as it is, and the asset fails when its loader reads it.
std::string asset_key(std::string_view path) {
    try {
        return normal_path(path);
    } catch (const Error&) {
        return std::string(path);
    }
}

}  // namespace

AssetLoader* AssetStore::find_loader(const TypeKey& type, std::string_view kind) {
    const auto found = std::ranges::find_if(loaders_, [&](const AssetLoader& loader) {
        return *loader.type == type && (kind.empty() || loader.kind == kind);
    });
    return found == loaders_.end() ? nullptr : &*found;
}

AssetLoader& AssetStore::find_or_add_loader(const TypeKey& type, std::string_view kind) {
    if (AssetLoader* loader = find_loader(type, kind)) {
        return *loader;
    }
    return loaders_.emplace_back(AssetLoader{.type = &type, .kind = std::string(kind)});
}

void AssetStore::add_loader(const TypeKey& type, std::string_view kind, LoadFunction load,
                            std::shared_ptr<const void> placeholder) {
    auto function = std::make_shared<const LoadFunction>(std::move(load));
    const std::scoped_lock lock(mutex_);
    // What was put with no kind belongs to the type's first loader.
    if (AssetLoader* first = find_loader(type, {}); first != nullptr && first->kind.empty() &&
                                                    !first->load &&
                                                    find_loader(type, kind) == nullptr) {
        first->kind = kind;
    }
    AssetLoader& loader = find_or_add_loader(type, kind);
    loader.load.swap(function);
    loader.placeholder.swap(placeholder);
}

bool AssetStore::has_loader(const TypeKey& type, std::string_view kind) {
    const std::scoped_lock lock(mutex_);
    const AssetLoader* loader = find_loader(type, kind);
    return loader != nullptr && loader->load;
}

AssetLoader& AssetStore::loader_for(const TypeKey& type, std::string_view kind) {
    const std::scoped_lock lock(mutex_);
    AssetLoader* loader = find_loader(type, kind);
    if (loader == nullptr) {
        reject("there is no loader for the type ", type.name(),
               kind.empty() ? "" : concat(" and the kind '", kind, "'"),
               "; add one with Assets::add_loader");
    }
    return *loader;
}

std::vector<AssetLoader*> AssetStore::loaders_of(std::string_view kind) {
    const std::scoped_lock lock(mutex_);
    std::vector<AssetLoader*> found;
    for (AssetLoader& loader : loaders_) {
        if (loader.load && loader.kind == kind) {
            found.push_back(&loader);
        }
    }
    return found;
}

std::pair<std::shared_ptr<const LoadFunction>, std::shared_ptr<const void>> AssetStore::parts_of(
    const AssetLoader& loader) {
    const std::scoped_lock lock(mutex_);
    return {loader.load, loader.placeholder};
}

SlotPointer AssetStore::slot_at(AssetLoader& loader, std::string_view path) {
    // Most paths are normal already, and then nothing is allocated.
    if (const auto found = loader.slots.find(path); found != loader.slots.end()) {
        return found->second;
    }
    const auto [place, is_new] = loader.slots.try_emplace(asset_key(path));
    SlotPointer& slot = place->second;
    if (is_new) {
        slot = std::make_shared<AssetSlot>();
        slot->store = shared_from_this();
        slot->loader = &loader;
        slot->path = place->first;
        slot->index = slots_.size();
        slots_.push_back(slot.get());
        ++loading_;
    }
    return slot;
}

AssetHandle AssetStore::find_or_add(AssetLoader& loader, std::string_view path, bool checks_files) {
    std::unique_lock lock(mutex_);
    SlotPointer slot = slot_at(loader, path);
    if (checks_files && slot->version && slot->handles == 0) {
        lock.unlock();
        const bool outdated = is_outdated({slot});
        lock.lock();
        if (outdated && slot->handles == 0 && !slot->is_evicted && !slot->is_pinned) {
            evict(*slot);
            needs_full_check = true;  // Other assets may have needed it.
        }
        slot = slot_at(loader, path);
    }
    slot->unused_since.reset();
    return AssetHandle(std::move(slot));
}

AssetHandle AssetStore::put(const TypeKey& type, std::string_view path, std::string_view kind,
                            std::shared_ptr<const void> value) {
    const std::string normal = normal_path(path);
    auto version = std::make_shared<AssetVersion>();
    version->value = std::move(value);
    version->serial = new_serial();
    const std::scoped_lock lock(mutex_);
    SlotPointer slot = slot_at(find_or_add_loader(type, kind), normal);
    slot->is_pinned = true;
    set_version(*slot, std::move(version));
    return AssetHandle(std::move(slot));
}

void AssetStore::release(AssetSlot& slot) {
    const std::scoped_lock lock(mutex_);
    slot.is_pinned = false;
}

void AssetStore::set_version(AssetSlot& slot, VersionPointer version) {
    const VersionPointer old = std::exchange(slot.version, std::move(version));
    if (old) {
        if (old->error && !slot.version->error) {
            warned_.erase(old->error->what());
        }
        retired_.push_back(old);
        ++replacements_;
        needs_full_check = true;
    } else {
        slot.is_started = true;
        --loading_;
        ++loads_ended_;
        slot_became_ready_.notify_all();
    }
    if (!old || old->serial != slot.version->serial) {
        changes_.erase(slot.change);
        slot.change = ++last_change_;
        changes_.emplace(slot.change, &slot);
        ++slot.revision;
    }
}

void AssetStore::start(AssetSlot& slot, int depth) {
    std::unique_lock lock(mutex_);
    if (std::exchange(slot.is_started, true)) {
        return;
    }
    lock.unlock();
    const std::uint64_t events = files.revision() + replacements_;
    const VersionPointer version = run_loader(slot, depth, nullptr);
    lock.lock();
    // `put` may have come first.
    if (!slot.version) {
        set_version(slot, version);
    }
    // The check that followed a mount or a reload meanwhile could not see this asset yet.
    if (events != files.revision() + replacements_) {
        needs_full_check = true;
    }
    lock.unlock();
}

VersionPointer AssetStore::finish(AssetSlot& slot, int depth) {
    if (slot.revision == 0) {
        start(slot, depth);
    }
    std::unique_lock lock(mutex_);
    slot_became_ready_.wait(lock, [&] { return slot.version != nullptr; });
    return slot.version;
}

void AssetStore::finish_all() {
    std::unique_lock lock(mutex_);
    if (loading_ == 0) {
        return;
    }
    std::vector<SlotPointer> queued;
    for (AssetSlot* slot : slots_) {
        if (!slot->is_started) {
            queued.push_back(slot->shared_from_this());
        }
    }
    lock.unlock();
    for (const SlotPointer& slot : queued) {
        start(*slot);
    }
    // Whatever a loader adds, it also runs.
    lock.lock();
    slot_became_ready_.wait(lock, [this] { return loading_ == 0; });
}

std::vector<SlotPointer> AssetStore::begin_waiting(AssetSlot& slot, AssetSlot& needed) {
    const std::scoped_lock lock(mutex_);
    std::vector<SlotPointer> chain;
    for (AssetSlot* link = &needed; link != nullptr; link = link->waiting_for) {
        chain.push_back(link->shared_from_this());
        if (link == &slot) {
            return chain;
        }
    }
    slot.waiting_for = &needed;
    return {};
}

void AssetStore::end_waiting(AssetSlot& slot) {
    const std::scoped_lock lock(mutex_);
    slot.waiting_for = nullptr;
}

VersionPointer AssetStore::listed_version(const AssetSlot& slot) {
    const std::scoped_lock lock(mutex_);
    return slot.is_evicted ? nullptr : slot.version;
}

VersionPointer AssetStore::version(const AssetSlot& slot) {
    const std::scoped_lock lock(mutex_);
    return slot.version;
}

std::vector<SlotPointer> AssetStore::used_slots(std::size_t& cursor, std::size_t count) {
    const std::scoped_lock lock(mutex_);
    std::vector<SlotPointer> used;
    for (count = std::min(count, slots_.size()); count > 0; --count) {
        AssetSlot& slot = *slots_[cursor++ % slots_.size()];
        if (slot.version && slot.handles > 0) {
            used.push_back(slot.shared_from_this());
        }
    }
    return used;
}

void AssetStore::publish(const std::vector<AssetReplacement>& replacements) {
    std::vector<Error> failures;
    {
        const std::scoped_lock lock(mutex_);
        for (const auto& [slot, before, after] : replacements) {
            if (!slot->is_evicted && slot->version == before) {
                set_version(*slot, after);
                if (const std::optional<Error>& error = after->error; error && after->value) {
                    failures.push_back(*error);
                }
            }
        }
    }
    for (const Error& error : failures) {
        warn_once(error, "the previous version stays in use");
    }
}

void AssetStore::warn_once(const Error& error, std::string_view consequence) {
    const std::string_view message = error.what();
    {
        const std::scoped_lock lock(mutex_);
        if (warned_.contains(message)) {
            return;
        }
        warned_.emplace(message);
    }
    log(LogLevel::warning, concat(message, " (", consequence, ")"));
}

void AssetStore::evict(AssetSlot& slot) {
    XCORE_ASSERT(slot.version && !slot.is_evicted && slots_[slot.index] == &slot);
    retired_.push_back(slot.shared_from_this());
    slot.is_evicted = true;
    slots_.back()->index = slot.index;
    slots_[slot.index] = slots_.back();
    slots_.pop_back();
    changes_.erase(slot.change);
    slot.loader->slots.erase(slot.path);
}

void AssetStore::sweep(double keep_seconds) {
    constexpr std::size_t slots_per_frame = 256;
    const AssetClock::time_point now = AssetClock::now();
    const std::scoped_lock lock(mutex_);
    for (std::size_t left = std::min(slots_per_frame, slots_.size()); left > 0; --left) {
        sweep_cursor_ %= slots_.size();
        AssetSlot& slot = *slots_[sweep_cursor_++];
        if (slot.handles > 0 || slot.is_pinned || !slot.version) {
            slot.unused_since.reset();
            continue;
        }
        const AssetClock::time_point since = slot.unused_since.value_or(now);
        slot.unused_since = since;
        // Any owner besides the table is an asset that needs this one, or a check in progress.
        if (now - since >= std::chrono::duration<double>(keep_seconds) &&
            slot.weak_from_this().use_count() == 1) {
            evict(slot);
            --sweep_cursor_;
        }
    }
}

std::vector<std::shared_ptr<const void>> AssetStore::take_retired() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(retired_, {});
}

std::vector<AssetHandle> AssetStore::changed_since(std::uint64_t& cursor) {
    const std::scoped_lock lock(mutex_);
    std::vector<AssetHandle> changed;
    for (auto change = changes_.upper_bound(cursor); change != changes_.end(); ++change) {
        changed.push_back(AssetHandle(change->second->shared_from_this()));
    }
    cursor = last_change_;
    return changed;
}

std::size_t AssetStore::size() {
    const std::scoped_lock lock(mutex_);
    return slots_.size();
}

std::pair<std::uint64_t, std::size_t> AssetStore::load_counts() {
    const std::scoped_lock lock(mutex_);
    return {loads_ended_, loading_};
}

void AssetStore::close() {
    XCORE_ASSERT(is_closing);
    finish_all();  // No loader is called any more, so each of them fails at once.
    std::vector<std::shared_ptr<const void>> garbage;
    const std::scoped_lock lock(mutex_);
    while (!slots_.empty()) {
        evict(*slots_.back());
    }
    garbage.swap(retired_);
    for (AssetLoader& loader : loaders_) {
        garbage.push_back(std::move(loader.load));
        garbage.push_back(std::move(loader.placeholder));
    }
    files = Mounts();
}

}  // namespace xcore::detail
