#pragma once

#include <xcore/assets/assets.hpp>
#include <xgame/quests/quest_rules.hpp>

#include <map>
#include <utility>

namespace xworld::detail {

/// Keeps the rules' quests in step with a folder of the mounts.
class QuestFiles {
public:
    QuestFiles(xcore::Assets& assets, xgame::QuestRules& rules, std::string_view folder);

    /// Takes over the files that have been reloaded or mounted.
    void update();
    /// Looks whether a file has come to or gone from a folder on the disk that had quests.
    void look_at_folders();
    /// Lists the folder anew.
    void scan();

    /// Returns whether a quest has come, changed or gone since the last call.
    [[nodiscard]] bool take_news() { return std::exchange(has_news_, false); }
    /// Returns a finding for each file that cannot be read.
    [[nodiscard]] std::vector<xgame::QuestFinding> problems() const;
    /// Returns the name of each file's quest.
    [[nodiscard]] std::vector<std::string> names() const;

private:
    struct File {
        xcore::Asset<xgame::Quest> asset;
        std::uint64_t revision = 0;
        std::string problem{};
    };

    void take(const std::string& name, File& file);

    xcore::Assets& assets_;
    xgame::QuestRules& rules_;
    std::string folder_;
    std::map<std::string, File> files_;  // By the quest's name.
    std::map<std::filesystem::path, std::filesystem::file_time_type> folders_;
    std::uint64_t mounts_revision_ = 0;
    bool has_news_ = false;
};

}  // namespace xworld::detail
