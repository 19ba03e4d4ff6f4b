#include "files/platform.hpp"

#include <xcore/detail/file_lock.hpp>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <cerrno>
#include <cstdio>
#include <cstdlib>

namespace xcore::platform {
namespace {

std::error_code last_error() {
    return {errno, std::generic_category()};
}

class Descriptor {
public:
    Descriptor(const std::filesystem::path& path, int flags)
        : number_(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (number_ >= 0) {
            ::close(number_);
        }
    }

    [[nodiscard]] int number() const { return number_; }

private:
    int number_;
};

// Without O_NONBLOCK, opening a pipe would wait for a writer before it can be refused.
constexpr int read_flags = O_RDONLY | O_NONBLOCK;

std::size_t regular_file_size(const Descriptor& file, const std::filesystem::path& path) {
    struct stat status{};
    if (file.number() < 0 || ::fstat(file.number(), &status) != 0) {
        throw file_error("read", path, last_error());
    }
    if (!S_ISREG(status.st_mode)) {
        const auto reason =
            S_ISDIR(status.st_mode) ? std::errc::is_a_directory : std::errc::not_supported;
        throw file_error("read", path, std::make_error_code(reason));
    }
    return static_cast<std::size_t>(status.st_size);
}

// Returns false if another save took the new draft for an abandoned one before it was locked. A
// file system without locks refuses that save's lock too, so there a draft is never removed.
bool lock_draft(const Descriptor& draft) {
    while (::flock(draft.number(), LOCK_EX) != 0 && errno == EINTR) {
    }
    struct stat status{};
    return ::fstat(draft.number(), &status) != 0 || status.st_nlink > 0;
}

std::error_code write_to_disk(const Descriptor& file, ByteView bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(file.number(), bytes.data(), bytes.size());
        if (count >= 0) {
            bytes = bytes.subspan(static_cast<std::size_t>(count));
        } else if (errno != EINTR) {
            return last_error();
        }
    }
    return ::fsync(file.number()) == 0 ? std::error_code() : last_error();
}

// The XDG Base Directory Specification has a relative path count as none.
std::filesystem::path folder_in_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && *value == '/' ? value : "";
}

std::filesystem::path home_folder() {
    std::filesystem::path home = folder_in_variable("HOME");
    if (home.empty()) {
        fail(ErrorCode::io, "cannot find the user's folder: HOME is not set to a full path");
    }
    return home;
}

}  // namespace

Bytes read_file(const std::filesystem::path& path) {
    const Descriptor file(path, read_flags);
    // The size is only a hint: files grow, and those of /proc claim to be empty.
    Bytes bytes(regular_file_size(file, path) + 1);
    std::size_t filled = 0;
    while (true) {
        const ssize_t count = ::read(file.number(), bytes.data() + filled, bytes.size() - filled);
        if (count == 0) {
            bytes.resize(filled);
            return bytes;
        }
        if (count > 0) {
            filled += static_cast<std::size_t>(count);
        } else if (errno != EINTR) {
            throw file_error("read", path, last_error());
        }
        if (filled == bytes.size()) {
            bytes.resize(2 * filled);
        }
    }
}

ByteView map_file(const std::filesystem::path& path) {
    const Descriptor file(path, read_flags);
    const std::size_t size = regular_file_size(file, path);
    if (size == 0) {
        return {};
    }
    const void* memory = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.number(), 0);
    if (memory == MAP_FAILED) {
        throw file_error("map", path, last_error());
    }
    return {static_cast<const std::byte*>(memory), size};
}

void unmap_file(ByteView mapping) noexcept {
    if (!mapping.empty()) {
        ::munmap(const_cast<std::byte*>(mapping.data()), mapping.size());
    }
}

bool is_write_denied(const std::filesystem::path& path) {
    return ::faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0 && errno == EACCES;
}

std::error_code replace_through(const std::filesystem::path& draft,
                                const std::filesystem::path& target, ByteView bytes) {
    while (true) {
        const Descriptor file(draft, O_WRONLY | O_CREAT | O_EXCL);
        if (file.number() < 0) {
            return last_error();
        }
        if (!lock_draft(file)) {
            continue;
        }
        if (struct stat old{}; ::stat(target.c_str(), &old) == 0) {
            ::fchmod(file.number(), old.st_mode & 07777U);
        }
        if (const std::error_code failure = write_to_disk(file, bytes)) {
            return failure;
        }
        return std::rename(draft.c_str(), target.c_str()) == 0 ? std::error_code() : last_error();
    }
}

void remove_if_abandoned(const std::filesystem::path& draft) {
    // NFS locks only a file that is open for writing.
    const Descriptor file(draft, O_RDWR | O_NONBLOCK | O_NOFOLLOW);
    // By the time that this has the lock, the name can be that of a new draft of the same save.
    if (struct stat status{}; file.number() >= 0 &&
                              ::flock(file.number(), LOCK_EX | LOCK_NB) == 0 &&
                              ::fstat(file.number(), &status) == 0 && status.st_nlink > 0) {
        ::unlink(draft.c_str());
    }
}

std::filesystem::path executable_path() {
    std::error_code ignored;
#ifdef __APPLE__
    std::uint32_t size = 0;
    _NSGetExecutablePath(nullptr, &size);
    std::string name(size, '\0');
    _NSGetExecutablePath(name.data(), &size);
    return std::filesystem::canonical(name.c_str(), ignored);
#else
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
#endif
}

std::filesystem::path user_folder(const std::filesystem::path& game, UserFolder kind) {
#ifdef __APPLE__
    const std::filesystem::path library = home_folder() / "Library";
    if (kind == UserFolder::cache) {
        return library / "Caches" / game;
    }
    const std::filesystem::path folder = library / "Application Support" / game;
    return kind == UserFolder::saves ? folder / "saves" : folder;
#else
    const auto under = [&](const char* variable, const char* otherwise) {
        const std::filesystem::path base = folder_in_variable(variable);
        return (base.empty() ? home_folder() / otherwise : base) / game;
    };
    if (kind == UserFolder::cache) {
        return under("XDG_CACHE_HOME", ".cache");
    }
    return kind == UserFolder::saves ? under("XDG_DATA_HOME", ".local/share")
                                     : under("XDG_CONFIG_HOME", ".config");
#endif
}

}  // namespace xcore::platform

std::shared_ptr<const void> xcore::detail::try_lock_file(const std::filesystem::path& path) {
    const auto file = std::make_shared<platform::Descriptor>(path, O_RDWR | O_CREAT);
    if (file->number() < 0) {
        throw platform::file_error("lock", path, platform::last_error());
    }
    const bool is_taken = ::flock(file->number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    return is_taken ? nullptr : std::shared_ptr<const void>(file.get(), [file, path](const void*) {
        ::unlink(path.c_str());
    });
}
