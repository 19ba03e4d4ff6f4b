#pragma once

// A kind of document with two plain panels, so that the window is tested alone.

#include <xcore/files/files.hpp>
#include <xworld/components/identity.hpp>

#include "editor/support/driver.hpp"
#include "support/catch.hpp"
#include "widgets/controls.hpp"
#include "window/workspace.hpp"

namespace test {

/// Its file is its text.
class Pad final : public xeditor::Document {
public:
    explicit Pad(xeditor::Session& its_session) : Document(its_session, {}) {}

    [[nodiscard]] std::string text() {
        return objects.get<const xworld::Name>(objects.with_id(1)).text;
    }
    void set_text(std::string text) {
        objects.get<xworld::Name>(objects.with_id(1)).text = std::move(text);
    }

    void start() override { objects.spawn(xworld::Name{}); }
    void load(xcore::ByteView bytes) override {
        if (xcore::text_of(bytes) == "damage") {
            xcore::fail(xcore::ErrorCode::bad_data, "the text is damaged");
        }
        objects.spawn(xworld::Name{std::string(xcore::text_of(bytes))});
    }
    std::vector<xeditor::OutputFile> encode(const std::filesystem::path& path) override {
        const std::string all = text();
        return {{path, {xcore::bytes_of(all).begin(), xcore::bytes_of(all).end()}}};
    }
    std::vector<xeditor::PanelKind> panel_kinds() override {
        return {{"Page", [this] { return std::make_unique<Page>(*this); }},
                {"Margin", [] { return std::make_unique<Margin>(); }}};
    }
    std::vector<xeditor::PanelPlace> default_layout() override {
        return {{"Page"}, {"Margin", 0, xgfx::Side::right, 0.25F}};
    }

    bool is_faulty = false;

private:
    // It has a field, and a box that adds a dot in each frame in which it is held.
    struct Page final : xeditor::Panel {
        explicit Page(Pad& its_pad) : pad(its_pad) {}

        void draw(xeditor::PanelContext& /*context*/) override {
            std::string text = pad.text();
            const bool is_typed = xeditor::input_text("##text", text);
            xeditor::mark("text");
            ImGui::InvisibleButton("box", {200, 50});
            xeditor::mark("box");
            if (is_typed || ImGui::IsItemActive()) {
                pad.edit(is_typed ? "Type" : "Drag");
                pad.set_text(is_typed ? text : text + ".");
            }
            if (pad.is_faulty) {
                ImGui::PushID("never popped");
                ImGui::BeginChild("never ended");
                ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 0.5F);
                xcore::reject("the page is 100% broken");
            }
        }

        Pad& pad;
    };
    struct Margin final : xeditor::Panel {
        void draw(xeditor::PanelContext& /*context*/) override {}
    };
};

struct Appended {
    std::string text = "x";
};

inline void describe(xcore::FieldTable<Appended>& table) {
    table.field("text", &Appended::text);
}

inline void append_to_pad(Pad& pad, const Appended& given) {
    if (given.text.empty()) {
        xcore::reject("there is nothing to append");
    }
    pad.set_text(pad.text() + given.text);
}

inline void add_pads(xeditor::Editor& editor) {
    xeditor::Session& session = editor.session();
    session.add_kind({"pad",
                      {".pad"},
                      {".pad"},
                      [](xeditor::Session& its, const std::filesystem::path& /*file*/) {
                          return std::unique_ptr<xeditor::Document>(new Pad(its));
                      }});
    xeditor::add_action<Pad, Appended>(session, {"pad.mark", "Mark it", "Pad/More", "K"}, nullptr,
                                       append_to_pad);
    xeditor::add_action<Pad, Appended>(
        session, {"pad.append", "Append", "Pad", "", "Adds a text.", xeditor::Asks::parameters},
        nullptr, append_to_pad);
}

/// A window with a new pad in it.
struct PadWindow : Driver {
    explicit PadWindow(const std::filesystem::path& user_folder = {}, glm::ivec2 size = {1280, 720})
        : Driver({.user_folder = user_folder, .set_up = add_pads}, size) {
        perform("file.new_pad");
    }

    [[nodiscard]] std::string text() { return document<Pad>().text(); }
    [[nodiscard]] static glm::vec2 size_of(const std::string& panel) {
        return area("panel/" + panel).max - area("panel/" + panel).min;
    }
};

}  // namespace test
