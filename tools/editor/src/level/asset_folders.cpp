// A level's paths are relative to the game's mounts, which only the game knows. So each text in the
// level, its prefabs and the files beside it is tried as a path in each folder above it, and the
// fewest folders that hold all the files that were found are taken: a greedy set cover.

#include "level/asset_folders.hpp"

#include <xcore/error.hpp>
#include <xcore/fields/value.hpp>
#include <xcore/files/files.hpp>
#include <xcore/files/mounts.hpp>
#include <xworld/levels.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace xeditor {
namespace {

namespace fs = std::filesystem;

constexpr int max_folders_up = 8;
constexpr std::size_t max_neighbours = 32;
constexpr std::uintmax_t max_neighbour_bytes = 256 << 10;
// What the level itself needs outweighs all that its neighbours suggest.
constexpr std::int64_t own_weight = 1'000'000;

bool is_json_name(const fs::path& file) {
    return xcore::to_lower(xcore::to_utf8(file.extension())) == ".json";
}

class FolderSearch {
public:
    explicit FolderSearch(fs::path folder) {
        std::error_code ignored;
        for (int up = 0; up < max_folders_up && (up == 0 || folder.has_relative_path()); ++up) {
            candidates_.push_back(folder);
            if (fs::is_directory(folder / "assets", ignored)) {
                candidates_.push_back(folder / "assets");
            }
            folder = folder.parent_path();
        }
    }

    /// Notes the paths in a file, and in the prefabs that it names.
    void read(const fs::path& first, std::int64_t weight, std::uintmax_t max_bytes) {
        for (pending_ = {first}; !pending_.empty();) {
            const fs::path file = std::move(pending_.back());
            pending_.pop_back();
            std::error_code failure;  // The size is then the largest number.
            try {
                if (fs::file_size(file, failure) <= max_bytes) {
                    scan(xcore::parse_json(xcore::text_of(xcore::read_file(file))), weight);
                }
            } catch (const xcore::Error&) {
                continue;  // If the level needs the file, loading it says what is wrong.
            }
        }
    }

    /// Takes the folder that holds most of what is still lacking, the nearest of equals.
    std::optional<fs::path> take_best() {
        std::vector<std::int64_t> scores(candidates_.size());
        for (const auto& [path, found] : found_) {
            for (const std::size_t folder : found.folders) {
                scores[folder] += found.weight;
            }
        }
        const auto best =
            static_cast<std::size_t>(std::ranges::max_element(scores) - scores.begin());
        if (scores[best] == 0) {
            return std::nullopt;
        }
        std::erase_if(found_,
                      [best](const auto& entry) { return entry.second.folders.contains(best); });
        return candidates_[best];
    }

private:
    struct Found {
        std::int64_t weight = 0;
        std::set<std::size_t> folders{};
    };

    void scan(const xcore::Value& value, std::int64_t weight) {
        if (value.is_text()) {
            try_path(value.as_text(), weight);
        } else if (value.is_list()) {
            for (const xcore::Value& item : value.as_list()) {
                scan(item, weight);
            }
        } else if (value.is_map()) {
            for (const xcore::Value::Member& member : value.as_map()) {
                scan(member.value, weight);
            }
        }
    }

    void try_path(const std::string& text, std::int64_t weight) {
        if (text.find('.') == std::string::npos || found_.contains(text)) {
            return;
        }
        Found& found = found_[text] = {weight};
        fs::path path;
        try {
            path = xcore::path_from_utf8(xcore::normal_path(text));
        } catch (const xcore::Error&) {
            return;  // It is no path in any mount.
        }
        for (std::size_t folder = 0; folder < candidates_.size(); ++folder) {
            if (std::error_code ignored; fs::is_regular_file(candidates_[folder] / path, ignored)) {
                found.folders.insert(folder);
            }
        }
        if (!found.folders.empty() && is_json_name(path)) {
            pending_.push_back(candidates_[*found.folders.begin()] / path);
        }
    }

    std::vector<fs::path> candidates_;  // The nearest is first.
    std::map<std::string, Found> found_;
    std::vector<fs::path> pending_;
};

}  // namespace

fs::path likeliest_folder(const fs::path& own) {
    for (fs::path folder = own; folder.has_relative_path(); folder = folder.parent_path()) {
        if (folder.filename() == "assets") {
            return folder;
        }
    }
    return own;
}

std::vector<fs::path> find_asset_folders(const fs::path& level) {
    std::error_code ignored;
    fs::path own = fs::absolute(level, ignored).parent_path();
    while (own.has_relative_path() && !fs::is_directory(own, ignored)) {
        own = own.parent_path();
    }
    FolderSearch search(own);
    search.read(level, own_weight, xworld::max_level_bytes);
    std::set<fs::path> neighbours;
    for (fs::directory_iterator entry(own, ignored), end; entry != end; entry.increment(ignored)) {
        if (is_json_name(entry->path())) {
            neighbours.insert(entry->path());
        }
    }
    neighbours.erase(level);
    for (std::size_t count = 0; const fs::path& neighbour : neighbours) {
        if (++count <= max_neighbours) {
            search.read(neighbour, 1, max_neighbour_bytes);
        }
    }

    std::vector<fs::path> folders;
    while (const std::optional<fs::path> best = search.take_best()) {
        folders.push_back(*best);
    }
    if (folders.empty()) {
        folders.push_back(likeliest_folder(own));
    }
    std::ranges::sort(folders);
    return folders;
}

}  // namespace xeditor
