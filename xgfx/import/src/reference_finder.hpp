#pragma once

#include <xgfx/import.hpp>

#include <map>

namespace xgfx::importing {

/// Finds the files that a model refers to. Exporters write the paths of the artist's machine, with
/// its separators, drive letters, URL escapes, form of Unicode and indifference to letter case.
class ReferenceFinder {
public:
    /// If there is a `tree`, it looks there and never on the disk.
    ReferenceFinder(const std::filesystem::path& model, const ImportOptions& options,
                    const xcore::FileReader* tree);

    [[nodiscard]] bool has_tree() const { return tree_ != nullptr; }
    /// The file's real path, with no link in it, or its path in the tree.
    [[nodiscard]] std::optional<std::filesystem::path> find(std::string_view reference) const;
    /// Returns a file that `find` has found.
    [[nodiscard]] xcore::Bytes read(const std::filesystem::path& found) const;
    /// Whether the reference, or a link on its way, leads out of the folders on the disk.
    [[nodiscard]] bool leads_outside(std::string_view reference) const;

private:
    [[nodiscard]] std::optional<std::filesystem::path> find_in_tree(
        const std::filesystem::path& relative) const;
    [[nodiscard]] std::optional<std::filesystem::path> accepted(
        const std::filesystem::path& path) const;
    [[nodiscard]] std::optional<std::filesystem::path> find_relative(
        const std::filesystem::path& relative) const;
    [[nodiscard]] bool is_allowed(const std::filesystem::path& path) const;

    std::vector<std::filesystem::path> folders_;  // Absolute, with no link in them.
    std::filesystem::path media_folder_;
    bool allow_outside_;
    bool follow_any_link_ = false;

    const xcore::FileReader* tree_;
    std::filesystem::path tree_folder_;  // The model's.
    // A tree tells that it has a file only by giving it, so each answer is kept.
    mutable std::map<std::string, std::optional<xcore::Bytes>> tree_files_;
};

/// What follows the last slash or backslash.
[[nodiscard]] std::string_view file_name_of(std::string_view reference);

}  // namespace xgfx::importing
