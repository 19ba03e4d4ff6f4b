// Assimp merges a node's channels by linear interpolation. That loses nothing if all of them step
// at the same times, and then the steps can be put back.

#include "assimp/assimp.hpp"

#include <pugixml.hpp>

#include <algorithm>
#include <iterator>
#include <sstream>

namespace xgfx::importing::assimp {
namespace {

using pugi::xml_node;
using Times = std::vector<float>;

std::string id_in(const std::string& url) {
    return url.substr(url.starts_with('#') ? 1 : 0);
}

template <typename T>
std::vector<T> sampler_input(xml_node animation, xml_node sampler, const char* semantic,
                             const char* array) {
    const std::string url =
        sampler.find_child_by_attribute("input", "semantic", semantic).attribute("source").value();
    const xml_node source = animation.find_child_by_attribute("source", "id", id_in(url).c_str());
    std::istringstream words(source.child_value(array));
    words.imbue(std::locale::classic());
    return {std::istream_iterator<T>(words), std::istream_iterator<T>()};
}

// Empty unless every key is a step.
Times step_times(xml_node channel) {
    const xml_node animation = channel.parent();
    const std::string url = channel.attribute("source").value();
    const xml_node sampler = animation.find_child_by_attribute("sampler", "id", id_in(url).c_str());
    const auto kinds =
        sampler_input<std::string>(animation, sampler, "INTERPOLATION", "Name_array");
    if (kinds.empty() ||
        std::ranges::any_of(kinds, [](const std::string& kind) { return kind != "STEP"; })) {
        return {};
    }
    return sampler_input<float>(animation, sampler, "INPUT", "float_array");
}

std::map<std::string, Times> step_times_by_node_id(xcore::ByteView file) {
    pugi::xml_document document;
    if (xcore::text_of(file).find("STEP") == std::string_view::npos ||
        !document.load_buffer(file.data(), file.size())) {
        return {};
    }
    std::map<std::string, Times> by_id;
    for (const pugi::xpath_node& channel : document.select_nodes("//animation/channel")) {
        const std::string target = channel.node().attribute("target").value();
        const Times times = step_times(channel.node());
        if (Times& known = by_id.emplace(target.substr(0, target.find('/')), times).first->second;
            known != times) {
            known.clear();
        }
    }
    return by_id;
}

// Assimp adds keys of its own along a wide turn.
void make_steps(xanim::Channel& channel, const Times& times) {
    constexpr float rounding = 1e-4F;
    std::erase_if(channel.keys, [&times](const xanim::Key& key) {
        const auto next = std::ranges::lower_bound(times, key.time - rounding);
        return next == times.end() || *next > key.time + rounding;
    });
    channel.interpolation = xanim::Interpolation::step;
}

}  // namespace

void restore_steps(xcore::ByteView file, const std::vector<const aiNode*>& nodes,
                   ModelDesc& model) {
    const std::map<std::string, Times> by_id = step_times_by_node_id(file);
    for (xanim::ClipDesc& clip : model.clips) {
        for (xanim::Channel& channel : clip.channels) {
            const aiNode& node = *nodes[channel.joint];
            aiString id = node.mName;
            if (node.mMetaData != nullptr) {
                node.mMetaData->Get(std::string("Collada_id"), id);
            }
            const auto found = by_id.find(id.C_Str());
            if (found != by_id.end() && !found->second.empty() &&
                std::ranges::is_sorted(found->second) &&
                channel.property != xanim::Property::morph_weight) {
                make_steps(channel, found->second);
            }
        }
    }
}

}  // namespace xgfx::importing::assimp
