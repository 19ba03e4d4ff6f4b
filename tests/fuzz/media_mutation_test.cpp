// The fuzz targets of pictures, models, fonts, shaders and sounds.

#include "fuzz/survive.hpp"

TEST_CASE("A damaged DDS file is refused, or converts and is written back as it was read") {
    survive(fuzz::dds_target(), 20'000);
}

TEST_CASE("A damaged FBX file is refused, or can be shown and played") {
    survive(fuzz::fbx_target(), 2'000);
}

TEST_CASE("A damaged font is refused, or lays out text and fills its glyphs") {
    survive(fuzz::font_target(), 4'000);
}

TEST_CASE("A damaged glTF file is refused, or can be shown and played") {
    survive(fuzz::gltf_target(), 4'000);
}

TEST_CASE("A damaged heightmap is refused, or gives a sound field") {
    survive(fuzz::heightmap_target(), 4'000);
}

TEST_CASE("A damaged WebP, HDR, OpenEXR or BC6H image is refused, or has pixels") {
    survive(fuzz::image_target(), 8'000);
}

TEST_CASE("A damaged OBJ, MTL, Collada, PLY or STL file is refused, or can be shown and played") {
    survive(fuzz::obj_target(), 3'500);
}

TEST_CASE("A damaged shader is refused, or is translated with all its lines") {
    survive(fuzz::shader_target(), 1'000);
}

TEST_CASE("A damaged sound file is refused, or gives a finite mix whole and streamed") {
    survive(fuzz::sound_target(), 1'400);
}

TEST_CASE("A crafted cooked model is refused, or can be shown, played and cooked again") {
    survive(fuzz::xmodel_target(), 2'000);
}
