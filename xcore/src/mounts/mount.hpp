#pragma once

#include <xcore/files/mounts.hpp>

#include <utility>

namespace xcore::detail {

/// One mounted folder or archive. Its calls take paths that `normal_path` has returned.
class Mount {
public:
    explicit Mount(std::filesystem::path place) : place_(std::move(place)) {}
    Mount(const Mount&) = delete;
    Mount& operator=(const Mount&) = delete;
    virtual ~Mount() = default;

    [[nodiscard]] const std::filesystem::path& place() const { return place_; }

    /// Leaves `FileStamp::mount` to the caller.
    [[nodiscard]] virtual std::optional<FileStamp> stamp(const std::string& path) = 0;
    [[nodiscard]] virtual Bytes read(const std::string& path) = 0;
    /// Adds the files below `prefix`, which is empty or ends in a slash.
    virtual void list(const std::string& prefix, std::vector<std::string>& paths) = 0;
    [[nodiscard]] virtual std::optional<std::filesystem::path> locate(const std::string& path) = 0;
    /// Returns the file that was probably meant by a path that is not there.
    [[nodiscard]] virtual std::optional<std::string> suggest(const std::string& path) = 0;

private:
    std::filesystem::path place_;
};

[[nodiscard]] std::shared_ptr<Mount> mount_folder(const std::filesystem::path& folder,
                                                  std::uint64_t largest_file, bool follows_links);
[[nodiscard]] std::shared_ptr<Mount> mount_archive(const std::filesystem::path& file,
                                                   const ArchiveLimits& limits);
/// Returns a view of the files that are below `guest.inner` and that `guest.shows`.
[[nodiscard]] std::shared_ptr<Mount> mount_part(std::shared_ptr<Mount> whole, const Guest& guest);

/// Returns nothing unless it is a regular file.
[[nodiscard]] std::optional<FileStamp> stamp_on_disk(const std::filesystem::path& file);

}  // namespace xcore::detail
