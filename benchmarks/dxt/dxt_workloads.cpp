#include <mingl/image_processing.hpp>

#include <xcore/error.hpp>

#include "dxt/pictures.hpp"
#include "workload.hpp"

#include <cmath>
#include <cstring>

#ifndef __clang_analyzer__
#define STB_DXT_STATIC
#define STB_DXT_IMPLEMENTATION
#endif
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_dxt.h>

#ifdef BENCH_HAS_SQUISH
#include <squish.h>
#endif

namespace bench {
namespace {

using mingl::Image;
using mingl::PixelFormat;

struct Encoder {
    std::string name;
    Image (*encode)(const Image& picture);
};

template <mingl::Quality Level>
Image encode_with_xengine(const Image& picture) {
    return mingl::convert(picture, PixelFormat::dxt1_srgb, {.quality = Level});
}

// Hands a peer one block at a time, with the last row and column repeated where they fall short.
template <typename EncodeBlock>
Image encode_blocks(const Image& picture, const EncodeBlock& encode_block) {
    const glm::ivec2 size = picture.size();
    const std::byte* pixels = picture.pixels().data();
    xcore::Bytes blocks(mingl::byte_size(PixelFormat::dxt1, size));
    auto* next = reinterpret_cast<unsigned char*>(blocks.data());
    std::array<unsigned char, 64> texels{};
    for (int top = 0; top < size.y; top += 4) {
        for (int left = 0; left < size.x; left += 4, next += 8) {
            for (int y = 0; y < 4; ++y) {
                const std::byte* row = pixels + std::min(top + y, size.y - 1) * size.x * 4;
                if (left + 4 <= size.x) {
                    std::memcpy(&texels[16 * y], row + left * 4, 16);
                    continue;
                }
                for (int x = 0; x < 4; ++x) {
                    std::memcpy(&texels[16 * y + 4 * x], row + std::min(left + x, size.x - 1) * 4,
                                4);
                }
            }
            encode_block(texels.data(), next);
        }
    }
    return {size, PixelFormat::dxt1_srgb, std::move(blocks)};
}

Image encode_with_stb(const Image& picture) {
    return encode_blocks(picture, [](const unsigned char* texels, unsigned char* block) {
        stb_compress_dxt_block(block, texels, 0, STB_DXT_NORMAL);
    });
}

#ifdef BENCH_HAS_SQUISH
Image encode_with_squish(const Image& picture) {
    return encode_blocks(picture, [](const unsigned char* texels, unsigned char* block) {
        // Given no metric, it weighs the channels alike.
        squish::Compress(texels, block, squish::kDxt1 | squish::kColourClusterFit);
    });
}
#endif

// Of red, green and blue.
double psnr(const Image& picture, const Encoder& encoder) {
    const Image decoded = mingl::convert(encoder.encode(picture), PixelFormat::srgba8);
    const xcore::ByteView expected = picture.pixels();
    const xcore::ByteView actual = decoded.pixels();
    double sum = 0.0;
    for (std::size_t index = 0; index < expected.size(); ++index) {
        const int difference =
            std::to_integer<int>(expected[index]) - std::to_integer<int>(actual[index]);
        sum += difference * difference;
    }
    return 10.0 * std::log10(255.0 * 255.0 * 3.0 * picture.size().x * picture.size().y / sum);
}

// Every picture has to pass on its own.
std::string compare(const Encoder& ours, const Encoder& peer, double allowed_loss) {
    std::string figures;
    for (const Image& picture : dxt_pictures()) {
        const double our_psnr = psnr(picture, ours);
        const double peer_psnr = psnr(picture, peer);
        if (our_psnr < peer_psnr - allowed_loss) {
            xcore::fail(xcore::ErrorCode::bad_data, "a picture has a PSNR of ", our_psnr,
                        " dB, and ", peer_psnr, " dB with ", peer.name);
        }
        const auto rounded = [](double value) { return std::round(value * 100.0) / 100.0; };
        figures += xcore::concat(figures.empty() ? "" : ", ", rounded(our_psnr), " (",
                                 rounded(peer_psnr), ")");
    }
    return xcore::concat("PSNR in dB, with ", peer.name, "'s in brackets: ", figures);
}

Contender contender_for(const Encoder& encoder) {
    const auto prepare = [encode = encoder.encode]() -> Step {
        return [encode, pictures = dxt_pictures()] {
            for (const Image& picture : pictures) {
                encode(picture);
            }
        };
    };
    return {encoder.name, prepare};
}

Workload contest(std::string name, const Encoder& ours, const Encoder& peer, double allowed_loss) {
    return {std::move(name), {contender_for(ours), contender_for(peer)}, [=] {
                return compare(ours, peer, allowed_loss);
            }};
}

}  // namespace

std::vector<Workload> dxt_workloads() {
    const Encoder fast{"xengine", encode_with_xengine<mingl::Quality::fast>};
    const Encoder best{"xengine", encode_with_xengine<mingl::Quality::best>};
    const Encoder stb{"stb", encode_with_stb};
#ifdef BENCH_HAS_SQUISH
    const Encoder best_peer{"squish", encode_with_squish};
#else
    const Encoder& best_peer = stb;
#endif
    return {contest("dxt/fast", fast, stb, 0.1), contest("dxt/best", best, best_peer, 0.0)};
}

}  // namespace bench
