// Heights need 16 bits, which `mingl::encode_png` does not write.

#include <xcore/error.hpp>

#include "terrain/terrain_maps.hpp"

#include <zlib.h>

namespace xeditor {
namespace {

void write_png_chunk(xcore::ByteWriter& file, std::string_view type, xcore::ByteView data) {
    file.write(static_cast<std::uint32_t>(data.size()));
    const std::size_t start = file.bytes().size();
    file.write_bytes(xcore::bytes_of(type));
    file.write_bytes(data);
    const auto* summed = reinterpret_cast<const Bytef*>(&file.bytes()[start]);
    file.write(static_cast<std::uint32_t>(crc32(0, summed, static_cast<uInt>(data.size() + 4))));
}

}  // namespace

xcore::Bytes png_of(const TerrainMap& map) {
    // Each row is stored as its difference from the one above, which is the filter of type 2.
    const std::size_t stride = map.index_of({0, 1});
    std::vector<Bytef> rows(map.pixels.size() + static_cast<std::size_t>(map.size.y), 2);
    Bytef* out = rows.data();
    const char* pixels = map.pixels.data();
    for (std::size_t index = 0; index < map.pixels.size(); ++index) {
        out += index % stride == 0 ? 1 : 0;
        *out++ = static_cast<Bytef>(pixels[index] - (index < stride ? 0 : pixels[index - stride]));
    }
    uLongf size = compressBound(static_cast<uLong>(rows.size()));
    xcore::Bytes packed(size);
    if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size, rows.data(),
                  static_cast<uLong>(rows.size()), 3) != Z_OK) {
        xcore::fail(xcore::ErrorCode::too_large, "there is no memory to compress ", map.asset);
    }
    packed.resize(size);

    xcore::ByteWriter header(std::endian::big);
    header.write(map.size.x);
    header.write(map.size.y);
    // The bits of a channel, the type of colour, and the only methods that there are.
    for (const int field : {map.is_blend_map ? 8 : 16, map.is_blend_map ? 6 : 0, 0, 0, 0}) {
        header.write(static_cast<std::uint8_t>(field));
    }
    xcore::ByteWriter file(std::endian::big);
    file.write_bytes(xcore::bytes_of(std::string_view("\x89PNG\r\n\x1A\n")));
    write_png_chunk(file, "IHDR", header.bytes());
    write_png_chunk(file, "IDAT", packed);
    write_png_chunk(file, "IEND", {});
    return file.bytes();
}

}  // namespace xeditor
