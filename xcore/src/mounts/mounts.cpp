#include <xcore/error.hpp>
#include <xcore/files/files.hpp>
#include <xcore/files/mounts.hpp>
#include <xcore/files/search_paths.hpp>

#include "mounts/mount.hpp"

#include <atomic>
#include <mutex>

namespace xcore {

struct Mounts::State {
    struct Layer {
        std::shared_ptr<detail::Mount> mount;
        std::uint64_t number;
        std::string inner;
        std::string guest;
    };
    using Layers = std::vector<Layer>;  // The latest is first.

    struct Found {
        std::shared_ptr<detail::Mount> mount{};
        FileStamp stamp{};
    };

    std::mutex mutex;
    // Mounting replaces the whole list, so that nobody holds the lock while using the disk.
    std::shared_ptr<const Layers> current = std::make_shared<Layers>();
    std::atomic<std::uint64_t> revision = 0;

    std::shared_ptr<const Layers> layers() {
        const std::scoped_lock lock(mutex);
        return current;
    }

    void add(const std::filesystem::path& given, const Guest& guest, bool follows_links) {
        // It is made absolute because the working folder may change. Links stay, as they may too.
        std::error_code failure;
        std::filesystem::path place =
            std::filesystem::absolute(SearchPaths::standard().locate(given), failure);
        if (failure) {
            fail(ErrorCode::io, "cannot mount '", to_utf8(given), "': ", failure.message());
        }
        while (place.has_relative_path() && (place.filename().empty() || place.filename() == ".")) {
            place = place.parent_path();
        }
        auto mount = std::filesystem::is_directory(place, failure)
                         ? detail::mount_folder(place, guest.limits.file_bytes, follows_links)
                         : detail::mount_archive(place, guest.limits);
        if (!guest.inner.empty() || guest.shows) {
            mount = detail::mount_part(std::move(mount), guest);
        }

        const std::scoped_lock lock(mutex);
        Layers all{{std::move(mount), revision + 1, guest.inner, guest.name}};
        for (const Layer& layer : *current) {
            if (layer.mount->place() == place && layer.inner == guest.inner &&
                layer.guest == guest.name) {
                all.front().number = layer.number;
            } else {
                all.push_back(layer);
            }
        }
        current = std::make_shared<Layers>(std::move(all));
        ++revision;
    }

    Found find(const std::string& path) {
        const auto all = layers();
        for (const Layer& layer : *all) {
            if (std::optional<FileStamp> stamp = layer.mount->stamp(path)) {
                stamp->mount = layer.number;
                return {layer.mount, *stamp};
            }
        }
        return {};
    }

    [[noreturn]] void fail_to_find(const std::string& path) {
        const auto all = layers();
        std::string places;
        std::optional<std::string> meant;
        for (const Layer& layer : *all) {
            places +=
                concat(places.empty() ? " in '" : " or '", to_utf8(layer.mount->place()), "'");
            if (!meant) {
                meant = layer.mount->suggest(path);
            }
        }
        fail(ErrorCode::not_found, "cannot find '", path, "'",
             all->empty() ? ": no folder or archive is mounted" : places,
             meant && *meant != path ? concat("; did you mean '", *meant, "'?") : "");
    }
};

Mounts::Mounts() : state_(std::make_unique<State>()) {}
Mounts::Mounts(Mounts&&) noexcept = default;
Mounts& Mounts::operator=(Mounts&&) noexcept = default;
Mounts::~Mounts() = default;

void Mounts::mount(const std::filesystem::path& folder_or_archive, const ArchiveLimits& limits,
                   std::string_view inner) {
    state_->add(folder_or_archive, {.inner = normal_path(inner), .limits = limits}, true);
}

void Mounts::mount_guest(const std::filesystem::path& folder_or_archive, const Guest& guest) {
    if (guest.name.empty()) {
        reject("a guest of the mounts needs a name");
    }
    state_->add(folder_or_archive,
                {guest.name, normal_path(guest.inner), guest.limits, guest.shows}, false);
}

void Mounts::unmount_guest(std::string_view name) {
    const std::scoped_lock lock(state_->mutex);
    State::Layers layers = *state_->current;
    const auto is_named = [name](const State::Layer& layer) { return layer.guest == name; };
    if (!name.empty() && std::erase_if(layers, is_named) > 0) {
        state_->current = std::make_shared<State::Layers>(std::move(layers));
        ++state_->revision;
    }
}

std::string Mounts::guest_of(std::string_view path) const {
    try {
        const std::string normal = normal_path(path);
        const auto layers = state_->layers();
        const auto found = std::ranges::find_if(*layers, [&](const State::Layer& layer) {
            return layer.mount->stamp(normal).has_value();
        });
        return found != layers->end() ? found->guest : "";
    } catch (const Error&) {
        return "";  // Nobody gives a path that climbs out.
    }
}

std::uint64_t Mounts::revision() const {
    return state_->revision;
}

bool Mounts::contains(std::string_view path) const {
    return stamp(path).has_value();
}

Bytes Mounts::read(std::string_view path) const {
    const std::string normal = normal_path(path);
    const State::Found found = state_->find(normal);
    if (!found.mount) {
        state_->fail_to_find(normal);
    }
    return found.mount->read(normal);
}

std::vector<std::string> Mounts::list(std::string_view folder) const {
    std::string prefix = normal_path(folder);
    prefix += prefix.empty() ? "" : "/";
    std::vector<std::string> paths;
    const auto layers = state_->layers();
    for (const State::Layer& layer : *layers) {
        layer.mount->list(prefix, paths);
    }
    std::ranges::sort(paths);
    paths.erase(std::ranges::unique(paths).begin(), paths.end());
    return paths;
}

std::optional<std::filesystem::path> Mounts::locate(std::string_view path) const {
    const std::string normal = normal_path(path);
    const State::Found found = state_->find(normal);
    return found.mount ? found.mount->locate(normal) : std::nullopt;
}

std::optional<FileStamp> Mounts::stamp(std::string_view path) const {
    const State::Found found = state_->find(normal_path(path));
    return found.mount ? std::optional(found.stamp) : std::nullopt;
}

}  // namespace xcore
