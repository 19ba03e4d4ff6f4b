// Compresses pictures into DDS files, and turns DDS files back into pictures. It needs no GL
// context.

#include <mingl/image_files.hpp>
#include <mingl/image_processing.hpp>

#include <xcore/error.hpp>
#include <xcore/files/files.hpp>

#include "common/arguments.hpp"

#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstring>

namespace {

using examples::UsageError;
using mingl::Image;
using mingl::PixelFormat;
using xcore::concat;
using enum PixelFormat;

constexpr const char* usage =
    R"(usage: texconv IN OUT.dds [--format FORMAT] [--quality fast|best] [--mips]
       texconv IN OUT.png

The first form compresses a picture. The second writes the largest level of a DDS file, and a cube
map as a cross. Both print the size and the PSNR.

  --format FORMAT        dxt1 (opaque), dxt1a (cut-out), dxt3, dxt5, dxt5nm (normal map), bc4 (red)
                         or bc5 (red and green). The default is dxt1, or dxt5 if there is alpha.
  --quality fast|best    The default is best.
  --mips                 Make a full chain of mip levels.
  --help
)";

struct Target {
    std::string_view name;
    PixelFormat format;
    PixelFormat plain;  ///< What it is filtered in.
    int color_channels;
    bool has_alpha;
};

constexpr auto targets = std::to_array<Target>({
    {"dxt1", dxt1_srgb, srgba8, 3, false},
    {"dxt1a", dxt1a_srgb, srgba8, 3, true},
    {"dxt3", dxt3_srgb, srgba8, 3, true},
    {"dxt5", dxt5_srgb, srgba8, 3, true},
    {"dxt5nm", dxt5nm, rgba8, 2, false},
    {"bc4", bc4, r8, 1, false},
    {"bc5", bc5, rg8, 2, false},
});

const Target& target_named(std::string_view name) {
    const auto found = std::ranges::find(targets, name, &Target::name);
    if (found == targets.end()) {
        throw UsageError(
            concat("--format needs dxt1, dxt1a, dxt3, dxt5, dxt5nm, bc4 or bc5, not '", name, "'"));
    }
    return *found;
}

mingl::Quality quality_named(std::string_view name) {
    if (name != "fast" && name != "best") {
        throw UsageError(concat("--quality needs fast or best, not '", name, "'"));
    }
    return name == "fast" ? mingl::Quality::fast : mingl::Quality::best;
}

bool is_opaque(const Image& image) {
    const Image plain = mingl::convert(image, srgba8);
    for (int face = 0; face < plain.faces(); ++face) {
        const xcore::ByteView pixels = plain.pixels(0, face);
        for (std::size_t alpha = 3; alpha < pixels.size(); alpha += 4) {
            if (pixels[alpha] != std::byte{255}) {
                return false;
            }
        }
    }
    return true;
}

Image with_levels_for(const Target& target, const Image& image) {
    return mingl::with_mipmaps(
        mingl::convert(image, target.plain),
        {.alpha_cutoff = target.format == dxt1a_srgb ? std::optional(0.5F) : std::nullopt,
         .normal_map = target.format == dxt5nm,
         .alpha_is_opacity = target.has_alpha});
}

// A line for each tenth of the work, once it has turned out to be long.
std::function<void(float)> progress_printer() {
    using Clock = std::chrono::steady_clock;
    return [quiet_until = Clock::now() + std::chrono::milliseconds(500),
            shown = 0](float share) mutable {
        const auto tenths = static_cast<int>(share * 10.0F);
        if (tenths > shown && Clock::now() > quiet_until) {
            std::fprintf(stderr, "compressing: %d%%\n", 10 * tenths);
            shown = tenths;
        }
    };
}

struct SquaredError {
    double sum = 0.0;
    double count = 0.0;

    void add(double difference) {
        sum += difference * difference;
        count += 1.0;
    }

    [[nodiscard]] double psnr() const {
        return sum > 0.0 ? 10.0 * std::log10(count / sum) : HUGE_VAL;
    }
};

// Over the largest level, and only of what the target stores.
template <typename Channel>
void print_psnr(const Image& source, const Image& result, const Target& target) {
    using Pixel = glm::vec<4, Channel>;
    const auto read = [](const std::byte& first) {
        Pixel pixel;
        std::memcpy(&pixel, &first, sizeof(Pixel));
        return glm::dvec4(pixel) / double{std::numeric_limits<Channel>::max()};
    };
    const Image before = mingl::convert(source, sizeof(Channel) == 1 ? srgba8 : rgba16);
    const Image after = mingl::convert(result, before.format());
    SquaredError color;
    SquaredError alpha;
    for (int face = 0; face < before.faces(); ++face) {
        const xcore::ByteView expected = before.pixels(0, face);
        const xcore::ByteView actual = after.pixels(0, face);
        for (std::size_t offset = 0; offset < expected.size(); offset += sizeof(Pixel)) {
            const glm::dvec4 stored = read(actual[offset]);
            const glm::dvec4 difference = stored - read(expected[offset]);
            const bool cut_away = target.format == dxt1a_srgb && stored.a == 0.0;
            for (int channel = 0; channel < target.color_channels && !cut_away; ++channel) {
                color.add(difference[channel]);
            }
            alpha.add(difference.a);
        }
    }
    std::printf(", PSNR %.2f dB", color.psnr());
    if (target.has_alpha) {
        std::printf(", alpha %.2f dB", alpha.psnr());
    }
    std::putchar('\n');
}

void print_size(const std::string& name, const Image& image, std::string_view format,
                std::size_t bytes) {
    const std::string text =
        concat(name, ": ", image.size().x, " x ", image.size().y, image.is_cube() ? " cube" : "",
               ", ", format, ", ", image.levels(), image.levels() == 1 ? " level, " : " levels, ",
               bytes, " bytes");
    std::fputs(text.c_str(), stdout);
}

void write_dds(const Image& source, const std::string& name, const Target& target,
               mingl::Quality quality, bool mips) {
    xcore::ThreadPool pool;
    const Image result =
        mingl::convert(mips ? with_levels_for(target, source) : source, target.format,
                       {.quality = quality, .thread_pool = &pool, .progress = progress_printer()});
    const xcore::Bytes file = mingl::encode_dds(result);
    xcore::write_file(xcore::path_from_utf8(name), file);
    print_size(name, result, target.name, file.size());
    print_psnr<std::uint8_t>(source, result, target);
}

// The largest level, or for a cube +Y over the row -X, +Z, +X, -Z, with -Y under it.
Image unfolded(const Image& image) {
    if (!image.is_cube()) {
        return {image.size(), image.format(), {image.pixels().begin(), image.pixels().end()}};
    }
    constexpr std::array<glm::ivec2, 6> cells{{{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}}};
    const int side = image.size().x;
    const glm::ivec2 size = side * glm::ivec2(4, 3);
    if (size.x > mingl::max_image_size) {
        xcore::fail(xcore::ErrorCode::too_large, "the cross would be ", size.x,
                    " pixels wide, and the limit is ", mingl::max_image_size);
    }
    const std::size_t row_bytes = mingl::byte_size(image.format(), {side, 1});
    xcore::Bytes pixels(mingl::byte_size(image.format(), size));
    for (int face = 0; face < image.faces(); ++face) {
        for (int y = 0; y < side; ++y) {
            const std::size_t rows_before = (cells[face].y * side + y) * 4 + cells[face].x;
            std::memcpy(&pixels[rows_before * row_bytes], &image.pixels(0, face)[y * row_bytes],
                        row_bytes);
        }
    }
    return {size, image.format(), std::move(pixels)};
}

void write_png(const Image& source, const std::string& name) {
    const auto is_one_of = [&](std::initializer_list<PixelFormat> formats) {
        return std::ranges::find(formats, source.format()) != formats.end();
    };
    const Target target = is_one_of({r8, r16, r32f, depth, bc4})
                              ? Target{"grey", r8, r8, 1, false}
                              : Target{"RGBA", srgba8, srgba8, 3, true};
    const Image plain = mingl::convert(source, target.format);
    const Image picture = unfolded(plain);
    const xcore::Bytes file = mingl::encode_png(picture);
    xcore::write_file(xcore::path_from_utf8(name), file);
    print_size(name, picture, concat(target.name, " from ", mingl::to_string(source.format())),
               file.size());
    if (is_one_of({r16, rgba16, rgba16f, r32f, rgba32f, depth})) {
        print_psnr<std::uint16_t>(source, plain, target);
    } else {
        print_psnr<std::uint8_t>(source, plain, target);
    }
}

void texconv(examples::Arguments& arguments) {
    const auto format = arguments.text("--format");
    const Target* target = format ? &target_named(*format) : nullptr;
    const mingl::Quality quality = quality_named(arguments.text("--quality").value_or("best"));
    const bool mips = arguments.flag("--mips");
    const auto input = arguments.operand();
    const auto output = arguments.operand();
    arguments.finish();
    if (!input || !output) {
        throw UsageError("name a file to read and a file to write");
    }
    const bool to_png = xcore::to_lower(*output).ends_with(".png");
    if (!to_png && !xcore::to_lower(*output).ends_with(".dds")) {
        throw UsageError(concat("'", *output, "' should end in .dds or .png"));
    }
    if (to_png && (format || mips)) {
        throw UsageError("--format and --mips are for writing DDS files");
    }

    // Before the long work, rather than after it.
    if (!is_directory(absolute(xcore::path_from_utf8(*output)).parent_path())) {
        xcore::fail(xcore::ErrorCode::not_found, "cannot write '", *output,
                    "': there is no such folder");
    }
    const Image source =
        mingl::decode_image(xcore::read_file(xcore::path_from_utf8(*input)), *input);
    if (to_png) {
        write_png(source, *output);
        return;
    }
    if (target == nullptr) {
        target = &target_named(is_opaque(source) ? "dxt1" : "dxt5");
    }
    write_dds(source, *output, *target, quality, mips);
}

}  // namespace

int main(int argc, char** argv) {
    return examples::run(argc, argv, usage, texconv, examples::Draws::no);
}
