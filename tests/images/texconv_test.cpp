#include <xcore/files/files.hpp>

#include "pictures.hpp"

using namespace mingl;
using enum PixelFormat;
using xcore::concat;

namespace {

// A folder that holds picture.png.
class Workshop {
public:
    Workshop() { save_png(picture_, path("picture.png")); }

    [[nodiscard]] const Image& picture() const { return picture_; }
    [[nodiscard]] std::filesystem::path path(std::string_view name) const {
        return folder_.path() / name;
    }

    [[nodiscard]] test::Outcome run(std::string_view arguments) const {
        return test::run(concat("cd '", folder_.path().string(), "' && texconv ", arguments));
    }

    /// The file that a run, which has to succeed, writes.
    [[nodiscard]] Image make(std::string_view input, std::string_view output,
                             std::string_view flags = "") const {
        const test::Outcome outcome = run(concat("'", input, "' ", output, " ", flags));
        INFO(outcome.errors);
        REQUIRE(outcome.exit_code == 0);
        return load_image(path(output), {.is_color = false});
    }

private:
    test::TempFolder folder_;
    Image picture_ = test::waves({50, 30});
};

}  // namespace

TEST_CASE("texconv writes each format, and turns it back into a PNG") {
    const Workshop shop;
    for (const PixelFormat format : {dxt1, dxt1a, dxt3, dxt5, dxt5nm, bc4, bc5}) {
        INFO(to_string(format));
        const Image written = shop.make("picture.png", "out.dds",
                                        concat("--quality fast --format ", to_string(format)));
        CHECK(test::same_pixels(written, convert(shop.picture(), format)));
        const Image decoded = convert(written, rgba8);
        const Image expected = test::paint(decoded.size(), [&](int x, int y) {
            const glm::ivec4 texel = test::bytes_at(decoded, {x, y});
            return format == bc4 ? glm::ivec4(glm::ivec3(texel.r), 255) : texel;
        });
        CHECK(test::same_pixels(shop.make("out.dds", "back.png"), expected));
        CHECK(shop.make("picture.png", "out.dds", concat("--mips --format ", to_string(format)))
                  .levels() == 6);
    }
}

TEST_CASE("texconv prints the size and the PSNR") {
    const Workshop shop;
    const std::string output = shop.run("picture.png out.dds --format dxt1").output;
    CHECK_THAT(output, CONTAINS_TEXT("50 x 30"));
    CHECK_THAT(output, CONTAINS_TEXT(concat(128 + 13 * 8 * 8, " bytes")));
    const double expected = test::psnr(shop.picture(), load_image(shop.path("out.dds")), 0, 3);
    CHECK(std::stod(output.substr(output.find("PSNR") + 4)) == Approx(expected).margin(0.005));
    CHECK_THAT(shop.run("out.dds back.png").output, CONTAINS_TEXT("PSNR inf"));
}

TEST_CASE("texconv picks dxt5 for a picture with alpha, and dxt1 for one without") {
    const Workshop shop;
    save_png(convert(shop.picture(), r8), shop.path("grey.png"));
    CHECK(shop.make("picture.png", "out.dds").format() == dxt5);
    CHECK(shop.make("grey.png", "out.dds").format() == dxt1a);
}

TEST_CASE("texconv unfolds a cube map into a cross") {
    const Workshop shop;
    const Image cube = test::random_image({{4, 4}, rgba8, 2, true});
    save_dds(cube, shop.path("cube.dds"));
    constexpr std::string_view cross =
        ".2.."
        "1405"
        ".3..";
    const Image expected = test::paint({16, 12}, [&](int x, int y) {
        const char face = cross[y / 4 * 4 + x / 4];
        return face == '.' ? glm::ivec4(0)
                           : test::bytes_at(test::part_of(cube, 0, face - '0'), {x % 4, y % 4});
    });
    CHECK(test::same_pixels(shop.make("cube.dds", "cross.png"), expected));
}

TEST_CASE("a failed texconv prints one line and leaves an existing output as it was") {
    const Workshop shop;
    const xcore::Bytes old = test::bytes({1, 2, 3});
    const xcore::Bytes whole = encode_dds(shop.picture());
    xcore::write_file(shop.path("old.dds"), old);
    xcore::write_file(shop.path("cut.dds"), xcore::ByteView(whole).first(200));
    const auto check_failure = [&](std::string_view arguments, int exit_code, const char* cause) {
        INFO(arguments);
        const test::Outcome outcome = shop.run(arguments);
        CHECK(outcome.exit_code == exit_code);
        CHECK_THAT(outcome.errors, CONTAINS_TEXT(cause));
        CHECK(std::ranges::count(outcome.errors, '\n') == 1);
        CHECK(xcore::read_file(shop.path("old.dds")) == old);
    };
    check_failure("cut.dds old.dds", 1, "truncated");
    check_failure("missing.png old.dds", 1, "missing.png");
    check_failure("picture.png nowhere/new.dds", 1, "nowhere");
    check_failure("picture.png old.dds --format bc7", 2, "bc7");
    check_failure("picture.png old.dds --quality good", 2, "good");
    check_failure("picture.png old.dds --headless", 2, "--headless");
    check_failure("picture.png old.jpg", 2, ".dds or .png");
    check_failure("old.dds new.png --mips", 2, "--mips");
    check_failure("picture.png", 2, "--help");
}

TEST_CASE("texconv's help leaves out the flags of the programs that draw") {
    const test::Outcome outcome = test::run("texconv --help");
    CHECK(outcome.exit_code == 0);
    CHECK_THAT(outcome.output, CONTAINS_TEXT("--mips") && !CONTAINS_TEXT("--headless"));
}

TEST_CASE("other programs' DDS files decode to within 2 of their PNGs", "[assets]") {
    const Workshop shop;
    int files = 0;
    for (std::filesystem::path file : xcore::list_folder(test::assets() / "textures/dds")) {
        if (file.extension() == ".dds") {
            INFO(file.string());
            const Image image = load_image(file);
            CHECK(image.levels() ==
                  (file.stem().string().ends_with("mips") ? full_level_count(image.size()) : 1));
            const Image decoded = shop.make(file.string(), "decoded.png");
            CHECK(test::largest_difference(decoded, load_image(file.replace_extension(".png"))) <=
                  2);
            ++files;
        }
    }
    CHECK(files > 0);
}
