#include <mingl/image_processing.hpp>

#include <xcore/error.hpp>

#include "image/blocks/strip.hpp"
#include "image/pixel_layout.hpp"
#include "image/pixel_rows.hpp"

#include <cstring>

namespace mingl {
namespace {

constexpr std::size_t strips_per_task = 4;
constexpr std::size_t tasks_between_reports = 8;  // For each thread.

// Whether the bytes of one format mean the same in the other.
bool shares_bytes(PixelFormat from, PixelFormat to) {
    const PixelFormat source = linear_twin(from);
    const PixelFormat target = linear_twin(to);
    return source == target || (source == PixelFormat::dxt1a && target == PixelFormat::dxt1);
}

void convert_row(PixelFormat from, const void* source, PixelFormat to, void* target, int width) {
    if (shares_bytes(from, to)) {
        std::memcpy(target, source, byte_size(to, {width, 1}));
        return;
    }
    constexpr int run = 64;
    std::array<glm::vec4, run> buffer{};
    for (int x = 0; x < width; x += run) {
        const std::span values(buffer.data(), std::min(run, width - x));
        read_pixels(from, static_cast<const std::byte*>(source) + byte_size(from, {x, 1}), values);
        write_pixels(to, values, static_cast<std::byte*>(target) + byte_size(to, {x, 1}));
    }
}

// One level of one face, which is converted in strips of four rows.
struct LevelJob {
    glm::ivec2 size;
    PixelFormat from;
    PixelFormat to;
    Quality quality;
    const std::byte* source;
    std::byte* target;

    [[nodiscard]] std::size_t offset(PixelFormat format, int row) const {
        return byte_size(format, {size.x, row});
    }

    void read(int top, int rows, Strip& strip) const {
        if (is_compressed(from)) {
            strip.decode(from, source + offset(from, top));
            if (from == PixelFormat::dxt5nm) {
                strip.unpack_normals();
            }
            return;
        }
        for (int y = 0; y < rows; ++y) {
            convert_row(from, source + offset(from, top + y), PixelFormat::rgba8, strip.row(y),
                        size.x);
        }
    }

    void write(int top, int rows, Strip& strip) const {
        if (is_compressed(to)) {
            strip.pad(rows);
            if (to == PixelFormat::dxt5nm) {
                strip.pack_normals();
            }
            strip.encode(to, quality, target + offset(to, top));
            return;
        }
        for (int y = 0; y < rows; ++y) {
            convert_row(PixelFormat::rgba8, strip.row(y), to, target + offset(to, top + y), size.x);
        }
    }

    void run(std::size_t first_strip, std::size_t end_strip) const {
        const int first = static_cast<int>(first_strip) * block_side;
        const int end = std::min(static_cast<int>(end_strip) * block_side, size.y);
        if (!is_compressed(from) && !is_compressed(to)) {
            convert_row(from, source + offset(from, first), to, target + offset(to, first),
                        size.x * (end - first));
            return;
        }
        Strip strip(size.x);
        for (int top = first; top < end; top += block_side) {
            const int rows = std::min(block_side, end - top);
            read(top, rows, strip);
            write(top, rows, strip);
        }
    }
};

// Calls `report` with the number of the job's bytes that are written.
template <typename Report>
void run_job(const LevelJob& job, xcore::ThreadPool* pool, const Report& report) {
    const std::size_t strips = (job.size.y + block_side - 1) / block_side;
    const std::size_t batch =
        strips_per_task * tasks_between_reports * (pool != nullptr ? pool->threads() : 1);
    for (std::size_t first = 0; first < strips; first += batch) {
        const std::size_t count = std::min(batch, strips - first);
        const auto task = [&](std::size_t begin, std::size_t end) {
            job.run(first + begin, first + end);
        };
        if (pool != nullptr) {
            pool->parallel_for(count, strips_per_task, task);
        } else {
            task(0, count);
        }
        report(
            job.offset(job.to, std::min(static_cast<int>(first + count) * block_side, job.size.y)));
    }
}

}  // namespace

Image convert(const Image& image, PixelFormat format, const ConvertOptions& options) {
    if (!image) {
        xcore::reject("cannot convert an empty image");
    }
    if (format == image.format()) {
        return image;
    }
    ImageDesc desc = desc_of(image);
    desc.format = format;
    if (shares_bytes(image.format(), format)) {
        const xcore::ByteView pixels = all_pixels(image);
        return {desc, xcore::Bytes(pixels.begin(), pixels.end())};
    }
    if (linear_twin(format) == PixelFormat::bc7) {
        xcore::fail(xcore::ErrorCode::unsupported, "cannot convert to ", to_string(format),
                    ": it is only decoded");
    }
    xcore::Bytes pixels(total_bytes(desc));
    for (int face = 0; face < image.faces(); ++face) {
        for (int level = 0; level < image.levels(); ++level) {
            const std::size_t start = level_offset(desc, level, face);
            const LevelJob job{.size = image.size(level),
                               .from = image.format(),
                               .to = format,
                               .quality = options.quality,
                               .source = image.pixels(level, face).data(),
                               .target = &pixels[start]};
            run_job(job, options.thread_pool, [&](std::size_t written) {
                if (options.progress) {
                    options.progress(static_cast<float>(start + written) /
                                     static_cast<float>(pixels.size()));
                }
            });
        }
    }
    return {desc, std::move(pixels)};
}

}  // namespace mingl
