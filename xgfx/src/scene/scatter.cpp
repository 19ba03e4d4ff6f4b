#include <xgfx/scatter.hpp>

#include <mingl/image_processing.hpp>
#include <xcore/error.hpp>
#include <xcore/profile.hpp>

#include "access.hpp"
#include "scene/scene_state.hpp"
#include "terrain/sample_map.hpp"

#include <glm/gtc/constants.hpp>

#include <algorithm>

namespace xgfx {
namespace {

// The ground is cut into square plots, of which a window round the focus is planted.
constexpr int plots_to_reach = 8;
constexpr int window_size = 2 * plots_to_reach + 1;
constexpr double most_in_reach = 1e6;
constexpr float plant_fade_seconds = 0.5F;

/// Numbers from 0 to 1 that depend on nothing but what it starts from.
class Dice {
public:
    Dice(std::uint32_t seed, glm::ivec2 plot, std::size_t plant) {
        for (const std::uint64_t part :
             {std::uint64_t{seed}, static_cast<std::uint64_t>(plot.x),
              static_cast<std::uint64_t>(plot.y), std::uint64_t{plant}}) {
            state_ ^= part;
            static_cast<void>(next());
        }
    }

    [[nodiscard]] float next() {
        state_ = (state_ + 0x9E37'79B9'7F4A'7C15U) * 0xD134'2543'DE82'EF95U;
        state_ ^= state_ >> 32U;
        state_ *= 0xD134'2543'DE82'EF95U;
        state_ ^= state_ >> 29U;
        return static_cast<float>(state_ >> 40U) / (1U << 24U);
    }

private:
    std::uint64_t state_ = 0;
};

void check_desc(const ScatterDesc& desc) {
    if (!desc.add || desc.density_map.is_cube()) {
        xcore::reject("a scatter needs a function that adds a plant, and a map that is flat");
    }
    if (!xcore::is_finite(glm::vec3(desc.max_slope, desc.min_scale, desc.max_scale)) ||
        !(desc.density >= 0.0F && desc.full_distance >= 0.0F &&
          desc.max_distance >= desc.full_distance && desc.max_distance > 0.0F)) {
        xcore::reject(
            "a scatter needs finite numbers, a density that is not negative, and distances that "
            "rise from 0");
    }
    const double count = glm::pi<double>() * desc.max_distance * desc.max_distance * desc.density;
    if (!(count <= most_in_reach)) {
        xcore::fail(xcore::ErrorCode::too_large, "a scatter would have ", count,
                    " plants within reach; the limit is ", most_in_reach);
    }
}

}  // namespace

struct Scatter::State {
    /// Its plants come in a fixed order, and the nearer the focus is, the more of them.
    struct Plot {
        glm::ivec2 place{0};
        std::vector<Node> plants;  ///< Null where the map or the slope allows none.
        xcore::HeightField::Range heights;
        bool known = false;
    };

    struct Fade {
        Node plant;
        float presence;
        float direction;  ///< 1 or -1.
    };

    [[nodiscard]] xcore::GridRect samples_of(glm::ivec2 place) const;
    [[nodiscard]] std::size_t wanted_in(const Plot& plot, const glm::vec3& focus) const;
    [[nodiscard]] Node plant(Scene& scene, glm::ivec2 place, std::size_t number) const;
    void resize(Scene& scene, Plot& plot, std::size_t count, bool gradually = false);
    void advance_fades(Scene& scene, float step);
    void forget_edited(Scene& scene);

    std::shared_ptr<const xcore::HeightField> field;
    ScatterDesc desc;
    float plot_size;
    Node root;
    std::uint64_t revision;
    std::array<Plot, std::size_t{window_size} * window_size> plots{};
    std::vector<Fade> fades{};
    double seconds = 0.0;  // Each is that of the last update.
    glm::vec3 last_focus{0.0F};
};

xcore::GridRect Scatter::State::samples_of(glm::ivec2 place) const {
    const glm::vec3 corner = glm::vec3(place.x, 0, place.y) * plot_size;
    const xcore::GridRect cells = field->cells_under({corner, corner + plot_size});
    return cells.empty() ? cells : xcore::GridRect{cells.lower, cells.upper + 1};
}

std::size_t Scatter::State::wanted_in(const Plot& plot, const glm::vec3& focus) const {
    if (plot.heights.lowest > plot.heights.highest) {
        return 0;
    }
    const glm::vec2 corner = glm::vec2(plot.place) * plot_size;
    const glm::vec3 nearest =
        glm::clamp(focus, {corner.x, plot.heights.lowest, corner.y},
                   {corner.x + plot_size, plot.heights.highest, corner.y + plot_size});
    const float fade = std::max(desc.max_distance - desc.full_distance, 1e-6F);
    const float share =
        std::clamp((desc.max_distance - glm::distance(nearest, focus)) / fade, 0.0F, 1.0F);
    // Rounded at random, so that a plot with room for half a plant has one half of the time.
    return static_cast<std::size_t>(desc.density * plot_size * plot_size * share * share +
                                    Dice(desc.seed, plot.place, SIZE_MAX).next());
}

Node Scatter::State::plant(Scene& scene, glm::ivec2 place, std::size_t number) const {
    Dice dice(desc.seed, place, number);
    const glm::vec2 point = (glm::vec2(place) + glm::vec2{dice.next(), dice.next()}) * plot_size;
    const std::optional<float> height = field->height_at(point);
    const std::optional<glm::vec3> normal = field->normal_at(point);
    if (!height || !normal || std::acos(std::min(normal->y, 1.0F)) > desc.max_slope) {
        return {};
    }
    if (desc.density_map) {
        const xcore::Aabb bounds = field->bounds();
        const glm::vec3 size = bounds.upper - bounds.lower;
        const glm::vec2 share =
            (point - glm::vec2(bounds.lower.x, bounds.lower.z)) / glm::vec2(size.x, size.z);
        if (dice.next() >= detail::sample_map(desc.density_map, share).r) {
            return {};
        }
    }
    return desc.add(scene, {{point.x, *height, point.y},
                            glm::angleAxis(glm::two_pi<float>() * dice.next(), glm::vec3(0, 1, 0)),
                            glm::vec3(glm::mix(desc.min_scale, desc.max_scale, dice.next())),
                            root});
}

void Scatter::State::resize(Scene& scene, Plot& plot, std::size_t count, bool gradually) {
    for (; plot.plants.size() > count; plot.plants.pop_back()) {
        const Node node = plot.plants.back();
        if (!scene.contains(node)) {
            continue;
        }
        if (!gradually) {
            scene.remove(node);
        } else if (const auto fade = std::ranges::find(fades, node, &Fade::plant);
                   fade != fades.end()) {
            fade->direction = -1.0F;
        } else {
            fades.push_back({node, 1.0F, -1.0F});
        }
    }
    while (plot.plants.size() < count) {
        plot.plants.push_back(plant(scene, plot.place, plot.plants.size()));
        if (gradually && plot.plants.back()) {
            fades.push_back({plot.plants.back(), 0.0F, 1.0F});
        }
    }
}

void Scatter::State::advance_fades(Scene& scene, float step) {
    detail::SceneState& owners = detail::Access::data(scene);
    for (auto& [node, presence, direction] : fades) {
        presence = std::clamp(presence + direction * step, 0.0F, 1.0F);
        if (scene.contains(node) && presence == 0.0F && direction < 0.0F) {
            scene.remove(node);
        } else if (scene.contains(node)) {
            for (const detail::Row row : owners.hierarchy.subtree(owners.hierarchy.row_of(node))) {
                owners.renderables.set_presence(row, presence);
            }
        }
    }
    std::erase_if(fades, [&scene](const Fade& fade) {
        return !scene.contains(fade.plant) || (fade.presence == 1.0F && fade.direction > 0.0F);
    });
}

void Scatter::State::forget_edited(Scene& scene) {
    for (const xcore::GridRect& edited : field->changes_since(revision)) {
        for (Plot& plot : plots) {
            if (plot.known && !intersection(samples_of(plot.place), edited).empty()) {
                resize(scene, plot, 0);
                plot.known = false;
            }
        }
    }
    revision = field->revision();
}

Scatter::Scatter(Scene& scene, std::shared_ptr<const xcore::HeightField> field, ScatterDesc desc) {
    if (!field) {
        xcore::reject("the scatter's height field is null");
    }
    check_desc(desc);
    if (desc.density_map) {
        desc.density_map = convert(desc.density_map, mingl::PixelFormat::rgba8);
    }
    const float plot_size = desc.max_distance / plots_to_reach;
    const std::uint64_t revision = field->revision();
    state_ = std::make_unique<State>(
        State{std::move(field), std::move(desc), plot_size, scene.add_empty(), revision});
}
Scatter::Scatter(Scatter&&) noexcept = default;
Scatter& Scatter::operator=(Scatter&&) noexcept = default;
Scatter::~Scatter() = default;

void Scatter::update(Scene& scene, const glm::vec3& focus) {
    const xcore::ProfileScope scope("Scatter");
    if (!scene.contains(root())) {
        xcore::fail(xcore::ErrorCode::invalid_handle, "the scatter's root is not in this scene");
    }
    if (!xcore::is_finite(focus)) {
        xcore::reject("the scatter's focus is not finite");
    }
    State& state = *state_;
    // Without time passing, or after a jump of the focus, there is nothing to fade from.
    const double now = detail::Access::data(scene).seconds();
    const auto passed = static_cast<float>(now - std::exchange(state.seconds, now));
    const bool jumped =
        glm::distance(focus, std::exchange(state.last_focus, focus)) > state.plot_size;
    const float step = passed > 0.0F && !jumped ? passed / plant_fade_seconds : 1.0F;
    state.forget_edited(scene);
    const glm::ivec2 middle =
        glm::clamp(glm::floor(glm::vec2(focus.x, focus.z) / state.plot_size), -1e9F, 1e9F);
    for (int index = 0; index < window_size * window_size; ++index) {
        const glm::ivec2 place =
            middle + glm::ivec2(index % window_size, index / window_size) - plots_to_reach;
        const glm::ivec2 slot = (place % window_size + window_size) % window_size;
        State::Plot& plot = state.plots.at(slot.y * window_size + slot.x);
        const bool is_new = !plot.known || plot.place != place;
        if (is_new) {
            state.resize(scene, plot, 0);
            plot.place = place;
            plot.heights = state.field->height_range(state.samples_of(place));
            plot.known = true;
        }
        state.resize(scene, plot, state.wanted_in(plot, focus), !is_new && step < 1.0F);
    }
    state.advance_fades(scene, step);
}

Node Scatter::root() const {
    if (!state_) {
        xcore::fail(xcore::ErrorCode::invalid_handle, "a scatter was used after it was moved from");
    }
    return state_->root;
}

}  // namespace xgfx
