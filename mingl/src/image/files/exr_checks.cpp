// The places of things in a file are those of "OpenEXR File Layout".

#include "image/files/exr_checks.hpp"

#include "image/files/codecs.hpp"
#include "image/files/exr_stream.hpp"
#include "image/pixel_layout.hpp"

#include <ImfChannelList.h>
#include <ImfPartType.h>
#include <ImfVersion.h>

#include <map>
#include <memory>

namespace mingl::exr {
namespace {

using xcore::ByteReader;
using xcore::ErrorCode;
using xcore::fail;

constexpr int max_attributes = 65'536;
constexpr int max_channels = 1024;
// The library's buffers have room for whole chunks, however little of them the picture fills.
constexpr double max_padding_bytes = 64 << 20;

struct Codec {
    int scanlines;            // In a chunk.
    std::uint64_t max_ratio;  // The most that it can shrink pixels.
};

// By the numbers of `Imf::Compression`.
constexpr auto codecs = std::to_array<Codec>({{1, 1},                           // None
                                              {1, 64},                          // RLE
                                              {1, max_deflate_ratio},           // ZIPS
                                              {16, max_deflate_ratio},          // ZIP
                                              {32, 512},                        // PIZ
                                              {16, max_deflate_ratio * 4 / 3},  // PXR24
                                              {32, 3},                          // B44
                                              {32, 11},                         // B44A
                                              {32, max_deflate_ratio * 64},     // DWAA
                                              {256, max_deflate_ratio * 64}});  // DWAB

int version_of(xcore::ByteView file) {
    ByteReader reader(file, "the OpenEXR header");
    reader.seek(4);
    return reader.read<std::int32_t>();
}

std::string take_name(ByteReader& reader) {
    std::string name;
    for (char letter = reader.read<char>(); letter != '\0'; letter = reader.read<char>()) {
        name += letter;
    }
    return name;
}

// Checks the size of each attribute of the header that the stream is at. The library's own readers
// step over the values, since some of them go by the type and not by the size.
void check_attributes(MemoryStream& stream, int version, int& count) {
    while (true) {
        ByteReader reader(stream.rest(), "the OpenEXR header");
        const std::string name = take_name(reader);
        if (name.empty()) {
            return;
        }
        const std::string type = take_name(reader);
        const auto size = reader.read<std::uint32_t>();
        if (size > reader.remaining()) {
            fail(ErrorCode::bad_data, "it is truncated: an attribute claims ", size, " bytes");
        }
        if (++count > max_attributes) {
            fail(ErrorCode::too_large, "it has over ", max_attributes, " attributes");
        }
        stream.seekg(stream.tellg() + reader.position());
        if (Imf::Attribute::knownType(type.c_str())) {
            const std::unique_ptr<Imf::Attribute> value(Imf::Attribute::newAttribute(type.c_str()));
            value->readValueFrom(stream, static_cast<int>(size), version);
        } else {
            stream.seekg(stream.tellg() + size);
        }
    }
}

std::uint64_t bytes_per_pixel(const Imf::ChannelList& channels) {
    std::uint64_t bytes = 0;
    int count = 0;
    for (auto entry = channels.begin(); entry != channels.end(); ++entry) {
        if (entry.channel().xSampling != 1 || entry.channel().ySampling != 1) {
            fail(ErrorCode::unsupported,
                 "OpenEXR with subsampled channels is not supported; save it as RGB");
        }
        if (++count > max_channels) {
            fail(ErrorCode::too_large, "it has over ", max_channels, " channels");
        }
        bytes += entry.channel().type == Imf::HALF ? 2 : 4;
    }
    return bytes;
}

// A chunk starts with its place, which the library checks, and then its length.
xcore::ByteView chunk_at(xcore::ByteView file, std::uint64_t offset, std::size_t place_size) {
    // A writer that is stopped leaves zeros in the table.
    if (offset == 0 || offset > file.size()) {
        fail(ErrorCode::bad_data, "it is truncated");
    }
    ByteReader reader(file, "a chunk of its pixels");
    reader.seek(static_cast<std::size_t>(offset) + place_size);
    return reader.read_bytes(reader.read<std::uint32_t>());
}

std::uint64_t unpacked_rle_size(ByteReader runs) {
    std::uint64_t size = 0;
    while (runs.remaining() > 0) {
        const auto count = runs.read<std::int8_t>();
        static_cast<void>(runs.read_bytes(count < 0 ? -count : 1));
        size += count < 0 ? -count : count + 1;
    }
    return size;
}

// A DWA chunk starts with eleven counts, and from version 2 with rules for how each name of a
// channel is packed. Rules that give one name two colours make the library read past its buffers.
bool is_sound_dwa(ByteReader chunk, std::uint64_t unpacked) {
    std::array<std::uint64_t, 11> counts{};
    std::ranges::generate(counts, [&chunk] { return chunk.read<std::uint64_t>(); });
    if (counts[0] >= 2) {
        const std::size_t end = chunk.position() + ByteReader(chunk).read<std::uint16_t>();
        chunk.seek(chunk.position() + sizeof(std::uint16_t));
        std::map<std::string, int> colors;
        while (chunk.position() < end) {
            const std::string name = xcore::to_lower(take_name(chunk));
            const int color = chunk.read<std::uint16_t>() & 0xF0;
            if (colors.try_emplace(name, color).first->second != color) {
                return false;
            }
        }
    }
    const std::uint64_t lossless_bytes = counts[1] + counts[7];
    const std::uint64_t lossy_blocks = counts[9];
    return lossless_bytes + lossy_blocks * 8 * 8 * sizeof(float) >= unpacked;
}

// The library does not check that a chunk fills its buffer, and would show what was there before.
bool fills(xcore::ByteView chunk, std::uint64_t unpacked, Imf::Compression compression) {
    // What does not shrink is stored as it is.
    if (chunk.size() >= unpacked) {
        return chunk.size() == unpacked;
    }
    const ByteReader reader(chunk, "a chunk of its pixels");
    switch (compression) {
    case Imf::RLE_COMPRESSION:
        return unpacked_rle_size(reader) == unpacked;
    case Imf::ZIPS_COMPRESSION:
    case Imf::ZIP_COMPRESSION:
        return stb::inflates_to(chunk, static_cast<int>(unpacked));
    case Imf::DWAA_COMPRESSION:
    case Imf::DWAB_COMPRESSION:
        return is_sound_dwa(reader, unpacked);
    default:
        return true;
    }
}

// The table starts with the largest level, from the top, whatever order the chunks are in.
void check_chunks(xcore::ByteView file, const Part& part, std::uint64_t pixel_bytes) {
    const Imf::Compression compression = part.header.compression();
    const std::size_t place_size =
        (Imf::isMultiPart(version_of(file)) ? 4 : 0) + (Imf::isTiled(part.header.type()) ? 16 : 4);
    const glm::ivec2 size = part.size();
    const glm::ivec2 step = glm::min(part.chunk_size(), size);
    ByteReader table(file, "its table of chunks");
    table.seek(static_cast<std::size_t>(std::min<std::uint64_t>(part.table, file.size())));
    std::uint64_t total = 0;
    for (glm::ivec2 corner(0); corner.y < size.y; corner.y += step.y) {
        for (corner.x = 0; corner.x < size.x; corner.x += step.x) {
            const xcore::ByteView chunk = chunk_at(file, table.read<std::uint64_t>(), place_size);
            const glm::ivec2 extent = glm::min(step, size - corner);
            const std::uint64_t unpacked = pixel_bytes * extent.x * extent.y;
            total += chunk.size();
            if (unpacked > codecs.at(compression).max_ratio * chunk.size() || total > file.size()) {
                fail(ErrorCode::bad_data, "it is truncated: a chunk is too short for its pixels");
            }
            if (unpacked > INT_MAX) {
                fail(ErrorCode::too_large, "one of its chunks unpacks to 2 GiB or more");
            }
            if (!fills(chunk, unpacked, compression)) {
                fail(ErrorCode::bad_data, "a chunk of its pixels is damaged");
            }
        }
    }
}

}  // namespace

glm::ivec2 Part::size() const {
    const Imath::V2i span = header.dataWindow().size();
    return {span.x + 1, span.y + 1};
}

glm::ivec2 Part::chunk_size() const {
    if (Imf::isTiled(header.type())) {
        return {header.tileDescription().xSize, header.tileDescription().ySize};
    }
    return {size().x, codecs.at(header.compression()).scanlines};
}

std::vector<Part> read_parts(xcore::ByteView file) {
    const int version = version_of(file);
    const bool is_multipart = Imf::isMultiPart(version);
    if (!is_multipart && Imf::isNonImage(version)) {
        fail(ErrorCode::unsupported, "OpenEXR with deep pixels is not supported; save it as RGB");
    }
    MemoryStream stream(file);
    stream.seekg(8);
    std::vector<Part> parts;
    int attribute_count = 0;
    do {
        // The first header that is made registers the types of attributes.
        Part& part = parts.emplace_back();
        part.index = static_cast<int>(parts.size()) - 1;
        MemoryStream ahead(stream.rest());
        check_attributes(ahead, version, attribute_count);
        int flags = version;
        part.header.readFrom(stream, flags);
        if (!is_multipart) {
            part.header.setType(Imf::isTiled(version) ? Imf::TILEDIMAGE : Imf::SCANLINEIMAGE);
        }
        if (part.header.compression() > Imf::DWAB_COMPRESSION) {
            fail(ErrorCode::unsupported,
                 "its kind of OpenEXR compression is not supported; save it with ZIP or PIZ");
        }
        part.header.sanityCheck(Imf::isTiled(part.header.type()), is_multipart);
    } while (is_multipart && !xcore::text_of(stream.rest()).starts_with('\0'));

    // An empty header ends those of several parts, and then each has a table.
    std::uint64_t table = stream.tellg() + (is_multipart ? 1 : 0);
    for (Part& part : parts) {
        part.table = table;
        if (is_multipart) {
            table += sizeof(std::uint64_t) * static_cast<std::uint32_t>(part.header.chunkCount());
        }
    }
    return parts;
}

void check_part(xcore::ByteView file, const Part& part) {
    const glm::ivec2 size = part.size();
    check_image_size(size, max_image_size, "it");
    const std::uint64_t pixel_bytes = bytes_per_pixel(part.header.channels());
    const glm::ivec2 chunk = part.chunk_size();
    const glm::dvec2 padded = glm::max(size, chunk);
    if ((padded.x * padded.y - size.x * size.y) * static_cast<double>(pixel_bytes) >
        max_padding_bytes) {
        fail(ErrorCode::too_large, "its chunks of ", chunk.x, " x ", chunk.y,
             " pixels are far larger than its picture of ", size.x, " x ", size.y);
    }
    check_chunks(file, part, pixel_bytes);
    if (static_cast<std::uint64_t>(size.x) * size.y > max_pixels_per_byte * file.size()) {
        fail(ErrorCode::too_large, "its ", file.size(), " bytes claim ", size.x, " x ", size.y,
             " pixels; the limit is ", max_pixels_per_byte, " pixels a byte");
    }
}

}  // namespace mingl::exr
