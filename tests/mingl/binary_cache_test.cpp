#include <xcore/files/files.hpp>
#include <xcore/files/user_folder.hpp>

#include "mingl/canvas.hpp"

using namespace mingl;

namespace {

/// The window opens first, so that the driver's own cache stays where it is.
struct CacheInTemp : test::Canvas {
    [[nodiscard]] static std::vector<std::filesystem::path> files() {
        return xcore::list_folder(xcore::user_folder("xengine", xcore::UserFolder::cache));
    }
    /// Fills the window in a colour, and returns whether the program came from the cache.
    bool fill_is_cached(const glm::vec4& color) {
        const std::uint64_t before = device.stats().cached_programs;
        fill(Pass(device), quad, color);
        CHECK(pixel(5, 5) == color);
        return device.stats().cached_programs > before;
    }

    test::TempFolder folder;
    test::ScopedVariable variable{"XDG_CACHE_HOME", folder.path().string()};
    bool caches = device.caps().has(Feature::program_binaries);
};

}  // namespace

TEST_CASE_METHOD(CacheInTemp, "A program is compiled once, and then comes from the disk",
                 "[shaders]") {
    CHECK(!fill_is_cached(test::red));
    CHECK(fill_is_cached(test::green) == caches);
    Pass(device).draw(program("", "vec4(0.0, 0.0, 1.0, 1.0)"), quad);
    CHECK(pixel(5, 5) == test::blue);
    CHECK(files().size() == (caches ? 2 : 0));

    test::Canvas uncached(
        Window({.headless = true, .device = {.hidden = {Feature::program_binaries}}}));
    static_cast<void>(uncached.program("", "vec4(1.0)"));
    CHECK(files().size() == (caches ? 2 : 0));
}

TEST_CASE_METHOD(CacheInTemp, "A damaged binary is compiled again and replaced", "[shaders]") {
    CHECK(!fill_is_cached(test::red));
    for (const std::filesystem::path& file : files()) {
        const xcore::Bytes whole = xcore::read_file(file);
        xcore::Bytes flipped = whole;
        flipped[whole.size() / 2] ^= std::byte{1};
        for (const xcore::ByteView damaged :
             {xcore::ByteView(flipped), xcore::ByteView(whole).first(10),
              xcore::ByteView(whole).first(whole.size() - 1)}) {
            xcore::write_file(file, damaged);
            CHECK(!fill_is_cached(test::green));
            CHECK(fill_is_cached(test::blue));
        }
    }
}

TEST_CASE_METHOD(CacheInTemp, "Programs work where the cache cannot be written", "[shaders]") {
    const test::ScopedVariable blocked("XDG_CACHE_HOME", folder.write("a file", "").string());
    CHECK(!fill_is_cached(test::red));
    CHECK(!fill_is_cached(test::green));
}
