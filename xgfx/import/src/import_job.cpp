#include "import_job.hpp"

#include <mingl/image_files.hpp>
#include <xcore/error.hpp>
#include <xcore/files/files.hpp>
#include <xcore/log.hpp>

namespace xgfx::importing {
namespace {

mingl::Image make_checkerboard() {
    constexpr int side = 64;
    constexpr int square = 8;
    xcore::ByteWriter pixels(std::endian::big);
    for (int index = 0; index < side * side; ++index) {
        const bool odd = (index % side / square + index / side / square) % 2 == 1;
        pixels.write<std::uint32_t>(odd ? 0xFF40FF'FF : 0xC0C0C0'FF);
    }
    return {{side, side}, mingl::PixelFormat::srgba8, pixels.bytes()};
}

}  // namespace

ImportJob::ImportJob(xcore::ByteView bytes, const std::filesystem::path& path,
                     const ImportOptions& options)
    : bytes_(bytes), path_(path), files_(path, options), placeholder_(make_checkerboard()) {}

void ImportJob::warn(const std::string& message) {
    if (warnings_.insert(message).second) {
        xcore::log(xcore::LogLevel::warning,
                   xcore::concat("'", xcore::to_utf8(path_), "': ", message));
    }
}

std::string ImportJob::missing_file_message(std::string_view kind, std::string_view reference) {
    constexpr std::size_t longest_shown = 200;
    const char* way_out = reference.starts_with("..")
                              ? " (a file outside the model's folder needs "
                                "ImportOptions::search_paths or allow_outside_folder)"
                              : "";
    return xcore::concat("cannot find the ", kind, " '", reference.substr(0, longest_shown), "'",
                         way_out);
}

xcore::Transform ImportJob::transform_from(const xcore::Affine& matrix,
                                           std::string_view node_name) {
    const xcore::Transform transform = xcore::to_transform(matrix);
    const xcore::Affine kept = xcore::to_affine(transform);
    for (int axis = 0; axis < 3; ++axis) {
        if (glm::distance(kept.column(axis), matrix.column(axis)) >
            0.01F * glm::length(transform.scale)) {
            warn(xcore::concat("the shear of node '", node_name,
                               "' is left out; apply its transform before export"));
        }
    }
    return transform;
}

mingl::Image ImportJob::image_from_file(std::string_view reference, ImageUse use) {
    const auto path = files_.find(reference);
    if (!path) {
        return stand_in(missing_file_message("texture", reference), use);
    }
    mingl::Image& image = images_[{*path, use}];
    try {
        if (!image) {
            image = mingl::load_image(*path, {.is_color = use == ImageUse::color});
        }
    } catch (const xcore::Error& error) {
        image = stand_in(error.what(), use);
    }
    return image;
}

mingl::Image ImportJob::image_from_bytes(xcore::ByteView bytes, std::string_view name,
                                         ImageUse use) {
    try {
        return mingl::decode_image(bytes, name, {.is_color = use == ImageUse::color});
    } catch (const xcore::Error& error) {
        return stand_in(error.what(), use);
    }
}

void ImportJob::set_emissive_map(MaterialDesc& material, TextureSlot map) const {
    if (is_placeholder(map.image)) {
        material.emissive = glm::vec3(0.0F);
    } else {
        material.emissive_map = std::move(map);
    }
}

mingl::Image ImportJob::stand_in(const std::string& cause, ImageUse use) {
    if (use == ImageUse::data) {
        warn(cause + "; the material goes without it");
        return {};
    }
    warn(cause + "; a placeholder stands in");
    return placeholder_;
}

}  // namespace xgfx::importing
