// Each folder written_N holds files as a release wrote them, and every later one must open them.
// They are never changed. When what we write changes, `stored_tests [write]` adds the next folder.

#include <mingl/image_files.hpp>
#include <mingl/image_processing.hpp>
#include <xcore/files/files.hpp>
#include <xcore/half.hpp>
#include <xgame/settings.hpp>

#include "support/catch.hpp"

#include <cfloat>
#include <climits>
#include <tuple>

namespace {

namespace fs = std::filesystem;
using mingl::Image;
using enum mingl::PixelFormat;

struct StoredImage {
    const char* name;
    mingl::PixelFormat written;
    std::size_t bytes;  // Of all levels and faces.
    mingl::PixelFormat read = written;
    bool cube = false;

    [[nodiscard]] mingl::ImageDesc desc() const {
        return {cube ? glm::ivec2(4) : glm::ivec2(5, 3), written, 3, cube};
    }
};

// The levels have 15, 2 and 1 pixels, in 2, 1 and 1 blocks. A cube's have 16, 4 and 1, in 1 each.
constexpr auto images = std::to_array<StoredImage>({
    {"r8", r8, 18},
    {"rg8", rg8, 36},
    {"rgba8", rgba8, 72},
    {"srgba8", srgba8, 72},
    {"rgba16f", rgba16f, 144},
    {"rgba32f", rgba32f, 288},
    {"r16", r16, 36},
    {"rgba16", rgba16, 144},
    {"r32f", r32f, 72},
    {"depth", depth, 72},
    {"dxt1", dxt1, 32, dxt1a},
    {"dxt1_srgb", dxt1_srgb, 32, dxt1a_srgb},
    {"dxt1a", dxt1a, 32},
    {"dxt1a_srgb", dxt1a_srgb, 32},
    {"dxt3", dxt3, 64},
    {"dxt3_srgb", dxt3_srgb, 64},
    {"dxt5", dxt5, 64},
    {"dxt5_srgb", dxt5_srgb, 64},
    {"dxt5nm", dxt5nm, 64},
    {"bc4", bc4, 32},
    {"bc5", bc5, 64},
    {"bc7", bc7, 64},
    {"bc7_srgb", bc7_srgb, 64},
    {"cube_srgba8", srgba8, 504, srgba8, true},
    {"cube_bc7", bc7, 288, bc7, true},
});

xcore::Bytes pattern(std::size_t length) {
    xcore::Bytes bytes(length);
    for (std::size_t index = 0; index < length; ++index) {
        bytes[index] = static_cast<std::byte>((index * 37 + 11) % 251);
    }
    return bytes;
}

xcore::Bytes all_bytes(const Image& image) {
    xcore::ByteWriter bytes;
    for (int face = 0; face < image.faces(); ++face) {
        for (int level = 0; level < image.levels(); ++level) {
            bytes.write_bytes(image.pixels(level, face));
        }
    }
    return bytes.bytes();
}

constexpr auto png_images = std::to_array<StoredImage>({
    {"r8", r8, 15},
    {"rgba8", rgba8, 60},
    {"srgba8", srgba8, 60},
});

using Numbers = std::tuple<std::uint8_t, std::int8_t, std::uint16_t, std::int16_t, std::uint32_t,
                           std::int32_t, std::uint64_t, std::int64_t, float, double>;
constexpr Numbers stored_numbers{200, -2,   0x0102, -3, 0x01020304, -4, 0x0102030405060708,
                                 -5,  0.1F, -0.1};
constexpr std::array byte_orders{std::pair{"little_endian.bin", std::endian::little},
                                 std::pair{"big_endian.bin", std::endian::big}};

struct Config {
    std::array<bool, 2> switches{false, true};
    std::array<int, 3> wholes{1, 1, 1};
    std::array<float, 5> numbers{};
    std::array<std::string, 6> texts{"?", "?", "?", "?", "?", "?"};

    std::vector<xgame::Setting> settings() {
        std::vector<xgame::Setting> all;
        const auto add = [&all](const char* name, auto& values) {
            for (int number = 0; auto& value : values) {
                all.emplace_back(xcore::concat(name, number++), value);
            }
        };
        add("video.switch_", switches);
        add("Whole-", wholes);
        add("number", numbers);
        add("text", texts);
        return all;
    }
    friend bool operator==(const Config&, const Config&) = default;
};

Config stored_config() {
    return {{true, false},
            {0, INT_MIN, INT_MAX},
            {0.1F, -1234.567F, 3.0F, FLT_MAX, FLT_MIN},
            {"Zoë 模型", "", "  padded\t", R"(say "hi" # twice)", "#ff8800", R"(C:\a = b; c)"}};
}

fs::path folder_number(int number) {
    return xcore::concat("tests/stored/written_", number);
}

std::vector<fs::path> folders() {
    std::vector<fs::path> found;
    for (int number = 1; fs::exists(folder_number(number)); ++number) {
        found.push_back(folder_number(number));
    }
    return found;
}

}  // namespace

TEST_CASE("The DDS files of every release open with their format, shape and every byte") {
    REQUIRE_FALSE(folders().empty());
    for (const fs::path& folder : folders()) {
        for (const StoredImage& stored : images) {
            const fs::path path = folder / xcore::concat(stored.name, ".dds");
            CAPTURE(path);
            const Image image = mingl::load_image(path, {.is_color = is_srgb(stored.written)});
            CHECK(image.format() == stored.read);
            CHECK(image.size() == stored.desc().size);
            CHECK(image.levels() == 3);
            CHECK(image.is_cube() == stored.cube);
            CHECK(all_bytes(image) == pattern(stored.bytes));
        }
    }
}

TEST_CASE("The PNG files of every release open with their size and every pixel") {
    REQUIRE_FALSE(folders().empty());
    for (const fs::path& folder : folders()) {
        for (const StoredImage& stored : png_images) {
            const fs::path path = folder / xcore::concat(stored.name, ".png");
            CAPTURE(path);
            const Image image = mingl::load_image(path, {.is_color = is_srgb(stored.written)});
            CHECK(image.size() == stored.desc().size);
            // One channel is stored as grey, which opens as four.
            CHECK(image.format() == (stored.written == r8 ? rgba8 : stored.written));
            CHECK(all_bytes(convert(image, stored.written)) == pattern(stored.bytes));
        }
    }
}

TEST_CASE("What the ByteWriter of every release wrote is read back whole, in either byte order") {
    REQUIRE_FALSE(folders().empty());
    for (const fs::path& folder : folders()) {
        for (const auto& [name, order] : byte_orders) {
            const fs::path path = folder / name;
            CAPTURE(path);
            const xcore::Bytes bytes = xcore::read_file(path);
            xcore::ByteReader reader(bytes, name, order);
            Numbers numbers;
            std::apply(
                [&]<typename... Each>(Each&... each) { ((each = reader.read<Each>()), ...); },
                numbers);
            CHECK(numbers == stored_numbers);
            CHECK(xcore::to_float({reader.read<std::uint16_t>()}) == -1.5F);
            CHECK(xcore::text_of(reader.read_bytes(reader.remaining())) == "end.");
        }
    }
}

TEST_CASE("The settings files of every release open with every value, and no warning") {
    REQUIRE_FALSE(folders().empty());
    const test::LogCapture log;
    for (const fs::path& folder : folders()) {
        for (const char* name : {"new_settings.txt", "edited_settings.txt"}) {
            CAPTURE(folder, name);
            Config config;
            xgame::load_settings(folder / name, config.settings());
            CHECK(config == stored_config());
        }
    }
    CHECK(log.text().empty());
}

TEST_CASE("Today's files are added as the next folder", "[.][write]") {
    const fs::path folder = folder_number(static_cast<int>(folders().size()) + 1);
    REQUIRE(fs::create_directory(folder));
    for (const StoredImage& stored : images) {
        save_dds(Image(stored.desc(), pattern(stored.bytes)),
                 folder / xcore::concat(stored.name, ".dds"));
    }
    for (const StoredImage& stored : png_images) {
        save_png(Image(stored.desc().size, stored.written, pattern(stored.bytes)),
                 folder / xcore::concat(stored.name, ".png"));
    }
    for (const auto& [name, order] : byte_orders) {
        xcore::ByteWriter writer(order);
        std::apply([&](auto... each) { (writer.write(each), ...); }, stored_numbers);
        writer.write(xcore::to_half(-1.5F).bits);
        writer.write_bytes(xcore::bytes_of(std::string_view("end")));
        writer.pad_to(8, std::byte{'.'});
        xcore::write_file(folder / name, writer.bytes());
    }
    const std::string_view typed = "\xEF\xBB\xBF# Mine\r\n\r\n; Old\r\n\tNUMBER0=1,5 # quiet\r\n";
    xcore::write_file(folder / "edited_settings.txt", xcore::bytes_of(typed));
    for (const char* name : {"new_settings.txt", "edited_settings.txt"}) {
        Config config = stored_config();
        xgame::save_settings(folder / name, config.settings());
    }
}
