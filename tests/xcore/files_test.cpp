#include <xcore/files/files.hpp>
#include <xcore/files/mapped_file.hpp>
#include <xcore/files/search_paths.hpp>

#include "support/catch.hpp"

#include <sys/resource.h>
#include <csignal>

using namespace xcore;
namespace fs = std::filesystem;

TEST_CASE("A file with a UTF-8 name is written, listed, read and mapped") {
    test::TempFolder folder;
    const std::string contents = GENERATE(std::string(), std::string(100'000, 'x') + '\0' + "\r\n");
    const fs::path path = folder.write("épée 剣.bin", contents);
    folder.write("a/inner.txt", "");
    CHECK(text_of(read_file(path)) == contents);
    CHECK(text_of(MappedFile(path).bytes()) == contents);
    CHECK(list_folder(folder.path()) == std::vector{folder.path() / "a", path});
    CHECK(to_utf8(path.filename()) == "épée 剣.bin");
}

TEST_CASE("File errors name the file and the cause") {
    const test::TempFolder folder;
    CHECK_ERROR(read_file(folder.path() / "gone.txt"), not_found, "gone.txt': No such file");
    CHECK_ERROR(MappedFile(folder.path()), io, "Is a directory");
    CHECK_ERROR(list_folder(folder.path() / "gone"), not_found, "gone");
    CHECK_ERROR(write_file(folder.path() / "gone/new.txt", {}), not_found, "gone/new.txt");
    CHECK_ERROR(write_file(folder.path(), {}), io, "Is a directory");
}

TEST_CASE("A write that fails halfway leaves the old file whole, and nothing else") {
    test::TempFolder folder;
    const fs::path path = folder.write("save.txt", "old");
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{1000, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const test::Thrown thrown = test::error_from([&] { write_file(path, Bytes(5000)); });
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);

    CHECK(thrown.code == ErrorCode::io);
    CHECK(text_of(read_file(path)) == "old");
    CHECK(list_folder(folder.path()).size() == 1);
}

TEST_CASE("Replacing a file follows a link, keeps its permissions and spares a mapping") {
    test::TempFolder folder;
    const fs::path path = folder.write("real.txt", "old");
    fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink("real.txt", folder.path() / "link.txt");
    const MappedFile mapped(path);
    folder.write("link.txt", "newer");
    CHECK(fs::is_symlink(folder.path() / "link.txt"));
    CHECK(text_of(read_file(path)) == "newer");
    CHECK(fs::status(path).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
    CHECK(text_of(mapped.bytes()) == "old");
}

TEST_CASE("Search paths are tried in order, and the standard ones reach the executable") {
    test::TempFolder folder;
    const fs::path modded = folder.write("mod/a.txt", "");
    folder.write("base/a.txt", "");
    const fs::path only_base = folder.write("base/b.txt", "");
    SearchPaths paths;
    paths.add(folder.path() / "mod");
    paths.add(folder.path() / "base");
    CHECK(paths.locate("a.txt") == modded);
    CHECK(paths.locate("b.txt") == only_base);
    CHECK(paths.find(only_base) == only_base);
    CHECK_ERROR(paths.locate("c.txt"), not_found, "mod' or '");
    CHECK(SearchPaths::standard().find("xcore_tests"));
}
