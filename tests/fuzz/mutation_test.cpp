// A short, repeatable run of each fuzz target, without libFuzzer.

#include "fuzz/target.hpp"
#include "support/catch.hpp"

namespace {

void survive(const fuzz::Target& target, int trials) {
    const test::LogCapture log;
    const std::vector<xcore::Bytes> seeds = target.seeds();
    for (std::size_t seed = 0; seed < seeds.size(); ++seed) {
        CAPTURE(seed);
        REQUIRE(target.run(seeds[seed]));
    }
    int accepted = 0;
    for (int trial = 0; trial < trials; ++trial) {
        CAPTURE(trial);
        fuzz::Random random(trial);
        xcore::Bytes input = seeds[trial % seeds.size()];
        target.mutate(input, random);
        REQUIRE_NOTHROW(accepted += target.run(input) ? 1 : 0);
    }
    // The damage must be enough to reach the checks, and little enough to get past them.
    CHECK(accepted > trials / 20);
    CHECK(accepted < trials - trials / 20);
}

}  // namespace

TEST_CASE("A damaged archive is refused, or has the files that it states") {
    survive(fuzz::archive_target(), 2'000);
}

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

TEST_CASE("A damaged level is refused, or is saved, unloaded and loaded again unchanged") {
    survive(fuzz::level_target(), 400);
}

TEST_CASE("A damaged mod.json is refused, or says the same when it is written plainly") {
    survive(fuzz::mod_target(), 2'000);
}

TEST_CASE("A damaged OBJ, MTL, Collada, PLY or STL file is refused, or can be shown and played") {
    survive(fuzz::obj_target(), 3'500);
}

TEST_CASE("A damaged packet is refused, or gives a message that may be sent on") {
    survive(fuzz::packet_target(), 1'500);
}

TEST_CASE("A damaged quest is refused, or is checked, played and written back") {
    survive(fuzz::quest_target(), 400);
}

TEST_CASE("A damaged snapshot, input or message ends the connection, or is played") {
    survive(fuzz::replication_target(), 300);
}

TEST_CASE("A damaged save is refused, or its world can be ticked, saved and loaded") {
    survive(fuzz::save_target(), 600);
}

TEST_CASE("A damaged settings file is refused, or can be saved and loaded again") {
    survive(fuzz::settings_target(), 600);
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

TEST_CASE("A crafted navigation cache is refused, or can be searched and drawn") {
    survive(fuzz::xnav_target(), 600);
}
