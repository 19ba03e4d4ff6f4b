#include <xcore/assets/assets.hpp>
#include <xcore/profile.hpp>
#include <xcore/tasks.hpp>

#include "assets/asset_store.hpp"
#include "assets/reload.hpp"

#include <utility>

namespace xcore {
namespace {

/// Moves a bar forwards only: each load that ends takes its share of the way that is left.
class ProgressBar {
public:
    float read(std::uint64_t ended, std::size_t loading) {
        const auto newly = static_cast<double>(ended - std::exchange(counted_, ended));
        if (loading == 0) {
            shown_ = 0.0;
            return 1.0F;
        }
        shown_ += (1.0 - shown_) * newly / (newly + static_cast<double>(loading));
        return std::min(static_cast<float>(shown_), 0.999F);
    }

    /// A whole frame without loading ends the batch, even if nobody has read the bar's end.
    void end_frame(std::uint64_t ended, std::size_t loading) {
        if (loading == 0 && ended == ended_last_frame_) {
            static_cast<void>(read(ended, 0));
        }
        ended_last_frame_ = ended;
    }

private:
    double shown_ = 0.0;
    std::uint64_t counted_ = 0;
    std::uint64_t ended_last_frame_ = 0;
};

#ifdef __EMSCRIPTEN__
constexpr bool files_can_change = false;
#else
constexpr bool files_can_change = true;
#endif

}  // namespace

/// Drives the store: it owns the threads, and decides when to check, publish and free.
struct Assets::State {
    AssetOptions options;
    std::shared_ptr<detail::AssetStore> store = std::make_shared<detail::AssetStore>();
    Tasks tasks;
    ProgressBar progress;
    bool is_watching = files_can_change;
    std::uint64_t mounts_seen = 0;
    detail::AssetClock::time_point last_look = detail::AssetClock::now();

    std::atomic<bool> is_check_queued = false;  // It stays set until the check has ended.
    std::mutex check_mutex;                     // It guards the two below.
    std::size_t watch_cursor = 0;
    std::vector<detail::AssetReplacement> reloaded;

    explicit State(const AssetOptions& given) : options(given), tasks(given.threads) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    // NOLINTNEXTLINE(bugprone-exception-escape): the table owns each slot that it shares.
    ~State() {
        store->is_closing = true;
        {
            const Tasks ending = std::move(tasks);  // Its destructor waits for the loaders.
        }
        store->close();
    }

    AssetHandle load(detail::AssetLoader& loader, std::string_view path) {
        AssetHandle asset = store->find_or_add(loader, path);
        // Only the first handle queues it. Any other is that of a loader, which runs it itself.
        if (const auto& slot = detail::AssetStore::slot_of(asset);
            !asset.ready() && slot->handles == 1) {
            tasks.post([queued = std::weak_ptr(slot)] {
                if (const detail::SlotPointer alive = queued.lock()) {
                    alive->store->start(*alive);
                }
            });
        }
        return asset;
    }

    void reload_all() {
        std::size_t start = 0;
        detail::Reload reload;
        for (const detail::SlotPointer& slot : store->used_slots(start, SIZE_MAX)) {
            reload.bring_up_to_date(slot);
        }
        reloaded = reload.replacements();
    }

    // Looks at some of the assets. One change makes it look at all, as files often change together.
    void check(bool is_due) {
        constexpr std::size_t assets_per_look = 500;
        const ProfileScope scope("Check asset files");
        const std::scoped_lock lock(check_mutex);
        if (store->needs_full_check.exchange(false) ||
            (is_due && detail::is_outdated(store->used_slots(watch_cursor, assets_per_look)))) {
            reload_all();
        }
    }

    void queue_check_if_due() {
        if (const std::uint64_t mounts = store->files.revision(); mounts != mounts_seen) {
            mounts_seen = mounts;
            store->needs_full_check = true;
        }
        const detail::AssetClock::time_point now = detail::AssetClock::now();
        const bool is_due =
            is_watching && now - last_look >= std::chrono::duration<double>(options.watch_seconds);
        if (store->size() == 0) {
            store->needs_full_check = false;
        } else if (is_due || store->needs_full_check) {
            last_look = now;
            is_check_queued = true;
            tasks.post([this, is_due] {
                // The flag is cleared even if memory runs out.
                const auto clear = [](std::atomic<bool>* flag) { *flag = false; };
                const std::unique_ptr<std::atomic<bool>, decltype(clear)> guard(&is_check_queued);
                check(is_due);
            });
        }
    }

    void publish() {
        store->publish(reloaded);
        reloaded.clear();
    }

    // Destroying a large asset takes long, so a task does it.
    void free_retired() {
        if (auto garbage = store->take_retired(); !garbage.empty()) {
            tasks.post([values = std::move(garbage)]() mutable { values.clear(); });
        }
    }
};

Assets::Assets(const AssetOptions& options) {
    if (!(options.keep_seconds >= 0.0) || !(options.watch_seconds >= 0.0)) {
        reject("keep_seconds and watch_seconds must be 0 or more, but are ", options.keep_seconds,
               " and ", options.watch_seconds);
    }
    state_ = std::make_unique<State>(options);
}

Assets::Assets(Assets&&) noexcept = default;
Assets& Assets::operator=(Assets&&) noexcept = default;
Assets::~Assets() = default;

Mounts& Assets::files() {
    return state_->store->files;
}

const Mounts& Assets::files() const {
    return state_->store->files;
}

void Assets::add_any_loader(const detail::TypeKey& type, std::string_view kind,
                            detail::LoadFunction loader, std::shared_ptr<const void> placeholder) {
    state_->store->add_loader(type, kind, std::move(loader), std::move(placeholder));
}

bool Assets::has_any_loader(const detail::TypeKey& type, std::string_view kind) const {
    return state_->store->has_loader(type, kind);
}

AssetHandle Assets::load_any(const detail::TypeKey& type, std::string_view path,
                             std::string_view kind) {
    return state_->load(state_->store->loader_for(type, kind), path);
}

std::vector<AssetHandle> Assets::load_all(std::string_view path, std::string_view kind) {
    std::vector<AssetHandle> assets;
    for (detail::AssetLoader* loader : state_->store->loaders_of(kind)) {
        assets.push_back(state_->load(*loader, path));
    }
    return assets;
}

AssetHandle Assets::put_any(const detail::TypeKey& type, std::string_view path,
                            std::string_view kind, std::shared_ptr<const void> value) {
    return state_->store->put(type, path, kind, std::move(value));
}

void Assets::release(const AssetHandle& asset) {
    const detail::SlotPointer& slot = detail::AssetStore::slot_of(asset);
    if (!slot || slot->store != state_->store) {
        fail(ErrorCode::invalid_handle, "the handle is null, or belongs to another Assets");
    }
    state_->store->release(*slot);
}

void Assets::update() {
    const ProfileScope scope("Assets");
    State& state = *state_;
    state.store->sweep(state.options.keep_seconds);
    if (!state.is_check_queued) {
        state.publish();
        state.queue_check_if_due();
    }
    state.free_retired();
    state.tasks.update();
    const auto [ended, loading] = state.store->load_counts();
    state.progress.end_frame(ended, loading);
}

float Assets::progress() {
    const auto [ended, loading] = state_->store->load_counts();
    return state_->progress.read(ended, loading);
}

void Assets::wait() {
    state_->store->finish_all();
    static_cast<void>(progress());
}

std::vector<AssetHandle> Assets::changed_since(std::uint64_t& cursor) const {
    return state_->store->changed_since(cursor);
}

void Assets::set_watching(bool on) {
    state_->is_watching = on;
}

void Assets::reload() {
    const std::scoped_lock lock(state_->check_mutex);
    state_->publish();
    state_->reload_all();
    state_->publish();
    state_->free_retired();
}

std::size_t Assets::size() const {
    return state_->store->size();
}

}  // namespace xcore
