// Cooked models.

#include <xcore/xcore.hpp>
#include <xgfx/import.hpp>
#include <xgfx/xgfx.hpp>

#include "compat/check.hpp"

TEST_CASE("A model is cooked, and then loaded, outlined and imported") {
    test::TempFolder folder;
    const auto source = folder.write("sail.obj", "o Sail\nv 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n");
    const xcore::Bytes cooked = xgfx::cook_model(xgfx::import_model(source));
    const auto file = folder.write("sail.xmodel", cooked);

    CHECK_CLOSE(xgfx::load_model(file).bounds().upper, glm::vec3(2, 3, 0));
    CHECK(xgfx::import_model(file).find("Sail"));
    CHECK(xcore::read_model_outline(cooked).meshes.at(0).indices.size() == 3);
    CHECK(xgfx::outline_of(xgfx::load_model(cooked, "sail")).meshes.size() == 1);
    CHECK(test::error_from([&] { static_cast<void>(xgfx::load_model(source)); }).code ==
          xcore::ErrorCode::unsupported);

    xcore::Mounts mounts;
    mounts.mount(folder.path());
    const xcore::FileReader files = [&mounts](std::string_view path) {
        return mounts.contains(path) ? std::optional(mounts.read(path)) : std::nullopt;
    };
    CHECK(xgfx::import_model_from(files, "sail.obj").find("Sail"));
    CHECK(xgfx::cook_asset("sail.obj", files) == cooked);
}
