#include "device/device_options.hpp"

#include <xcore/error.hpp>

#include "environment.hpp"

#include <algorithm>

namespace mingl {
namespace {

constexpr std::array<std::string_view, 3> tier_names{"fixed", "gl2", "gl3"};
constexpr std::array<std::string_view, 2> api_names{"gl", "gles"};
constexpr auto feature_names = std::to_array<std::string_view>({
    "shaders",
    "fixed_function",
    "vertex_buffers",
    "vertex_arrays",
    "instancing",
    "half_float_vertices",
    "non_power_of_two",
    "dxt",
    "bc4_bc5",
    "bc7",
    "srgb_textures",
    "srgb_framebuffer",
    "red_green_textures",
    "float_textures",
    "mipmap_generation",
    "sampler_objects",
    "anisotropy",
    "render_targets",
    "multisampling",
    "timers",
    "float_targets",
    "float_filtering",
    "srgb_targets",
    "multiple_targets",
    "uniform_blocks",
    "tessellation",
    "vertex_assembly",
    "fragment_assembly",
    "multi_draw",
    "program_binaries",
});

// The least that OpenGL 1.4 and 2.0 promise.
constexpr int least_texture_size = 64;
constexpr int least_vertex_uniforms = 128;
constexpr int least_fragment_textures = 2;
constexpr int least_fragment_uniforms = 16;

template <typename Enum>
std::optional<Enum> parse(std::span<const std::string_view> names, std::string_view name) {
    const auto found = std::ranges::find(names, name);
    return found != names.end() ? std::optional(static_cast<Enum>(found - names.begin()))
                                : std::nullopt;
}

std::vector<Feature> hidden_by_environment() {
    std::vector<Feature> features;
    for (std::string_view rest = detail::environment_text("XENGINE_HIDE"); !rest.empty();) {
        const std::string_view name = rest.substr(0, rest.find(','));
        rest.remove_prefix(std::min(name.size() + 1, rest.size()));
        const auto feature = parse<Feature>(feature_names, name);
        if (!feature) {
            detail::reject_variable("XENGINE_HIDE",
                                    "names from mingl::Feature, with commas between");
        }
        features.push_back(*feature);
    }
    return features;
}

template <typename Enum>
void fill_choice(std::optional<Enum>& choice, const char* variable,
                 std::span<const std::string_view> names, const char* expected) {
    if (const std::string_view name = detail::environment_text(variable);
        !choice && !name.empty()) {
        choice = parse<Enum>(names, name);
        if (!choice) {
            detail::reject_variable(variable, expected);
        }
    }
}

void fill_limit(std::optional<int>& limit, const char* variable, const char* name, int least) {
    if (!limit) {
        limit = detail::environment_number(variable);
    }
    if (limit && *limit < least) {
        xcore::reject(name, " is ", *limit, ", but every driver has at least ", least);
    }
}

}  // namespace

std::string_view to_string(Tier tier) {
    return tier_names.at(static_cast<std::size_t>(tier));
}

std::string_view to_string(Api api) {
    return api_names.at(static_cast<std::size_t>(api));
}

std::string_view to_string(Feature feature) {
    return feature_names.at(static_cast<std::size_t>(feature));
}

std::optional<Tier> parse_tier(std::string_view name) {
    return parse<Tier>(tier_names, name);
}

std::optional<Api> parse_api(std::string_view name) {
    return parse<Api>(api_names, name);
}

DeviceOptions detail::with_environment(DeviceOptions options) {
    options.validate |= environment_switch("XENGINE_VALIDATE");
    fill_choice(options.tier, "XENGINE_TIER", tier_names, "fixed, gl2 or gl3");
    fill_choice(options.api, "XENGINE_API", api_names, "gl or gles");
    if (options.hidden.empty()) {
        options.hidden = hidden_by_environment();
    }
    fill_limit(options.max_texture_size, "XENGINE_MAX_TEXTURE_SIZE", "max_texture_size",
               least_texture_size);
    fill_limit(options.max_vertex_uniforms, "XENGINE_MAX_VERTEX_UNIFORMS", "max_vertex_uniforms",
               least_vertex_uniforms);
    fill_limit(options.max_fragment_textures, "XENGINE_MAX_FRAGMENT_TEXTURES",
               "max_fragment_textures", least_fragment_textures);
    fill_limit(options.max_fragment_uniforms, "XENGINE_MAX_FRAGMENT_UNIFORMS",
               "max_fragment_uniforms", least_fragment_uniforms);
    return options;
}

Tier detail::highest_tier(const DeviceOptions& options) {
    const auto hides = [&options](Feature feature) { return is_hidden(feature, options); };
    if (hides(Feature::shaders)) {
        return Tier::fixed;
    }
    // A core profile has none of the old calls that stand in for these, and the gl3 renderer keeps
    // its nodes in float textures, whose sizes are what they must be.
    constexpr std::array needed_by_gl3{Feature::vertex_buffers, Feature::render_targets,
                                       Feature::float_textures, Feature::non_power_of_two};
    return std::min(options.tier.value_or(Tier::gl3),
                    std::ranges::any_of(needed_by_gl3, hides) ? Tier::gl2 : Tier::gl3);
}

void detail::require_tier_of_es(const DeviceOptions& options) {
    if (const Tier tier = highest_tier(options); tier != Tier::gl3) {
        xcore::fail(xcore::ErrorCode::unsupported,
                    "OpenGL ES has only the gl3 tier, but the options "
                    "or XENGINE_TIER and XENGINE_HIDE ask for ",
                    to_string(tier));
    }
}

bool detail::is_hidden(Feature feature, const DeviceOptions& options) {
    return std::ranges::count(options.hidden, feature) > 0;
}

}  // namespace mingl
