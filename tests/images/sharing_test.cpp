#include <mingl/image_sharing.hpp>

#include "image/digest.hpp"
#include "pictures.hpp"
#include "sample_images.hpp"

#include <atomic>
#include <thread>

using namespace mingl;
using enum PixelFormat;

namespace {

bool is_one_image(const Image& first, const Image& second) {
    return first && first.identity().lock() == second.identity().lock();
}

// Calls `work` on eight threads at once, and returns what each gave.
std::array<Image, 8> from_threads(const std::function<Image()>& work) {
    std::array<Image, 8> results;
    std::vector<std::thread> threads;
    threads.reserve(results.size());
    for (Image& result : results) {
        threads.emplace_back([&work, &result] { result = work(); });
    }
    std::ranges::for_each(threads, &std::thread::join);
    return results;
}

}  // namespace

TEST_CASE("the digest that names an image is BLAKE2b, as b2sum has it") {
    test::TempFolder folder;
    const Image noise = test::random_image({{1000, 1}, r8});
    for (const std::size_t length : {0, 1, 127, 128, 129, 256, 1000}) {
        const xcore::ByteView data = noise.pixels().first(length);
        const Digest digest = digest_of(data);
        std::string text;
        for (const std::byte byte : xcore::bytes_of(digest)) {
            text += "0123456789abcdef"[std::to_integer<int>(byte) / 16];
            text += "0123456789abcdef"[std::to_integer<int>(byte) % 16];
        }
        const std::string path = folder.write("data", data).string();
        CHECK(test::run("b2sum -l 256 '" + path + "'").output.substr(0, 64) == text);
    }
}

TEST_CASE("files with the same contents give one image, for as long as it is alive") {
    test::TempFolder folder;
    const xcore::Bytes file = encode_png(test::waves({20, 10}));
    Image first = load_image(folder.write("a.png", file));
    CHECK(is_one_image(first, load_image(folder.write("elsewhere/b.png", file))));
    CHECK(is_one_image(first, decode_image(file, "memory", {.apply_exif_orientation = false})));
    CHECK(decode_image(file, "data", {.is_color = false}).format() == rgba8);

    const Image changed = test::waves({20, 11});
    CHECK(test::same_pixels(load_image(folder.write("a.png", encode_png(changed))), changed));

    const std::weak_ptr<const void> identity = first.identity();
    first = {};
    CHECK(identity.expired());
    CHECK(test::same_pixels(decode_image(file, "again"), test::waves({20, 10})));
}

TEST_CASE("each option that changes the pixels gives an image of its own") {
    const std::string photo = test::with_exif(test::jpeg_file(test::waves({8, 4})), 6);
    const Image upright = decode_image(xcore::bytes_of(photo), "photo");
    CHECK(upright.size() == glm::ivec2(4, 8));
    CHECK(decode_image(xcore::bytes_of(photo), "photo", {.apply_exif_orientation = false}).size() ==
          glm::ivec2(8, 4));
    const xcore::ByteView deep = xcore::bytes_of(std::string_view("P5 1 1 65535 ab"));
    const Image reduced = decode_image(deep, "deep");
    CHECK(reduced.format() == srgba8);
    CHECK(decode_image(deep, "deep", {.keep_16_bits = true}).format() == r16);
}

TEST_CASE("threads that ask for one image at the same moment make it once") {
    std::atomic<int> calls = 0;
    const auto made = from_threads([&calls] {
        return derived_image("slow", {}, [&calls] {
            ++calls;
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
            return test::waves({4, 4});
        });
    });
    CHECK(calls == 1);
    const xcore::Bytes file = encode_png(test::random_image({{300, 300}, rgba8}));
    const auto decoded = from_threads([&file] { return decode_image(file, "noise"); });
    for (std::size_t index = 0; index < made.size(); ++index) {
        CHECK(is_one_image(made[index], made[0]));
        CHECK(is_one_image(decoded[index], decoded[0]));
    }
}

TEST_CASE("when making an image fails, a thread that waited makes it instead") {
    std::atomic<int> calls = 0;
    const auto results = from_threads([&calls] {
        Image image;
        static_cast<void>(test::error_from([&] {
            image = derived_image("flaky", {}, [&calls] {
                std::this_thread::sleep_for(std::chrono::milliseconds(20));
                if (++calls == 1) {
                    xcore::reject("the first try fails");
                }
                return test::waves({4, 4});
            });
        }));
        return image;
    });
    CHECK(calls == 2);
    CHECK(std::ranges::count_if(results, [](const Image& image) { return !image; }) == 1);
}

TEST_CASE("a derived image is found again after its source has gone") {
    const xcore::Bytes file = encode_png(test::waves({16, 16}));
    int calls = 0;
    std::weak_ptr<const void> source_identity;
    const auto compressed = [&] {
        const Image source = decode_image(file, "source");
        source_identity = source.identity();
        return derived_image("dxt1", {source}, [&] {
            ++calls;
            return convert(source, dxt1);
        });
    };
    const Image first = compressed();
    CHECK(source_identity.expired());
    CHECK(is_one_image(compressed(), first));
    CHECK(calls == 1);
}

TEST_CASE("a derived image depends on its recipe, and on each source's pixels, shape and place") {
    std::vector<Image> kept;
    const auto is_new = [&kept](std::string_view recipe, std::initializer_list<Image> sources) {
        bool was_made = false;
        kept.push_back(derived_image(recipe, sources, [&was_made] {
            was_made = true;
            return test::waves({2, 2});
        }));
        return was_made;
    };
    const auto row = [](int last) { return Image({2, 1}, r8, test::bytes({1, last})); };
    CHECK(is_new("mix", {row(2), Image()}));
    CHECK_FALSE(is_new("mix", {row(2), Image()}));
    CHECK(is_new("max", {row(2), Image()}));
    CHECK(is_new("mix", {row(3), Image()}));
    CHECK(is_new("mix", {Image(), row(2)}));
    CHECK(is_new("mix", {row(2)}));
    CHECK(is_new("mix", {Image({1, 2}, r8, test::bytes({1, 2}))}));
    CHECK(is_new("mix", {Image({1, 1}, rg8, test::bytes({1, 2}))}));
}
