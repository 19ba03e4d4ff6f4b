#pragma once

#include <xcore/bytes.hpp>
#include <xcore/files/archive.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

namespace xcore {

/// Returns a path in the form that mounts use: `./a//b.png`, `a\\b.png` and `a/c/../b.png` all give
/// `a/b.png`. Throws if the path is absolute, has a drive letter, or climbs out with `..`.
[[nodiscard]] std::string normal_path(std::string_view path);

/// Tells one version of a mounted file from another, without reading it.
struct FileStamp {
    std::uint64_t mount = 0;
    std::uint64_t size = 0;
    std::int64_t version = 0;  ///< The time of writing, or the checksum in an archive.
    /// The file was written so lately that writing it again could leave the same time.
    bool is_fresh = false;

    [[nodiscard]] bool operator==(const FileStamp& other) const {
        return mount == other.mount && size == other.size && version == other.version;
    }
};

/// Says how a stranger's folder or archive, such as a mod, is mounted.
struct Guest {
    std::string name{};   ///< What messages call it, such as "the mod 'wolves'".
    std::string inner{};  ///< As for `Mounts::mount`.
    ArchiveLimits limits{};
    /// Returns whether a file is seen. Without it, all are. Any thread may call it.
    std::function<bool(std::string_view path)> shows{};
};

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
    /// expand past the limits. An archive that is later replaced on the disk is opened anew. With
    /// `inner`, only that folder of it is mounted.
    void mount(const std::filesystem::path& folder_or_archive, const ArchiveLimits& limits = {},
               std::string_view inner = {});
    /// As `mount`, but no symbolic link inside the folder is followed.
    void mount_guest(const std::filesystem::path& folder_or_archive, const Guest& guest);
    /// Takes away what was mounted as the guest of that name, if there is one.
    void unmount_guest(std::string_view name);
    /// Returns the name of the guest that gives this file. It is empty for any other path.
    [[nodiscard]] std::string guest_of(std::string_view path) const;
    /// Returns how often something has been mounted or unmounted.
    [[nodiscard]] std::uint64_t revision() const;

    [[nodiscard]] bool contains(std::string_view path) const;
    /// Returns the whole file. Throws an `Error` that names the file and the cause.
    [[nodiscard]] Bytes read(std::string_view path) const;
    /// Returns the paths of all files in and below `folder`, sorted.
    [[nodiscard]] std::vector<std::string> list(std::string_view folder = {}) const;
    /// Returns where the file is on the disk, if it comes from a folder.
    [[nodiscard]] std::optional<std::filesystem::path> locate(std::string_view path) const;
    /// Returns nothing if there is no such file.
    [[nodiscard]] std::optional<FileStamp> stamp(std::string_view path) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace xcore
