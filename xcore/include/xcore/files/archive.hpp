#pragma once

#include <xcore/bytes.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>

namespace xcore {

/// How far an archive may expand.
struct ArchiveLimits {
    std::uint64_t entries = 200'000;
    std::uint64_t file_bytes = 1ULL << 30U;  ///< It also holds for a file in a mounted folder.
    std::uint64_t total_bytes = 16ULL << 30U;
};

/// A file in an archive.
struct ArchiveEntry {
    std::string path{};      ///< In the form that `normal_path` gives.
    std::uint64_t size = 0;  ///< In bytes, once it is expanded.
    std::uint32_t crc = 0;   ///< The CRC-32 of those bytes.
};

/// A zip archive that is open for reading. Copies share it, and any number of threads may use it.
class Archive {
public:
    /// Throws an `Error` that names the archive if it is missing, damaged or encrypted, has a name
    /// that climbs out of it, or would expand past the limits.
    explicit Archive(const std::filesystem::path& file, const ArchiveLimits& limits = {});

    /// Returns its files, sorted by path. Folders and what macOS adds for itself are left out.
    [[nodiscard]] std::span<const ArchiveEntry> entries() const;
    /// Returns null if there is no such file.
    [[nodiscard]] const ArchiveEntry* find(std::string_view path) const;
    /// Returns a whole file. Throws if it is missing, or differs from its stated size or checksum.
    [[nodiscard]] Bytes read(std::string_view path) const;

private:
    friend class ArchiveWriter;
    struct State;

    std::shared_ptr<State> state_;
};

/// Collects files in memory and writes them as a zip archive. The same files always give the same
/// bytes, in whatever order and at whatever time they were added.
class ArchiveWriter {
public:
    ArchiveWriter();
    ArchiveWriter(ArchiveWriter&&) noexcept;
    ArchiveWriter& operator=(ArchiveWriter&&) noexcept;
    ~ArchiveWriter();

    /// Adds a file, or replaces the one with that path. Throws if the path climbs out. Compressing
    /// gains nothing for a format such as PNG or Ogg.
    void add(std::string_view path, Bytes bytes, bool compress = true);
    /// Takes a file over from another archive without compressing it again. Returns false, and adds
    /// nothing, if it is missing or damaged there.
    [[nodiscard]] bool copy(const Archive& from, std::string_view path);

    /// Writes the archive in one step as `write_file` does, and empties this writer. It may replace
    /// an archive that files were copied from. Throws if the result would be past the limits.
    void write(const std::filesystem::path& file, const ArchiveLimits& limits = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace xcore
