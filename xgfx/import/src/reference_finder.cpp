#include "reference_finder.hpp"

#include <xcore/detail/file_limit.hpp>
#include <xcore/files/files.hpp>
#include <xcore/files/mounts.hpp>

#include "import_limits.hpp"
#include "text_tools.hpp"

#include <algorithm>
#include <charconv>

namespace xgfx::importing {
namespace {

namespace fs = std::filesystem;

std::string without_escapes(std::string_view text) {
    std::string plain;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const std::string_view digits = text.substr(index + 1, 2);
        unsigned code = 0;
        if (text[index] == '%' && digits.size() == 2 &&
            std::from_chars(digits.data(), digits.data() + 2, code, 16).ptr == digits.data() + 2) {
            plain += static_cast<char>(code);
            index += 2;
        } else {
            plain += text[index];
        }
    }
    return plain;
}

// Some exporters put blanks or quotes round a name.
std::string trimmed(std::string_view text) {
    constexpr std::string_view padding = " \t\r\n\"";
    text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
    return std::string(text.substr(0, text.find_last_not_of(padding) + 1));
}

fs::path as_path(std::string text) {
    std::ranges::replace(text, '\\', '/');
    std::ranges::replace(text, '\0', '?');
    if (text.starts_with("file://")) {
        text.erase(0, std::string_view("file://").size());
    }
    return xcore::path_from_utf8(as_utf8(text)).lexically_normal();
}

// The entry of `folder` with that name, or failing that with that name in another letter case or
// Unicode form. macOS writes an accented letter as two code points where other systems write one.
fs::path entry_called(const fs::path& folder, const fs::path& name) {
    std::error_code failure;
    if (fs::exists(folder / name, failure)) {
        return folder / name;
    }
    const std::string wanted = folded_name(xcore::to_utf8(name));
    for (fs::directory_iterator entry(folder, failure);
         !failure && entry != fs::directory_iterator(); entry.increment(failure)) {
        if (folded_name(xcore::to_utf8(entry->path().filename())) == wanted) {
            return entry->path();
        }
    }
    return folder / name;
}

// It is empty if the path leads out of the tree.
std::string path_in_tree(const fs::path& path) {
    try {
        return xcore::normal_path(xcore::to_utf8(path));
    } catch (const xcore::Error&) {
        return {};
    }
}

bool is_file(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

fs::path absolute_folder(const fs::path& folder) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(folder.empty() ? "." : folder, ignored), ignored);
}

}  // namespace

ReferenceFinder::ReferenceFinder(const fs::path& model, const ImportOptions& options,
                                 const xcore::FileReader* tree)
    : media_folder_(model.filename().replace_extension(".fbm")),
      allow_outside_(options.allow_outside_folder && tree == nullptr),
      tree_(tree),
      tree_folder_(model.parent_path()) {
    if (has_tree()) {
        return;
    }
    if (model.has_parent_path()) {
        folders_.push_back(absolute_folder(model.parent_path()));
    }
    for (const fs::path& folder : options.search_paths) {
        folders_.push_back(absolute_folder(folder));
    }
}

std::optional<fs::path> ReferenceFinder::find(std::string_view reference) const {
    constexpr std::size_t longest_path = 4096;
    constexpr std::ptrdiff_t most_folders = 128;
    if (reference.size() > longest_path) {
        return std::nullopt;
    }
    std::vector<fs::path> spellings{as_path(without_escapes(trimmed(reference))),
                                    as_path(trimmed(reference)), as_path(std::string(reference))};
    spellings.erase(std::ranges::unique(spellings).begin(), spellings.end());
    for (const fs::path& path : spellings) {
        if (std::distance(path.begin(), path.end()) > most_folders) {
            continue;
        }
        if (auto found = path.is_absolute() && is_allowed(path) ? accepted(path) : std::nullopt) {
            return found;
        }
        // All of the path first, then ever less of its start, down to the name alone.
        std::vector<fs::path> endings;
        for (fs::path rest = path.relative_path(); !rest.empty(); rest = rest.parent_path()) {
            endings.insert(endings.begin(),
                           endings.empty() ? rest.filename() : rest.filename() / endings.front());
        }
        endings.push_back("textures" / path.filename());
        endings.push_back(media_folder_ / path.filename());
        for (const fs::path& ending : endings) {
            if (auto found = has_tree() ? find_in_tree(ending) : find_relative(ending)) {
                return found;
            }
        }
    }
    return std::nullopt;
}

// A tree cannot be listed, so of the other letter cases only the lower is tried.
std::optional<fs::path> ReferenceFinder::find_in_tree(const fs::path& relative) const {
    const std::string spelling = xcore::to_utf8(relative);
    if (spelling.find(':') != std::string::npos) {
        return std::nullopt;  // It still has a drive or the scheme of a URL.
    }
    for (const std::string& name : {spelling, xcore::to_lower(spelling)}) {
        const std::string key = path_in_tree(tree_folder_ / xcore::path_from_utf8(name));
        if (key.empty()) {
            continue;
        }
        auto known = tree_files_.find(key);
        if (known == tree_files_.end()) {
            known = tree_files_.emplace(key, (*tree_)(key)).first;
        }
        if (known->second) {
            return xcore::path_from_utf8(key);
        }
    }
    return std::nullopt;
}

xcore::Bytes ReferenceFinder::read(const fs::path& found) const {
    if (!has_tree()) {
        return xcore::detail::read_file_up_to(found, max_file_size);
    }
    return tree_files_.at(path_in_tree(found)).value_or(xcore::Bytes());
}

std::optional<fs::path> ReferenceFinder::find_relative(const fs::path& relative) const {
    for (fs::path path : folders_) {
        if (!is_allowed((path / relative).lexically_normal())) {
            continue;
        }
        for (const fs::path& name : relative) {
            path = entry_called(path, name);
        }
        if (auto found = accepted(path)) {
            return found;
        }
    }
    return std::nullopt;
}

std::optional<fs::path> ReferenceFinder::accepted(const fs::path& path) const {
    std::error_code failure;
    fs::path real = fs::canonical(path, failure);
    if (failure || !is_file(real) || !(follow_any_link_ || is_allowed(real))) {
        return std::nullopt;
    }
    return real;
}

bool ReferenceFinder::leads_outside(std::string_view reference) const {
    if (has_tree() || reference.starts_with("..")) {
        return !has_tree();
    }
    ReferenceFinder lenient = *this;
    lenient.follow_any_link_ = true;
    return lenient.find(reference).has_value();
}

bool ReferenceFinder::is_allowed(const fs::path& path) const {
    return allow_outside_ || std::ranges::any_of(folders_, [&path](const fs::path& folder) {
               const fs::path inside = path.lexically_relative(folder);
               return !inside.empty() && *inside.begin() != "..";
           });
}

std::string_view file_name_of(std::string_view reference) {
    return reference.substr(reference.find_last_of("/\\") + 1);
}

}  // namespace xgfx::importing
