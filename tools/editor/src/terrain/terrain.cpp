#include "terrain/terrain.hpp"

#include <xworld/components/terrain.hpp>

#include <xgfx/imgui.hpp>

#include <mingl/color.hpp>
#include <xcore/fields/fields.hpp>

#include "core/session.hpp"
#include "terrain/terrain_brush.hpp"
#include "widgets/controls.hpp"

namespace xeditor {

// The tool that paints has an action of its own.
static void describe(xcore::FieldTable<TerrainTool>& table) {
    table.values({"raise", "lower", "smooth", "flatten"});
}

namespace {

constexpr float smallest_terrain_brush = 0.25F;
constexpr float largest_terrain_brush = 250.0F;

struct TerrainToolInfo {
    const char* action;
    const char* label;
    const char* shortcut;
    const char* summary;
    const char* hint;
    Icon icon;
};

constexpr std::array<TerrainToolInfo, 5> terrain_tools{{
    {"terrain.raise_brush", "Raise", "T", "Takes the brush that raises the ground.",
     "Drag to raise the ground. Ctrl lowers it, and Shift smooths it.", Icon::raise},
    {"terrain.lower_brush", "Lower", "", "Takes the brush that lowers the ground.",
     "Drag to lower the ground. Ctrl raises it, and Shift smooths it.", Icon::lower},
    {"terrain.smooth_brush", "Smooth", "", "Takes the brush that evens out bumps.",
     "Drag to smooth the ground.", Icon::smooth},
    {"terrain.flatten_brush", "Flatten", "", "Takes the brush that makes the ground level.",
     "Drag to bring the ground to the height at which you start.", Icon::flatten},
    {"terrain.paint_brush", "Paint", "Shift+T", "Takes the brush that paints the terrain's layers.",
     "Drag to paint the chosen layer. Ctrl wears it away.", Icon::brush},
}};

class TerrainExtension final : public LevelExtension {
public:
    explicit TerrainExtension(LevelDocument& level)
        : store(level), brush(std::make_shared<TerrainBrush>(level, store)), level_(level) {}

    void after_load() override { store.load(); }
    void after_change() override {
        store.publish();
        if (has_brush() && !chosen_terrain(level_)) {
            level_.brush = nullptr;
        }
    }
    void encode(const std::filesystem::path& path, std::vector<OutputFile>& files) override {
        store.encode(path, files);
    }
    AfterPaste copy(std::span<const Object> objects) override {
        return
            [maps = store.maps_of(objects)](LevelDocument& level, std::span<const Object> pasted) {
                level.extension<TerrainExtension>().store.paste(maps, pasted);
            };
    }
    void before_prefab(std::span<const Object> objects, const std::filesystem::path& file,
                       std::vector<OutputFile>& files) override {
        store.hand_over(objects, file, files);
    }
    void before_play(xworld::World& played) override {
        store.publish_to(played);
        level_.brush = nullptr;
    }
    void update(PanelContext& context) override {
        if (has_brush() && !level_.is_editing() && context.gui.pressed(mingl::Key::escape)) {
            level_.brush = nullptr;
        }
    }
    std::string hint() override {
        return has_brush()
                   ? xcore::concat(terrain_tools[static_cast<std::size_t>(brush->tool)].hint,
                                   " [ and ] change the size. Escape puts the brush away.")
                   : "";
    }

    void draw_toolbar(PanelContext& context) override {
        const Object terrain = chosen_terrain(level_);
        if (!terrain) {
            return;
        }
        toolbar_separator();
        for (const TerrainToolInfo& tool : terrain_tools) {
            tool_button(level_.session, tool.action, tool.icon);
        }
        if (has_brush()) {
            draw_slider("terrain.radius", brush->radius,
                        {smallest_terrain_brush, largest_terrain_brush}, "Radius %.3g m",
                        ImGuiSliderFlags_Logarithmic);
            draw_slider("terrain.strength", brush->strength, {0.01F, 1.0F}, "Strength %.2f", 0);
        }
        if (has_brush() && brush->tool == TerrainTool::paint) {
            draw_layers(context, level_.objects.get<const xworld::Terrain>(terrain).layers);
        }
    }

    [[nodiscard]] bool has_brush() const { return level_.brush == brush; }

    TerrainStore store;
    std::shared_ptr<TerrainBrush> brush;

private:
    static void draw_slider(const char* name, float& value, glm::vec2 range, const char* format,
                            ImGuiSliderFlags flags) {
        ImGui::PushID(name);
        ImGui::SetNextItemWidth(em(7.5F));
        ImGui::SliderFloat("##value", &value, range.x, range.y, format,
                           flags | ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat);
        ImGui::PopID();
        mark(name);
        ImGui::SameLine();
    }

    // Each layer is a swatch of its picture, or of its colour if it has none.
    void draw_layers(PanelContext& context, const std::vector<xworld::TerrainLayer>& layers) const {
        brush->layer =
            std::clamp(brush->layer, 0, std::max(static_cast<int>(layers.size()) - 1, 0));
        for (int index = 0; const xworld::TerrainLayer& layer : layers) {
            const std::string name = xcore::concat("Layer ", index);
            if (ImGui::InvisibleButton(name.c_str(),
                                       to_imgui(glm::vec2(ImGui::GetFrameHeight())))) {
                brush->layer = index;
            }
            mark(name);
            tooltip(name, layer.image);
            draw_swatch(context, layer, brush->layer == index++);
            ImGui::SameLine();
        }
    }

    void draw_swatch(PanelContext& context, const xworld::TerrainLayer& layer,
                     bool is_chosen) const {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const ImVec2 lower = to_imgui(to_glm(ImGui::GetItemRectMin()) + em(0.22F));
        const ImVec2 upper = to_imgui(to_glm(ImGui::GetItemRectMax()) - em(0.22F));
        const ImU32 color =
            ImColor(mingl::linear_to_srgb(layer.color.r), mingl::linear_to_srgb(layer.color.g),
                    mingl::linear_to_srgb(layer.color.b));
        list.AddRectFilled(lower, upper, color, em(0.15F));
        if (context.is_shown && !layer.image.empty()) {
            const auto image = level_.world.assets.load<mingl::Image>(layer.image, "image");
            if (image.ready() && !image.failed() && !image->is_cube()) {
                list.AddImageRounded(context.gui.texture_id(*image), lower, upper, {0, 0}, {1, 1},
                                     color, em(0.15F));
            }
        }
        if (is_chosen) {
            list.AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), colors::accent, em(0.3F),
                         0, em(0.13F));
        }
    }

    LevelDocument& level_;
};

TerrainExtension& terrain_of(LevelDocument& level) {
    return level.extension<TerrainExtension>();
}

struct NewTerrain {
    float size = 128.0F;
    int samples = 257;
    float height = 50.0F;
};

void describe(xcore::FieldTable<NewTerrain>& table) {
    table.field("size", &NewTerrain::size, {.min = 1, .max = 10'000})
        .field("samples", &NewTerrain::samples, {.min = 2, .max = 1025})
        .field("height", &NewTerrain::height, {.min = 1, .max = 5000});
}

struct SculptDab : Dab {};
struct PaintDab : Dab {};

template <typename Arguments>
xcore::FieldTable<Arguments>& describe_dab(xcore::FieldTable<Arguments>& table) {
    return table.field("at", &Dab::at, {.min = -100'000, .max = 100'000})
        .field("radius", &Dab::radius, {.min = 0.01, .max = 10'000});
}

void describe(xcore::FieldTable<SculptDab>& table) {
    describe_dab(table.field("tool", &Dab::tool))
        .field("amount", &Dab::amount, {.min = 0, .max = 1000})
        .field("height", &Dab::height, {.min = -100'000, .max = 100'000});
}

void describe(xcore::FieldTable<PaintDab>& table) {
    describe_dab(table.field("layer", &Dab::layer, {.min = 0, .max = 4}))
        .field("amount", &Dab::amount, {.min = -1, .max = 1});
}

// The ground starts a fifth of the way up its range, so that it can be lowered too. Its layers are
// grass, sand in hollows, and earth and rock on slopes.
xcore::Value add_terrain(LevelDocument& level, const NewTerrain& given) {
    // It would flicker with a floor at the same height.
    const std::optional<Surface> below = level.surface({{0, 0.01F, 0}, {0, -1, 0}});
    const bool has_floor = below && below->position.y > -0.01F;
    const glm::vec3 corner(-given.size / 2, -given.height / 5 - (has_floor ? 0.05F : 0),
                           -given.size / 2);
    const auto samples = static_cast<std::size_t>(given.samples);
    const float cell = given.size / static_cast<float>(given.samples - 1);
    const xworld::Terrain terrain{.heightmap = terrain_of(level).store.add(
                                      {.size = glm::ivec2(given.samples),
                                       .pixels = std::string(2 * samples * samples, '\x33')}),
                                  .scale = {cell, given.height, cell},
                                  .layers = {{.color = {0.13F, 0.26F, 0.06F}},
                                             {.color = {0.56F, 0.46F, 0.26F}, .highest = -1.0F},
                                             {.color = {0.22F, 0.14F, 0.07F}, .min_slope = 0.5F},
                                             {.color = {0.24F, 0.24F, 0.25F}, .min_slope = 0.75F}}};
    const Object object = level.add_object("terrain", corner);
    level.objects.add(object, terrain);
    return result_of(level, object);
}

bool has_terrain(LevelDocument& level) {
    return level.is_editable() && chosen_terrain(level);
}

bool has_terrain_layers(LevelDocument& level) {
    return has_terrain(level) &&
           level.objects.get<const xworld::Terrain>(chosen_terrain(level)).layers.size() > 1;
}

bool has_terrain_brush(LevelDocument& level) {
    return level.brush && terrain_of(level).has_brush();
}

void sculpt_terrain(LevelDocument& level, const SculptDab& dab) {
    apply_dab(level, terrain_of(level).store, chosen_terrain(level), dab);
}

void paint_terrain(LevelDocument& level, PaintDab dab) {
    dab.tool = TerrainTool::paint;
    apply_dab(level, terrain_of(level).store, chosen_terrain(level), dab);
}

}  // namespace

std::unique_ptr<LevelExtension> make_terrain_extension(LevelDocument& level) {
    return std::make_unique<TerrainExtension>(level);
}

void add_terrain_actions(Session& session) {
    add_action<LevelDocument, NewTerrain>(
        session,
        {"add.terrain", "Terrain", "Add", "",
         "Adds flat ground to sculpt and paint, so many metres wide and high.", Asks::parameters},
        is_stopped, add_terrain);
    for (const TerrainToolInfo& info : terrain_tools) {
        const auto tool = static_cast<TerrainTool>(&info - terrain_tools.data());
        add_action<LevelDocument>(session,
                                  {info.action, info.label, "Terrain", info.shortcut, info.summary},
                                  tool == TerrainTool::paint ? has_terrain_layers : has_terrain,
                                  [tool](LevelDocument& level) {
                                      terrain_of(level).brush->tool = tool;
                                      level.brush = terrain_of(level).brush;
                                  })
            .checked = [tool](Document* front) {
            auto& level = dynamic_cast<LevelDocument&>(*front);
            return has_terrain_brush(level) && terrain_of(level).brush->tool == tool;
        };
    }
    const auto add_sizing = [&session](ActionInfo info, float factor) {
        add_action<LevelDocument>(
            session, std::move(info), has_terrain_brush, [factor](LevelDocument& level) {
                float& radius = terrain_of(level).brush->radius;
                radius = std::clamp(radius * factor, smallest_terrain_brush, largest_terrain_brush);
            });
    };
    add_sizing({.name = "terrain.smaller_brush",
                .label = "Smaller brush",
                .menu = "Terrain",
                .shortcut = "[",
                .summary = "Shrinks the terrain's brush.",
                .starts_group = true},
               0.8F);
    add_sizing(
        {"terrain.larger_brush", "Larger brush", "Terrain", "]", "Enlarges the terrain's brush."},
        1.25F);
    add_action<LevelDocument, SculptDab>(
        session,
        {"terrain.sculpt", "Sculpt terrain", "", "",
         "Raises, lowers, smooths or flattens the terrain round a point, given as X and Z.",
         Asks::never},
        has_terrain, sculpt_terrain);
    add_action<LevelDocument, PaintDab>(
        session,
        {"terrain.paint", "Paint terrain", "", "",
         "Paints a layer of the terrain round a point, given as X and Z.", Asks::never},
        has_terrain_layers, paint_terrain);
}

}  // namespace xeditor
