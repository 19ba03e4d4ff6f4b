// A model in `model/` refers to files in `private/`, beside it.

#include "import/sample_files.hpp"

using namespace test;

namespace {

namespace fs = std::filesystem;

enum class Kind {
    gltf_texture,
    gltf_buffer,
    obj_library,
    obj_texture,
    collada_texture,
    fbx_texture
};

std::string secret_of(Kind kind) {
    const auto text = [](xcore::ByteView bytes) { return std::string(xcore::text_of(bytes)); };
    if (kind == Kind::gltf_buffer) {
        return text(gltf_cube().binary());
    }
    return kind == Kind::obj_library ? "newmtl skin\nKd 0 1 0\n" : text(png_of(0x00FF00FF));
}

fs::path write_model(TempFolder& folder, Kind kind, const std::string& reference) {
    const std::string triangle = "\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl skin\nf 1 2 3\n";
    switch (kind) {
    case Kind::gltf_texture:
        return folder.write("model/a.glb", gltf_with_texture(reference).glb());
    case Kind::gltf_buffer:
        return folder.write("model/a.gltf", gltf_cube().gltf(reference));
    case Kind::obj_library:
        return folder.write("model/a.obj", "mtllib " + reference + triangle);
    case Kind::obj_texture:
        folder.write("model/b.mtl", "newmtl skin\nmap_Kd " + reference + "\n");
        return folder.write("model/a.obj", "mtllib b.mtl" + triangle);
    case Kind::collada_texture:
        return folder.write("model/a.dae", collada_with_texture(reference));
    case Kind::fbx_texture:
        break;
    }
    return folder.write("model/a.fbx", fbx_with_texture(reference));
}

bool shows_secret(Kind kind, const fs::path& path, const xgfx::ImportOptions& options) {
    std::optional<xgfx::Model> model;
    const Thrown thrown = error_from([&] { model = xgfx::import_model(path, options); });
    if (kind == Kind::gltf_buffer) {
        CHECK((model || thrown.code == xcore::ErrorCode::not_found));
        return model.has_value();
    }
    INFO(thrown.message);
    REQUIRE(model);
    return std::ranges::any_of(model->materials(), [](const xgfx::MaterialDesc& material) {
        const mingl::Image& map = material.color_map.image;
        return (map ? map.pixel({0, 0}) : material.color) == green;
    });
}

Kind each_kind() {
    return GENERATE(Kind::gltf_texture, Kind::gltf_buffer, Kind::obj_library, Kind::obj_texture,
                    Kind::collada_texture, Kind::fbx_texture);
}

}  // namespace

TEST_CASE("A model reads nothing outside its folder unless the caller allows it") {
    const Kind kind = each_kind();
    const std::string spelling =
        GENERATE("../private/secret", "inner/../../private/secret", R"(..\private\secret)",
                 "%2E%2E/private/secret", "ROOT/private/secret", "file://ROOT/private/secret",
                 "ROOT/model/../private/secret", "linked_file", "linked_folder/secret",
                 "LINKED_FOLDER/Secret", "ROOT/model/linked_file", "chained_link");
    CAPTURE(kind, spelling);
    TempFolder folder;
    const fs::path secret = folder.write("private/secret", secret_of(kind));
    folder.write("model/inner/other", "");
    fs::create_symlink(secret, folder.path() / "model/linked_file");
    fs::create_symlink("linked_file", folder.path() / "model/chained_link");
    fs::create_directory_symlink("../private", folder.path() / "model/linked_folder");
    const bool is_absolute = spelling.find("ROOT") != std::string::npos;
    const fs::path model = write_model(
        folder, kind, is_absolute ? replaced(spelling, "ROOT", folder.path().string()) : spelling);

    const LogCapture log;
    CHECK_FALSE(shows_secret(kind, model, {}));
    CHECK(shows_secret(kind, model, {.allow_outside_folder = true}));
    CHECK(shows_secret(kind, model, {.search_paths = {secret.parent_path()}}));
}

TEST_CASE("A folder whose name starts as the model's does is outside it") {
    const Kind kind = each_kind();
    TempFolder folder;
    const fs::path secret = folder.write("model2/secret", secret_of(kind));
    const LogCapture log;
    CHECK_FALSE(shows_secret(kind, write_model(folder, kind, secret.string()), {}));
}

TEST_CASE("Links that stay inside the model's folder are followed, as is one to the folder") {
    const Kind kind = each_kind();
    TempFolder folder;
    folder.write("model/store/1234", secret_of(kind));
    fs::create_symlink("store/1234", folder.path() / "model/link");
    fs::create_directory_symlink("model", folder.path() / "alias");
    const fs::path model = write_model(folder, kind, "link");
    CHECK(shows_secret(kind, folder.path() / "alias" / model.filename(), {}));
}

TEST_CASE("The warning about a link that leads outside says how to allow it") {
    TempFolder folder;
    const fs::path model = write_model(folder, Kind::gltf_texture, "skin.png");
    fs::create_symlink(folder.write("private/secret", png_of(0)), folder.path() / "model/skin.png");
    const LogCapture log;
    static_cast<void>(xgfx::import_model(model));
    CHECK_THAT(log.text(), CONTAINS_TEXT("skin.png") && CONTAINS_TEXT("allow_outside_folder"));
}
