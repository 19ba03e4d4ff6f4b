#include "images/sample_images.hpp"

#include <xcore/half.hpp>
#include <xcore/text.hpp>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfStdIO.h>
#include <ImfTiledOutputPart.h>
#include <webp/decode.h>
#include <webp/encode.h>

#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#define STBI_WRITE_NO_STDIO
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image_write.h>

namespace test {
namespace {

using namespace std::string_literals;

std::string in_order(std::endian order, auto... numbers) {
    xcore::ByteWriter writer(order);
    (writer.write(numbers), ...);
    return std::string(xcore::text_of(writer.bytes()));
}

std::string little_endian(auto... numbers) {
    return in_order(std::endian::little, numbers...);
}

std::uint32_t length_of(const std::string& data) {
    return static_cast<std::uint32_t>(data.size());
}

std::string exif_tiff(int orientation, std::endian order) {
    const auto shorts = [order](auto... numbers) {
        return in_order(order, static_cast<std::uint16_t>(numbers)...);
    };
    const std::string maker = shorts(0x10F, 2) + in_order(order, 4) + "Cam\0"s;
    const std::string turn = shorts(0x112, 3) + in_order(order, 1) + shorts(orientation, 0);
    return (order == std::endian::big ? "MM" : "II") + shorts(42) + in_order(order, 8) + shorts(2) +
           maker + turn + in_order(order, 0);
}

std::string jpeg_app1(const std::string& data) {
    return "\xFF\xE1" + in_order(std::endian::big, static_cast<std::uint16_t>(data.size() + 2)) +
           data;
}

std::string webp_with_exif(const std::string& file, const std::string& tiff) {
    glm::ivec2 size(0);
    WebPGetInfo(reinterpret_cast<const std::uint8_t*>(file.data()), file.size(), &size.x, &size.y);
    constexpr int has_exif = 8;
    const std::string body = "WEBPVP8X" + little_endian(10, has_exif) +
                             little_endian(size.x - 1).substr(0, 3) +
                             little_endian(size.y - 1).substr(0, 3) + file.substr(12) + "EXIF" +
                             little_endian(length_of(tiff)) + tiff;
    return "RIFF" + little_endian(length_of(body)) + body;
}

std::string packed_channel(const std::string& values) {
    std::string packed;
    for (std::size_t place = 0; place < values.size();) {
        const std::size_t end = std::min(values.find_first_not_of(values[place], place),
                                         std::min(values.size(), place + 127));
        packed += static_cast<char>(end - place > 1 ? 128 + end - place : 1);
        packed += values[place];
        place = end;
    }
    return packed;
}

std::string exr_attribute(const std::string& name, const char* type, const std::string& value) {
    return name + '\0' + type + '\0' + little_endian(length_of(value)) + value;
}

std::string exr_header(const ExrSample& sample) {
    std::string channels;
    for (const ExrChannel& channel : sample.channels) {
        channels += channel.name + '\0' + little_endian(channel.type, 0, 1, 1);
    }
    const glm::ivec2 last = sample.origin + sample.size - 1;
    const std::string window = little_endian(sample.origin.x, sample.origin.y, last.x, last.y);
    const glm::ivec2 tile = sample.tile_size;
    std::string header =
        "v/1\1" + little_endian(tile.x > 0 ? 0x202 : 2) +
        exr_attribute("channels", "chlist", channels + '\0') +
        exr_attribute("compression", "compression", "\0"s) +
        exr_attribute("dataWindow", "box2i", window) +
        exr_attribute("displayWindow", "box2i", window) +
        exr_attribute("lineOrder", "lineOrder", sample.bottom_first ? "\1" : "\0"s) +
        exr_attribute("pixelAspectRatio", "float", little_endian(1.0F)) +
        exr_attribute("screenWindowCenter", "v2f", little_endian(0.0F, 0.0F)) +
        exr_attribute("screenWindowWidth", "float", little_endian(1.0F));
    if (tile.x > 0) {
        header += exr_attribute("tiles", "tiledesc", little_endian(tile.x, tile.y) + '\0');
    }
    for (int index = 0; index < sample.extra_attributes; ++index) {
        header += exr_attribute(xcore::concat("note", index), "string", "text");
    }
    return header + '\0';
}

std::string exr_sample(int type, float value) {
    if (type == 0) {
        return little_endian(static_cast<std::uint32_t>(value));
    }
    return type == 1 ? little_endian(xcore::to_half(value).bits) : little_endian(value);
}

std::string exr_chunk(const ExrSample& sample, glm::ivec2 corner, glm::ivec2 step) {
    const glm::ivec2 end = glm::min(corner + step, sample.size);
    std::string data;
    for (int y = corner.y; y < end.y; ++y) {
        for (std::size_t channel = 0; channel < sample.channels.size(); ++channel) {
            for (int x = corner.x; x < end.x; ++x) {
                data += exr_sample(sample.channels[channel].type, exr_value({x, y}, channel));
            }
        }
    }
    const glm::ivec2 tile = corner / step;
    return (sample.tile_size.x > 0 ? little_endian(tile.x, tile.y, 0, 0)
                                   : little_endian(sample.origin.y + corner.y)) +
           little_endian(length_of(data)) + data;
}

Imf::Header library_header(const ExrPart& part, std::size_t index) {
    const ExrSample& sample = part.sample;
    const glm::ivec2 last = sample.origin + sample.size - 1;
    Imf::Header header;
    header.setName(xcore::concat("part", index));
    header.setType(sample.tile_size.x > 0 ? Imf::TILEDIMAGE : Imf::SCANLINEIMAGE);
    header.dataWindow() = {{sample.origin.x, sample.origin.y}, {last.x, last.y}};
    header.lineOrder() = sample.bottom_first ? Imf::DECREASING_Y : Imf::INCREASING_Y;
    header.compression() = static_cast<Imf::Compression>(part.compression);
    if (sample.tile_size.x > 0) {
        header.setTileDescription(
            Imf::TileDescription(sample.tile_size.x, sample.tile_size.y,
                                 part.has_mipmaps ? Imf::MIPMAP_LEVELS : Imf::ONE_LEVEL));
    }
    for (const ExrChannel& channel : sample.channels) {
        header.channels().insert(channel.name, static_cast<Imf::PixelType>(channel.type));
    }
    return header;
}

void write_part(Imf::MultiPartOutputFile& file, int index, const ExrPart& part) {
    const ExrSample& sample = part.sample;
    std::vector<std::string> planes(sample.channels.size());
    Imf::FrameBuffer source;
    for (std::size_t channel = 0; channel < planes.size(); ++channel) {
        const int type = sample.channels[channel].type;
        for (int pixel = 0; pixel < sample.size.x * sample.size.y; ++pixel) {
            planes[channel] += exr_sample(
                type, part.value({pixel % sample.size.x, pixel / sample.size.x}, channel));
        }
        source.insert(sample.channels[channel].name,
                      Imf::Slice::Make(static_cast<Imf::PixelType>(type), planes[channel].data(),
                                       file.header(index).dataWindow()));
    }
    if (sample.tile_size.x == 0) {
        Imf::OutputPart output(file, index);
        output.setFrameBuffer(source);
        output.writePixels(sample.size.y);
        return;
    }
    Imf::TiledOutputPart output(file, index);
    output.setFrameBuffer(source);
    for (int level = 0; level < output.numLevels(); ++level) {
        output.writeTiles(0, output.numXTiles(level) - 1, 0, output.numYTiles(level) - 1, level);
    }
}

}  // namespace

std::string webp_file(const mingl::Image& picture, bool is_lossless) {
    const auto* pixels = reinterpret_cast<const std::uint8_t*>(picture.pixels().data());
    const glm::ivec2 size = picture.size();
    std::uint8_t* data = nullptr;
    const std::size_t length =
        is_lossless ? WebPEncodeLosslessRGBA(pixels, size.x, size.y, 4 * size.x, &data)
                    : WebPEncodeRGBA(pixels, size.x, size.y, 4 * size.x, 95.0F, &data);
    std::string file(reinterpret_cast<const char*>(data), length);
    WebPFree(data);
    return file;
}

std::string jpeg_file(const mingl::Image& picture) {
    std::string file;
    const auto append = [](void* text, void* data, int count) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(data), count);
    };
    stbi_write_jpg_to_func(append, &file, picture.size().x, picture.size().y, 4,
                           picture.pixels().data(), 95);
    return file;
}

std::string with_exif(const std::string& file, int orientation, std::endian order) {
    const std::string tiff = exif_tiff(orientation, order);
    if (file.starts_with("RIFF")) {
        return webp_with_exif(file, tiff);
    }
    if (file.starts_with("\x89PNG")) {
        constexpr std::size_t after_header = 33;
        return std::string(file).insert(
            after_header, in_order(std::endian::big, length_of(tiff)) + "eXIf" + tiff + "CRC!");
    }
    return std::string(file).insert(
        2, jpeg_app1("http://ns.adobe.com/xap/1.0/\0<x/>"s) + jpeg_app1("Exif\0\0"s + tiff));
}

std::string rgbe_scanlines(glm::ivec2 size, const RgbePainter& painter, bool packed) {
    std::string data;
    for (int y = 0; y < size.y; ++y) {
        std::string flat;
        std::array<std::string, 4> channels;
        for (int index = 0; index < 4 * size.x; ++index) {
            flat += static_cast<char>(painter(index / 4, y)[index % 4]);
            channels.at(index % 4) += flat.back();
        }
        if (!packed) {
            data += flat;
            continue;
        }
        data += in_order(std::endian::big, 0x0202'0000 + size.x);
        for (const std::string& values : channels) {
            data += packed_channel(values);
        }
    }
    return data;
}

float exr_value(glm::ivec2 place, std::size_t channel) {
    const int step = place.x / 2 % 10 + place.y % 20 * 10;
    return static_cast<float>(step + 200 * static_cast<int>(channel));
}

std::string exr_file(const ExrSample& sample) {
    const glm::ivec2 step =
        sample.tile_size.x > 0 ? sample.tile_size : glm::ivec2(sample.size.x, 1);
    std::vector<std::string> chunks;
    for (int y = 0; y < sample.size.y; y += step.y) {
        for (int x = 0; x < sample.size.x; x += step.x) {
            chunks.push_back(exr_chunk(sample, {x, y}, step));
        }
    }
    const std::string header = exr_header(sample);
    std::vector<std::uint64_t> table(chunks.size());
    std::string data;
    for (std::size_t count = 0; count < chunks.size(); ++count) {
        const std::size_t index = sample.bottom_first ? chunks.size() - 1 - count : count;
        table[index] = header.size() + xcore::bytes_of(table).size() + data.size();
        data += chunks[index];
    }
    return xcore::concat(header, xcore::text_of(xcore::bytes_of(table)), data);
}

std::string compressed_exr_file(const std::vector<ExrPart>& parts) {
    std::vector<Imf::Header> headers(parts.size());
    for (std::size_t index = 0; index < parts.size(); ++index) {
        headers[index] = library_header(parts[index], index);
    }
    Imf::StdOSStream stream;
    {
        // It writes the tables as it is destroyed.
        Imf::MultiPartOutputFile file(stream, headers.data(), static_cast<int>(headers.size()));
        for (int index = 0; index < file.parts(); ++index) {
            write_part(file, index, parts[index]);
        }
    }
    return stream.str();
}

std::string dx10_file(const mingl::ImageDesc& shape, std::uint32_t dxgi_format,
                      xcore::ByteView data) {
    std::string file =
        "DDS " + little_endian(124, 0, shape.size.y, shape.size.x, 0, 0, shape.levels);
    file.resize(76);
    file += little_endian(32, 4) + "DX10";
    file.resize(128);
    return xcore::concat(file, little_endian(dxgi_format, 3, shape.cube ? 4 : 0, 1, 0),
                         xcore::text_of(data));
}

}  // namespace test
