// Seeded random sequences of all the actions that a kind of document has.

#include <xcore/fields/fields.hpp>
#include <xcore/files/files.hpp>
#include <xworld/components/identity.hpp>

#include "core/files.hpp"
#include "editor/support/driver.hpp"
#include "mesh/polygon_mesh.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

#include <set>

namespace {

using xcore::TypeKind;
using xcore::Value;

struct Start {
    const char* kind;
    const char* file;  // Below the examples' assets. It is empty for a new document.
};

constexpr std::array<Start, 6> starts{{{"level", ""},
                                       {"level", "shrine/shrine.json"},
                                       {"character", ""},
                                       {"character", "character.glb"},
                                       {"quest", ""},
                                       {"quest", "chalice/quests/chalice.json"}}};

void begin(xeditor::Session& session, const Start& start) {
    if (*start.file == '\0') {
        session.perform(std::string("file.new_") + start.kind);
    } else {
        session.files().open(xcore::executable_folder() / start.file);
    }
}

class Monkey {
public:
    Monkey(xeditor::Document& document, std::uint64_t seed) : document_(document), random_(seed) {}

    // Returns the name of the action if it has succeeded.
    std::optional<std::string> act() {
        xeditor::Session& session = document_.session;
        const xeditor::Action& action = session.actions()[random_.below(session.actions().size())];
        if (action.has_side_effects || action.is_query || !session.is_enabled(action) ||
            &session.action(action.name) != &action) {
            return std::nullopt;
        }
        const Value arguments = value_for(*action.parameters, {});
        last = action.name + " " + xcore::to_json(arguments);
        try {
            session.perform(action.name, arguments);
        } catch (const xcore::Error&) {
            return std::nullopt;
        }
        return action.name;
    }

    std::string last;

private:
    xgame::Object any_object() {
        const std::vector<xgame::Object> all = document_.objects.all();
        return all.empty() ? xgame::Object() : all[random_.below(all.size())];
    }

    Value any_text() {
        if (const auto* name = document_.objects.find<const xworld::Name>(any_object());
            name != nullptr && random_.below(2) == 0) {
            return name->text;
        }
        const auto types = document_.objects.types();
        return random_.below(4) == 0 ? "Zoë 100% ##" : types[random_.below(types.size())]->name;
    }

    Value value_for(const xcore::Type& type, const xcore::FieldOptions& options) {
        const auto within = [&](double number) {
            return std::clamp(number, options.min, options.max);
        };
        switch (type.kind) {
        case TypeKind::boolean:
            return random_.below(2) == 0;
        case TypeKind::integer:
            return std::llround(within(static_cast<double>(random_.below(9))));
        case TypeKind::real:
            return within(random_.below(8) == 0 ? 0.0F : random_.between(-1.0F, 2.0F));
        case TypeKind::text:
            return any_text();
        case TypeKind::enumeration:
            return type.enumerators[random_.below(type.enumerators.size())].name;
        case TypeKind::reference:
            return document_.objects.size() == 0 ? Value() : document_.objects.id_of(any_object());
        case TypeKind::array:
        case TypeKind::list: {
            Value::List items(type.kind == TypeKind::array ? type.count : 1 + random_.below(3));
            std::ranges::generate(items, [&] { return value_for(*type.element, options); });
            return items;
        }
        case TypeKind::structure: {
            Value fields = Value::Map{};
            for (const xcore::Field& field : type.fields) {
                if (random_.below(4) != 0) {
                    fields[field.name] = value_for(*field.type, field.options);
                }
            }
            return fields;
        }
        default:
            return type.element != nullptr ? value_for(*type.element, options) : Value();
        }
    }

    xeditor::Document& document_;
    test::Random random_;
};

// Returns the files that a save would write, one after another.
std::string saved_bytes(xeditor::Document& document, const std::filesystem::path& path) {
    std::string all;
    for (const xeditor::OutputFile& file : document.encode(path)) {
        all += xcore::text_of(file.bytes);
    }
    return all;
}

std::string mesh_faults(xeditor::Document& document) {
    std::string faults;
    document.objects.each<const xeditor::PolygonMesh>(
        [&](xgame::Object, const xeditor::PolygonMesh& mesh) {
            faults += xeditor::mesh_fault(mesh);
        });
    return faults;
}

// Doubling everything a few dozen times would fill any memory.
void keep_small(xeditor::Document& document, std::size_t most_bytes) {
    std::size_t bytes = 0;
    for (const xeditor::Change& change : document.history().everything()) {
        bytes += 200 + change.patch.bytes().size();
    }
    if (bytes > most_bytes) {
        document.undo();
        document.history().forget_undone();
    }
}

// Everything undoes to the first bytes and redoes to the last, and the last open again.
void check_history(xeditor::Document& document, const std::filesystem::path& path,
                   const std::string& first) {
    const std::string last = saved_bytes(document, path);
    const std::size_t steps = document.history().position();
    while (document.history().position() > 0) {
        document.undo();
    }
    CHECK(static_cast<bool>(saved_bytes(document, path) == first));
    while (document.history().position() < steps) {
        document.redo();
    }
    CHECK(static_cast<bool>(saved_bytes(document, path) == last));
    CHECK(mesh_faults(document).empty());
    CHECK(!document.session.files().save(document, path, {}));
    CHECK(mesh_faults(*document.session.files().peek(path)).empty());
}

void run_actions(const Start& start, std::uint64_t seed) {
    INFO(start.kind << " '" << start.file << "', seed " << seed);
    const test::TempFolder folder;
    const test::LogCapture warnings;
    xeditor::Editor editor(
        {.mounts = {xcore::executable_folder(), folder.path()}, .user_folder = folder.path()});
    xeditor::Session& session = editor.session();
    session.files().keep_journals();
    begin(session, start);
    xeditor::Document& document = *session.document();
    const auto path = folder.path() / ("saved" + document.kind->saved_as.front());
    const std::string first = saved_bytes(document, path);

    Monkey monkey(document, seed);
    std::set<std::string> effective;
    for (int done = 0; done < 1000;) {
        const std::uint64_t state = document.history().newest_state();
        const std::optional<std::string> name = monkey.act();
        done += name ? 1 : 0;
        if (name && document.history().newest_state() != state) {
            INFO(done << ": " << monkey.last);
            effective.insert(*name);
            REQUIRE(mesh_faults(document).empty());
            keep_small(document, 200'000 + 12 * first.size());
        }
    }
    CHECK(effective.size() >= 6);

    // What a crash would leave gives the same file.
    const std::string last = saved_bytes(document, path);
    for (const auto& journal : xcore::list_folder(folder.path() / "unsaved")) {
        if (journal.extension() == ".journal") {
            std::filesystem::copy_file(journal, folder.path() / "copy.journal");
        }
    }
    xeditor::Document& recovered = session.files().recover(folder.path() / "copy.journal");
    CHECK(static_cast<bool>(saved_bytes(recovered, path) == last));
    session.files().close(recovered);

    check_history(document, path, first);
}

// Clicks, drags and presses keys anywhere in the window, between actions.
void run_gestures(const Start& start, std::uint64_t seed, int count) {
    INFO(start.kind << " '" << start.file << "', seed " << seed);
    const test::TempFolder folder;
    test::Driver driver({.mounts = {xcore::executable_folder(), folder.path()}});
    driver.allows_errors = true;
    begin(driver.session(), start);
    const std::shared_ptr<xeditor::Document> document = driver.session().documents().back();
    const auto path = folder.path() / ("saved" + document->kind->saved_as.front());
    const std::string first = saved_bytes(*document, path);

    Monkey monkey(*document, seed);
    test::Random random(seed);
    // The menus and the tabs are left alone, and so is Ctrl, since they save and close files.
    const auto pixel = [&] { return glm::vec2(random.between(0, 1280), random.between(100, 690)); };
    constexpr std::array keys{"Delete", "Escape", "Q", "W", "E", "R",
                              "F",      "1",      "2", "3", "K", "Tab"};
    for (int step = 0; step < count; ++step) {
        const test::Click how{
            random.below(6) == 0 ? mingl::MouseButton::right : mingl::MouseButton::left,
            random.below(5) == 0 ? "Shift" : ""};
        const glm::vec2 place = pixel();
        const std::size_t choice = random.below(5);
        if (choice == 0) {
            driver.click(place, how);
        } else if (choice == 1) {
            driver.drag(place, glm::mix(place, pixel(), 0.3F), how);
        } else if (choice == 2) {
            driver.press(keys[random.below(keys.size())]);
        } else {
            while (!monkey.act()) {
            }
            driver.frames();
        }
        REQUIRE(driver.session().document() == document.get());
        REQUIRE(mesh_faults(*document).empty());
        keep_small(*document, 200'000 + 12 * first.size());
    }
    document->commit();
    check_history(*document, path, first);
}

}  // namespace

TEST_CASE(
    "A thousand random actions undo to the first bytes, redo to the last, and can be recovered") {
    for (const Start& start : starts) {
        run_actions(start, 1);
    }
}

TEST_CASE("Many seeds of random actions undo and redo", "[.][long]") {
    for (std::uint64_t seed = 2; seed < 12; ++seed) {
        for (const Start& start : starts) {
            run_actions(start, seed);
        }
    }
}

TEST_CASE("Random clicks, drags and keys undo and redo", "[.][long]") {
    for (std::uint64_t seed = 1; seed < 4; ++seed) {
        for (const Start& start : starts) {
            run_gestures(start, seed, 400);
        }
    }
}
