#pragma once

#include <filesystem>
#include <optional>
#include <vector>

namespace xcore {

/// Folders in which relative paths are tried, in order.
class SearchPaths {
public:
    SearchPaths() = default;

    /// The working folder, then the executable's: where the loaders look for assets.
    [[nodiscard]] static SearchPaths standard();

    /// Tried after those added before.
    void add(std::filesystem::path folder);

    /// The first place where `path` exists. An absolute path is only tried as it is.
    [[nodiscard]] std::optional<std::filesystem::path> find(
        const std::filesystem::path& path) const;

    /// As `find`, but throws an `Error` that lists the folders tried.
    [[nodiscard]] std::filesystem::path locate(const std::filesystem::path& path) const;

private:
    std::vector<std::filesystem::path> folders_;
};

}  // namespace xcore
