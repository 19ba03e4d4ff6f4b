#pragma once

// A mirror keeps one type of component and what stands for it in step. `MirrorOf` has all that they
// have in common: noticing changes, waiting for assets, spreading arrivals, reloading and warning.

#include <xworld/components/identity.hpp>
#include <xworld/view.hpp>

#include "anchors.hpp"

#include <algorithm>
#include <deque>

namespace xworld::detail {

/// Says why the mirrors are being brought up to date.
enum class Occasion {
    frame,    ///< Arrivals are spread over frames.
    loading,  ///< More may arrive at once, and `Renderer::prepare` follows for the whole scene.
    hurry,    ///< All that can be shown is.
    restore,  ///< The same, and what is new to the view is not new to the game.
    join,     ///< A view is made for a game in progress. It loads nothing yet.
};

/// An asset as it was when a component was shown.
struct UsedAsset {
    xcore::AssetHandle handle;
    std::uint64_t revision = 0;
};

/// What all mirrors work with.
struct MirrorContext {
    MirrorContext(World& its_world, const ViewOptions& its_options)
        : world(its_world),
          options(its_options),
          scene(options.scene),
          warnings(world.objects),
          anchors(world, scene, warnings) {}

    /// Returns an asset for the component that is being shown. While that is loading, it returns a
    /// null handle and sets `is_waiting`. An empty path only gives a null handle.
    template <typename T>
    [[nodiscard]] xcore::Asset<T> need(const std::string& path, std::string_view kind) {
        if (path.empty()) {
            return {};
        }
        const xcore::Asset<T> asset = world.assets.load<T>(path, kind);
        needed.push_back({asset, asset.revision()});
        const bool is_ready = needed.back().revision != 0;
        is_waiting |= !is_ready;
        return is_ready ? asset : xcore::Asset<T>();
    }
    /// As `need`. The first use of an image takes as much of the budget as its upload deserves.
    [[nodiscard]] mingl::Image need_image(const std::string& path, std::string_view kind = "image");

    /// Returns whether `remember` has been called for this asset's value.
    [[nodiscard]] bool knows(const std::weak_ptr<const void>& value) const;
    void remember(const std::weak_ptr<const void>& value);

    World& world;
    ViewOptions options;
    xgfx::Scene scene;
    Warnings warnings;
    Anchors anchors;

    Occasion occasion = Occasion::hurry;
    bool is_paused = false;
    double seconds = 0.0;      ///< The world's time that is drawn.
    float seconds_ago = 0.0F;  ///< That is so long before the end of the last tick.
    bool may_prepare = false;  ///< This frame's step of `Renderer::prepare` is still to be had.
    std::int64_t budget = 0;   ///< This many more components may arrive in this mirror.
    std::size_t waiting = 0;   ///< This many were left in all mirrors after their last update.
    bool is_waiting = false;
    std::vector<UsedAsset> needed;
    std::set<std::weak_ptr<const void>, std::owner_less<>> known;
};

class Mirror {
public:
    Mirror() = default;
    Mirror(const Mirror&) = delete;
    Mirror& operator=(const Mirror&) = delete;
    virtual ~Mirror() = default;

    /// Takes over the components that have come, changed or gone.
    virtual void update() = 0;
    /// Queues the components whose assets have changed.
    virtual void find_reloads() {}
    /// Is called before `Scene::update`, for what changes with time.
    virtual void animate() {}
    /// Is called after it, but not during a loading screen.
    virtual void play() {}
    [[nodiscard]] virtual std::size_t waiting() const { return 0; }
    /// Returns the object of a node that is below no anchor, if this mirror made it.
    [[nodiscard]] virtual Object object_of(xgfx::Node /*node*/) const { return {}; }
};

/// `Shown` is what it keeps for each component.
template <typename Component, typename Shown>
class MirrorOf : public Mirror {
public:
    explicit MirrorOf(MirrorContext& its_context)
        : context(its_context), scene(its_context.scene), tracker_(its_context.world.objects) {}

    void update() override {
        tracker_.update([this](Object object, const Component* now, const Component* /*before*/) {
            if (now == nullptr) {
                // It is hidden last, so that what it shares with a newcomer is not made anew.
                gone_.push_back(entries.extract(object));
                return;
            }
            const auto [place, is_new] = entries.try_emplace(object);
            Entry& entry = place->second;
            if (is_new) {
                entry.object = object;
                entry.anchor = context.anchors.acquire(object);
                entry.is_restored = context.occasion >= Occasion::restore ||
                                    context.world.objects.find<const Resumed>(object) != nullptr;
            }
            if (is_new && context.budget <= 0) {
                queue(entry);
            } else {
                context.budget -= is_new ? 1 : 0;
                try_to_show(entry, *now);
            }
        });
        work_through_queue();
        for (const auto& gone : gone_) {
            hide(gone.mapped());
            context.anchors.release(gone.key());
        }
        gone_.clear();
    }

    void find_reloads() override {
        for (auto& [object, entry] : entries) {
            if (std::ranges::any_of(entry.assets, [](const UsedAsset& asset) {
                    return asset.revision != asset.handle.revision();
                })) {
                queue(entry);
            }
        }
    }

    [[nodiscard]] std::size_t waiting() const override { return queue_.size(); }

protected:
    struct Entry : Shown {
        Object object{};
        xgfx::Node anchor{};
        bool is_restored = false;  ///< It came from a save, or was there before the view.
        bool is_queued = false;
        std::vector<UsedAsset> assets{};
    };

    /// Makes or changes what stands for the component. It first asks the context for all its
    /// assets, and returns if that `is_waiting`. It may throw an `Error`.
    virtual void show(Entry& entry, const Component& component) = 0;
    /// Removes what `show` has made, which may be nothing.
    virtual void hide(Entry& entry) = 0;

    /// Has `show` called again.
    void queue(Entry& entry) {
        if (!std::exchange(entry.is_queued, true)) {
            queue_.push_back(entry.object);
        }
    }

    void remove_node(xgfx::Node& node) {
        if (scene.contains(node)) {
            scene.remove(node);
        }
        node = {};
    }

    MirrorContext& context;
    xgfx::Scene& scene;
    ObjectMap<Entry> entries;

private:
    void try_to_show(Entry& entry, const Component& component) {
        context.is_waiting = false;
        context.warnings.guard(entry.object, xcore::type_of<Component>().name,
                               [&] { show(entry, component); });
        entry.assets.assign(context.needed.begin(), context.needed.end());
        context.needed.clear();
        if (context.is_waiting) {
            queue(entry);
        }
    }

    void work_through_queue() {
        for (std::size_t left = queue_.size(); left > 0 && context.budget > 0; --left) {
            const auto found = entries.find(queue_.front());
            queue_.pop_front();
            if (found == entries.end() || !std::exchange(found->second.is_queued, false)) {
                continue;
            }
            Entry& entry = found->second;
            if (std::ranges::any_of(entry.assets,
                                    [](const UsedAsset& asset) { return !asset.handle.ready(); })) {
                queue(entry);
            } else if (const auto* now =
                           context.world.objects.find<const Component>(entry.object)) {
                --context.budget;
                try_to_show(entry, *now);
            }
        }
    }

    xgame::ChangeTracker<Component> tracker_;
    std::deque<Object> queue_;
    std::vector<typename ObjectMap<Entry>::node_type> gone_;
};

using Mirrors = std::vector<std::unique_ptr<Mirror>>;

// Each adds the mirrors of one file, and the loaders of the assets that only those need.
void add_environment_mirror(MirrorContext& context, Mirrors& mirrors);
void add_model_mirror(MirrorContext& context, Mirrors& mirrors);
void add_animation_mirror(MirrorContext& context, Mirrors& mirrors);
void add_primitive_mirror(MirrorContext& context, Mirrors& mirrors);
void add_terrain_mirror(MirrorContext& context, Mirrors& mirrors);
void add_light_mirrors(MirrorContext& context, Mirrors& mirrors);
void add_emitter_mirror(MirrorContext& context, Mirrors& mirrors);
void add_sound_mirrors(MirrorContext& context, Mirrors& mirrors);

}  // namespace xworld::detail
