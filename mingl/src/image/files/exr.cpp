// Decodes OpenEXR files. tinyexr unpacks one checked chunk at a time, so that a file with many
// layers needs no more memory than the one that is kept.

#include <xcore/error.hpp>
#include <xcore/half.hpp>

#include "image/files/codecs.hpp"
#include "image/files/exr_layout.hpp"
#include "image/pixel_rows.hpp"

#include <tinyexr.h>

#include <cstring>
#include <memory>

namespace mingl::exr {
namespace {

// The channel that red, green, blue and alpha each come from, or -1.
using Sources = std::array<int, 4>;

int find_channel(const Layout& layout, std::string_view layer, std::string_view name) {
    const auto found = std::ranges::find_if(layout.channels, [&](const Channel& channel) {
        return channel.name.starts_with(layer) &&
               xcore::to_lower(channel.name.substr(layer.size())) == name;
    });
    return found != layout.channels.end() ? static_cast<int>(found - layout.channels.begin()) : -1;
}

// Returns the start of the names that hold the picture: nothing if it can be, or else that of
// Blender's combined pass, or else that of the first layer with a red channel.
std::string_view main_layer(const Layout& layout) {
    for (const char* name : {"r", "g", "b", "y"}) {
        if (find_channel(layout, "", name) >= 0) {
            return {};
        }
    }
    for (const char* ending : {"combined.r", ".r"}) {
        for (const Channel& channel : layout.channels) {
            if (xcore::to_lower(channel.name).ends_with(ending)) {
                return channel.name.substr(0, channel.name.size() - 1);
            }
        }
    }
    return {};
}

Sources choose_sources(const Layout& layout) {
    if (layout.channels.size() == 1) {
        return {0, 0, 0, -1};
    }
    const std::string_view layer = main_layer(layout);
    const auto find = [&](std::string_view name) { return find_channel(layout, layer, name); };
    if (find("r") >= 0 || find("g") >= 0 || find("b") >= 0) {
        return {find("r"), find("g"), find("b"), find("a")};
    }
    if (find("y") < 0 || find("ry") >= 0) {
        xcore::fail(xcore::ErrorCode::unsupported,
                    "OpenEXR without RGB or grey channels is not supported; save it as RGB");
    }
    if (find("x") >= 0) {
        return {find("x"), find("y"), find("z"), find("a")};
    }
    return {find("y"), find("y"), find("y"), find("a")};
}

struct FreeImage {
    void operator()(EXRImage* image) const { FreeEXRImage(image); }
};

// Shows tinyexr each chunk as a file of one tile.
class ChunkUnpacker {
public:
    explicit ChunkUnpacker(const Layout& layout) : compression_(layout.compression) {
        for (const Channel& channel : layout.channels) {
            types_.push_back(static_cast<int>(channel.type));
            EXRChannelInfo& info = channels_.emplace_back();
            info.pixel_type = types_.back();
            info.x_sampling = 1;
            info.y_sampling = 1;
        }
    }

    // The result must be gone before the next call.
    std::unique_ptr<EXRImage, FreeImage> unpack(const Chunk& chunk) {
        // The header is not read again, so zeros stand in for it.
        constexpr std::size_t version_size = 8;
        constexpr std::size_t header_size = 8;
        constexpr std::size_t tile_place_size = 16;
        // The PIZ decoder reads up to 8 KiB of tables before it looks at the chunk's length.
        static constexpr std::array<std::byte, 9000> zeros{};
        xcore::ByteWriter file;
        file.write_bytes({zeros.data(), version_size + header_size});
        file.write<std::uint64_t>(file.bytes().size() + sizeof(std::uint64_t));
        file.write_bytes({zeros.data(), tile_place_size});
        file.write(static_cast<std::uint32_t>(chunk.data.size()));
        file.write_bytes(chunk.data);
        file.write_bytes(zeros);

        EXRHeader header;
        InitEXRHeader(&header);
        header.header_len = header_size;
        header.data_window = {0, 0, chunk.size.x - 1, chunk.size.y - 1};
        header.tiled = 1;
        header.tile_size_x = chunk.size.x;
        header.tile_size_y = chunk.size.y;
        header.compression_type = static_cast<int>(compression_);
        header.num_channels = static_cast<int>(channels_.size());
        header.channels = channels_.data();
        header.pixel_types = types_.data();
        header.requested_pixel_types = types_.data();
        InitEXRImage(&image_);
        // After a failure, tinyexr has freed the image itself.
        if (LoadEXRImageFromMemory(&image_, &header,
                                   reinterpret_cast<const unsigned char*>(file.bytes().data()),
                                   file.bytes().size(), nullptr) != TINYEXR_SUCCESS) {
            xcore::fail(xcore::ErrorCode::bad_data, "a chunk of its pixels is damaged");
        }
        return std::unique_ptr<EXRImage, FreeImage>(&image_);
    }

private:
    Compression compression_;
    std::vector<int> types_;
    std::vector<EXRChannelInfo> channels_;
    EXRImage image_{};
};

template <typename Sample>
Sample sample_at(const unsigned char* plane, std::size_t index) {
    Sample sample{};
    std::memcpy(&sample, plane + index * sizeof(Sample), sizeof(Sample));
    return sample;
}

void copy_samples(SampleType type, const unsigned char* plane, std::size_t first, int channel,
                  std::span<glm::vec4> row) {
    for (std::size_t x = 0; x < row.size(); ++x) {
        if (type == SampleType::half) {
            row[x][channel] = xcore::to_float({sample_at<std::uint16_t>(plane, first + x)});
        } else if (type == SampleType::float32) {
            row[x][channel] = sample_at<float>(plane, first + x);
        } else {
            row[x][channel] = static_cast<float>(sample_at<std::uint32_t>(plane, first + x));
        }
    }
}

}  // namespace

bool is_exr(std::string_view file) {
    return file.starts_with("v/1\1");
}

Image decode(xcore::ByteView file) {
    const Layout layout = read_layout(file);
    const Sources sources = choose_sources(layout);
    const bool has_only_halves = std::ranges::all_of(sources, [&layout](int source) {
        return source < 0 || layout.channels[source].type == SampleType::half;
    });
    const PixelFormat format = has_only_halves ? PixelFormat::rgba16f : PixelFormat::rgba32f;
    xcore::Bytes pixels(byte_size(format, layout.size));
    ChunkUnpacker unpacker(layout);
    for (const Chunk& chunk : layout.chunks) {
        const auto unpacked = unpacker.unpack(chunk);
        std::vector<glm::vec4> row(chunk.size.x, glm::vec4(0, 0, 0, 1));
        for (int y = 0; y < chunk.size.y; ++y) {
            for (int channel = 0; channel < 4; ++channel) {
                if (const int source = sources[channel]; source >= 0) {
                    copy_samples(layout.channels[source].type, unpacked->tiles->images[source],
                                 y * row.size(), channel, row);
                }
            }
            write_pixels(format, row,
                         &pixels[byte_size(format, {layout.size.x, chunk.corner.y + y}) +
                                 byte_size(format, {chunk.corner.x, 1})]);
        }
    }
    return {layout.size, format, std::move(pixels)};
}

}  // namespace mingl::exr
