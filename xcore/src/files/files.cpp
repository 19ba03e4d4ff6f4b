#include <xcore/files/files.hpp>
#include <xcore/text.hpp>

#include "files/platform.hpp"

#include <algorithm>
#include <random>

namespace xcore {

namespace fs = std::filesystem;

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

    std::error_code failure;
    const fs::path target = fs::exists(old) ? fs::canonical(path, failure) : path;
    const fs::path draft =
        target.parent_path() / concat(".xengine-", std::random_device{}(), ".tmp");
    if (!failure) {
        failure = platform::write_new_file(draft, bytes);
    }
    if (!failure) {
        if (fs::exists(old)) {
            fs::permissions(draft, old.permissions(), ignored);
        }
        fs::rename(draft, target, failure);
    }
    if (failure) {
        fs::remove(draft, ignored);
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
