// Writing glTF.

#include <xcore/files/files.hpp>
#include <xgfx/export.hpp>
#include <xgfx/shapes.hpp>

#include "compat/check.hpp"

TEST_CASE("A model that code has made is written as glTF, and a tool changes and saves the file") {
    const test::TempFolder folder;
    const std::filesystem::path path = folder.path() / "crate.glb";
    xgfx::Tile box = xgfx::box_mesh().tiles()[0];
    box.material = 0;
    xgfx::export_gltf(xgfx::ModelDesc{.nodes = {{.name = "Crate", .mesh = 0}},
                                      .meshes = {{.tiles = {box}}},
                                      .materials = {{.color = {0.6F, 0.3F, 0.1F, 1.0F}}}},
                      path);

    xgfx::ModelSource source = xgfx::import_model_source(xcore::read_file(path), path);
    CHECK(source.losses.empty());
    source.desc.materials[0].roughness = 0.4F;
    xgfx::export_gltf(source, path);

    const xgfx::Model model = xgfx::import_model(path);
    CHECK(model.find("Crate"));
    CHECK(model.materials()[0].roughness == 0.4F);
    CHECK(xgfx::encode_gltf(source).bytes == xcore::read_file(path));
}
