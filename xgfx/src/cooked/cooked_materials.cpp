#include "cooked/cooked_materials.hpp"

#include <mingl/image_sharing.hpp>

#include "assets/materials.hpp"

#include <map>
#include <numeric>

namespace xgfx::detail {
namespace {

using xcore::detail::RecordReader;
using xcore::detail::RecordWriter;

constexpr auto shape_members = [](auto& record, auto& shape) {
    record.field("width", shape.size.x);
    record.field("height", shape.size.y);
    record.field("levels", shape.levels);
    record.choice("format", shape.format,
                  {"r8",     "rg8",        "rgba8", "srgba8",    "rgba16f", "rgba32f",
                   "r16",    "rgba16",     "r32f",  "depth",     "dxt1",    "dxt1_srgb",
                   "dxt1a",  "dxt1a_srgb", "dxt3",  "dxt3_srgb", "dxt5",    "dxt5_srgb",
                   "dxt5nm", "bc4",        "bc5",   "bc7",       "bc7_srgb"});
};

constexpr auto slot_members = [](auto& record, auto& slot) {
    record.field("uv_set", slot.uv_set);
    record.field("uv_transform", slot.uv_transform);
    record.choice("magnify", slot.sampler.magnify, {"nearest", "linear"});
    record.choice("minify", slot.sampler.minify, {"nearest", "linear"});
    record.field("mipmaps", slot.sampler.mipmaps);
    record.choice("wrap_u", slot.sampler.wrap_u, {"repeat", "clamp", "mirror"});
    record.choice("wrap_v", slot.sampler.wrap_v, {"repeat", "clamp", "mirror"});
    record.field("anisotropy", slot.sampler.anisotropy);
};

// These are the members that the material table does not list.
constexpr auto material_members = [](auto& record, auto& material) {
    record.field("name", material.name);
    record.choice("shading", material.shading, {"lit", "unlit", "toon", "blinn_phong"});
    record.choice("alpha_mode", material.alpha_mode, {"opaque", "cutout", "blended", "additive"});
    record.field("double_sided", material.double_sided);
    record.choice("self_overlap", material.self_overlap, {"unsorted", "nearest", "sorted"});
    record.field("surface_source", material.surface_function.source);
    record.field("vertex_source", material.surface_function.vertex_source);
    record.array("surface_parameters", material.surface_function.parameters);
};

// The levels of a flat image follow each other in memory.
xcore::ByteView all_levels_of(const mingl::Image& image) {
    const xcore::ByteView last = image.pixels(image.levels() - 1);
    return {image.pixels().data(), last.data() + last.size()};
}

mingl::ImageDesc shape_of(const mingl::Image& image) {
    return {image.size(), image.format(), image.levels()};
}

std::string fingerprint_of(const mingl::ImageDesc& shape, xcore::ByteView pixels) {
    return xcore::concat("cooked ", to_string(shape.format), ' ', shape.size.x, ' ', shape.size.y,
                         ' ', shape.levels, ' ', xcore::detail::checksum_of(pixels));
}

bool has_pixels(const mingl::Image& image, xcore::ByteView pixels) {
    return xcore::text_of(all_levels_of(image)) == xcore::text_of(pixels);
}

/// Pixels as runs of equal words. The palettes of low-polygon art shrink fifty times, and are then
/// faster to fill in than to read. A run is short, so that a small file cannot fill much memory.
struct PixelRuns {
    static constexpr std::size_t longest = 64;
    static constexpr std::size_t word_size = sizeof(std::uint32_t);

    /// Returns none unless they would take less than half of the room.
    static PixelRuns of(xcore::ByteView pixels) {
        PixelRuns runs;
        const std::size_t most = pixels.size() % word_size == 0 ? pixels.size() / 10 : 0;
        for (std::size_t first = 0; first < pixels.size(); first += word_size) {
            if (runs.words.size() >= most) {
                return {};
            }
            std::uint32_t word = 0;
            std::memcpy(&word, &pixels[first], word_size);
            if (first == 0 || word != runs.words.back() || runs.lengths.back() == longest) {
                runs.words.push_back(word);
                runs.lengths.push_back(0);
            }
            ++runs.lengths.back();
        }
        return runs;
    }

    [[nodiscard]] xcore::Bytes expand() const {
        if (lengths.size() != words.size() || std::ranges::max(lengths) > longest) {
            xcore::reject("its runs are too long, or do not each have a length and a word");
        }
        const std::uint64_t count =
            std::accumulate(lengths.begin(), lengths.end(), std::uint64_t{0});
        if (count > xcore::detail::max_cooked_size / word_size) {
            xcore::fail(xcore::ErrorCode::too_large, "its pixels would take 2 GiB or more");
        }
        xcore::Bytes pixels(static_cast<std::size_t>(count) * word_size);
        std::byte* next = pixels.data();
        for (std::size_t run = 0; run < words.size(); ++run) {
            const std::uint32_t word = words[run];
            for (std::size_t left = lengths[run]; left > 0; --left, next += word_size) {
                std::memcpy(next, &word, word_size);
            }
        }
        return pixels;
    }

    std::vector<std::uint8_t> lengths;
    std::vector<std::uint32_t> words;
};

constexpr auto run_members = [](auto& record, auto& runs) {
    record.array("run_lengths", runs.lengths);
    record.array("run_words", runs.words);
};

/// Numbers the distinct images. It goes by their pixels, so that a file does not depend on which
/// images happened to be shared.
class ImageNumbers {
public:
    std::size_t number_of(const mingl::Image& image) {
        const xcore::ByteView pixels = all_levels_of(image);
        const auto [known, is_new] = by_address_.try_emplace(pixels.data(), images_.size());
        if (is_new) {
            const std::size_t twin =
                by_content_.try_emplace(fingerprint_of(shape_of(image), pixels), images_.size())
                    .first->second;
            if (twin < images_.size() && has_pixels(images_[twin], pixels)) {
                known->second = twin;
            } else {
                images_.push_back(image);
            }
        }
        return known->second;
    }

    [[nodiscard]] const std::vector<mingl::Image>& images() const { return images_; }

private:
    std::vector<mingl::Image> images_;
    std::map<const std::byte*, std::size_t> by_address_;
    std::map<std::string, std::size_t> by_content_;
};

void write_material(RecordWriter& record, const MaterialDesc& material, ImageNumbers& numbers) {
    for_each_slot(material, [&material](const TextureSlot& slot) {
        if (slot.dynamic_image || slot.view_target) {
            xcore::reject("material '", material.name,
                          "' shows a dynamic image or a view target, which belong to a scene");
        }
    });
    const auto write_slot = [&numbers](RecordWriter& map, const TextureSlot& slot) {
        map.field("image", numbers.number_of(slot.image));
        slot_members(map, slot);
    };
    material_members(record, material);
    for (const MaterialField& field : material_fields) {
        record.field(field.name, field.read(material));
    }
    for (const MaterialMap& map : material_maps) {
        const TextureSlot& slot = material.*map.slot;
        record.optional(xcore::concat(map.name, "_map"),
                        slot.image ? std::optional(slot) : std::nullopt, write_slot);
    }
    record.list("surface_maps", material.surface_function.maps, write_slot);
}

// Finding the twin by a checksum is several times faster than by a cryptographic hash. A checksum
// can be forged, so the pixels are compared as well.
void read_image(RecordReader& record, mingl::Image& image) {
    mingl::ImageDesc shape;
    shape_members(record, shape);
    const xcore::ByteView plain = record.bytes("pixels");
    PixelRuns runs;
    run_members(record, runs);
    const auto unpack = [&] {
        return runs.words.empty() ? xcore::Bytes(plain.begin(), plain.end()) : runs.expand();
    };
    const std::string fingerprint = xcore::concat(
        fingerprint_of(shape, runs.words.empty() ? plain : xcore::bytes_of(runs.words)), ' ',
        xcore::detail::checksum_of(xcore::bytes_of(runs.lengths)));
    bool is_new = false;
    image = mingl::derived_image(fingerprint, {}, [&] {
        is_new = true;
        return mingl::Image(shape, unpack());
    });
    if (!is_new && !has_pixels(image, runs.words.empty() ? plain : xcore::ByteView(unpack()))) {
        image = mingl::Image(shape, unpack());
    }
}

void read_material(RecordReader& record, MaterialDesc& material,
                   std::span<const mingl::Image> images) {
    const auto read_slot = [images](RecordReader& map, TextureSlot& slot) {
        std::size_t image = 0;
        map.field("image", image);
        if (image >= images.size()) {
            xcore::reject("it has image ", image, ", but there are ", images.size());
        }
        slot.image = images[image];
        slot_members(map, slot);
    };
    material_members(record, material);
    for (const MaterialField& field : material_fields) {
        glm::vec4 value = field.read(material);
        record.field(field.name, value);
        if (!xcore::is_finite(value)) {
            xcore::reject("a number in `", field.name, "` is not finite");
        }
        field.write(material, value);
    }
    for (const MaterialMap& map : material_maps) {
        std::optional<TextureSlot> slot;
        record.optional(xcore::concat(map.name, "_map"), slot, read_slot);
        material.*map.slot = slot.value_or(TextureSlot());
    }
    record.list("surface_maps", material.surface_function.maps, read_slot);
}

}  // namespace

void write_materials(RecordWriter& root, std::span<const MaterialDesc> materials) {
    ImageNumbers numbers;
    root.list("materials", materials, [&](RecordWriter& record, const MaterialDesc& material) {
        write_material(record, material, numbers);
    });
    root.list("images", numbers.images(), [](RecordWriter& record, const mingl::Image& image) {
        const mingl::ImageDesc shape = shape_of(image);
        shape_members(record, shape);
        const PixelRuns runs = PixelRuns::of(all_levels_of(image));
        run_members(record, runs);
        record.array("pixels", runs.words.empty() ? all_levels_of(image) : xcore::ByteView());
    });
}

std::vector<MaterialDesc> read_materials(RecordReader& root) {
    std::vector<mingl::Image> images;
    root.list("images", images, read_image);
    std::vector<MaterialDesc> materials;
    root.list("materials", materials, [&](RecordReader& record, MaterialDesc& material) {
        read_material(record, material, images);
    });
    return materials;
}

}  // namespace xgfx::detail
