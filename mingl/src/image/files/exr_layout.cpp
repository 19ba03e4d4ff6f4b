// Reads the header and the chunk table of an OpenEXR file, as "OpenEXR File Layout" describes them.
// tinyexr 1.0.1 cannot be left to do this: it aborts on damaged headers, overruns a buffer for over
// 128 attributes, allocates whatever is claimed, and turns files in decreasing order upside down.

#include "image/files/exr_layout.hpp"

#include <xcore/error.hpp>

#include "image/files/codecs.hpp"
#include "image/pixel_layout.hpp"

#include <map>

namespace mingl::exr {
namespace {

using xcore::ByteReader;
using xcore::ErrorCode;
using xcore::fail;

using Attributes = std::map<std::string_view, xcore::ByteView>;

constexpr std::size_t max_channels = 1024;

[[noreturn]] void refuse_kind(std::string_view kind) {
    fail(ErrorCode::unsupported, "OpenEXR with ", kind,
         " is not supported; save it as one RGB or RGBA picture with ZIP or PIZ compression");
}

std::string_view take_name(ByteReader& reader) {
    const char* first = xcore::text_of(reader.read_bytes(0)).data();
    std::size_t length = 0;
    while (reader.read<char>() != '\0') {
        ++length;
    }
    return {first, length};
}

Attributes take_attributes(ByteReader& reader) {
    Attributes attributes;
    for (auto name = take_name(reader); !name.empty(); name = take_name(reader)) {
        take_name(reader);  // The type.
        attributes[name] = reader.read_bytes(reader.read<std::uint32_t>());
    }
    return attributes;
}

ByteReader attribute(const Attributes& attributes, std::string_view name) {
    const auto found = attributes.find(name);
    if (found == attributes.end()) {
        fail(ErrorCode::bad_data, "its OpenEXR header lacks '", name, "'");
    }
    return ByteReader(found->second, xcore::concat("the attribute ", name));
}

std::vector<Channel> read_channels(ByteReader list) {
    std::vector<Channel> channels;
    for (auto name = take_name(list); !name.empty(); name = take_name(list)) {
        const auto type = list.read<std::uint32_t>();
        static_cast<void>(list.read_bytes(4));  // A hint for lossy compression, and padding.
        const glm::ivec2 sampling{list.read<std::int32_t>(), list.read<std::int32_t>()};
        if (type > static_cast<std::uint32_t>(SampleType::float32)) {
            fail(ErrorCode::bad_data, "a channel has the unknown type ", type);
        }
        if (sampling != glm::ivec2(1)) {
            refuse_kind("subsampled channels");
        }
        if (channels.size() == max_channels) {
            fail(ErrorCode::too_large, "it has over ", max_channels, " channels");
        }
        channels.push_back({name, static_cast<SampleType>(type)});
    }
    return channels;
}

Compression read_compression(ByteReader value) {
    constexpr auto names = std::to_array<std::string_view>(
        {"no", "RLE", "ZIPS", "ZIP", "PIZ", "PXR24", "B44", "B44A", "DWAA", "DWAB"});
    const auto number = value.read<std::uint8_t>();
    if (number > static_cast<int>(Compression::piz)) {
        refuse_kind(number < names.size() ? xcore::concat(names[number], " compression")
                                          : xcore::concat("the compression number ", number));
    }
    return static_cast<Compression>(number);
}

struct Window {
    int top;
    glm::ivec2 size;
};

Window read_window(ByteReader box) {
    const glm::ivec2 first{box.read<std::int32_t>(), box.read<std::int32_t>()};
    const glm::ivec2 last{box.read<std::int32_t>(), box.read<std::int32_t>()};
    if (last.x < first.x || last.y < first.y) {
        fail(ErrorCode::bad_data, "its header gives no size that makes sense");
    }
    const glm::ivec2 size(glm::min(glm::dvec2(last) - glm::dvec2(first) + 1.0, double{INT_MAX}));
    check_image_size(size, max_image_size, "it");
    return {first.y, size};
}

glm::ivec2 read_tile_size(ByteReader tiles) {
    const glm::ivec2 size{tiles.read<std::int32_t>(), tiles.read<std::int32_t>()};
    if (size.x < 1 || size.y < 1) {
        fail(ErrorCode::bad_data, "its tiles have no size that makes sense");
    }
    return glm::min(size, max_image_size);
}

int scanlines_per_chunk(Compression compression) {
    if (compression == Compression::piz) {
        return 32;
    }
    return compression == Compression::zip ? 16 : 1;
}

// A chunk starts with its place and then its length.
xcore::ByteView read_chunk(xcore::ByteView file, std::uint64_t offset, std::span<const int> place) {
    const std::size_t head = (place.size() + 1) * sizeof(std::int32_t);
    // A writer that is stopped leaves zeros in the table.
    if (offset == 0 || offset > file.size() || file.size() - offset < head) {
        fail(ErrorCode::bad_data, "it is truncated");
    }
    ByteReader reader(file.subspan(static_cast<std::size_t>(offset)));
    for (const int coordinate : place) {
        if (reader.read<std::int32_t>() != coordinate) {
            fail(ErrorCode::bad_data, "a chunk of pixels is not where its table says");
        }
    }
    const auto length = reader.read<std::uint32_t>();
    if (length > reader.remaining()) {
        fail(ErrorCode::bad_data, "it is truncated");
    }
    return reader.read_bytes(length);
}

// Nothing in OpenEXR that we read packs closer than deflate does.
void check_chunk_lengths(const Layout& layout, std::size_t file_size) {
    std::uint64_t pixel_bytes = 0;
    for (const Channel& channel : layout.channels) {
        pixel_bytes += channel.bytes();
    }
    const std::uint64_t ratio = layout.compression == Compression::none ? 1 : max_deflate_ratio;
    std::uint64_t total = 0;
    for (const Chunk& chunk : layout.chunks) {
        const std::uint64_t unpacked = pixel_bytes * chunk.size.x * chunk.size.y;
        total += chunk.data.size();
        if (unpacked > ratio * chunk.data.size() || total > file_size) {
            fail(ErrorCode::bad_data, "it is truncated: a chunk is too short for its pixels");
        }
        if (unpacked > INT_MAX) {
            fail(ErrorCode::too_large, "one of its chunks unpacks to 2 GiB or more");
        }
    }
}

}  // namespace

Layout read_layout(xcore::ByteView file) {
    constexpr std::uint32_t tiled_flag = 0x200;
    constexpr std::uint32_t deep_flag = 0x800;
    constexpr std::uint32_t multipart_flag = 0x1000;
    ByteReader reader(file, "the OpenEXR header");
    reader.seek(4);
    const auto flags = reader.read<std::uint32_t>();
    if ((flags & (deep_flag | multipart_flag)) != 0) {
        refuse_kind((flags & deep_flag) != 0 ? "deep pixels" : "several parts");
    }
    const Attributes attributes = take_attributes(reader);
    const Window window = read_window(attribute(attributes, "dataWindow"));
    Layout layout{window.size, read_compression(attribute(attributes, "compression")),
                  read_channels(attribute(attributes, "channels")), std::vector<Chunk>()};
    const bool is_tiled = (flags & tiled_flag) != 0;
    const glm::ivec2 step =
        is_tiled ? read_tile_size(attribute(attributes, "tiles"))
                 : glm::ivec2(layout.size.x, scanlines_per_chunk(layout.compression));

    // The table starts with the largest level, from the top, whatever order the chunks are in.
    for (glm::ivec2 corner(0); corner.y < layout.size.y; corner.y += step.y) {
        for (corner.x = 0; corner.x < layout.size.x; corner.x += step.x) {
            const std::array tile{corner.x / step.x, corner.y / step.y, 0, 0};
            const std::array line{window.top + corner.y};
            const auto place = is_tiled ? std::span<const int>(tile) : std::span<const int>(line);
            layout.chunks.push_back({corner, glm::min(step, layout.size - corner),
                                     read_chunk(file, reader.read<std::uint64_t>(), place)});
        }
    }
    check_chunk_lengths(layout, file.size());
    return layout;
}

}  // namespace mingl::exr
