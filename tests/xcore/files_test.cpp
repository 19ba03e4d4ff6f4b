#include <xcore/files/files.hpp>
#include <xcore/files/mapped_file.hpp>
#include <xcore/files/search_paths.hpp>

#include "support/catch.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <atomic>
#include <csignal>
#include <thread>

using namespace xcore;
namespace fs = std::filesystem;

namespace {

// Starts a program that saves 5,000 bytes at `path` and sends itself `Signal` after 1,000 of them.
// Returns once it has stopped or ended.
template <int Signal>
pid_t interrupted_save(const fs::path& path) {
    const pid_t child = fork();
    if (child == 0) {
        const rlimit tight{1000, 1000};
        setrlimit(RLIMIT_FSIZE, &tight);
        std::signal(SIGXFSZ, [](int) { std::raise(Signal); });
        static_cast<void>(test::error_from([&] { write_file(path, Bytes(5000)); }));
        _exit(0);
    }
    REQUIRE(child > 0);
    waitpid(child, nullptr, WUNTRACED);
    return child;
}

}  // namespace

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

TEST_CASE("A read-only file is not saved over, not even through a link") {
    test::TempFolder folder;
    const fs::path path = folder.write("locked.txt", "old");
    fs::permissions(path, fs::perms::owner_read | fs::perms::group_read);
    fs::create_symlink("locked.txt", folder.path() / "link.txt");
    CHECK_ERROR(write_file(path, Bytes(9)), io, "locked.txt': it is read-only");
    CHECK_ERROR(write_file(folder.path() / "link.txt", Bytes(9)), io, "read-only");
    CHECK(text_of(read_file(path)) == "old");
    CHECK(list_folder(folder.path()).size() == 2);
}

TEST_CASE("The next save in a folder clears the draft of a killed one, and nothing else") {
    test::TempFolder folder;
    const fs::path path = folder.write("save.txt", "old");
    const fs::path alike = folder.write(".xengine-notes.tmp", "mine");
    interrupted_save<SIGKILL>(path);
    CHECK(text_of(read_file(path)) == "old");
    CHECK(list_folder(folder.path()).size() == 3);
    const fs::path other = folder.write("other.txt", "new");
    CHECK(list_folder(folder.path()) == std::vector{alike, other, path});
}

TEST_CASE("The draft of a save that is still running is left alone") {
    test::TempFolder folder;
    const fs::path path = folder.path() / "save.txt";
    const pid_t slow = interrupted_save<SIGSTOP>(path);
    write_file(path, Bytes(9));
    CHECK(list_folder(folder.path()).size() == 2);
    kill(slow, SIGKILL);
    waitpid(slow, nullptr, 0);
    write_file(path, Bytes(9));
    CHECK(list_folder(folder.path()) == std::vector{path});
}

TEST_CASE("Threads that save in one folder do not disturb each other") {
    const test::TempFolder folder;
    std::atomic<int> failures = 0;
    std::vector<std::thread> threads(4);
    for (std::thread& thread : threads) {
        thread = std::thread([&] {
            for (int round = 0; round < 50; ++round) {
                const auto save = [&] { write_file(folder.path() / "save.bin", Bytes(100)); };
                failures += test::error_from(save).code ? 1 : 0;
            }
        });
    }
    std::ranges::for_each(threads, &std::thread::join);
    CHECK(failures == 0);
    CHECK(list_folder(folder.path()).size() == 1);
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
