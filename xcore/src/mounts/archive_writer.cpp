// libzip builds the archive in memory, and `write_file` puts it on the disk.

#include <xcore/error.hpp>
#include <xcore/files/files.hpp>
#include <xcore/files/mounts.hpp>

#include "mounts/archive_state.hpp"

#include <functional>
#include <map>
#include <set>

namespace xcore {
namespace {

struct FreeZipSource {
    void operator()(zip_source_t* source) const { zip_source_free(source); }
};
using ZipSource = std::unique_ptr<zip_source_t, FreeZipSource>;

void require_zip(bool succeeded, zip_t* zip) {
    if (!succeeded) {
        fail(ErrorCode::io, zip_strerror(zip));
    }
}

// Returns the entry's number. It gets a fixed time and fixed permissions.
zip_uint64_t add_zip_entry(zip_t* zip, const std::string& path, ZipSource source) {
    constexpr zip_uint16_t noon = 12U << 11U;
    constexpr zip_uint16_t first_day_of_2000 = (20U << 9U) | (1U << 5U) | 1U;
    constexpr zip_uint32_t plain_file = 0100644U << 16U;

    require_zip(source != nullptr, zip);
    const zip_int64_t index = zip_file_add(zip, path.c_str(), source.get(), ZIP_FL_ENC_UTF_8);
    require_zip(index >= 0, zip);
    [[maybe_unused]] const zip_source_t* owned_by_zip = source.release();
    require_zip(
        zip_file_set_dostime(zip, index, noon, first_day_of_2000, 0) == 0 &&
            zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, plain_file) == 0,
        zip);
    return index;
}

ZipSource compressed_source(zip_t* zip, zip_t* from, zip_uint64_t index) {
#if LIBZIP_VERSION_MAJOR == 1 && LIBZIP_VERSION_MINOR < 10
    return ZipSource(zip_source_zip(zip, from, index, 0, 0, -1));
#else
    return ZipSource(zip_source_zip_file(zip, from, index, ZIP_FL_COMPRESSED, 0, -1, nullptr));
#endif
}

Bytes bytes_of_source(zip_source_t* source) {
    zip_stat_t status;
    if (zip_source_stat(source, &status) == 0 && zip_source_open(source) == 0) {
        Bytes bytes(static_cast<std::size_t>(status.size));
        const zip_int64_t count = zip_source_read(source, bytes.data(), bytes.size());
        zip_source_close(source);
        if (count == std::ssize(bytes)) {
            return bytes;
        }
    }
    fail(ErrorCode::io, zip_error_strerror(zip_source_error(source)));
}

// libzip writes no archive that has no entries. Such an archive is only its end record.
Bytes empty_archive() {
    Bytes bytes(22);
    std::ranges::copy(bytes_of(std::string_view("PK\5\6")), bytes.begin());
    return bytes;
}

}  // namespace

struct ArchiveWriter::State {
    /// It has either bytes, or an entry of another archive.
    struct File {
        Bytes bytes{};
        bool compress = true;
        std::shared_ptr<Archive::State> from{};
        const ArchiveEntry* entry = nullptr;
    };
    std::map<std::string, File> files;

    static void add_to(zip_t* zip, const std::string& path, const File& file) {
        constexpr zip_uint32_t level = 6;  // libzip's own 9 takes several times as long.
        ZipSource source;
        bool is_stored = !file.compress || file.bytes.empty();
        if (file.from) {
            const zip_uint64_t old_index = file.from->index_of(*file.entry);
            zip_stat_t old;
            require_zip(zip_stat_index(file.from->zip.get(), old_index, 0, &old) == 0,
                        file.from->zip.get());
            is_stored = old.comp_method == ZIP_CM_STORE;
            source = compressed_source(zip, file.from->zip.get(), old_index);
        } else {
            source.reset(zip_source_buffer(zip, file.bytes.data(), file.bytes.size(), 0));
        }
        const zip_uint64_t index = add_zip_entry(zip, path, std::move(source));
        if (is_stored) {
            require_zip(zip_set_file_compression(zip, index, ZIP_CM_STORE, 0) == 0, zip);
        } else if (!file.from) {
            require_zip(zip_set_file_compression(zip, index, ZIP_CM_DEFLATE, level) == 0, zip);
        }
    }

    [[nodiscard]] Bytes pack(const ArchiveLimits& limits) const {
        detail::ArchiveTally tally(limits, files.size());
        std::set<Archive::State*> others;
        for (const auto& [path, file] : files) {
            tally.add(path, file.from ? file.entry->size : file.bytes.size());
            if (file.from) {
                others.insert(file.from.get());
            }
        }
        std::vector<std::unique_lock<std::mutex>> locks;
        locks.reserve(others.size());
        for (Archive::State* other : others) {
            locks.emplace_back(other->mutex);
        }

        const ZipSource memory(zip_source_buffer_create(nullptr, 0, 0, nullptr));
        detail::Zip zip(memory ? zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr)
                               : nullptr);
        if (!zip) {
            throw std::bad_alloc();
        }
        zip_source_keep(memory.get());
        for (const auto& [path, file] : files) {
            with_context(concat("'", path, "'"),
                         std::bind_front(add_to, zip.get(), path, std::cref(file)));
        }
        require_zip(zip_close(zip.get()) == 0, zip.get());
        [[maybe_unused]] const zip_t* freed_by_closing = zip.release();
        return bytes_of_source(memory.get());
    }
};

ArchiveWriter::ArchiveWriter() : state_(std::make_unique<State>()) {}
ArchiveWriter::ArchiveWriter(ArchiveWriter&&) noexcept = default;
ArchiveWriter& ArchiveWriter::operator=(ArchiveWriter&&) noexcept = default;
ArchiveWriter::~ArchiveWriter() = default;

void ArchiveWriter::add(std::string_view path, Bytes bytes, bool compress) {
    const std::string normal = normal_path(path);
    if (normal.empty()) {
        reject("a file in an archive needs a name, which '", path, "' is not");
    }
    state_->files[normal] = {.bytes = std::move(bytes), .compress = compress};
}

bool ArchiveWriter::copy(const Archive& from, std::string_view path) {
    try {
        // Otherwise damage would be handed on from each archive to the next.
        static_cast<void>(from.read(path));
    } catch (const Error&) {
        return false;
    }
    state_->files[normal_path(path)] = {.from = from.state_, .entry = from.find(path)};
    return true;
}

void ArchiveWriter::write(const std::filesystem::path& file, const ArchiveLimits& limits) {
    const Bytes bytes = with_context(concat("cannot write the archive '", to_utf8(file), "'"), [&] {
        return state_->files.empty() ? empty_archive() : state_->pack(limits);
    });
    write_file(file, bytes);
    state_->files.clear();
}

}  // namespace xcore
