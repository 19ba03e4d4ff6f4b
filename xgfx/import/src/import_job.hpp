#pragma once

#include <xgfx/export.hpp>

#include "import_limits.hpp"
#include "reference_finder.hpp"

#include <map>
#include <set>

namespace xgfx::importing {

/// Whether an image is on the sRGB curve, or holds numbers such as normals.
enum class ImageUse { color, data };

/// What the glTF writer calls itself in a file.
inline constexpr std::string_view own_generator = "xengine glTF writer";

/// Returns the chequerboard that stands in for a missing colour map.
[[nodiscard]] mingl::Image placeholder_image();

/// Returns the media type of a PNG or JPEG file, and nothing for any other.
[[nodiscard]] std::string_view core_image_type(xcore::ByteView file);

/// Throws what the constructor of `Model` would.
void check_loadable(ModelDesc desc);

/// What the readers need while they read one file.
class ImportJob {
public:
    /// If there is a `tree`, all other files come from it. It must outlive the job.
    ImportJob(xcore::ByteView bytes, const std::filesystem::path& path,
              const ImportOptions& options, const xcore::FileReader* tree = nullptr);

    [[nodiscard]] xcore::ByteView bytes() const { return bytes_; }
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] const ReferenceFinder& files() const { return files_; }
    [[nodiscard]] Budget& budget() { return budget_; }

    /// A file that `files()` has found. Its bytes last as long as the job, and add to the budget.
    [[nodiscard]] xcore::ByteView open(const std::filesystem::path& path);

    /// From now on `source` gets the files of the images, and the losses. It must outlive the job.
    void keep_source(ModelSource& source) { source_ = &source; }
    /// It is null unless the model is read to be saved again.
    [[nodiscard]] ModelSource* source() const { return source_; }

    /// Logs a message about the file, once. It counts as a loss too.
    void warn(const std::string& message);
    /// Notes what saving would lose, which is no concern of a game that only loads the file.
    void lose(std::string message);
    /// "cannot find ...", with the way out if the reference leads out of the model's folder.
    [[nodiscard]] std::string missing_file_message(std::string_view kind,
                                                   std::string_view reference) const;

    /// A node's matrix as a transform, with a warning if that loses shear.
    [[nodiscard]] xcore::Transform transform_from(const xcore::Affine& matrix,
                                                  std::string_view node_name);

    /// If there is no such image or it cannot be decoded, each warns and gives the placeholder for
    /// colour, and no image for data. For a source, a reference gets a white texel of its own.
    [[nodiscard]] mingl::Image image_from_file(std::string_view reference, ImageUse use);
    [[nodiscard]] mingl::Image image_from_bytes(xcore::ByteView bytes, std::string_view name,
                                                ImageUse use);

    /// Sets a material's emissive map. A placeholder would light up all of the surface, so in its
    /// stead nothing glows.
    void set_emissive_map(MaterialDesc& material, TextureSlot map) const;

    [[nodiscard]] bool is_placeholder(const mingl::Image& image) const {
        return image && stand_ins_.contains(image.pixels().data());
    }

private:
    void spend_on_pixels(const mingl::Image& image, std::size_t file_size);
    void log_once(const std::string& message);
    mingl::Image stand_in(const std::string& cause, ImageUse use, std::string_view reference = {});

    xcore::ByteView bytes_;
    std::filesystem::path path_;
    ReferenceFinder files_;
    Budget budget_;
    std::map<std::filesystem::path, xcore::Bytes> opened_;
    std::set<std::string> warnings_;
    std::map<std::pair<std::filesystem::path, ImageUse>, mingl::Image> images_;
    mingl::Image placeholder_;
    std::set<const std::byte*> stand_ins_;
    std::map<std::pair<std::string, ImageUse>, mingl::Image> missing_;
    ModelSource* source_ = nullptr;
    std::set<std::string> losses_;
};

/// A model as its file has it.
struct Reading {
    ModelDesc desc;
    float metres_per_unit = 1.0F;
};

[[nodiscard]] Reading read_gltf(ImportJob& job);
[[nodiscard]] Reading read_with_assimp(ImportJob& job);

}  // namespace xgfx::importing
