#include "loaders.hpp"

#include <xcore/files/files.hpp>
#include <xcore/model_outline.hpp>

namespace xworld::detail {

void set_up_assets(xcore::Assets& assets, const WorldOptions& options) {
    if (options.mounts.empty()) {
        std::error_code failure;
        for (const auto& folder :
             {xcore::executable_folder(), std::filesystem::current_path(failure)}) {
            if (std::filesystem::is_directory(folder, failure)) {
                assets.files().mount(folder);
            }
        }
    }
    for (const std::filesystem::path& path : options.mounts) {
        assets.files().mount(path);
    }

    assets.add_loader<ModelFile>(
        "model", [importer = options.importer](xcore::AssetSource& source) {
            if (xcore::is_cooked_model(source.bytes())) {
                return ModelFile{std::move(source.bytes())};
            }
            if (!importer) {
                xcore::fail(xcore::ErrorCode::unsupported,
                            "it is not a cooked model; cook it, or set WorldOptions::importer");
            }
            return ModelFile{importer(source.path(), source)};
        });
    assets.add_loader<xcore::ModelOutline>(
        "model",
        [](xcore::AssetSource& source) {
            return xcore::read_model_outline(source.need<ModelFile>(source.path(), "model").bytes);
        },
        xcore::ModelOutline());
    assets.add_loader<xcore::HeightField>(
        "heightmap",
        [](xcore::AssetSource& source) {
            const std::string path = xcore::to_lower(source.path());
            return read_heightmap(source.bytes(), path.ends_with(".r16") || path.ends_with(".raw"));
        },
        xcore::HeightField({2, 2}, std::vector(4, 0.0F)));
}

}  // namespace xworld::detail
