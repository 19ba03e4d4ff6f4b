// A file is named after a digest of the sources, the driver and the format's version. It holds a
// digest of the rest, the driver's number for its kind of binary, and the binary.

#include "shaders/binary_cache.hpp"

#include <xcore/error.hpp>
#include <xcore/files/files.hpp>
#include <xcore/files/user_folder.hpp>

#include "image/digest.hpp"

#include <algorithm>
#include <cstring>
#include <iomanip>
#include <mutex>
#include <sstream>

namespace mingl::detail {
namespace {

namespace fs = std::filesystem;

constexpr int binary_file_version = 1;
constexpr std::uintmax_t most_cache_bytes = std::uintmax_t{128} << 20U;
constexpr std::size_t binary_header_size = sizeof(Digest) + sizeof(GLenum);

// The limits are in it because a program in the cache is not checked against them again.
std::string name_of_binary(std::string_view sources, const Caps& caps) {
    std::string all =
        xcore::concat(binary_file_version, " ", caps.renderer, " ",
                      reinterpret_cast<const char*>(glGetString(GL_VERSION)), " ",
                      caps.max_fragment_textures, " ", caps.max_fragment_uniforms, " ", sources);
    for (const std::string& extension : caps.extensions) {
        all += extension;
    }
    std::ostringstream name;
    name.imbue(std::locale::classic());
    for (const std::uint64_t word : digest_of(xcore::bytes_of(all))) {
        name << std::hex << std::setfill('0') << std::setw(16) << word;
    }
    return name.str() + ".program";
}

// Those that have gone unused for longest go first.
void trim_cache(const fs::path& folder) {
    std::vector<std::pair<fs::file_time_type, fs::path>> files;
    std::error_code ignored;  // Another game may be trimming too.
    for (const fs::path& file : xcore::list_folder(folder)) {
        if (file.extension() == ".program") {
            files.emplace_back(fs::last_write_time(file, ignored), file);
        }
    }
    std::ranges::sort(files, std::greater());
    std::uintmax_t bytes = 0;
    for (const auto& [time, file] : files) {
        const std::uintmax_t size = fs::file_size(file, ignored);
        bytes += ignored ? 0 : size;
        if (bytes > most_cache_bytes) {
            fs::remove(file, ignored);
        }
    }
}

}  // namespace

CachedBinary::CachedBinary(std::string_view sources, const Caps& caps) {
    if (!caps.has(Feature::program_binaries)) {
        return;
    }
    try {
        file_ =
            xcore::user_folder("xengine", xcore::UserFolder::cache) / name_of_binary(sources, caps);
    } catch (const xcore::Error&) {
        file_.clear();
    }
}

bool CachedBinary::load_into(GLuint program) const {
    if (file_.empty()) {
        return false;
    }
    glProgramParameteri(program, GL_PROGRAM_BINARY_RETRIEVABLE_HINT, GL_TRUE);
    std::error_code missing;
    const std::uintmax_t size = fs::file_size(file_, missing);
    if (missing || size > most_cache_bytes) {
        return false;
    }
    try {
        const xcore::Bytes bytes = xcore::read_file(file_);
        xcore::ByteReader reader(bytes, "the program", std::endian::native);
        const xcore::ByteView stated = reader.read_bytes(sizeof(Digest));
        // Drivers trust a binary, and a damaged one can crash them.
        const Digest found = digest_of(std::span(bytes).subspan(sizeof(Digest)));
        if (!std::ranges::equal(stated, xcore::bytes_of(found))) {
            return false;
        }
        const auto format = reader.read<GLenum>();
        const xcore::ByteView binary = reader.read_bytes(reader.remaining());
        glProgramBinary(program, format, binary.data(), static_cast<GLsizei>(binary.size()));
    } catch (const xcore::Error&) {
        return false;
    }
    static_cast<void>(glGetError());  // A driver may have dropped the format.
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    fs::last_write_time(file_, fs::file_time_type::clock::now(), missing);
    return linked == GL_TRUE;
}

void CachedBinary::save_from(GLuint program) const {
    GLint length = 0;
    if (!file_.empty()) {
        glGetProgramiv(program, GL_PROGRAM_BINARY_LENGTH, &length);
    }
    if (length <= 0) {
        return;
    }
    xcore::Bytes bytes(binary_header_size + length);
    GLenum format = 0;
    glGetProgramBinary(program, length, &length, &format, &bytes[binary_header_size]);
    bytes.resize(binary_header_size + length);
    std::memcpy(&bytes[sizeof(Digest)], &format, sizeof format);
    const Digest digest = digest_of(std::span(bytes).subspan(sizeof(Digest)));
    std::ranges::copy(xcore::bytes_of(digest), bytes.begin());
    try {
        static std::once_flag trimmed;
        std::call_once(trimmed, trim_cache, file_.parent_path());
        xcore::write_file(file_, bytes);
    } catch (const xcore::Error&) {
        return;  // The disk is full or read-only.
    }
}

}  // namespace mingl::detail
