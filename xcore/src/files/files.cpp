#include <xcore/files/files.hpp>
#include <xcore/text.hpp>

#include "files/platform.hpp"

#include <algorithm>
#include <random>

namespace xcore {

namespace fs = std::filesystem;

namespace {

// A draft's name has a number between these.
constexpr std::string_view draft_prefix = ".xengine-";
constexpr std::string_view draft_suffix = ".tmp";

// On Windows a name need not be valid Unicode, so it is compared as it is.
bool is_draft_name(const fs::path::string_type& name) {
    const auto is_digit = [](auto letter) { return letter >= '0' && letter <= '9'; };
    return name.size() > draft_prefix.size() + draft_suffix.size() &&
           std::equal(draft_prefix.begin(), draft_prefix.end(), name.begin()) &&
           std::equal(draft_suffix.rbegin(), draft_suffix.rend(), name.rbegin()) &&
           std::all_of(name.begin() + std::ssize(draft_prefix),
                       name.end() - std::ssize(draft_suffix), is_digit);
}

void remove_abandoned_drafts(const fs::path& folder) {
    std::error_code failure;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, failure);
         !failure && entry != fs::directory_iterator(); entry.increment(failure)) {
        if (is_draft_name(entry->path().filename().native())) {
            platform::remove_if_abandoned(entry->path());
        }
    }
}

// A rename asks only the folder for permission. An administrator may write any file, but is not to
// lose one that is marked read-only either.
bool is_read_only(const fs::path& path, const fs::file_status& status) {
    constexpr fs::perms anyone_writes =
        fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    return (status.permissions() & anyone_writes) == fs::perms::none ||
           platform::is_write_denied(path);
}

}  // namespace

Error platform::file_error(const char* action, const fs::path& path, std::error_code reason) {
    const bool missing = reason == std::errc::no_such_file_or_directory;
    return {missing ? ErrorCode::not_found : ErrorCode::io,
            concat("cannot ", action, " '", to_utf8(path), "': ", reason.message())};
}

fs::path path_from_utf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

std::string to_utf8(const fs::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

Bytes read_file(const fs::path& path) {
    return platform::read_file(path);
}

void write_file(const fs::path& path, ByteView bytes) {
    std::error_code ignored;
    const fs::file_status old = fs::status(path, ignored);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        // Renaming over a device or a pipe would destroy it.
        const auto reason =
            fs::is_directory(old) ? std::errc::is_a_directory : std::errc::not_supported;
        throw platform::file_error("write", path, std::make_error_code(reason));
    }
    if (fs::exists(old) && is_read_only(path, old)) {
        fail(ErrorCode::io, "cannot write '", to_utf8(path), "': it is read-only");
    }

    std::error_code failure;
    const fs::path target = fs::exists(old) ? fs::canonical(path, failure) : path;
    const fs::path draft =
        target.parent_path() / concat(draft_prefix, std::random_device{}(), draft_suffix);
    if (!failure) {
        // This comes first, in case the drafts are what has filled the disk.
        remove_abandoned_drafts(target.parent_path());
        failure = platform::replace_through(draft, target, bytes);
    }
    if (failure) {
        platform::remove_if_abandoned(draft);
        throw platform::file_error("write", path, failure);
    }
}

std::vector<fs::path> list_folder(const fs::path& folder) {
    std::vector<fs::path> entries;
    std::error_code failure;
    for (fs::directory_iterator entry(folder, failure);
         !failure && entry != fs::directory_iterator(); entry.increment(failure)) {
        entries.push_back(entry->path());
    }
    if (failure) {
        throw platform::file_error("list", folder, failure);
    }
    std::ranges::sort(entries);
    return entries;
}

fs::path executable_folder() {
    return platform::executable_path().parent_path();
}

}  // namespace xcore
