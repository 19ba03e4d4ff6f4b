#include <xcore/profile.hpp>

#include "assets/asset_job.hpp"
#include "assets/asset_store.hpp"
#include "assets/reload.hpp"

namespace xcore {
namespace detail {
namespace {

constexpr int deepest_need = 64;

std::size_t hash_of_file(ByteView bytes) {
    return std::hash<std::string_view>{}(text_of(bytes));
}

void require_open(const AssetStore& store) {
    if (store.is_closing) {
        fail(ErrorCode::invalid_handle, "its Assets was destroyed before it had loaded");
    }
}

void require_shallow(int depth) {
    if (depth >= deepest_need) {
        fail(ErrorCode::too_large, "assets need each other more than ", deepest_need, " deep");
    }
}

bool is_valid_path(std::string_view path) {
    try {
        static_cast<void>(normal_path(path));
        return true;
    } catch (const Error&) {
        return false;
    }
}

// The stamp is taken before the file is read, so a write during the reading shows as a change.
FileInput& note_file(AssetJob& job, std::string_view path) {
    const AssetStore& store = *job.slot->store;
    require_open(store);
    const std::string normal = normal_path(path);
    const std::scoped_lock lock(job.files_mutex);
    const auto [place, is_new] = job.version->files.try_emplace(normal);
    if (is_new) {
        place->second.stamp = store.files.stamp(normal);
    }
    return place->second;
}

// Slots that needed each other would keep each other alive. So the asset that closes a circle
// watches the files of the others instead, and recovers when one of those is mended.
[[noreturn]] void refuse_circle(AssetJob& job, const std::vector<SlotPointer>& circle) {
    std::string names;
    for (const SlotPointer& slot : circle) {
        note_file(job, slot->path);
        names += concat("'", slot->path, "' -> ");
    }
    const std::string& first = circle.front()->path;
    fail(ErrorCode::bad_data, "'", first, "' contains itself: ", names, "'", first, "'");
}

VersionPointer load_needed(AssetJob& job, const SlotPointer& needed) {
    AssetStore& store = *job.slot->store;
    const std::vector<SlotPointer> circle = job.reload != nullptr
                                                ? job.reload->circle_from(*needed)
                                                : store.begin_waiting(*job.slot, *needed);
    if (!circle.empty()) {
        refuse_circle(job, circle);
    }
    VersionPointer version = store.finish(*needed, job.depth + 1);
    if (job.reload == nullptr) {
        store.end_waiting(*job.slot);
    } else if (VersionPointer newest = job.reload->bring_up_to_date(needed)) {
        version = std::move(newest);
    }
    job.version->needs.emplace(needed, version->serial);
    job.version->depth = std::max(job.version->depth, version->depth + 1);
    return version;
}

Error naming(const std::string& path, ErrorCode code, std::string_view message) {
    const bool has_name =
        message.starts_with(path + ":") || message.find(path + "'") != std::string_view::npos;
    return {code, has_name ? std::string(message) : concat(path, ": ", message)};
}

}  // namespace

std::shared_ptr<AssetVersion> run_loader(AssetSlot& slot, int depth, Reload* reload) {
    const ProfileScope scope("Load asset");
    AssetStore& store = *slot.store;
    const auto [load, placeholder] = store.parts_of(*slot.loader);
    auto version = std::make_shared<AssetVersion>();
    version->serial = store.new_serial();
    version->placeholder = placeholder;
    try {
        require_open(store);
        if (normal_path(slot.path).empty()) {
            reject("the path of an asset is empty, as in '", slot.path, "'");
        }
        if (!load) {
            fail(ErrorCode::not_found, "nothing was put there, and its type has no loader");
        }
        AssetJob job{.slot = &slot, .version = version.get(), .depth = depth, .reload = reload};
        AssetSource source(job);
        version->value = (*load)(source);
    } catch (const Error& error) {
        const std::string guest = store.files.guest_of(slot.path);
        const std::string note = guest.empty() ? "" : concat(" (from ", guest, ")");
        const std::string_view said = error.what();
        version->error =
            naming(slot.path, error.code(), concat(said, said.ends_with(note) ? "" : note));
    } catch (const std::bad_alloc&) {
        version->error = naming(slot.path, ErrorCode::too_large, "there is not enough memory");
    } catch (const std::exception& error) {
        version->error = naming(slot.path, ErrorCode::bad_data, error.what());
    } catch (...) {
        version->error = naming(slot.path, ErrorCode::bad_data, "its loader failed");
    }
    return version;
}

bool has_changed(const Mounts& files, const std::string& path, const FileInput& seen) {
    const std::optional<FileStamp> stamp = files.stamp(path);
    if (stamp != seen.stamp) {
        return true;
    }
    if (!stamp || !seen.is_doubtful) {
        return false;
    }
    try {
        if (hash_of_file(files.read(path)) != seen.hash) {
            return true;
        }
        seen.is_doubtful = stamp->is_fresh;
    } catch (const Error&) {
        return false;  // The next check tries again.
    }
    return false;
}

}  // namespace detail

const std::string& AssetSource::path() const {
    return job_->slot->path;
}

std::string AssetSource::beside(std::string_view relative_path) const {
    return normal_path(concat(path().substr(0, path().rfind('/') + 1), relative_path));
}

Bytes& AssetSource::bytes() {
    if (!bytes_) {
        return bytes_.emplace(read(path()));
    }
    return *bytes_;
}

Bytes AssetSource::read(std::string_view path) {
    detail::FileInput& input = detail::note_file(*job_, path);
    try {
        Bytes bytes = job_->slot->store->files.read(path);
        if (!job_->slot->store->files.guest_of(path).empty()) {
            job_->guests.note_guest();
        }
        if (input.stamp && input.stamp->is_fresh) {
            const std::scoped_lock lock(job_->files_mutex);
            input.hash = input.hash.value_or(detail::hash_of_file(bytes));
            input.is_doubtful = true;
        }
        return bytes;
    } catch (const Error& error) {
        // A lock or a permission can go away with no change to the stamp.
        if (error.code() == ErrorCode::io) {
            input.is_doubtful = true;
        }
        throw;
    }
}

bool AssetSource::contains(std::string_view path) {
    return detail::is_valid_path(path) && detail::note_file(*job_, path).stamp;
}

std::optional<Bytes> AssetSource::find(std::string_view path) {
    return contains(path) ? std::optional(read(path)) : std::nullopt;
}

std::shared_ptr<const void> AssetSource::need_value(const detail::TypeKey& type,
                                                    std::string_view path, std::string_view kind) {
    detail::AssetStore& store = *job_->slot->store;
    detail::require_open(store);
    detail::require_shallow(job_->depth + 1);
    const bool is_reload = job_->reload != nullptr;
    detail::AssetLoader& loader = store.loader_for(type, kind);
    detail::VersionPointer& version = job_->needed[{&loader, normal_path(path)}];
    if (!version) {
        const AssetHandle needed = store.find_or_add(loader, path, !is_reload);
        version = detail::load_needed(*job_, detail::AssetStore::slot_of(needed));
    }
    // A reload fails with what it needs, since then both keep their old values.
    if (const std::optional<Error>& error = version->error;
        error && (is_reload || !version->value)) {
        throw Error(*error);
    }
    detail::require_shallow(version->depth);
    return version->value;
}

}  // namespace xcore
