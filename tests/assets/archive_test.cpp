#include <xcore/files/archive.hpp>
#include <xcore/files/files.hpp>

#include "assets/raw_zip.hpp"
#include "assets/text_assets.hpp"

#include <tuple>

namespace {

xcore::Archive open_raw(test::TempFolder& folder, const std::vector<test::RawEntry>& entries,
                        const xcore::ArchiveLimits& limits = {}) {
    return xcore::Archive(folder.write("raw.zip", test::raw_zip(entries)), limits);
}

std::string paths_in(const xcore::Archive& archive) {
    std::string paths;
    for (const xcore::ArchiveEntry& entry : archive.entries()) {
        paths += entry.path + " ";
    }
    return paths;
}

std::string numbers_as_text(int count) {
    std::string text;
    for (int number = 0; number < count; ++number) {
        text += xcore::concat(number, " is a number\n");
    }
    return text;
}

}  // namespace

TEST_CASE("An archive as people's tools make it has clean paths and only real files") {
    test::TempFolder folder;
    const xcore::Archive archive = open_raw(folder, {{"/"},
                                                     {"./"},
                                                     {"empty/"},
                                                     {"windows\\"},
                                                     {"windows\\a.txt", "a"},
                                                     {"./b.txt", "old"},
                                                     {"b.txt", "b", 0, 8},
                                                     {"__MACOSX/._b.txt", "fork"},
                                                     {"windows/.DS_Store", "view"},
                                                     {"é1", "flagged", 0x800},
                                                     {"é2", "unflagged"},
                                                     {"\x82\x33", "code page 437"},
                                                     {"zero"}});
    CHECK(paths_in(archive) == "b.txt windows/a.txt zero é1 é2 é3 ");
    CHECK(test::as_text(archive.read("b.txt")) == "b");
    CHECK(test::as_text(archive.read("./windows\\a.txt")) == "a");
    CHECK(test::as_text(archive.read("é3")) == "code page 437");
    CHECK(archive.read("zero").empty());
    CHECK_ERROR(archive.read("empty"), not_found, "'empty'");
}

TEST_CASE("An archive with a name that climbs out is refused, and the message has that name") {
    test::TempFolder folder;
    for (const char* name : {"../a", "a/../../b", "..\\a", "a\\..\\..\\b", "/top/a", "\\a", "C:\\a",
                             "c:a", "./C:/a", ".. /a", "../", "__MACOSX/../../a"}) {
        CHECK_ERROR(open_raw(folder, {{"fine", "1"}, {name, "2"}}), bad_data, name);
    }
}

TEST_CASE("An archive is accepted at each of its limits and refused just past it") {
    test::TempFolder folder;
    const std::vector<test::RawEntry> entries{{"a", "12345"}, {"b", "123"}};
    CHECK(open_raw(folder, entries, {2, 5, 8}).entries().size() == 2);
    CHECK_ERROR(open_raw(folder, entries, {1, 5, 8}), too_large, "2 entries; the limit is 1");
    CHECK_ERROR(open_raw(folder, entries, {2, 4, 8}), too_large, "'a' expands to 5 bytes");
    CHECK_ERROR(open_raw(folder, entries, {2, 5, 7}), too_large, "limit of 7 bytes");
    CHECK_ERROR(open_raw(folder, {{"big", "", 0, 8, (1U << 30U) + 1}}), too_large, "raw.zip");
}

TEST_CASE("A file in an archive is refused if its stated size or checksum is false") {
    test::TempFolder folder;
    for (const std::uint16_t method : std::array<std::uint16_t, 2>{0, 8}) {
        const std::string text(5000, 'x');
        const xcore::Archive archive = open_raw(folder, {{"longer", text, 0, method, 10},
                                                         {"shorter", text, 0, method, 1U << 30U},
                                                         {"other", text, 0, method, {}, 7},
                                                         {"fine", text, 0, method}});
        for (const char* name : {"longer", "shorter", "other"}) {
            CHECK_ERROR(archive.read(name), bad_data, name);
        }
        CHECK(test::as_text(archive.read("fine")) == text);
    }
}

TEST_CASE("An archive that cannot be read is refused with the cause") {
    test::TempFolder folder;
    CHECK_ERROR(open_raw(folder, {{"a", "0123456789abcdef", 1}}), unsupported, "'a' is encrypted");
    CHECK_ERROR(open_raw(folder, {{"a", "a", 0, 9}}), unsupported, "with Deflate");
    xcore::Bytes cut = test::raw_zip({{"a", "some text"}});
    cut.resize(cut.size() - 10);
    CHECK_ERROR(xcore::Archive(folder.write("cut.zip", cut)), bad_data, "its end is missing");
    CHECK_ERROR(xcore::Archive(folder.write("empty.zip", "")), bad_data, "not a zip archive");
    CHECK_ERROR(xcore::Archive(folder.path() / "no.zip"), not_found, "no.zip");
}

TEST_CASE("The same files give the same archive, in any order and whether added or copied") {
    test::TempFolder folder;
    const std::string large = numbers_as_text(40'000);
    std::vector<std::tuple<std::string, std::string, bool>> files{
        {"a/large.txt", large, true},
        {"b.png", numbers_as_text(100), false},
        {"empty", "", true},
        {"tiny", "x", true},
        {"é.txt", "accent", false}};
    xcore::ArchiveWriter writer;
    for (const auto& [path, text, compress] : files) {
        writer.add(path, test::as_bytes(text), compress);
    }
    const std::filesystem::path file = folder.path() / "ü.zip";
    writer.write(file);
    const xcore::Bytes first = xcore::read_file(file);
    CHECK(first.size() < large.size() / 4);
    CHECK(xcore::text_of(first).find(numbers_as_text(100)) != std::string_view::npos);

    const xcore::Archive previous(file);
    std::ranges::reverse(files);
    for (const auto& [path, text, compress] : files) {
        CHECK(test::as_text(previous.read(path)) == text);
        CHECK(previous.find(path)->crc == test::crc_of(text));
        CHECK(writer.copy(previous, path));
    }
    writer.write(file);
    CHECK((xcore::read_file(file) == first));
}

TEST_CASE("A copied file is not compressed again, and a damaged one is not copied") {
    test::TempFolder folder;
    const std::string text(5000, 'x');
    const xcore::Archive previous = open_raw(folder, {{"a", text, 0, 8}, {"b", text, 0, 8, {}, 7}});
    xcore::ArchiveWriter writer;
    CHECK(writer.copy(previous, "a"));
    CHECK_FALSE(writer.copy(previous, "b"));
    CHECK_FALSE(writer.copy(previous, "c"));
    writer.write(folder.path() / "new.zip");
    CHECK(std::filesystem::file_size(folder.path() / "new.zip") > text.size());
    CHECK(paths_in(xcore::Archive(folder.path() / "new.zip")) == "a ");
}

TEST_CASE("An archive may be empty, and one that cannot be written leaves the old file") {
    const test::TempFolder folder;
    const std::filesystem::path file = folder.path() / "a.zip";
    xcore::ArchiveWriter writer;
    writer.write(file);
    CHECK_ERROR(writer.add("../a", {}), invalid_argument, "climbs out");
    CHECK_ERROR(writer.add("./", {}), invalid_argument, "needs a name");
    writer.add("a", xcore::Bytes(10));
    CHECK_ERROR(writer.write(file, {.file_bytes = 9}), too_large, "a.zip");
    CHECK(xcore::Archive(file).entries().empty());
    writer.write(file);
    CHECK(paths_in(xcore::Archive(file)) == "a ");
}

TEST_CASE("The stored sample of an archive opens") {
    const xcore::Archive archive("tests/stored/written_archive_1/assets.zip");
    CHECK(test::as_text(archive.read("texts/numbers.txt")) == numbers_as_text(100));
    CHECK(test::as_text(archive.read("é.txt")) == "stored");
}
