#pragma once

#include <xcore/bytes.hpp>

#include <filesystem>
#include <memory>
#include <optional>

namespace xcore {

/// Folders and zip archives, seen as one tree of files. Of two that have the same file, the one
/// that was mounted later gives it. Paths are relative, in UTF-8, with `/` between their parts, and
/// one that climbs out of the tree throws. Any number of threads may use it at once.
class Mounts {
public:
    Mounts();
    Mounts(Mounts&&) noexcept;
    Mounts& operator=(Mounts&&) noexcept;
    ~Mounts();

    /// Adds a folder or a zip archive. A relative path is also tried beside the executable. Throws
    /// if it is not there, or if the archive is damaged, has a name that climbs out of it, or would
    /// expand past the limits.
    void mount(const std::filesystem::path& folder_or_archive);

    [[nodiscard]] bool contains(std::string_view path) const;
    /// Returns the whole file. Throws an `Error` that names the file and the cause.
    [[nodiscard]] Bytes read(std::string_view path) const;
    /// Returns the paths of all files in and below `folder`, sorted.
    [[nodiscard]] std::vector<std::string> list(std::string_view folder = {}) const;
    /// Returns where the file is on the disk, if it comes from a folder.
    [[nodiscard]] std::optional<std::filesystem::path> locate(std::string_view path) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace xcore
