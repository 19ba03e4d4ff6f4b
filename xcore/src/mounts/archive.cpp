#include <xcore/error.hpp>
#include <xcore/files/files.hpp>
#include <xcore/files/mounts.hpp>

#include "mounts/archive_state.hpp"

#include <map>

namespace xcore {
namespace {

bool is_macos_clutter(std::string_view path) {
    return path.starts_with("__MACOSX/") || path == ".DS_Store" || path.ends_with("/.DS_Store");
}

void require_readable(const zip_stat_t& entry) {
    if (entry.encryption_method != ZIP_EM_NONE) {
        fail(ErrorCode::unsupported, "'", entry.name,
             "' is encrypted; make the archive without a password");
    }
    if (entry.comp_method != ZIP_CM_STORE &&
        zip_compression_method_supported(entry.comp_method, 0) == 0) {
        fail(ErrorCode::unsupported, "'", entry.name, "' is compressed with method ",
             entry.comp_method, "; make the archive with Deflate");
    }
}

}  // namespace

detail::ArchiveTally::ArchiveTally(const ArchiveLimits& limits, std::uint64_t entries)
    : limits_(limits) {
    if (entries > limits.entries) {
        fail(ErrorCode::too_large, "it has ", entries, " entries; the limit is ", limits.entries);
    }
}

void detail::ArchiveTally::add(std::string_view path, std::uint64_t size) {
    if (size > limits_.file_bytes) {
        fail(ErrorCode::too_large, "'", path, "' expands to ", size,
             " bytes; the limit for one file is ", limits_.file_bytes);
    }
    if (size > limits_.total_bytes - total_) {
        fail(ErrorCode::too_large, "it expands past the limit of ", limits_.total_bytes, " bytes");
    }
    total_ += size;
}

void Archive::State::open(const std::filesystem::path& file) {
    std::error_code failure;
    file_size = std::filesystem::file_size(file, failure);
    if (failure) {
        fail(failure == std::errc::no_such_file_or_directory ? ErrorCode::not_found : ErrorCode::io,
             failure.message());
    }
    // libzip takes names in UTF-8 on every system. Old versions accept an empty file.
    int code = ZIP_ER_NOZIP;
    zip.reset(file_size == 0 ? nullptr : zip_open(name.c_str(), ZIP_RDONLY, &code));
    if (zip) {
        return;
    }
    if (code == ZIP_ER_NOZIP) {
        fail(ErrorCode::bad_data, "it is not a zip archive, or its end is missing");
    }
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    const std::string reason = zip_error_strerror(&error);
    zip_error_fini(&error);
    fail(code == ZIP_ER_OPEN ? ErrorCode::io : ErrorCode::bad_data, reason);
}

void Archive::State::list_entries(const ArchiveLimits& limits) {
    const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(zip.get(), 0));
    detail::ArchiveTally tally(limits, count);
    // Of two entries with one name the later counts, as when a tool appends a newer version.
    std::map<std::string, zip_stat_t> files;
    for (zip_uint64_t index = 0; index < count; ++index) {
        zip_stat_t entry;
        if (zip_stat_index(zip.get(), index, ZIP_FL_ENC_GUESS, &entry) != 0) {
            fail(ErrorCode::bad_data, "entry ", index, ": ", zip_strerror(zip.get()));
        }
        const std::string_view stored = entry.name;
        const bool is_folder = stored.ends_with('/') || stored.ends_with('\\');
        std::string path;
        try {
            // Some tools give the archive's own root an entry.
            path = stored == "/" ? "" : normal_path(stored);
        } catch (const Error& error) {
            fail(ErrorCode::bad_data, error.what());
        }
        if (!is_folder && !path.empty() && !is_macos_clutter(path)) {
            require_readable(entry);
            tally.add(path, entry.size);
            files.insert_or_assign(std::move(path), entry);
        }
    }
    for (const auto& [path, entry] : files) {
        entries.push_back({path, entry.size, entry.crc});
        indices.push_back(entry.index);
    }
}

// The result grows with the bytes that really come, so a stated size costs no memory. The lock is
// given up between chunks, so a small file need not wait for the whole of a large one.
Bytes Archive::State::expand(const ArchiveEntry& entry) {
    constexpr std::uint64_t chunk = 256ULL * 1024;
    const auto close = [this](zip_file_t* file) {
        const std::scoped_lock lock(mutex);
        zip_fclose(file);
    };
    std::unique_ptr<zip_file_t, decltype(close)> file(nullptr, close);
    {
        const std::scoped_lock lock(mutex);
        file.reset(zip_fopen_index(zip.get(), index_of(entry), 0));
        if (!file) {
            fail(ErrorCode::bad_data, "it is damaged: ", zip_strerror(zip.get()));
        }
    }
    Bytes bytes;
    bytes.reserve(static_cast<std::size_t>(std::min(entry.size, 4 * file_size) + 1));
    // It asks for one byte too many, since libzip compares the checksum only at the end.
    for (zip_int64_t count = 1; count > 0 && bytes.size() <= entry.size;) {
        const std::size_t filled = bytes.size();
        const auto wanted = static_cast<std::size_t>(std::min(chunk, entry.size + 1 - filled));
        bytes.resize(filled + wanted);
        const std::scoped_lock lock(mutex);
        count = zip_fread(file.get(), bytes.data() + filled, wanted);
        if (count < 0) {
            fail(ErrorCode::bad_data, "it is damaged: ", zip_file_strerror(file.get()));
        }
        bytes.resize(filled + static_cast<std::size_t>(count));
    }
    if (bytes.size() != entry.size) {
        fail(ErrorCode::bad_data, "it does not have the ", entry.size,
             " bytes that the archive states");
    }
    return bytes;
}

Archive::Archive(const std::filesystem::path& file, const ArchiveLimits& limits)
    : state_(std::make_shared<State>()) {
    state_->name = to_utf8(file);
    with_context(concat("cannot open the archive '", state_->name, "'"), [&] {
        state_->open(file);
        state_->list_entries(limits);
    });
}

std::span<const ArchiveEntry> Archive::entries() const {
    return state_->entries;
}

const ArchiveEntry* Archive::find(std::string_view path) const {
    const std::string normal = normal_path(path);
    const auto entry = std::ranges::lower_bound(state_->entries, normal, {}, &ArchiveEntry::path);
    return entry != state_->entries.end() && entry->path == normal ? &*entry : nullptr;
}

Bytes Archive::read(std::string_view path) const {
    const ArchiveEntry* entry = find(path);
    if (entry == nullptr) {
        fail(ErrorCode::not_found, "cannot find '", path, "' in '", state_->name, "'");
    }
    return with_context(concat("cannot read '", entry->path, "' in '", state_->name, "'"),
                        [&] { return state_->expand(*entry); });
}

}  // namespace xcore
