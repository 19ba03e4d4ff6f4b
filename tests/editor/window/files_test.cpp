#include "editor/window/pad.hpp"

using test::PadWindow;

namespace {

std::string text_in(const std::filesystem::path& file) {
    return std::string(xcore::text_of(xcore::read_file(file)));
}

}  // namespace

TEST_CASE_METHOD(PadWindow, "Quitting asks about each changed tab, and goes on after saving") {
    const test::TempFolder folder;
    press("K");
    perform("file.new_pad");
    press("K");
    press("K");
    press("Ctrl+Q");
    press("Escape");
    CHECK((!session().is_quitting && session().documents().size() == 2));

    press("Ctrl+Q");
    click("Discard");
    frames(3);
    press("Enter");
    frames(3);
    type(" \"" + xcore::to_utf8(folder.path()) + "/Zoë 100%\" ");
    press("Enter");
    CHECK(text_in(folder.path() / "Zoë 100%.pad") == "xx");
    CHECK(session().is_quitting);
}

TEST_CASE_METHOD(PadWindow,
                 "The file dialog stays for a bad file, and asks before it replaces one") {
    test::TempFolder folder;
    folder.write("inner/bad.pad", "damage");
    folder.write("inner/other.txt", "");
    const std::filesystem::path good = folder.write("inner/good.pad", "good");
    press("K");
    press("Ctrl+Shift+S");
    type(xcore::to_utf8(folder.path()));
    press("Enter");
    double_click("file/inner");
    CHECK_FALSE(has("file/other.txt"));
    double_click("file/good.pad");
    CHECK(has("Replace"));
    click("Cancel");
    CHECK(text_in(good) == "good");

    press("Ctrl+O");
    type(xcore::to_utf8(folder.path() / "inner/bad.pad"));
    press("Enter");
    CHECK((has("dialog error") && text() == "x"));
    type(xcore::to_utf8(good));
    press("Enter");
    CHECK(text() == "good");

    // Saving takes what is still being typed.
    click("text");
    type("s");
    press("Ctrl+S");
    CHECK(text_in(good) == "goods");
    press("Ctrl+Tab");
    CHECK(text() == "x");
    click("close/good.pad");
    perform("file.close", xcore::Value::Map{{"discard", true}});
    click("recent/good.pad");
    CHECK(text() == "goods");
}

TEST_CASE("The welcome page offers the work of an editor that was killed") {
    const test::TempFolder user;
    const test::TempFolder after_kill;
    {
        PadWindow killed(user.path());
        killed.session().files().keep_journals();
        killed.press("K");
        std::filesystem::copy(user.path(), after_kill.path(),
                              std::filesystem::copy_options::recursive);
    }
    test::Driver driver({.user_folder = after_kill.path(), .set_up = test::add_pads});
    driver.click("Discard");
    driver.press("Enter");  // It never answers with what loses work.
    driver.click("Cancel");
    driver.click("Recover");
    CHECK(driver.document<test::Pad>().text() == "x");
    CHECK(driver.workspace().unsaved_work.empty());
}

TEST_CASE("What is still being typed is recovered, and is one step or none in the end") {
    const test::TempFolder user;
    PadWindow window(user.path());
    xeditor::Files& files = window.session().files();
    files.keep_journals();
    const auto recovered = [&user]() -> std::string {
        const test::TempFolder copy;
        std::filesystem::copy(user.path(), copy.path(), std::filesystem::copy_options::recursive);
        xeditor::Editor next({.user_folder = copy.path(), .set_up = test::add_pads});
        const auto work = next.session().files().unsaved_work();
        return work.empty()
                   ? "nothing"
                   : dynamic_cast<test::Pad&>(next.session().files().recover(work[0].journal))
                         .text();
    };
    window.click("text");
    window.type("gone");
    CHECK((recovered() == "gone" && files.is_modified(window.document())));
    window.press("Escape");
    CHECK((recovered() == "nothing" && window.document().history().steps().empty()));

    window.click("text");
    window.type("one");
    window.type(" two");
    CHECK(recovered() == "one two");
    window.press("Enter");
    CHECK(window.document().history().position() == 1);
    window.click("text");
    window.type(" three");
    window.document().cancel();
    CHECK(recovered() == "one two");
    window.document().undo();
    CHECK((window.text().empty() && recovered() == "nothing"));
}

TEST_CASE("The program draws its window without a display, and refuses a bad size") {
    const test::TempFolder folder;
    const std::string picture = xcore::to_utf8(folder.path() / "shot.png");
    const test::Outcome drawn =
        test::run("editor --headless --size 320x200 --tier fixed --screenshot " + picture);
    CHECK((drawn.exit_code == 0 && drawn.errors.empty() && std::filesystem::exists(picture)));
    CHECK(test::run("editor --headless --size 320").exit_code == 2);
}
