// What models do with the images of mingl: they share them, and take them as they are stored.

#include "images/sample_images.hpp"
#include "import/sample_files.hpp"
#include "xgfx/render/studio.hpp"

#include <future>
#include <set>

using namespace test;

namespace {

mingl::Image kit_texture(int side = 256) {
    return image_of({side, side}, std::vector<std::uint32_t>(side * side, 0x336699FF));
}

tools::GltfWriter kit_piece(xcore::ByteView image_file, int number = 0) {
    tools::GltfWriter file = gltf_with_texture("data:image/png;base64," + base64(image_file));
    file.document["nodes"][0]["name"] = xcore::concat("piece ", number);
    first_primitive(file)["attributes"]["TEXCOORD_0"] =
        file.add_accessor(std::vector<glm::vec2>{{0, 0}, {1, 0}, {0, 1}});
    return file;
}

const xgfx::MaterialDesc& kit_material(const xgfx::Model& model) {
    return model.materials()[model.meshes().front().tiles().front().material];
}

const std::byte* pixels_of(const xgfx::TextureSlot& slot) {
    REQUIRE(slot.image);
    return slot.image.pixels().data();
}

std::filesystem::path write_kit_obj(TempFolder& folder, const std::string& name,
                                    const std::string& maps) {
    folder.write(name + ".mtl", "newmtl skin\n" + maps);
    return folder.write(name + ".obj", "mtllib " + name +
                                           ".mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n"
                                           "usemtl skin\nf 1/1 2/1 3/1\n");
}

}  // namespace

TEST_CASE("203 pieces that embed one PNG and 20 that name it have one image and one texture") {
    const xcore::Bytes png = mingl::encode_png(kit_texture());
    TempFolder folder;
    folder.write("kit.png", png);
    std::weak_ptr<const void> identity;
    {
        Studio studio;
        std::set<const std::byte*> images;
        for (int number = 0; number < 223; ++number) {
            const xgfx::Model model = number < 203
                                          ? import_glb(kit_piece(png, number))
                                          : xgfx::import_model(write_kit_obj(
                                                folder, xcore::concat(number), "map_Kd kit.png\n"));
            images.insert(pixels_of(kit_material(model).color_map));
            identity = kit_material(model).color_map.image.identity();
            studio.scene.add(model);
        }
        CHECK(images.size() == 1);
        static_cast<void>(studio.picture());
        const std::size_t texture_bytes = kit_texture().pixels().size();
        CHECK(studio.window.device().stats().uploaded_bytes >= texture_bytes);
        CHECK(studio.window.device().stats().uploaded_bytes < 2 * texture_bytes);
    }
    CHECK(identity.expired());
}

TEST_CASE("Models that load on several threads share their images, compressed or not") {
    const xgfx::ImportOptions options{
        .compress_textures =
            GENERATE(std::optional<mingl::Quality>(), std::optional(mingl::Quality::fast))};
    const xcore::Bytes file = kit_piece(mingl::encode_png(kit_texture())).glb();
    const auto load = [&] { return xgfx::import_model(file, "piece.glb", options); };
    std::future<xgfx::Model> other = std::async(std::launch::async, load);
    const xgfx::Model first = load();
    const xgfx::Model second = other.get();
    const xgfx::Model later = load();
    CHECK(is_compressed(kit_material(first).color_map.image.format()) ==
          options.compress_textures.has_value());
    CHECK(pixels_of(kit_material(second).color_map) == pixels_of(kit_material(first).color_map));
    CHECK(pixels_of(kit_material(later).color_map) == pixels_of(kit_material(first).color_map));
}

TEST_CASE("Maps that the importer merges are shared between models") {
    TempFolder folder;
    folder.write("leaf.png", png_of(0x00FF00FF));
    folder.write("mask.png", png_of(0x333333FF));
    folder.write("metal.png", png_of(0x999999FF));
    const std::string maps = "map_Kd leaf.png\nmap_d mask.png\nmap_Pr mask.png\nmap_Pm metal.png\n";
    const xgfx::Model first = xgfx::import_model(write_kit_obj(folder, "first", maps));
    const xgfx::Model second = xgfx::import_model(write_kit_obj(folder, "second", maps));
    for (const auto map :
         {&xgfx::MaterialDesc::color_map, &xgfx::MaterialDesc::metallic_roughness_map}) {
        CHECK(pixels_of(kit_material(first).*map) == pixels_of(kit_material(second).*map));
    }
}

TEST_CASE("A photograph's EXIF rotation is ignored inside a model") {
    const std::string photo = with_exif(jpeg_file(image_of({2, 1}, {0xFF0000FF, 0x0000FFFF})), 6);
    TempFolder folder;
    const mingl::Image upright = mingl::load_image(folder.write("photo.jpg", photo));
    CHECK(upright.size() == glm::ivec2(1, 2));
    const xgfx::Model embedding = import_glb(kit_piece(xcore::bytes_of(photo)));
    const xgfx::Model naming =
        xgfx::import_model(folder.write("naming.glb", gltf_with_texture("photo.jpg").glb()));
    CHECK(kit_material(embedding).color_map.image.size() == glm::ivec2(2, 1));
    CHECK(kit_material(naming).color_map.image.size() == glm::ivec2(2, 1));
}

TEST_CASE("A small model cannot take gigabytes with plain WebP pictures") {
    TempFolder folder;
    std::string maps;
    std::uint32_t color = 0xFF;
    for (const char* map : {"map_Kd", "map_Ke"}) {
        // One colour takes no bits for each pixel, so only the size in the header has to change.
        const std::array size{4095U | 4095U << 14U};
        std::string file = webp_file(image_of({1, 1}, {color += 0x100}));
        folder.write(xcore::concat(map, ".webp"),
                     file.replace(21, 4, xcore::text_of(xcore::bytes_of(size))));
        maps += xcore::concat(map, " ", map, ".webp\n");
    }
    CHECK_ERROR(xgfx::import_model(write_kit_obj(folder, "plain", maps)), too_large, "images");
}
