#include "import_job.hpp"

#include <mingl/image_files.hpp>
#include <mingl/image_sharing.hpp>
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

// glTF says to ignore a photograph's rotation, and so do the programs that lay out UVs.
mingl::ImageOptions image_options_for(ImageUse use) {
    return {.is_color = use == ImageUse::color, .apply_exif_orientation = false};
}

}  // namespace

mingl::Image placeholder_image() {
    return mingl::derived_image("placeholder", {}, make_checkerboard);
}

std::string_view core_image_type(xcore::ByteView file) {
    if (xcore::text_of(file).starts_with("\x89PNG")) {
        return "image/png";
    }
    return xcore::text_of(file).starts_with("\xFF\xD8\xFF") ? "image/jpeg" : "";
}

void check_loadable(ModelDesc desc) {
    for (MeshDesc& mesh : desc.meshes) {
        mesh.generate_lods = false;
    }
    static_cast<void>(Model(std::move(desc)));
}

ImportJob::ImportJob(xcore::ByteView bytes, const std::filesystem::path& path,
                     const ImportOptions& options, const xcore::FileReader* tree)
    : bytes_(bytes),
      path_(path),
      files_(path, options, tree),
      placeholder_(placeholder_image()),
      stand_ins_{placeholder_.pixels().data()} {
    if (bytes.size() > max_file_size) {
        xcore::fail(xcore::ErrorCode::too_large, "it has ", bytes.size(), " bytes; the limit is ",
                    max_file_size);
    }
    budget_.add_file(bytes.size());
}

xcore::ByteView ImportJob::open(const std::filesystem::path& path) {
    auto entry = opened_.find(path);
    if (entry == opened_.end()) {
        entry = opened_.emplace(path, files_.read(path)).first;
        budget_.add_file(entry->second.size());
    }
    return entry->second;
}

void ImportJob::warn(const std::string& message) {
    log_once(message);
    lose(message);
}

void ImportJob::lose(std::string message) {
    if (source_ != nullptr && losses_.insert(message).second) {
        if (message[0] >= 'a' && message[0] <= 'z') {
            message[0] = static_cast<char>(message[0] - 'a' + 'A');
        }
        source_->losses.push_back(message + ".");
    }
}

void ImportJob::log_once(const std::string& message) {
    if (warnings_.insert(message).second) {
        xcore::log(xcore::LogLevel::warning,
                   xcore::concat("'", xcore::to_utf8(path_), "': ", message));
    }
}

std::string ImportJob::missing_file_message(std::string_view kind,
                                            std::string_view reference) const {
    constexpr std::size_t longest_shown = 200;
    const char* way_out = files_.leads_outside(reference)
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
        return stand_in(missing_file_message("texture", reference), use, reference);
    }
    const auto [entry, is_new] = images_.try_emplace({*path, use});
    mingl::Image& image = entry->second;
    if (!is_new) {
        return image;
    }
    std::size_t file_size = 0;
    try {
        if (files_.has_tree() || source_ != nullptr) {
            xcore::Bytes file = files_.read(*path);
            file_size = file.size();
            image = mingl::decode_image(file, xcore::to_utf8(*path), image_options_for(use));
            if (source_ != nullptr) {
                source_->images.push_back({image, xcore::to_utf8(path->stem()), std::move(file),
                                           std::string(reference), *path});
            }
        } else {
            std::error_code ignored;
            file_size = static_cast<std::size_t>(std::filesystem::file_size(*path, ignored));
            image = mingl::load_image(*path, image_options_for(use));
        }
    } catch (const xcore::Error& error) {
        image = stand_in(error.what(), use, reference);
        return image;
    }
    spend_on_pixels(image, file_size);
    return image;
}

mingl::Image ImportJob::image_from_bytes(xcore::ByteView bytes, std::string_view name,
                                         ImageUse use) {
    // An image can truly be thousands of times its file. So it is the file that counts here, at a
    // rate that lets each be decoded a few times, but not as often as it can be named.
    constexpr double rate = 256.0;
    budget_.spend(rate * static_cast<double>(bytes.size()), "images");
    mingl::Image image;
    try {
        image = mingl::decode_image(bytes, name, image_options_for(use));
    } catch (const xcore::Error& error) {
        return stand_in(error.what(), use);
    }
    spend_on_pixels(image, bytes.size());
    if (source_ != nullptr) {
        source_->images.push_back({image, std::string(name), {bytes.begin(), bytes.end()}});
    }
    return image;
}

// A plain WebP picture can have more pixels than a PNG file of its length. Those count, so that a
// small model cannot take gigabytes with a few dozen of them.
void ImportJob::spend_on_pixels(const mingl::Image& image, std::size_t file_size) {
    const double pixels = static_cast<double>(image.size().x) * image.size().y;
    const double in_a_png = 8.0 * max_deflate_ratio * static_cast<double>(file_size);
    budget_.spend(4.0 * std::max(pixels - in_a_png, 0.0), "images");
}

void ImportJob::set_emissive_map(MaterialDesc& material, TextureSlot map) const {
    if (is_placeholder(map.image) && source_ == nullptr) {
        material.emissive = glm::vec3(0.0F);
    } else {
        material.emissive_map = std::move(map);
    }
}

mingl::Image ImportJob::stand_in(const std::string& cause, ImageUse use,
                                 std::string_view reference) {
    if (source_ != nullptr && !reference.empty()) {
        log_once(cause + "; it stays a reference");
        mingl::Image& texel = missing_[{std::string(reference), use}];
        if (!texel) {
            texel = {{1, 1}, mingl::PixelFormat::rgba8, xcore::Bytes(4, std::byte{255})};
            stand_ins_.insert(texel.pixels().data());
            source_->images.push_back({.image = texel,
                                       .name = std::string(file_name_of(reference)),
                                       .uri = std::string(reference)});
        }
        return texel;
    }
    if (use == ImageUse::data || source_ != nullptr) {
        warn(cause + "; the material goes without it");
        return {};
    }
    warn(cause + "; a placeholder stands in");
    return placeholder_;
}

}  // namespace xgfx::importing
