#include <xcore/error.hpp>
#include <xcore/files/mounts.hpp>

namespace xcore {
namespace {

bool has_drive_letter(std::string_view path) {
    return path.size() >= 2 && path[1] == ':' &&
           ((path[0] >= 'A' && path[0] <= 'Z') || (path[0] >= 'a' && path[0] <= 'z'));
}

}  // namespace

std::string normal_path(std::string_view path) {
    if (const std::size_t zero = path.find('\0'); zero != std::string_view::npos) {
        reject("the path '", path.substr(0, zero), "' goes on with a zero byte");
    }
    std::string normal;
    for (std::size_t start = 0; start < path.size();) {
        const std::size_t end = std::min(path.find_first_of("/\\", start), path.size());
        const std::string_view part = path.substr(start, end - start);
        start = end + 1;
        if (part == ".." && !normal.empty()) {
            const std::size_t slash = normal.rfind('/');
            normal.resize(slash == std::string::npos ? 0 : slash);
        } else if (part.starts_with("..") && part.find_first_not_of(". ") == std::string::npos) {
            // Windows drops the blanks from ".. ".
            reject("the path '", path, "' climbs out of its folder or archive");
        } else if (!part.empty() && part != ".") {
            normal += normal.empty() ? "" : "/";
            normal += part;
        }
    }
    if (path.starts_with('/') || path.starts_with('\\') || has_drive_letter(path) ||
        has_drive_letter(normal)) {
        reject("the path '", path, "' is absolute, but must be relative to its folder or archive");
    }
    return normal;
}

}  // namespace xcore
