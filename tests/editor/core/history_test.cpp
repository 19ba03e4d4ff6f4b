#include "notes.hpp"
#include "support/catch.hpp"

#include <numeric>

TEST_CASE("A patch leads both ways between any bytes, and is as large as what differs") {
    test::Random random(1);
    const auto some_bytes = [&](std::size_t count, std::size_t variety) {
        xcore::Bytes bytes(count);
        std::ranges::generate(bytes, [&] { return static_cast<std::byte>(random.below(variety)); });
        return bytes;
    };
    for (int round = 0; round < 300; ++round) {
        const std::size_t variety = round % 3 == 0 ? 2 : 256;
        const xcore::Bytes before = some_bytes(random.below(round < 100 ? 40 : 4000), variety);
        xcore::Bytes after = before;
        const std::size_t edits = random.below(4);
        for (std::size_t edit = 0; edit < edits; ++edit) {
            const std::size_t place = random.below(after.size() + 1);
            const std::size_t removed = std::min(random.below(20), after.size() - place);
            const xcore::Bytes added = some_bytes(random.below(20), variety);
            const auto start = after.begin() + std::ptrdiff_t(place);
            after.insert(after.erase(start, start + std::ptrdiff_t(removed)), added.begin(),
                         added.end());
        }
        const auto patch = xeditor::Patch::between(before, after);
        REQUIRE((patch.apply(before) == after && patch.apply(after, true) == before));
        if (variety == 256) {
            REQUIRE(patch.bytes().size() <= 150 * edits);
        }
    }
}

TEST_CASE("A step costs what it changed, however large the component and the document are") {
    const test::TempFolder folder;
    test::NotesEditor app(folder);
    app.editor.perform("file.new_notes");
    test::Notes& notes = app.notes();
    for (int count = 0; count < 1000; ++count) {
        notes.add("filler");
    }
    std::vector<float>& numbers = notes.objects.get<test::Note>(notes.add("big")).numbers;
    numbers.resize(100'000);
    std::iota(numbers.begin(), numbers.end(), 0.0F);
    notes.commit();

    const std::size_t before = notes.history().byte_size();
    numbers[10] = -0.0F;
    numbers.insert(numbers.begin() + 30'000, 0.5F);
    numbers.erase(numbers.begin() + 70'000, numbers.begin() + 70'003);
    notes.commit();
    CHECK(notes.history().byte_size() - before < 300);

    notes.undo();
    CHECK((numbers.size() == 100'000 && numbers[10] == 10.0F && numbers[70'000] == 70'000.0F));
    notes.redo();
    CHECK((numbers.size() == 99'998 && std::signbit(numbers[10]) && numbers[30'000] == 0.5F));
}

TEST_CASE("An object that undo brings back has its id, its references and its selection again") {
    const test::TempFolder folder;
    test::NotesEditor app(folder);
    app.editor.perform("file.new_notes");
    app.add("first");
    app.add("second");
    test::Notes& notes = app.notes();
    const xgame::Object first = notes.world.get("first");
    notes.objects.get<test::Note>(first).next = notes.active();
    notes.commit();
    const auto next_id = [&] {
        return notes.objects.id_of(notes.objects.get<const test::Note>(first).next);
    };
    const xgame::ObjectId id = next_id();

    for (const bool is_cancelled : {true, false}) {
        notes.edit("Delete");
        notes.world.kill(notes.active());
        if (is_cancelled) {
            notes.cancel();
        } else {
            notes.commit();
            CHECK((!notes.objects.get<const test::Note>(first).next && notes.selection().empty()));
            notes.undo();
        }
        CHECK((next_id() == id && notes.objects.id_of(notes.active()) == id));
        CHECK(notes.text() == "first\nsecond\n");
    }
}

TEST_CASE("An action that fails changes nothing, and what was undone can still be redone") {
    const test::TempFolder folder;
    test::NotesEditor app(folder);
    app.editor.perform("file.new_notes");
    app.add("one");
    app.add("two");
    app.editor.perform("edit.undo");
    CHECK_THROWS_WITH(app.add("fail"), "it fails half-way");
    CHECK((app.notes().text() == "one\n" && app.notes().active() == app.notes().world.get("one")));
    app.editor.perform("edit.redo");
    CHECK(app.notes().text() == "one\ntwo\n");
    CHECK_THROWS_WITH(app.editor.perform("edit.redo"), CONTAINS_TEXT("disabled"));
    CHECK_THROWS_WITH(app.editor.perform("edit.udno"), CONTAINS_TEXT("edit.undo"));
}

TEST_CASE("A game's action is one step, whether it changes components or performs other actions") {
    const test::TempFolder folder;
    test::NotesEditor app(folder);
    app.editor.add_action(
        {.name = "game.shout", .run = [&](xeditor::Editor& editor) {
             app.add("hey");
             editor.world().objects.get<xworld::Name>(editor.selection()[0]).text += "!";
         }});
    CHECK(!app.editor.is_enabled("game.shout"));
    app.editor.perform("file.new_notes");
    app.editor.perform("game.shout");
    CHECK(app.notes().text() == "hey!\n");
    REQUIRE(app.notes().history().steps().size() == 1);
    CHECK(app.notes().history().steps()[0].label == "Shout");
    app.editor.perform("edit.undo");
    CHECK(app.notes().text().empty());
}
