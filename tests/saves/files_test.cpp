#include <xworld/components/identity.hpp>
#include <xworld/saves.hpp>
#include <xworld/world.hpp>

#include <xcore/files/files.hpp>

#include "support/catch.hpp"

namespace save_files {
namespace {

namespace fs = std::filesystem;

struct Slot {
    // Saves a world whose one object has that name.
    void save(const std::string& name) {
        world.objects.clear();
        world.objects.spawn(xworld::Name{name});
        xworld::save_game(world, path, {.summary = name});
    }

    std::string name_in(const fs::path& file, const xworld::SaveOptions& options = {}) {
        xworld::load_game(world, file, options);
        return world.objects.get<xworld::Name>(world.objects.first<xworld::Name>()).text;
    }

    void damage() const {
        xcore::Bytes bytes = xcore::read_file(path);
        bytes.back() ^= std::byte{1};
        xcore::write_file(path, bytes);
    }

    test::TempFolder folder;
    fs::path path = folder.path() / xcore::path_from_utf8("new földer/slot 1.save");
    fs::path previous = xworld::previous_save(path);
    xworld::World world;
};

}  // namespace

TEST_CASE("A save makes its folder, and keeps the one before it") {
    Slot slot;
    slot.save("one");
    CHECK_FALSE(fs::exists(slot.previous));
    slot.save("two");
    slot.save("three");
    CHECK(slot.name_in(slot.path) == "three");
    CHECK(slot.name_in(slot.previous) == "two");
    CHECK(xcore::list_folder(slot.path.parent_path()).size() == 2);
}

TEST_CASE("A menu learns whether a save is there, and what it says of itself") {
    Slot slot;
    CHECK_FALSE(xworld::read_save_info(slot.path));
    CHECK_ERROR(xworld::load_game(slot.world, slot.path), not_found, "slot 1.save");
    slot.world.tick({0.5F});
    slot.world.tick({0.25F});
    xworld::save_game(slot.world, slot.path, {.version = 9, .summary = "Harbour"});
    const auto info = xworld::read_save_info(slot.path).value_or(xworld::SaveInfo());
    CHECK(info.version == 9);
    CHECK(info.ticks == 2);
    CHECK(info.seconds == 0.75);
    CHECK(info.summary.as_text() == "Harbour");
    CHECK(info.problem.empty());

    xcore::write_file(slot.path, {});
    CHECK_THAT(xworld::read_save_info(slot.path).value_or(xworld::SaveInfo()).problem,
               CONTAINS_TEXT("slot 1.save': it is damaged"));
}

TEST_CASE("Any changed byte, any cut and any addition is noticed as damage") {
    Slot slot;
    const xgame::Object mine = slot.world.objects.spawn(xworld::Name{"mine"});
    const xcore::Bytes whole = xworld::save_to_bytes(slot.world);
    const auto is_refused = [&](xcore::ByteView bytes) {
        return test::error_from([&] { xworld::load_from_bytes(slot.world, bytes); }).code ==
               xcore::ErrorCode::bad_data;
    };
    for (std::size_t index = 0; index < whole.size(); ++index) {
        CAPTURE(index);
        xcore::Bytes changed = whole;
        changed[index] ^= std::byte{1} << (index % 8);
        REQUIRE(is_refused(changed));
        changed.resize(index);
        REQUIRE(is_refused(changed));
        changed.resize(whole.size() + 1);
        REQUIRE(is_refused(changed));
    }
    CHECK(slot.world.objects.alive(mine));
}

TEST_CASE("The error for a damaged save names the previous one, which an option loads") {
    Slot slot;
    slot.save("one");
    slot.damage();
    CHECK_ERROR(slot.name_in(slot.path, {.fall_back = true}), bad_data, "checksum");
    fs::remove(slot.path);

    slot.save("two");
    slot.save("three");
    slot.damage();
    const xcore::Bytes damaged = xcore::read_file(slot.path);
    CHECK_ERROR(slot.name_in(slot.path), bad_data, "slot 1.save.previous'");
    CHECK(slot.world.find("three"));

    const test::LogCapture log;
    const xworld::SaveInfo info = xworld::load_game(slot.world, slot.path, {.fall_back = true});
    CHECK(slot.world.find("two"));
    CHECK(info.summary.as_text() == "two");
    CHECK_THAT(info.problem, CONTAINS_TEXT("damaged"));
    CHECK_THAT(log.text(), CONTAINS_TEXT("slot 1.save.previous"));
    CHECK((xcore::read_file(slot.path) == damaged));
}

TEST_CASE("A damaged file is set aside, and does not displace the previous save") {
    Slot slot;
    slot.save("one");
    slot.save("two");
    slot.damage();
    const xcore::Bytes damaged = xcore::read_file(slot.path);
    const test::LogCapture log;
    slot.save("three");
    CHECK(slot.name_in(slot.path) == "three");
    CHECK(slot.name_in(slot.previous) == "one");
    CHECK((xcore::read_file(fs::path(slot.path) += ".damaged") == damaged));
}

TEST_CASE("A save that cannot be written leaves both files as they were") {
    Slot slot;
    slot.save("one");
    slot.save("two");
    const fs::path locked = GENERATE(false, true) ? slot.path : slot.previous;
    fs::permissions(locked, fs::perms::owner_read);
    CHECK_ERROR(slot.save("three"), io, "read-only");
    CHECK(slot.name_in(slot.path) == "two");
    CHECK(slot.name_in(slot.previous) == "one");
    CHECK_ERROR(xworld::save_game(slot.world, slot.path / "below a file"), io, "cannot save");
    CHECK_ERROR(xworld::save_game(slot.world, slot.folder.path()), io, "cannot save");
}

TEST_CASE("A save that forgets the version that the world was loaded as is refused") {
    Slot slot;
    slot.save("one");
    xworld::load_game(slot.world, slot.path, {.version = 2});
    CHECK_ERROR(slot.save("two"), invalid_argument, "as version 2");
    CHECK(slot.name_in(slot.path) == "one");
}

TEST_CASE("A file past the limit is refused without being read") {
    Slot slot;
    slot.save("one");
    fs::resize_file(slot.path, xworld::max_save_bytes + 1);
    CHECK_ERROR(xworld::load_game(slot.world, slot.path), too_large, "the limit is");
}

}  // namespace save_files
