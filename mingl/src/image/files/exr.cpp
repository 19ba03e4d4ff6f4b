// Decodes OpenEXR files with the OpenEXR library. Its global settings, which are the number of
// threads and the largest sizes, belong to the game and are not touched.

#include "image/files/codecs.hpp"
#include "image/files/exr_checks.hpp"
#include "image/files/exr_stream.hpp"
#include "image/pixel_rows.hpp"

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfPartType.h>

namespace mingl::exr {
namespace {

// From the worst to the best.
enum class Content { nothing, data, color };

struct Sources {
    Content content = Content::nothing;
    // The channel that red, green, blue and alpha each come from, or an empty name.
    std::array<std::string, 4> names{};
};

std::string find_channel(std::span<const std::string> channels, std::string_view layer,
                         std::string_view name) {
    const auto found = std::ranges::find_if(channels, [&](std::string_view channel) {
        return channel.starts_with(layer) && xcore::to_lower(channel.substr(layer.size())) == name;
    });
    return found != channels.end() ? *found : std::string();
}

// Returns the start of the names that hold the picture: nothing if it can be, or else that of
// Blender's combined pass, or else that of the first layer with a red channel.
std::string main_layer(std::span<const std::string> channels) {
    for (const char* name : {"r", "g", "b", "y"}) {
        if (!find_channel(channels, "", name).empty()) {
            return {};
        }
    }
    for (const char* ending : {"combined.r", ".r"}) {
        for (const std::string& channel : channels) {
            if (xcore::to_lower(channel).ends_with(ending)) {
                return channel.substr(0, channel.size() - 1);
            }
        }
    }
    return {};
}

Sources choose_sources(const Imf::Header& header) {
    if (!Imf::isImage(header.type())) {
        return {};
    }
    std::vector<std::string> channels;
    for (auto entry = header.channels().begin(); entry != header.channels().end(); ++entry) {
        channels.emplace_back(entry.name());
    }
    if (channels.size() == 1) {
        return {Content::data, {channels[0], channels[0], channels[0], ""}};
    }
    const std::string layer = main_layer(channels);
    const auto find = [&](std::string_view name) { return find_channel(channels, layer, name); };
    const auto has = [&](std::string_view name) { return !find(name).empty(); };
    if (has("r") || has("g") || has("b")) {
        return {Content::color, {find("r"), find("g"), find("b"), find("a")}};
    }
    if (!has("y") || has("ry")) {
        return {};
    }
    if (has("x")) {
        return {Content::data, {find("x"), find("y"), find("z"), find("a")}};
    }
    return {Content::data, {find("y"), find("y"), find("y"), find("a")}};
}

// The library seeks to a chunk unless it is the next in the file's order. Going against that order
// makes it read the chunks that the table names, which are those that were checked.
void unpack_chunks(xcore::ByteView file, const Part& part, const Imf::FrameBuffer& target) {
    MemoryStream stream(file);
    Imf::MultiPartInputFile parts(stream, /*numThreads=*/0, /*reconstructChunkOffsetTable=*/false);
    Imf::InputPart input(parts, part.index);
    input.setFrameBuffer(target);
    const Imath::Box2i& window = part.header.dataWindow();
    const int height = std::min(part.chunk_size().y, part.size().y);
    const int last = (part.size().y - 1) / height;
    for (int step = 0; step <= last; ++step) {
        const int band = part.header.lineOrder() == Imf::INCREASING_Y ? last - step : step;
        const int top = window.min.y + band * height;
        input.readPixels(top, std::min(top + height - 1, window.max.y));
    }
}

Image read_part(xcore::ByteView file, const Part& part, const std::array<std::string, 4>& names) {
    const bool has_only_halves = std::ranges::all_of(names, [&part](const std::string& name) {
        return name.empty() || part.header.channels()[name].type == Imf::HALF;
    });
    const PixelFormat format = has_only_halves ? PixelFormat::rgba16f : PixelFormat::rgba32f;
    const glm::ivec2 size = part.size();
    const std::size_t pixel_size = byte_size(format, {1, 1});
    const std::size_t sample_size = pixel_size / 4;
    const std::size_t row_size = pixel_size * size.x;

    xcore::Bytes pixels(byte_size(format, size));
    write_pixels(format, std::vector(size.x, glm::vec4(0, 0, 0, 1)), pixels.data());
    for (int y = 1; y < size.y; ++y) {
        std::memcpy(&pixels[y * row_size], pixels.data(), row_size);
    }
    Imf::FrameBuffer target;
    for (std::size_t channel = 0; channel < names.size(); ++channel) {
        if (!names[channel].empty() && target.findSlice(names[channel]) == nullptr) {
            target.insert(names[channel],
                          Imf::Slice::Make(has_only_halves ? Imf::HALF : Imf::FLOAT,
                                           &pixels[channel * sample_size], part.header.dataWindow(),
                                           pixel_size, row_size));
        }
    }
    unpack_chunks(file, part, target);
    // A channel can go to only one place, so grey is in red alone.
    if (!names[0].empty() && names[0] == names[1]) {
        for (std::size_t red = 0; red < pixels.size(); red += pixel_size) {
            std::memcpy(&pixels[red + sample_size], &pixels[red], sample_size);
            std::memcpy(&pixels[red + 2 * sample_size], &pixels[red], sample_size);
        }
    }
    return {size, format, std::move(pixels)};
}

Image read_best_part(xcore::ByteView file) {
    const std::vector<Part> parts = read_parts(file);
    const Part& part = *std::ranges::max_element(
        parts, {}, [](const Part& each) { return choose_sources(each.header).content; });
    const Sources sources = choose_sources(part.header);
    if (sources.content == Content::nothing) {
        xcore::fail(xcore::ErrorCode::unsupported, "OpenEXR ",
                    Imf::isDeepData(part.header.type()) ? "with deep pixels"
                                                        : "without RGB or grey channels",
                    " is not supported; save it as RGB");
    }
    check_part(file, part);
    return read_part(file, part, sources.names);
}

// The library's messages often start with the name of the file in quotes, which is empty here.
[[noreturn]] void refuse_damage(std::string_view message) {
    constexpr std::string_view name = "\"\". ";
    if (const std::size_t place = message.rfind(name); place != std::string_view::npos) {
        message.remove_prefix(place + name.size());
    }
    xcore::fail(xcore::ErrorCode::bad_data, "its OpenEXR data is damaged: ", message);
}

}  // namespace

bool is_exr(std::string_view file) {
    return file.starts_with("v/1\1");
}

Image decode(xcore::ByteView file) {
    try {
        return read_best_part(file);
    } catch (const Iex::BaseExc& error) {
        refuse_damage(error.what());
    } catch (const std::length_error& error) {
        refuse_damage(error.what());
    }
}

}  // namespace mingl::exr
