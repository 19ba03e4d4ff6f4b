#pragma once

#include <xcore/files/archive.hpp>

#include <zip.h>

#include <mutex>

namespace xcore {

namespace detail {

struct DiscardZip {
    void operator()(zip_t* zip) const { zip_discard(zip); }
};
using Zip = std::unique_ptr<zip_t, DiscardZip>;

/// Adds up the files of an archive, and throws as soon as they are past the limits.
class ArchiveTally {
public:
    ArchiveTally(const ArchiveLimits& limits, std::uint64_t entries);
    void add(std::string_view path, std::uint64_t size);

private:
    ArchiveLimits limits_;
    std::uint64_t total_ = 0;
};

}  // namespace detail

struct Archive::State {
    std::string name;
    std::uint64_t file_size = 0;
    std::vector<ArchiveEntry> entries;
    std::vector<zip_uint64_t> indices;  // libzip's number for each entry.
    std::mutex mutex;                   // libzip allows one call at a time for an archive.
    detail::Zip zip;

    void open(const std::filesystem::path& file);
    void list_entries(const ArchiveLimits& limits);
    [[nodiscard]] Bytes expand(const ArchiveEntry& entry);
    [[nodiscard]] zip_uint64_t index_of(const ArchiveEntry& entry) const {
        return indices[&entry - entries.data()];
    }
};

}  // namespace xcore
