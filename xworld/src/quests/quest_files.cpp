#include "quests/quest_files.hpp"

#include <xcore/log.hpp>

namespace xworld::detail {
namespace {

constexpr std::string_view quest_ending = ".json";

std::filesystem::file_time_type time_of_folder(const std::filesystem::path& folder) {
    std::error_code ignored;  // A folder that has gone has a time of its own.
    return std::filesystem::last_write_time(folder, ignored);
}

// Editors and archivers leave files whose names start with a dot.
bool is_quest_file(const std::string& path) {
    return xcore::to_lower(path).ends_with(quest_ending) && path[path.rfind('/') + 1] != '.';
}

xgame::Quest read_quest_file(xcore::AssetSource& source, const xcore::Mounts& mounts) {
    const auto stamp = source.contains(source.path()) ? mounts.stamp(source.path()) : std::nullopt;
    if (stamp && stamp->size > xgame::max_quest_bytes) {
        xcore::fail(xcore::ErrorCode::too_large, source.path(), ": it has more than ",
                    xgame::max_quest_bytes, " bytes");
    }
    const std::string_view text = xcore::text_of(source.bytes());
    return xcore::with_context(source.path(), [&] { return xgame::read_quest("", text); });
}

}  // namespace

QuestFiles::QuestFiles(xcore::Assets& assets, xgame::QuestRules& rules, std::string_view folder)
    : assets_(assets), rules_(rules), folder_(xcore::normal_path(folder)) {
    assets.add_loader<xgame::Quest>("quest",
                                    [&mounts = assets.files()](xcore::AssetSource& source) {
                                        return read_quest_file(source, mounts);
                                    });
    scan();
}

void QuestFiles::update() {
    if (mounts_revision_ != assets_.files().revision()) {
        assets_.reload();  // So what a mod overrides does not depend on how fast files load.
        scan();
    }
    for (auto& [name, file] : files_) {
        take(name, file);
    }
}

void QuestFiles::look_at_folders() {
    bool has_changed = false;
    for (auto& [folder, time] : folders_) {
        const auto now = time_of_folder(folder);
        has_changed = std::exchange(time, now) != now || has_changed;
    }
    if (has_changed) {
        scan();
    }
}

void QuestFiles::scan() {
    const xcore::Mounts& mounts = assets_.files();
    mounts_revision_ = mounts.revision();
    std::vector<std::string> paths = mounts.list(folder_);
    std::erase_if(paths, [](const std::string& path) { return !is_quest_file(path); });
    if (paths.size() > xgame::max_quests) {
        xcore::log(xcore::LogLevel::warning,
                   xcore::concat("there are more than ", xgame::max_quests, " quests, so ",
                                 paths[xgame::max_quests], " and those after it are left out"));
        paths.resize(xgame::max_quests);
    }
    std::map<std::string, File> found;
    const std::size_t start = folder_.empty() ? 0 : folder_.size() + 1;
    for (const std::string& path : paths) {
        const std::string name = path.substr(start, path.size() - start - quest_ending.size());
        if (auto known = files_.extract(name)) {
            found.insert(std::move(known));
        } else {
            found.emplace(name, File{assets_.load<xgame::Quest>(path)});
        }
        if (const auto place = mounts.locate(path)) {
            folders_.emplace(place->parent_path(), time_of_folder(place->parent_path()));
        }
    }
    for (const auto& gone : std::exchange(files_, std::move(found))) {
        rules_.remove(gone.first);
        has_news_ = true;
    }
    for (auto& [name, file] : files_) {
        file.asset.wait();
        take(name, file);
    }
}

// The assets themselves warn of a reload that fails, and keep the version before it.
void QuestFiles::take(const std::string& name, File& file) {
    if (std::exchange(file.revision, file.asset.revision()) == file.asset.revision()) {
        return;
    }
    try {
        xgame::Quest quest = file.asset.require();
        quest.name = name;
        rules_.add(std::move(quest));
        file.problem.clear();
        has_news_ = true;
    } catch (const xcore::Error& error) {
        file.problem = error.what();
        xcore::log(xcore::LogLevel::warning, file.problem + " (the quest is left out)");
    }
}

std::vector<std::string> QuestFiles::names() const {
    std::vector<std::string> names;
    names.reserve(files_.size());
    for (const auto& file : files_) {
        names.push_back(file.first);
    }
    return names;
}

std::vector<xgame::QuestFinding> QuestFiles::problems() const {
    std::vector<xgame::QuestFinding> findings;
    for (const auto& [name, file] : files_) {
        const std::optional<xcore::Error> error = file.asset.error();
        if (error || !file.problem.empty()) {
            findings.push_back({.quest = name, .message = error ? error->what() : file.problem});
        }
    }
    return findings;
}

}  // namespace xworld::detail
