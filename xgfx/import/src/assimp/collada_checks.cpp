#include <xcore/error.hpp>

#include "assimp/file_checks.hpp"

#include <pugixml.hpp>

#include <cctype>
#include <map>

namespace xgfx::importing::assimp {
namespace {

using pugi::xml_node;
using xcore::reject;

// Assimp recurses through the nodes, and copies one for each time that it is instanced.
constexpr int max_depth = 1024;
constexpr std::size_t max_nodes = 4'000'000;

std::size_t count_words(std::string_view text) {
    std::size_t words = 0;
    bool in_word = false;
    for (const char letter : text) {
        const bool is_space = std::isspace(static_cast<unsigned char>(letter)) != 0;
        words += !is_space && !in_word ? 1 : 0;
        in_word = !is_space;
    }
    return words;
}

class Checker : private pugi::xml_tree_walker {
public:
    explicit Checker(pugi::xml_document& document) { document.traverse(*this); }

    void check() {
        for (const xml_node accessor : accessors_) {
            check_accessor(accessor);
        }
        for (const xml_node scene : scenes_) {
            visit_nodes(scene, 0);
        }
    }

private:
    bool for_each(xml_node& element) override {
        const std::string_view kind = element.name();
        if (depth() > max_depth) {
            xcore::fail(xcore::ErrorCode::too_large, "its elements are nested more than ",
                        max_depth, " deep");
        }
        if (const pugi::xml_attribute id = element.attribute("id");
            !id.empty() && (kind == "node" || kind.ends_with("_array"))) {
            by_id_.emplace(xcore::concat("#", id.value()), element);
        }
        if (kind == "accessor") {
            accessors_.push_back(element);
        } else if (kind == "visual_scene") {
            scenes_.push_back(element);
        } else if (kind == "polylist" && !element.child("p").empty() &&
                   count_words(element.child_value("vcount")) <
                       element.attribute("count").as_ullong()) {
            reject("a polylist of ", element.attribute("count").value(),
                   " polygons has too few corner counts");
        }
        return true;
    }

    void check_accessor(xml_node accessor) const {
        const auto array = by_id_.find(accessor.attribute("source").value());
        const double count = accessor.attribute("count").as_double();
        if (array == by_id_.end() || count == 0.0) {
            return;
        }
        const auto present = std::min<std::size_t>(count_words(array->second.child_value()),
                                                   array->second.attribute("count").as_ullong());
        const auto params = accessor.children("param");
        const auto width = static_cast<double>(std::distance(params.begin(), params.end()));
        const double end = accessor.attribute("offset").as_double() +
                           (count - 1.0) * accessor.attribute("stride").as_double(1.0) + width;
        if (count < 0.0 || end > static_cast<double>(present)) {
            reject("an accessor reads ", end, " values from '", array->first, "', which has ",
                   present);
        }
    }

    void visit_nodes(xml_node parent, int level) {
        if (level > max_depth || ++visited_ > max_nodes) {
            reject("its nodes form a cycle, or are far too many");
        }
        for (const xml_node child : parent.children("node")) {
            visit_nodes(child, level + 1);
        }
        for (const xml_node instance : parent.children("instance_node")) {
            if (const auto target = by_id_.find(instance.attribute("url").value());
                target != by_id_.end()) {
                visit_nodes(target->second, level + 1);
            }
        }
    }

    std::map<std::string, xml_node> by_id_;
    std::vector<xml_node> accessors_;
    std::vector<xml_node> scenes_;
    std::size_t visited_ = 0;
};

}  // namespace

void check_collada(xcore::ByteView file) {
    if (xcore::text_of(file).substr(0, 4096).find("<COLLADA") == std::string_view::npos) {
        return;
    }
    pugi::xml_document document;
    if (const pugi::xml_parse_result result = document.load_buffer(file.data(), file.size());
        !result) {
        reject("its XML is damaged or truncated at byte ", result.offset, ": ",
               result.description());
    }
    Checker(document).check();
}

}  // namespace xgfx::importing::assimp
