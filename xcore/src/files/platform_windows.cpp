#include "files/platform.hpp"

#include <xcore/detail/file_lock.hpp>

#include <algorithm>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

namespace xcore::platform {
namespace {

constexpr DWORD longest_path = 32768;

// ReadFile and WriteFile count in 32 bits.
DWORD one_transfer(std::size_t bytes) {
    return static_cast<DWORD>(std::min<std::size_t>(bytes, 1U << 30U));
}

std::error_code last_error() {
    const DWORD code = ::GetLastError();
    if (code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND) {
        return std::make_error_code(std::errc::no_such_file_or_directory);
    }
    return {static_cast<int>(code), std::system_category()};
}

class Handle {
public:
    explicit Handle(HANDLE value) : value_(value) {}
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle() {
        if (is_open()) {
            ::CloseHandle(value_);
        }
    }

    [[nodiscard]] bool is_open() const {
        return value_ != nullptr && value_ != INVALID_HANDLE_VALUE;
    }
    [[nodiscard]] HANDLE value() const { return value_; }

private:
    HANDLE value_;
};

// With backup semantics a folder opens too, and can then be refused as one.
Handle open_to_read(const std::filesystem::path& path) {
    return Handle(::CreateFileW(path.c_str(), GENERIC_READ,
                                FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

std::size_t regular_file_size(const Handle& file, const std::filesystem::path& path) {
    if (!file.is_open()) {
        throw file_error("read", path, last_error());
    }
    if (::GetFileType(file.value()) != FILE_TYPE_DISK) {
        throw file_error("read", path, std::make_error_code(std::errc::not_supported));
    }
    BY_HANDLE_FILE_INFORMATION status{};
    if (::GetFileInformationByHandle(file.value(), &status) == FALSE) {
        throw file_error("read", path, last_error());
    }
    if ((status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) {
        throw file_error("read", path, std::make_error_code(std::errc::is_a_directory));
    }
    return static_cast<std::size_t>(std::uint64_t{status.nFileSizeHigh} << 32U |
                                    status.nFileSizeLow);
}

}  // namespace

Bytes read_file(const std::filesystem::path& path) {
    const Handle file = open_to_read(path);
    // The size is only a hint: files grow.
    Bytes bytes(regular_file_size(file, path) + 1);
    std::size_t filled = 0;
    while (true) {
        DWORD count = 0;
        if (::ReadFile(file.value(), bytes.data() + filled, one_transfer(bytes.size() - filled),
                       &count, nullptr) == FALSE) {
            throw file_error("read", path, last_error());
        }
        if (count == 0) {
            bytes.resize(filled);
            return bytes;
        }
        filled += count;
        if (filled == bytes.size()) {
            bytes.resize(2 * filled);
        }
    }
}

ByteView map_file(const std::filesystem::path& path) {
    const Handle file = open_to_read(path);
    const std::size_t size = regular_file_size(file, path);
    if (size == 0) {
        return {};
    }
    // The view outlives both handles.
    const Handle mapping(::CreateFileMappingW(file.value(), nullptr, PAGE_READONLY, 0, 0, nullptr));
    const void* memory =
        mapping.is_open() ? ::MapViewOfFile(mapping.value(), FILE_MAP_READ, 0, 0, size) : nullptr;
    if (memory == nullptr) {
        throw file_error("map", path, last_error());
    }
    return {static_cast<const std::byte*>(memory), size};
}

void unmap_file(ByteView mapping) noexcept {
    if (!mapping.empty()) {
        ::UnmapViewOfFile(mapping.data());
    }
}

bool is_write_denied(const std::filesystem::path& path) {
    const Handle file(::CreateFileW(path.c_str(), FILE_WRITE_DATA,
                                    FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                    OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr));
    return !file.is_open() && ::GetLastError() == ERROR_ACCESS_DENIED;
}

// The open handle is the lock. It allows the renaming, and the reading of the file just after that.
// The only permission that a file has here is whether it is read-only, which `target` is not.
std::error_code replace_through(const std::filesystem::path& draft,
                                const std::filesystem::path& target, ByteView bytes) {
    const Handle file(::CreateFileW(draft.c_str(), GENERIC_WRITE,
                                    FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr, CREATE_NEW,
                                    FILE_ATTRIBUTE_NORMAL, nullptr));
    if (!file.is_open()) {
        return last_error();
    }
    while (!bytes.empty()) {
        DWORD count = 0;
        if (::WriteFile(file.value(), bytes.data(), one_transfer(bytes.size()), &count, nullptr) ==
            FALSE) {
            return last_error();
        }
        bytes = bytes.subspan(count);
    }
    if (::FlushFileBuffers(file.value()) == FALSE) {
        return last_error();
    }
    // A file cannot be replaced while another save or a virus scanner has it open for a moment.
    constexpr DWORD longest_pause_ms = 30;
    std::error_code failure;
    for (DWORD pause_ms = 1;; ++pause_ms) {
        std::filesystem::rename(draft, target, failure);
        if (failure != std::errc::permission_denied || pause_ms > longest_pause_ms) {
            return failure;
        }
        ::Sleep(pause_ms);
    }
}

// Without sharing, the file opens only if nobody else has it open.
void remove_if_abandoned(const std::filesystem::path& draft) {
    const Handle file(
        ::CreateFileW(draft.c_str(), GENERIC_WRITE | DELETE, 0, nullptr, OPEN_EXISTING,
                      FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OPEN_REPARSE_POINT, nullptr));
}

std::filesystem::path executable_path() {
    std::wstring name(longest_path, L'\0');
    name.resize(::GetModuleFileNameW(nullptr, name.data(), longest_path));
    return name;
}

// The wide variables hold any user's name, which those of `getenv` do not.
std::filesystem::path user_folder(const std::filesystem::path& game, UserFolder kind) {
    const bool is_cache = kind == UserFolder::cache;
    std::wstring base(longest_path, L'\0');
    base.resize(::GetEnvironmentVariableW(is_cache ? L"LOCALAPPDATA" : L"APPDATA", base.data(),
                                          longest_path));
    if (!std::filesystem::path(base).is_absolute()) {
        fail(ErrorCode::io,
             "cannot find the user's folder: ", is_cache ? "LOCALAPPDATA" : "APPDATA",
             " is not set to a full path");
    }
    const std::filesystem::path folder = base / game;
    return kind == UserFolder::settings ? folder : folder / (is_cache ? "cache" : "saves");
}

}  // namespace xcore::platform

std::shared_ptr<const void> xcore::detail::try_lock_file(const std::filesystem::path& path) {
    const HANDLE file = ::CreateFileW(path.c_str(), GENERIC_WRITE | DELETE, 0, nullptr, OPEN_ALWAYS,
                                      FILE_FLAG_DELETE_ON_CLOSE, nullptr);
    if (file != INVALID_HANDLE_VALUE) {
        return std::make_shared<platform::Handle>(file);
    }
    if (::GetLastError() != ERROR_SHARING_VIOLATION) {
        throw platform::file_error("lock", path, platform::last_error());
    }
    return nullptr;
}
