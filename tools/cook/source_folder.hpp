#pragma once

#include <xcore/bytes.hpp>

#include <filesystem>
#include <map>
#include <optional>

namespace cook {

/// Returns a file's ending in lower case, with its dot.
[[nodiscard]] std::string ending_of(std::string_view path);

/// The folder of a game's assets. Its paths are relative, with `/` between their parts.
class SourceFolder {
public:
    struct Omission {
        std::string path;
        std::string_view reason;
    };

    /// Lists all but `archive`, which may lie inside. Throws if a part of it cannot be read.
    SourceFolder(std::filesystem::path folder, std::filesystem::path archive);

    /// Returns the files that a game may want, sorted.
    [[nodiscard]] const std::vector<std::string>& assets() const { return assets_; }
    /// Returns what is hidden, and editors' sources and backups.
    [[nodiscard]] const std::vector<Omission>& omissions() const { return omissions_; }

    /// Returns the file that a model means by a path, which may be in another letter case or
    /// Unicode form. It may be an omitted one.
    [[nodiscard]] std::optional<std::string> resolve(std::string_view path) const;
    [[nodiscard]] xcore::Bytes read(std::string_view path) const;

private:
    void list(const std::string& prefix, std::vector<std::filesystem::path>& above);

    std::filesystem::path folder_;
    std::filesystem::path archive_;
    std::vector<std::string> assets_;
    std::vector<Omission> omissions_;
    std::multimap<std::string, std::string> by_folded_name_;
};

}  // namespace cook
