#include <xcore/files/files.hpp>
#include <xcore/files/user_folder.hpp>

#include "support/catch.hpp"

#ifdef __linux__
TEST_CASE("A game's folders follow the XDG specification, and are made") {
    using xcore::UserFolder;
    test::TempFolder folder;
    const std::filesystem::path home = folder.path() / xcore::path_from_utf8("Zoë 模型");
    const test::ScopedVariable home_variable("HOME", xcore::to_utf8(home));
    const test::ScopedVariable settings("XDG_CONFIG_HOME", "");
    const test::ScopedVariable saves("XDG_DATA_HOME", "relative/and/so/ignored");
    const test::ScopedVariable cache("XDG_CACHE_HOME", xcore::to_utf8(folder.path() / "fast"));
    const std::filesystem::path game = xcore::path_from_utf8("Épée");

    CHECK(xcore::user_folder("Épée") == home / ".config" / game);
    CHECK(xcore::user_folder("Épée", UserFolder::saves) == home / ".local/share" / game);
    CHECK(xcore::user_folder("Épée", UserFolder::cache) == folder.path() / "fast" / game);
    CHECK(std::filesystem::is_directory(home / ".local/share" / game));

    folder.write("fast/taken", "A file");
    CHECK_ERROR(xcore::user_folder("taken", UserFolder::cache), io, "taken");
    const test::ScopedVariable homeless("HOME", "");
    CHECK_ERROR(xcore::user_folder("Game"), io, "HOME");
}
#endif

TEST_CASE("A game's name that some system refuses for a folder is refused on all") {
    const test::TempFolder folder;
    const test::ScopedVariable settings("XDG_CONFIG_HOME", xcore::to_utf8(folder.path()));
    for (const char* name : {"", "..", "a/b", "a\\b", "Quest: II", "Game ", "Aux", "com1.game"}) {
        CHECK_ERROR(xcore::user_folder(name), invalid_argument, xcore::concat("'", name, "'"));
    }
}
