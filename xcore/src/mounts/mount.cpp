#include "mounts/mount.hpp"

#include <xcore/detail/file_limit.hpp>
#include <xcore/log.hpp>

#include <chrono>
#include <mutex>

namespace xcore::detail {
namespace {

namespace fs = std::filesystem;

std::optional<FileStamp> stamp_on_disk(const fs::path& file) {
    using namespace std::chrono_literals;
    std::error_code failure;
    const std::uint64_t size = fs::file_size(file, failure);
    const fs::file_time_type time = failure ? fs::file_time_type() : fs::last_write_time(file, failure);
    if (failure) {
        return std::nullopt;
    }
    // File times advance in steps: of two seconds on FAT, and of the system's timer elsewhere.
    const auto step = time.time_since_epoch() % 1s == 0s ? 2000ms : 20ms;
    const auto now = fs::file_time_type::clock::now();
    return FileStamp{.size = size,
                     .version = static_cast<std::int64_t>(time.time_since_epoch().count()),
                     .is_fresh = time > now - step && time < now + step};
}

// Returns the names in a folder, or none if it cannot be read.
std::vector<std::string> names_in(const fs::path& folder) {
    std::vector<std::string> names;
    std::error_code failure;
    for (fs::directory_iterator entry(folder, failure);
         !failure && entry != fs::directory_iterator(); entry.increment(failure)) {
        names.push_back(to_utf8(entry->path().filename()));
    }
    return names;
}

std::string with_case_swapped(std::string text) {
    for (char& letter : text) {
        if ((letter >= 'A' && letter <= 'Z') || (letter >= 'a' && letter <= 'z')) {
            letter = static_cast<char>(letter ^ ('a' - 'A'));
        }
    }
    return text;
}

class FolderMount final : public Mount {
public:
    FolderMount(const fs::path& folder, std::uint64_t largest_file)
        : Mount(folder),
          largest_file_(static_cast<std::size_t>(std::min<std::uint64_t>(largest_file, SIZE_MAX))) {}

    std::optional<FileStamp> stamp(const std::string& path) override {
        return stamp_on_disk(on_disk(path));
    }

    Bytes read(const std::string& path) override {
        // Where the disk ignores case, a wrong spelling would work until the game is packed.
        if (std::error_code ignored; fs::exists(on_disk(with_case_swapped(path)), ignored)) {
            if (const auto real = suggest(path); real && *real != path) {
                fail(ErrorCode::not_found, "cannot find '", path, "'; did you mean '", *real, "'?");
            }
        }
        return read_file_up_to(on_disk(path), largest_file_);
    }

    void list(const std::string& prefix, std::vector<std::string>& paths) override {
        std::vector<fs::path> above;
        list_below(prefix, above, paths);
    }

    std::optional<fs::path> locate(const std::string& path) override { return on_disk(path); }

    std::optional<std::string> suggest(const std::string& path) override {
        std::string real;
        for (const fs::path& part : path_from_utf8(path)) {
            const std::vector<std::string> names = names_in(on_disk(real));
            auto name = std::ranges::find(names, to_utf8(part));
            if (name == names.end()) {
                name = std::ranges::find(names, to_lower(to_utf8(part)), to_lower);
            }
            if (name == names.end()) {
                return std::nullopt;
            }
            real += concat(real.empty() ? "" : "/", *name);
        }
        return stamp(real) ? std::optional(real) : std::nullopt;
    }

private:
    [[nodiscard]] fs::path on_disk(const std::string& path) const {
        return place() / path_from_utf8(path);
    }

    // Links are followed, except to a folder that is already being listed.
    void list_below(const std::string& prefix, std::vector<fs::path>& above,
                    std::vector<std::string>& paths) const {
        std::error_code failure;
        const fs::path folder = fs::canonical(on_disk(prefix), failure);
        if (failure || std::ranges::find(above, folder) != above.end()) {
            return;
        }
        above.push_back(folder);
        for (const std::string& name : names_in(folder)) {
            const fs::file_status status = fs::status(folder / path_from_utf8(name), failure);
            if (fs::is_directory(status)) {
                list_below(concat(prefix, name, "/"), above, paths);
            } else if (fs::is_regular_file(status)) {
                paths.push_back(prefix + name);
            }
        }
        above.pop_back();
    }

    std::size_t largest_file_;
};

class ArchiveMount final : public Mount {
public:
    ArchiveMount(const fs::path& file, const ArchiveLimits& limits)
        : Mount(file), limits_(limits), seen_(stamp_on_disk(file)), archive_(file, limits) {}

    std::optional<FileStamp> stamp(const std::string& path) override {
        const Archive archive = current();
        const ArchiveEntry* entry = archive.find(path);
        if (entry == nullptr) {
            return std::nullopt;
        }
        return FileStamp{.size = entry->size, .version = entry->crc};
    }

    Bytes read(const std::string& path) override { return current().read(path); }

    void list(const std::string& prefix, std::vector<std::string>& paths) override {
        const Archive archive = current();
        for (const ArchiveEntry& entry : archive.entries()) {
            if (entry.path.starts_with(prefix)) {
                paths.push_back(entry.path);
            }
        }
    }

    std::optional<fs::path> locate(const std::string& /*path*/) override { return std::nullopt; }

    // People often zip a folder where they meant to zip what is in it.
    std::optional<std::string> suggest(const std::string& path) override {
        const Archive archive = current();
        const std::string wanted = to_lower(path);
        std::optional<std::string> deeper;
        for (const ArchiveEntry& entry : archive.entries()) {
            const std::string name = to_lower(entry.path);
            if (name == wanted) {
                return entry.path;
            }
            if (std::string_view(name).substr(name.find('/') + 1) == wanted) {
                deeper = entry.path;
            }
        }
        return deeper;
    }

private:
    // Returns the newest version of the archive that could be opened.
    Archive current() {
        std::unique_lock lock(mutex_);
        const std::optional<FileStamp> now = stamp_on_disk(place());
        const bool differs = now != seen_;
        if (!now || (!differs && seen_ && !seen_->is_fresh)) {
            return archive_;
        }
        seen_ = now;
        try {
            archive_ = Archive(place(), limits_);
            return archive_;
        } catch (const Error& error) {
            Archive previous = archive_;
            lock.unlock();
            if (differs) {
                log(LogLevel::warning, concat(error.what(), "; the previous version stays mounted"));
            }
            return previous;
        }
    }

    ArchiveLimits limits_;
    std::mutex mutex_;
    std::optional<FileStamp> seen_;
    Archive archive_;
};

}  // namespace

std::shared_ptr<Mount> open_mount(const fs::path& place, const ArchiveLimits& limits) {
    if (std::error_code ignored; fs::is_directory(place, ignored)) {
        return std::make_shared<FolderMount>(place, limits.file_bytes);
    }
    return std::make_shared<ArchiveMount>(place, limits);
}

}  // namespace xcore::detail
