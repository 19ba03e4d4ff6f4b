#include <xcore/xcore.hpp>

#include "compat/check.hpp"

TEST_CASE("Assets load from folders and archives, reload, and have placeholders") {
    test::TempFolder folder;
    const test::LogCapture log;
    folder.write("base/intro.txt", "base");
    xcore::Assets assets;
    assets.files().mount(folder.path() / "base");
    assets.add_loader<std::string>(
        "text",
        [](xcore::AssetSource& source) { return std::string(xcore::text_of(source.bytes())); },
        "missing");
    const xcore::Asset<std::string> intro = assets.load<std::string>("intro.txt");
    assets.wait();
    CHECK(assets.progress() == 1.0F);
    CHECK(intro.get() == "base");
    CHECK(assets.load<std::string>("none.txt").get() == "missing");
    CHECK_REFUSED(assets.load<std::string>("none.txt").require());

    std::uint64_t cursor = 0;
    CHECK(assets.changed_since(cursor).size() == 2);
    xcore::ArchiveWriter writer;
    writer.add("intro.txt", xcore::read_file(folder.write("new.txt", "patched")));
    writer.write(folder.path() / "patch.zip");
    assets.files().mount(folder.path() / "patch.zip");
    assets.reload();
    CHECK(intro.get() == "patched");
    CHECK(assets.changed_since(cursor).size() == 1);

    assets.put<std::string>("made/name", "Ada");
    assets.update();
    CHECK(assets.load<std::string>("made/name").get() == "Ada");
}

TEST_CASE("A background task can be waited for") {
    int result = 0;
    xcore::Tasks tasks;
    const xcore::Task task = tasks.run([&] { result = 7; });
    tasks.update();
    task.wait();
    CHECK(task.done());
    CHECK(result == 7);
}
