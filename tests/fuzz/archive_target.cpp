#include <xcore/error.hpp>
#include <xcore/files/files.hpp>
#include <xcore/files/mounts.hpp>

#include "assets/raw_zip.hpp"
#include "fuzz/target.hpp"

namespace fuzz {
namespace {

constexpr xcore::ArchiveLimits limits{
    .entries = 100, .file_bytes = 1 << 20, .total_bytes = 1 << 21};

bool run(xcore::ByteView input) {
    try {
        const xcore::Archive archive(scratch_file("input.zip", input), limits);
        std::uint64_t total = 0;
        for (const xcore::ArchiveEntry& entry : archive.entries()) {
            const std::string framed = "/" + entry.path + "/";
            for (const char* bad : {"/../", "/./", "//", "\\"}) {
                require(framed.find(bad) == std::string::npos, "paths stay inside the archive");
            }
            require(archive.find(entry.path) == &entry, "each entry is found by its path");
            const xcore::Bytes bytes = archive.read(entry.path);
            total += bytes.size();
            require(bytes.size() == entry.size && test::crc_of(xcore::text_of(bytes)) == entry.crc,
                    "a file has its stated size and checksum");
        }
        require(total <= limits.total_bytes, "the archive stays within its limit");
    } catch (const xcore::Error&) {
        return false;
    }
    return true;
}

std::vector<xcore::Bytes> seeds() {
    xcore::ArchiveWriter writer;
    writer.add("levels/one.json", to_bytes(std::string(300, ' ') + "{}"));
    writer.add("é.png", to_bytes("stored"), false);
    const std::filesystem::path path = scratch_file("seed.zip", {});
    writer.write(path);
    return {xcore::read_file(path),
            test::raw_zip({{"a/"}, {"a\\..\\b.txt", "text", 0, 8}, {"./\x82", "1"}}),
            test::raw_zip({{"__MACOSX/._a", "fork"}, {"a", "1"}, {"a", "22", 0x800}})};
}

}  // namespace

Target archive_target() {
    return {run, seeds};
}

}  // namespace fuzz
