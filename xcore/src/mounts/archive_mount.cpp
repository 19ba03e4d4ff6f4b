#include <xcore/error.hpp>
#include <xcore/log.hpp>

#include "mounts/mount.hpp"

#include <mutex>

namespace xcore::detail {
namespace {

namespace fs = std::filesystem;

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
        const auto matches = [&](std::string_view name) {
            return name.size() == wanted.size() && to_lower(name) == wanted;
        };
        std::optional<std::string> deeper;
        for (const ArchiveEntry& entry : archive.entries()) {
            if (matches(entry.path)) {
                return entry.path;
            }
            if (matches(std::string_view(entry.path).substr(entry.path.find('/') + 1))) {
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
                log(LogLevel::warning,
                    concat(error.what(), "; the previous version stays mounted"));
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

std::shared_ptr<Mount> mount_archive(const fs::path& file, const ArchiveLimits& limits) {
    return std::make_shared<ArchiveMount>(file, limits);
}

}  // namespace xcore::detail
