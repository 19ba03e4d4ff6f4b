#include "source_folder.hpp"

#include <xcore/detail/file_limit.hpp>
#include <xcore/files/mounts.hpp>

#include "text_tools.hpp"

namespace cook {
namespace {

namespace fs = std::filesystem;
using xgfx::importing::folded_name;

bool is_hidden(std::string_view name) {
    const std::string lower = xcore::to_lower(name);
    return name.starts_with('.') || lower == "thumbs.db" || lower == "desktop.ini" ||
           lower == "__macosx";
}

bool is_editors_file(std::string_view name) {
    static constexpr auto endings = std::to_array<std::string_view>(
        {".afdesign", ".afphoto", ".ase", ".aseprite", ".aup3", ".bak", ".c4d",
         ".kra",      ".ma",      ".max", ".mb",       ".orig", ".psb", ".psd",
         ".sbs",      ".spp",     ".swp", ".tmp",      ".xcf",  ".zpr", ".ztl"});
    const std::string ending = ending_of(name);
    // Blender numbers its backups.
    const bool is_blenders =
        ending.substr(0, ending.find_last_not_of("0123456789") + 1) == ".blend";
    return is_blenders || std::ranges::count(endings, ending) > 0 || name.ends_with('~') ||
           (name.starts_with('#') && name.ends_with('#'));
}

}  // namespace

std::string ending_of(std::string_view path) {
    return xgfx::importing::ending_of(xcore::path_from_utf8(path));
}

SourceFolder::SourceFolder(fs::path folder, fs::path archive)
    : folder_(std::move(folder)), archive_(std::move(archive)) {
    std::vector<fs::path> above{fs::canonical(folder_)};
    list("", above);
    std::ranges::sort(assets_);
}

// Unlike a mount's listing, this one throws, since a game must not be shipped with files missing.
void SourceFolder::list(const std::string& prefix, std::vector<fs::path>& above) {
    for (const fs::path& entry : xcore::list_folder(folder_ / xcore::path_from_utf8(prefix))) {
        const std::string name = xcore::to_utf8(entry.filename());
        const std::string path = prefix + name;
        std::error_code ignored;
        if (fs::equivalent(entry, archive_, ignored)) {
            continue;
        }
        if (fs::is_regular_file(entry, ignored)) {
            by_folded_name_.emplace(folded_name(path), path);
        }
        if (is_hidden(name)) {
            omissions_.push_back({path, "it is hidden"});
        } else if (xcore::normal_path(path) != path || xgfx::importing::as_utf8(name) != name) {
            xcore::reject("cannot pack '", path, "': its name has a backslash or is not UTF-8");
        } else if (fs::is_directory(entry, ignored)) {
            const fs::path real = fs::canonical(entry);
            if (std::ranges::count(above, real) > 0) {
                omissions_.push_back({path, "it links to a folder above it"});
                continue;
            }
            above.push_back(real);
            list(path + '/', above);
            above.pop_back();
        } else if (is_editors_file(name)) {
            omissions_.push_back({path, "it is an editor's source or backup"});
        } else if (fs::is_regular_file(entry, ignored)) {
            assets_.push_back(path);
        } else {
            xcore::reject("cannot pack '", path, "': it is a broken link, or no plain file");
        }
    }
}

std::optional<std::string> SourceFolder::resolve(std::string_view path) const {
    const auto [first, last] = by_folded_name_.equal_range(folded_name(path));
    const auto exact =
        std::find_if(first, last, [path](const auto& entry) { return entry.second == path; });
    return first == last ? std::nullopt : std::optional((exact != last ? exact : first)->second);
}

xcore::Bytes SourceFolder::read(std::string_view path) const {
    return xcore::detail::read_file_up_to(
        folder_ / xcore::path_from_utf8(path),
        static_cast<std::size_t>(xcore::ArchiveLimits().file_bytes));
}

}  // namespace cook
