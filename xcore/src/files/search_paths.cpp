#include <xcore/error.hpp>
#include <xcore/files/files.hpp>
#include <xcore/files/search_paths.hpp>
#include <xcore/text.hpp>

namespace xcore {

namespace fs = std::filesystem;

SearchPaths SearchPaths::standard() {
    SearchPaths paths;
    paths.add({});
    if (fs::path folder = executable_folder(); !folder.empty()) {
        paths.add(std::move(folder));
    }
    return paths;
}

void SearchPaths::add(fs::path folder) {
    folders_.push_back(std::move(folder));
}

std::optional<fs::path> SearchPaths::find(const fs::path& path) const {
    std::error_code ignored;
    if (path.is_absolute() || path.empty()) {
        return fs::exists(path, ignored) ? std::optional(path) : std::nullopt;
    }
    for (const fs::path& folder : folders_) {
        if (fs::exists(folder / path, ignored)) {
            return folder / path;
        }
    }
    return std::nullopt;
}

fs::path SearchPaths::locate(const fs::path& path) const {
    if (auto found = find(path)) {
        return *std::move(found);
    }
    std::string message = concat("cannot find '", to_utf8(path), "'");
    if (path.is_relative()) {
        const char* separator = " in ";
        for (const fs::path& folder : folders_) {
            message += separator;
            message += folder.empty() ? "the working folder" : concat("'", to_utf8(folder), "'");
            separator = " or ";
        }
    }
    fail(ErrorCode::not_found, message);
}

}  // namespace xcore
