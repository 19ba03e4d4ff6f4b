#pragma once

#include <xgfx/import.hpp>

namespace xgfx::importing {

/// Finds the files that a model refers to. Exporters write the paths of the artist's machine, with
/// its separators, drive letters, URL escapes, form of Unicode and indifference to letter case.
class ReferenceFinder {
public:
    ReferenceFinder(const std::filesystem::path& model, const ImportOptions& options);

    /// The file's real path, with no link in it.
    [[nodiscard]] std::optional<std::filesystem::path> find(std::string_view reference) const;
    /// Whether it would be found, but for a link that leads out of the folders.
    [[nodiscard]] bool is_linked_outside(std::string_view reference) const;

private:
    [[nodiscard]] std::optional<std::filesystem::path> accepted(
        const std::filesystem::path& path) const;
    [[nodiscard]] std::optional<std::filesystem::path> find_relative(
        const std::filesystem::path& relative) const;
    [[nodiscard]] bool is_allowed(const std::filesystem::path& path) const;

    std::vector<std::filesystem::path> folders_;  // Absolute, with no link in them.
    std::filesystem::path media_folder_;
    bool allow_outside_;
    bool follow_any_link_ = false;
};

/// What follows the last slash or backslash.
[[nodiscard]] std::string_view file_name_of(std::string_view reference);

}  // namespace xgfx::importing
