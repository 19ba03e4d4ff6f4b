#include <xcore/detail/file_limit.hpp>

#include "mounts/mount.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <mutex>
#include <set>

namespace xcore::detail {
namespace {

namespace fs = std::filesystem;

// File times advance in steps: of two seconds on FAT, and of the system's timer elsewhere.
bool is_fresh(fs::file_time_type time) {
    using namespace std::chrono_literals;
    const auto step = time.time_since_epoch() % 1s == 0s ? 2000ms : 20ms;
    const auto now = fs::file_time_type::clock::now();
    return time > now - step && time < now + step;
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

/// Finds how the disk spells a name. It remembers each folder's names until the folder changes, so
/// that loading all of a large folder lists it only once.
class Spellings {
public:
    /// Returns `name` if the folder has it, and otherwise a name that differs only in case.
    std::optional<std::string> find(const fs::path& folder, const std::string& name) {
        std::error_code ignored;
        const fs::file_time_type time = fs::last_write_time(folder, ignored);
        const std::scoped_lock lock(mutex_);
        Listing& listing = listings_[folder];
        if (listing.time != time) {
            listing = {.time = is_fresh(time) ? std::nullopt : std::optional(time)};
            for (const std::string& real : names_in(folder)) {
                listing.names.emplace(to_lower(real), real);
            }
        }
        const std::string lower = to_lower(name);
        if (listing.names.contains({lower, name})) {
            return name;
        }
        const auto other = listing.names.lower_bound({lower, ""});
        if (other == listing.names.end() || other->first != lower) {
            return std::nullopt;
        }
        return other->second;
    }

private:
    struct Listing {
        std::optional<fs::file_time_type> time{};
        std::set<std::pair<std::string, std::string>> names{};  // In lower case, and as they are.
    };

    std::mutex mutex_;
    std::map<fs::path, Listing> listings_;
};

class FolderMount final : public Mount {
public:
    FolderMount(const fs::path& folder, std::uint64_t largest_file, bool follows_links)
        : Mount(folder),
          largest_file_(static_cast<std::size_t>(std::min<std::uint64_t>(largest_file, SIZE_MAX))),
          follows_links_(follows_links) {}

    std::optional<FileStamp> stamp(const std::string& path) override {
        const std::optional<FileStamp> found = stamp_on_disk(on_disk(path));
        return found && !is_barred(path) ? found : std::nullopt;
    }

    Bytes read(const std::string& path) override {
        // Where the disk ignores case, a wrong spelling would work until the game is packed.
        const std::string swapped = with_case_swapped(path);
        if (std::error_code ignored; swapped != path && fs::exists(on_disk(swapped), ignored)) {
            if (const auto real = suggest(path); real && *real != path) {
                fail(ErrorCode::not_found, "cannot find '", path, "'; did you mean '", *real, "'?");
            }
        }
        return read_file_up_to(on_disk(path), largest_file_);
    }

    void list(const std::string& prefix, std::vector<std::string>& paths) override {
        if (std::vector<fs::path> above; !is_barred(prefix)) {
            list_below(prefix, above, paths);
        }
    }

    std::optional<fs::path> locate(const std::string& path) override { return on_disk(path); }

    std::optional<std::string> suggest(const std::string& path) override {
        std::string real;
        for (const fs::path& part : path_from_utf8(path)) {
            const std::optional<std::string> name = spellings_.find(on_disk(real), to_utf8(part));
            if (!name) {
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

    // Returns whether the path goes through a link that may not be followed.
    [[nodiscard]] bool is_barred(const std::string& path) const {
        if (follows_links_) {
            return false;
        }
        fs::path reached = place();
        return std::ranges::any_of(path_from_utf8(path), [&reached](const fs::path& part) {
            std::error_code ignored;
            reached /= part;
            return fs::is_symlink(reached, ignored);
        });
    }

    // No link is followed to a folder that is already being listed.
    void list_below(const std::string& prefix, std::vector<fs::path>& above,
                    std::vector<std::string>& paths) const {
        std::error_code failure;
        const fs::path folder = fs::canonical(on_disk(prefix), failure);
        if (failure || std::ranges::find(above, folder) != above.end()) {
            return;
        }
        above.push_back(folder);
        for (const std::string& name : names_in(folder)) {
            const fs::path entry = folder / path_from_utf8(name);
            const fs::file_status status =
                follows_links_ ? fs::status(entry, failure) : fs::symlink_status(entry, failure);
            if (fs::is_directory(status)) {
                list_below(concat(prefix, name, "/"), above, paths);
            } else if (fs::is_regular_file(status)) {
                paths.push_back(prefix + name);
            }
        }
        above.pop_back();
    }

    std::size_t largest_file_;
    bool follows_links_;
    Spellings spellings_;
};

}  // namespace

std::optional<FileStamp> stamp_on_disk(const fs::path& file) {
    std::error_code failure;
    const std::uint64_t size = fs::file_size(file, failure);
    const auto time = failure ? fs::file_time_type() : fs::last_write_time(file, failure);
    if (failure) {
        return std::nullopt;
    }
    return FileStamp{.size = size,
                     .version = static_cast<std::int64_t>(time.time_since_epoch().count()),
                     .is_fresh = is_fresh(time)};
}

std::shared_ptr<Mount> mount_folder(const fs::path& folder, std::uint64_t largest_file,
                                    bool follows_links) {
    return std::make_shared<FolderMount>(folder, largest_file, follows_links);
}

}  // namespace xcore::detail
