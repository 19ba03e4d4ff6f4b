#pragma once

#include <xcore/assets/asset.hpp>
#include <xcore/assets/asset_source.hpp>
#include <xcore/files/mounts.hpp>

namespace xcore {

struct AssetOptions {
    /// How many threads load, as for `Tasks`. With 0, `update` and those who wait do the loading.
    std::optional<unsigned> threads{};
    /// How long an asset stays after its last handle has gone, in case it is asked for again.
    double keep_seconds = 5.0;
    /// The time between two looks for changed files. Each look covers the next 500 assets.
    double watch_seconds = 0.25;
};

/// Loads assets by path, once each and in the background. It frees those that are unused, and
/// reloads those whose files change. One thread at a time uses it.
class Assets {
public:
    Assets() : Assets(AssetOptions{}) {}
    explicit Assets(const AssetOptions& options);
    Assets(Assets&&) noexcept;
    Assets& operator=(Assets&&) noexcept;
    /// Waits for running loaders, whose next use of their source throws. Assets that are ready keep
    /// their values, and the others fail.
    ~Assets();

    /// Returns the folders and archives that assets come from. At first there are none.
    [[nodiscard]] Mounts& files();
    [[nodiscard]] const Mounts& files() const;

    /// Says how to make a `T` for a kind of asset, such as "image". A kind may have a loader for
    /// each of several types, and a type one for each of several kinds. Adding both again replaces
    /// the loader. It runs on any thread, several times at once, and reports failure by throwing.
    /// Values may be destroyed on any thread. The placeholder stands in for an asset that fails.
    template <typename T>
    void add_loader(std::string_view kind, std::function<T(AssetSource&)> loader,
                    std::optional<T> placeholder = {}) {
        if (!loader) {
            reject("the loader for '", kind, "' is an empty function");
        }
        add_any_loader(
            detail::type_key<T>(), kind,
            [make = std::move(loader)](AssetSource& source) -> std::shared_ptr<const void> {
                return std::make_shared<T>(make(source));
            },
            placeholder ? std::make_shared<T>(*std::move(placeholder)) : nullptr);
    }
    template <typename T>
    [[nodiscard]] bool has_loader(std::string_view kind = {}) const {
        return has_any_loader(detail::type_key<T>(), kind);
    }

    /// Returns the asset at once, and starts to load it unless that has been done. Without a
    /// `kind`, it uses the first loader that was added for `T`. It throws only if there is no such
    /// loader: a bad path or file gives an asset that has failed.
    template <typename T>
    Asset<T> load(std::string_view path, std::string_view kind = {}) {
        return load_any(detail::type_key<T>(), path, kind).template as<T>();
    }
    /// Loads the path with each loader of that kind, of which there may be none.
    std::vector<AssetHandle> load_all(std::string_view path, std::string_view kind);

    /// Makes `value` the asset that `load` gives for this path and kind, also for the handles that
    /// exist. It needs neither a file nor a loader, and stays until `release` is called.
    template <typename T>
    // NOLINTNEXTLINE(performance-unnecessary-value-param): only some types have no move.
    Asset<T> put(std::string_view path, T value, std::string_view kind = {}) {
        return put_any(detail::type_key<T>(), path, kind, std::make_shared<T>(std::move(value)))
            .template as<T>();
    }
    /// Lets an asset that `put` made be freed once it is unused.
    void release(const AssetHandle& asset);

    /// Publishes finished reloads, frees unused assets, and has files checked in the background.
    /// Call it once a frame.
    void update();

    /// Returns how far loading has come, from 0 to 1. It is 1 only when nothing is loading, and
    /// until then it never falls, even if more is asked for.
    [[nodiscard]] float progress();
    /// Returns once nothing is loading. The caller's thread helps.
    void wait();

    /// Returns the assets that have become ready or changed since the call that set `cursor`, each
    /// once. Keep a cursor for each consumer, starting at 0. It costs only what it returns.
    [[nodiscard]] std::vector<AssetHandle> changed_since(std::uint64_t& cursor) const;

    /// Starts or stops the search for changed files, which is on at first, except on the web. A new
    /// mount reloads what it overrides either way.
    void set_watching(bool on);
    /// Checks the files of all assets in use now, and returns when the changed ones are reloaded.
    void reload();

    /// Returns how many assets are held, with those that are loading or waiting to be freed.
    [[nodiscard]] std::size_t size() const;

private:
    struct State;

    void add_any_loader(const detail::TypeKey& type, std::string_view kind,
                        std::function<std::shared_ptr<const void>(AssetSource&)> loader,
                        std::shared_ptr<const void> placeholder);
    [[nodiscard]] bool has_any_loader(const detail::TypeKey& type, std::string_view kind) const;
    AssetHandle load_any(const detail::TypeKey& type, std::string_view path, std::string_view kind);
    AssetHandle put_any(const detail::TypeKey& type, std::string_view path, std::string_view kind,
                        std::shared_ptr<const void> value);

    std::unique_ptr<State> state_;
};

}  // namespace xcore
