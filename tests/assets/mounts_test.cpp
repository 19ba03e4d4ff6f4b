#include <xcore/files/files.hpp>
#include <xcore/files/mounts.hpp>

#include "assets/raw_zip.hpp"
#include "assets/text_assets.hpp"

TEST_CASE("Paths as people type them have one normal form") {
    for (const char* typed :
         {"a/b.png", "./a//b.png", "a\\b.png", "a/c/../b.png", "c/../a/b.png"}) {
        CHECK(xcore::normal_path(typed) == "a/b.png");
    }
    CHECK(xcore::normal_path("..a/b..") == "..a/b..");
    CHECK(xcore::normal_path("made:rock") == "made:rock");
    CHECK_ERROR(xcore::normal_path("a/../../b"), invalid_argument, "climbs out");
    CHECK_ERROR(xcore::normal_path("D:\\art\\b.png"), invalid_argument, "is absolute");
    CHECK_ERROR(xcore::normal_path(std::string_view("a\0b", 3)), invalid_argument, "zero byte");
}

TEST_CASE("A later mount overrides an earlier one, and the list has each file once") {
    test::TempFolder folder;
    folder.write("base/t/a", "base a");
    folder.write("base/t/b", "base b");
    folder.write("base/top", "top");
    const auto zip = folder.write("mod.zip", test::raw_zip({{"t/b", "mod b"}, {"t/d/c", "mod c"}}));
    xcore::Mounts mounts;
    mounts.mount(folder.path() / "base");
    mounts.mount(zip);
    CHECK(test::as_text(mounts.read("t/a")) == "base a");
    CHECK(test::as_text(mounts.read("./t\\b")) == "mod b");
    CHECK(mounts.list("t/") == std::vector<std::string>{"t/a", "t/b", "t/d/c"});
    CHECK(mounts.list().size() == 4);
    CHECK(mounts.list("to").empty());
    CHECK(mounts.locate("t/a") == folder.path() / "base/t/a");
    CHECK_FALSE(mounts.locate("t/b"));
    CHECK_FALSE(mounts.contains("t"));
    CHECK_ERROR(mounts.read("../mod.zip"), invalid_argument, "climbs out");

    mounts.mount(folder.path() / "base/");
    CHECK(test::as_text(mounts.read("t/b")) == "base b");
}

TEST_CASE("A mount that is refused changes nothing") {
    test::TempFolder folder;
    xcore::Mounts mounts;
    CHECK_ERROR(mounts.mount(folder.path() / "none"), not_found, "none");
    const auto zip = folder.write("bad.zip", test::raw_zip({{"a", "1"}, {"../b", "2"}}));
    CHECK_ERROR(mounts.mount(zip), bad_data, "bad.zip");
    CHECK(mounts.revision() == 0);
    CHECK_ERROR(mounts.read("a"), not_found, "no folder or archive is mounted");
    mounts.mount(folder.path(), {.file_bytes = 10});
    CHECK_ERROR(mounts.read("bad.zip"), too_large, "the limit is 10");
}

TEST_CASE("A name in the wrong case, or without the archive's top folder, suggests the real one") {
    test::TempFolder folder;
    folder.write("base/Art/Wall.PNG", "1");
    xcore::Mounts mounts;
    mounts.mount(folder.path() / "base");
    mounts.mount(folder.write("mod.zip", test::raw_zip({{"Door.png", "2"}, {"mod/key.png", "3"}})));
    CHECK_ERROR(mounts.read("art/wall.png"), not_found, "did you mean 'Art/Wall.PNG'?");
    CHECK_ERROR(mounts.read("door.png"), not_found, "did you mean 'Door.png'?");
    CHECK_ERROR(mounts.read("key.png"), not_found, "did you mean 'mod/key.png'?");
    CHECK_ERROR(mounts.read("other.png"), not_found, "mod.zip' or '");
    folder.write("base/Art/Later.png", "4");
    CHECK_ERROR(mounts.read("Art/later.png"), not_found, "did you mean 'Art/Later.png'?");
}

TEST_CASE("Listing follows links, but not round in a circle") {
    test::TempFolder folder;
    folder.write("base/a", "1");
    folder.write("art/b", "2");
    std::filesystem::create_directory_symlink(folder.path() / "art", folder.path() / "base/art");
    std::filesystem::create_directory_symlink(folder.path() / "base", folder.path() / "art/back");
    xcore::Mounts mounts;
    mounts.mount(folder.path() / "base");
    CHECK(mounts.list() == std::vector<std::string>{"a", "art/b"});
}

TEST_CASE("A replaced archive is opened anew, unless the new one is bad") {
    test::TempFolder folder;
    const test::LogCapture log;
    const auto zip = folder.write("a.zip", test::raw_zip({{"a", "1"}, {"b", "1"}}));
    xcore::Mounts mounts;
    mounts.mount(zip);
    const auto stamp_of_b = mounts.stamp("b");
    std::filesystem::rename(folder.write("new", test::raw_zip({{"a", "2"}, {"b", "1"}})), zip);
    CHECK(test::as_text(mounts.read("a")) == "2");
    CHECK(mounts.stamp("b") == stamp_of_b);

    std::filesystem::rename(folder.write("new", "PK and no more"), zip);
    CHECK(test::as_text(mounts.read("a")) == "2");
    CHECK(test::as_text(mounts.read("b")) == "1");
    CHECK(std::ranges::count(log.text(), '\n') == 1);
}

TEST_CASE("Several threads read one archive at once") {
    const test::TempFolder folder;
    xcore::ArchiveWriter writer;
    const auto bytes_for = [](int number) {
        return test::as_bytes(std::string(600'000, static_cast<char>('a' + number)));
    };
    for (int number = 0; number < 4; ++number) {
        writer.add(xcore::concat(number), bytes_for(number), number % 2 == 0);
    }
    writer.write(folder.path() / "a.zip");
    xcore::Mounts mounts;
    mounts.mount(folder.path() / "a.zip");
    std::atomic<int> right = 0;
    std::array<std::thread, 4> threads;
    for (int number = 0; number < 4; ++number) {
        threads.at(number) = std::thread([&, number] {
            const std::string wanted = test::as_text(bytes_for(number));
            for (int round = 0; round < 5; ++round) {
                right += test::as_text(mounts.read(xcore::concat(number))) == wanted ? 1 : 0;
            }
        });
    }
    for (std::thread& thread : threads) {
        thread.join();
    }
    CHECK(right == 20);
}
