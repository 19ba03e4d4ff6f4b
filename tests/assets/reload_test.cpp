#include "assets/raw_zip.hpp"
#include "assets/text_assets.hpp"

using test::TextAssets;

TEST_CASE("A changed file reloads its asset and all that need it, once and in one frame") {
    TextAssets game({.threads = GENERATE(0U, 2U), .watch_seconds = 0.0});
    game.folder.write("top", "@left @right");
    game.folder.write("left", "l @base");
    game.folder.write("right", "r @base");
    game.folder.write("base", "1");
    game.folder.write("other", "x");
    const auto top = game.load("top");
    const auto base = game.load("base");
    const auto other = game.load("other");
    game.assets.wait();
    std::filesystem::rename(game.folder.write("draft", "22"), game.folder.path() / "base");
    CHECK(game.update_until([&] { return base.get() == "22"; }));
    CHECK(top.get() == "l22r22");
    CHECK(top.revision() == 2);
    CHECK(other.revision() == 1);
    CHECK(game.runs == 5 + 4);
}

TEST_CASE("A change that leaves a file's size and time as they were is seen if it was fresh") {
    TextAssets game;
    const auto file = game.folder.write("a", "1");
    // A whole second, as on a disk that counts no finer.
    const auto time =
        std::chrono::ceil<std::chrono::seconds>(std::filesystem::last_write_time(file));
    std::filesystem::last_write_time(file, time);
    const auto asset = game.load("a");
    CHECK(asset.get() == "1");
    game.assets.reload();
    CHECK(game.runs == 1);
    game.folder.write("a", "2");
    std::filesystem::last_write_time(file, time);
    game.assets.reload();
    CHECK(asset.get() == "2");
}

TEST_CASE("An asset recovers when a file that it missed appears") {
    TextAssets game;
    game.folder.write("t/a", "?extra ?../top");
    game.folder.write("outer", "@inner");
    const auto asset = game.load("t/a");
    const auto outer = game.load("outer");
    CHECK(asset.get() == "--");
    CHECK(outer.get() == "placeholder");
    game.folder.write("t/extra", "1");
    game.folder.write("top", "2");
    game.folder.write("inner", "3");
    CHECK(game.update_until([&] { return !outer.failed(); }));
    CHECK(asset.get() == "12");
    CHECK(outer.get() == "3");
    CHECK_FALSE(outer.error());
}

TEST_CASE("A reload that fails keeps the old value and warns once") {
    TextAssets game;
    game.folder.write("outer", "@a");
    game.folder.write("a", "one");
    const auto asset = game.load("a");
    const auto outer = game.load("outer");
    game.assets.wait();
    game.folder.write("a", "tw !");
    game.run_frames(6);
    CHECK(asset.require() == "one");
    CHECK(asset.revision() == 1);
    CHECK(asset.error());
    CHECK(outer.revision() == 1);
    CHECK(game.warnings() == 1);
    CHECK_THAT(game.log.text(), CONTAINS_TEXT("a: it has a bad word"));

    game.folder.write("a", "two");
    game.assets.reload();
    CHECK(outer.get() == "two");
    std::filesystem::remove(game.folder.path() / "a");
    game.assets.reload();
    CHECK(asset.get() == "two");
    CHECK(game.warnings() == 2);
}

TEST_CASE("An edit that makes a circle is refused, and mending either file ends it") {
    TextAssets game({.threads = 0, .keep_seconds = 0.0});
    game.folder.write("a", "a @b");
    game.folder.write("b", "b");
    auto first = game.load("a");
    auto second = game.load("b");
    game.assets.wait();
    game.folder.write("b", "b @a");
    game.assets.reload();
    CHECK(first.get() == "ab");
    CHECK(second.get() == "b");
    CHECK_THAT(game.log.text(), CONTAINS_TEXT("'a' -> 'b' -> 'a'"));
    game.folder.write("a", "A");
    game.assets.reload();
    CHECK(second.get() == "bA");
    first = second = {};
    CHECK(game.update_until([&] { return game.assets.size() == 0; }));
}

TEST_CASE("Asking again for an unused asset gives what its files hold now") {
    TextAssets game;
    game.folder.write("a", "@b");
    CHECK_ERROR(game.load("a").require(), not_found, "'b'");
    game.folder.write("b", "1");
    CHECK(game.load("a").require() == "1");
    game.folder.write("b", "!");
    CHECK_ERROR(game.load("a").require(), bad_data, "bad word");
}

TEST_CASE("With watching off an edit is ignored, but a new mount reloads what it overrides") {
    TextAssets game;
    game.assets.set_watching(false);
    game.folder.write("a", "one");
    game.folder.write("b", "two");
    const auto first = game.load("a");
    const auto second = game.load("b");
    game.run_frames(5);
    game.assets.wait();
    game.folder.write("a", "edited");
    game.run_frames(5);
    CHECK(first.get() == "one");
    game.assets.files().mount(game.folder.write("mod.zip", test::raw_zip({{"a", "mod"}})));
    CHECK(game.update_until([&] { return first.get() == "mod"; }));
    CHECK(second.revision() == 1);
}

TEST_CASE("Replacing an archive reloads only the entries that differ") {
    TextAssets game;
    const auto zip = game.folder.write("game.zip", test::raw_zip({{"a", "1"}, {"b", "1"}}));
    game.assets.files().mount(zip);
    const auto first = game.load("a");
    const auto second = game.load("b");
    game.assets.wait();
    xcore::ArchiveWriter writer;
    writer.add("a", test::as_bytes("2"));
    writer.add("b", test::as_bytes("1"));
    writer.write(zip);
    CHECK(game.update_until([&] { return first.get() == "2"; }));
    CHECK(game.runs == 3);
}

TEST_CASE("Watching reaches every asset when there are more than one look covers") {
    TextAssets game;
    std::vector<xcore::Asset<std::string>> held;
    held.reserve(1200);
    for (int number = 0; number < 1200; ++number) {
        held.push_back(game.load(xcore::concat(number)));
    }
    game.assets.wait();
    game.assets.update();
    game.folder.write("1199", "here");
    CHECK(game.update_until([&] { return !held.back().failed(); }));
}

TEST_CASE("After random edits, loads and drops on several threads, assets match their files") {
    constexpr std::size_t count = 12;
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        CAPTURE(seed);
        test::Random random(seed);
        TextAssets game({.threads = 3, .keep_seconds = 0.0, .watch_seconds = 0.0});
        std::array<xcore::Asset<std::string>, count> held;
        // An edit may make a circle. The last round has none, as files then need only earlier ones.
        for (int step = 0; step < 250; ++step) {
            const std::size_t index = random.below(count);
            const std::string path = xcore::concat(index);
            const std::size_t action = random.below(6);
            if (action < 2) {
                const std::size_t other = random.below(2 * count);
                game.folder.write(path, xcore::concat(step, other < count ? " @" : " ", other));
            } else if (action == 2) {
                held.at(index) = game.load(path);
            } else if (action == 3) {
                held.at(index) = {};
            } else if (action == 4) {
                game.load(path).wait();
            }
            game.assets.update();
        }
        std::array<std::string, count> expected;
        for (std::size_t index = 0; index < count; ++index) {
            const std::size_t other = random.below(index + 1);
            const std::string word = xcore::concat("last", index);
            game.folder.write(xcore::concat(index),
                              other == index ? word : xcore::concat(word, " @", other));
            expected.at(index) = word + expected.at(other);
            held.at(index) = game.load(xcore::concat(index));
        }
        CHECK(game.update_until([&] {
            return std::ranges::equal(held, expected, {}, &xcore::Asset<std::string>::get);
        }));
        held = {};
        CHECK(game.update_until([&] { return game.assets.size() == 0; }));
    }
}
