#include "fuzz/target.hpp"

#include <xcore/text.hpp>

#include <fstream>
#include <stdexcept>

namespace fuzz {
namespace {

namespace fs = std::filesystem;

class ScratchFolder {
public:
    ScratchFolder() { require(fs::create_directory(path), "the scratch folder is new"); }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        fs::remove_all(path, ignored);
    }

    const fs::path path =
        fs::temp_directory_path() / xcore::concat("xengine-fuzz-", std::random_device{}());
};

}  // namespace

void require(bool holds, const char* promise) {
    if (!holds) {
        throw std::logic_error(xcore::concat("it is not true that ", promise));
    }
}

xcore::Bytes to_bytes(std::string_view text) {
    const xcore::ByteView bytes = xcore::bytes_of(text);
    return {bytes.begin(), bytes.end()};
}

// Not with `write_file`, which waits for the disk.
fs::path scratch_file(const char* name, xcore::ByteView bytes) {
    static const ScratchFolder folder;
    fs::path path = folder.path / name;
    fs::remove(path);
    std::ofstream file(path, std::ios::binary);
    file << xcore::text_of(bytes) << std::flush;
    require(file.good(), "the scratch file can be written");
    return path;
}

}  // namespace fuzz
