#include "assets/text_assets.hpp"

using test::TextAssets;

TEST_CASE("An asset is loaded once in the background, however its path is typed") {
    TextAssets game({.threads = 2});
    game.folder.write("t/a", "one");
    const auto asset = game.load("./t//a");
    CHECK(game.load("t\\b\\..\\a") == asset);
    CHECK(test::eventually([&] { return asset.ready(); }));
    CHECK(asset.path() == "t/a");
    CHECK(*asset == "one");
    CHECK(asset.revision() == 1);
    CHECK_FALSE(asset.failed());
    CHECK(game.runs == 1);
}

TEST_CASE("With no threads, an asset is loaded by update or by whoever wants it") {
    TextAssets game;
    game.folder.write("a", "one");
    game.folder.write("b", "two");
    const auto first = game.load("a");
    const auto second = game.load("b");
    CHECK(second.get() == "two");
    CHECK_FALSE(first.ready());
    game.assets.update();
    CHECK(first.ready());
    CHECK(game.runs == 2);
}

TEST_CASE("A missing asset gives the placeholder with one warning, or its error with none") {
    TextAssets game;
    game.assets.add_loader<int>(
        "text",
        [](xcore::AssetSource& source) {
            return static_cast<int>(source.need<std::string>(source.path()).size());
        },
        -1);
    const auto asset = game.load("none");
    CHECK_ERROR(asset.require(), not_found, "cannot find 'none'");
    CHECK(asset.failed());
    CHECK(game.warnings() == 0);
    CHECK(asset.get() == "placeholder");
    CHECK(asset.get() == "placeholder");
    CHECK(game.assets.load<int>("none").get() == -1);
    game.run_frames(3);
    CHECK(game.warnings() == 1);
    CHECK_THAT(game.log.text(), CONTAINS_TEXT("'none'"));
}

TEST_CASE("An asset's error names its path, whatever went wrong") {
    TextAssets game;
    game.folder.write("bad", "!");
    game.folder.write("outer", "@bad");
    CHECK_ERROR(game.load("outer").require(), bad_data, "outer: bad: it has a bad word");
    CHECK_ERROR(game.load("../up").require(), invalid_argument, "'../up' climbs out");
    CHECK_ERROR(game.load("").require(), invalid_argument, "empty");
    game.assets.add_loader<int>("number", [](xcore::AssetSource& source) {
        return std::stoi(test::as_text(source.bytes()));
    });
    CHECK_ERROR(game.assets.load<int>("bad").get(), bad_data, "bad: ");
    CHECK_ERROR(game.assets.load<float>("bad"), invalid_argument, "no loader");
    CHECK_ERROR(game.assets.load<int>("bad", "text"), invalid_argument, "the kind 'text'");
    CHECK_ERROR(xcore::Asset<int>().get(), invalid_handle, "null");
}

TEST_CASE("Kinds tell loaders of one type apart, and a kind loads with all its loaders") {
    TextAssets game;
    game.folder.write("a", "one");
    game.assets.add_loader<std::string>("name", [](auto& source) { return source.path(); });
    game.assets.add_loader<std::size_t>("text", [](auto& source) { return source.bytes().size(); });
    CHECK(game.load("a").get() == "one");
    CHECK(game.assets.load<std::string>("a", "name").get() == "a");
    const std::vector<xcore::AssetHandle> all = game.assets.load_all("a", "text");
    REQUIRE(all.size() == 2);
    CHECK(all[0] == game.load("a"));
    CHECK(all[1].as<std::size_t>().get() == 3);
    CHECK_FALSE(all[1].as<std::string>());
    CHECK(game.assets.load_all("a", "sound").empty());
}

TEST_CASE("Assets that need each other in a circle fail, even if several threads start them") {
    for (int round = 0; round < 30; ++round) {
        TextAssets game({.threads = round % 4});
        game.folder.write("a", "@b");
        game.folder.write("b", "@c");
        game.folder.write("c", "@a");
        for (const auto& asset : {game.load("a"), game.load("b"), game.load("c")}) {
            CHECK_ERROR(asset.require(), bad_data, "contains itself");
        }
    }
}

TEST_CASE("A chain of needs may be 64 assets long, from whichever end it is loaded") {
    for (const bool from_the_end : {false, true}) {
        TextAssets game;
        game.folder.write("1", "end");
        for (int link = 2; link <= 65; ++link) {
            game.folder.write(xcore::concat(link), xcore::concat("@", link - 1));
        }
        if (from_the_end) {
            CHECK(game.load("64").require() == "end");
        }
        CHECK_ERROR(game.load("65").require(), too_large, "more than 64 deep");
    }
}

TEST_CASE("Progress never falls within a batch, and is 1 only at its end") {
    TextAssets game;
    std::vector<xcore::AssetHandle> held;
    const auto ask = [&](int count) {
        for (; count > 0; --count) {
            held.push_back(game.load(xcore::concat(held.size())));
        }
    };
    CHECK(game.assets.progress() == 1.0F);
    ask(4);
    CHECK(game.assets.progress() == 0.0F);
    held[0].wait();
    CHECK(game.assets.progress() == 0.25F);
    held[1].wait();
    CHECK(game.assets.progress() == 0.5F);
    ask(2);
    CHECK(game.assets.progress() == 0.5F);
    held[2].wait();
    CHECK(game.assets.progress() == 0.625F);
    game.assets.wait();
    CHECK(held.back().ready());
    ask(1);
    CHECK(game.assets.progress() == 0.0F);
    game.run_frames(2);
    ask(1);
    CHECK(game.assets.progress() == 0.0F);
}

TEST_CASE("An unused asset is kept for a while, so that the next level need not load it again") {
    TextAssets game;
    game.folder.write("a", "one");
    game.load("a").wait();
    game.run_frames(10);
    CHECK(game.load("a").ready());
    CHECK(game.runs == 1);
}

TEST_CASE("An asset is freed when neither a handle nor another asset uses it") {
    TextAssets game({.threads = 0, .keep_seconds = 0.0});
    game.folder.write("a", "@b");
    game.folder.write("b", "two");
    auto asset = game.load("a");
    const std::weak_ptr<const std::string> needed = game.load("b").share();
    asset.wait();
    game.run_frames(5);
    CHECK_FALSE(needed.expired());
    asset = {};
    CHECK(game.update_until([&] { return needed.expired(); }));
    CHECK(game.assets.size() == 0);
}

TEST_CASE("A value is destroyed in the background") {
    std::atomic<std::thread::id> destroyer;
    xcore::Assets assets({.threads = 1, .keep_seconds = 0.0});
    const auto note = [&](int* /*nothing*/) { destroyer = std::this_thread::get_id(); };
    assets.release(assets.put("made", std::shared_ptr<int>(nullptr, note)));
    assets.update();
    CHECK(test::eventually([&] { return destroyer != std::thread::id(); }));
    CHECK(destroyer != std::this_thread::get_id());
}

TEST_CASE("An asset made by code overrides a file, stays, and reloads those that need it") {
    TextAssets game({.threads = 0, .keep_seconds = 0.0});
    game.assets.set_watching(false);
    game.folder.write("a", "@b");
    game.folder.write("b", "file");
    const auto asset = game.load("a");
    CHECK(asset.get() == "file");
    game.assets.put<std::string>("./b", "made");
    game.assets.put("early", 7);
    CHECK(game.update_until([&] { return asset.get() == "made"; }));
    game.assets.add_loader<int>("number", [](xcore::AssetSource& /*source*/) { return 0; });
    CHECK(game.assets.load<int>("early", "number").get() == 7);
}

TEST_CASE("Each consumer learns once of each asset that has arrived or changed") {
    TextAssets game;
    game.folder.write("a", "one");
    const auto first = game.load("a");
    const auto second = game.load("b");
    using Handles = std::vector<xcore::AssetHandle>;
    std::uint64_t cursor = 0;
    CHECK(game.assets.changed_since(cursor).empty());
    game.assets.wait();
    CHECK(game.assets.changed_since(cursor) == Handles{first, second});
    CHECK(game.assets.changed_since(cursor).empty());
    game.folder.write("a", "changed");
    game.assets.reload();
    CHECK(game.assets.changed_since(cursor) == Handles{first});
    std::uint64_t late_cursor = 0;
    CHECK(game.assets.changed_since(late_cursor) == Handles{second, first});
}

TEST_CASE("Destroying Assets stops a loader at its next read, and handles outlive it") {
    std::atomic<int> started = 0;
    std::vector<xcore::Asset<int>> unfinished;
    xcore::Asset<std::string> finished;
    {
        TextAssets game({.threads = 1});
        game.folder.write("a", "one");
        finished = game.load("a");
        finished.wait();
        game.assets.add_loader<int>("endless", [&](xcore::AssetSource& source) {
            ++started;
            return test::eventually([&] { return source.contains("never"); }) ? 1 : 0;
        });
        for (const char* path : {"x", "y", "z"}) {
            unfinished.push_back(game.assets.load<int>(path));
        }
        REQUIRE(test::eventually([&] { return started == 1; }));
    }
    CHECK(started == 1);
    CHECK(finished.get() == "one");
    for (const auto& asset : unfinished) {
        CHECK_ERROR(asset.get(), invalid_handle, "destroyed before it had loaded");
    }
}

TEST_CASE("A steady frame of assets allocates nothing, while their files are watched") {
    TextAssets game({.threads = 1, .watch_seconds = 0.0});
    game.folder.write("a folder/with a long name", "one");
    const auto asset = game.load("a folder/with a long name");
    asset.wait();
    std::uint64_t cursor = 0;
    std::size_t letters = 0;
    const auto frames = [&] {
        for (int frame = 0; frame < 50; ++frame) {
            game.assets.update();
            letters += game.assets.changed_since(cursor).size() + game.load(asset.path())->size();
            std::this_thread::sleep_for(std::chrono::microseconds(100));
        }
    };
    frames();
    CHECK(test::count_allocations(frames) == 0);
    CHECK(letters == 1 + (100 * 3));
}
