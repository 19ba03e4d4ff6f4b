#include <xcore/error.hpp>

#include "assimp/file_checks.hpp"

#include <pugixml.hpp>

#include <cctype>
#include <cmath>
#include <cstdlib>
#include <map>

namespace xgfx::importing::assimp {
namespace {

using pugi::xml_node;
using xcore::reject;

// Of the inputs that share the indices of one primitive. Real files have under ten.
constexpr double max_input_offset = 255.0;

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

double sum_of_counts(const char* text) {
    double sum = 0.0;
    for (char* end = nullptr;; text = end) {
        sum += static_cast<double>(std::strtoull(text, &end, 10));
        if (end == text) {
            return sum;
        }
    }
}

// With all its digits.
std::string whole(double count) {
    return std::abs(count) < 1e18 ? xcore::concat(std::llround(count)) : xcore::concat(count);
}

std::string url_of(xml_node element, const char* attribute = "id") {
    return xcore::concat("#", element.attribute(attribute).value());
}

/// The nodes as Assimp will build them: it copies one for each time that it is instanced.
class NodeGraph {
public:
    /// Parents come before their children.
    void add(xml_node element) {
        const std::string_view kind = element.name();
        const auto parent = numbers_.find(element.parent());
        if (kind == "instance_node" && parent != numbers_.end()) {
            instances_.emplace_back(parent->second, element.attribute("url").value());
        } else if (kind == "node" || kind == "visual_scene") {
            const std::size_t number = children_.size();
            children_.emplace_back();
            numbers_.emplace(element, number);
            if (parent == numbers_.end()) {
                in_libraries_[url_of(element)] = number;
                top_is_scene_ = kind == "visual_scene";
            } else {
                children_[parent->second].push_back(number);
            }
            if (top_is_scene_) {
                in_scenes_.emplace(url_of(element), number);
                in_scenes_.emplace(url_of(element, "name"), number);
            }
        }
    }

    void check(Budget& budget) {
        for (const auto& [parent, url] : instances_) {
            const auto& known = in_libraries_.contains(url) ? in_libraries_ : in_scenes_;
            if (const auto target = known.find(url); target != known.end()) {
                children_[parent].push_back(target->second);
            }
        }
        budget.spend(static_cast<double>(check_hierarchy(children_, 1)) * node_bytes, "nodes");
    }

private:
    Hierarchy children_;
    std::map<xml_node, std::size_t> numbers_;
    std::map<std::string, std::size_t> in_libraries_;
    std::map<std::string, std::size_t> in_scenes_;
    std::vector<std::pair<std::size_t, std::string>> instances_;
    bool top_is_scene_ = false;
};

class Checker : private pugi::xml_tree_walker {
public:
    Checker(pugi::xml_document& document, std::size_t file_size)
        : is_collada_(!document.child("COLLADA").empty()), file_size_(file_size) {
        document.traverse(*this);
    }

    void check(Budget& budget) {
        for (const xml_node accessor : accessors_) {
            check_accessor(accessor);
        }
        nodes_.check(budget);
    }

private:
    bool for_each(xml_node& element) override {
        check_nesting(depth());
        if (!is_collada_) {  // These are Ogre's.
            check_count(element, element.attribute("vertexcount").as_double());
            check_count(element, element.attribute("count").as_double());
            return true;
        }
        if (element.type() != pugi::node_element) {
            return true;
        }
        const std::string_view kind = element.name();
        nodes_.add(element);
        if (kind == "accessor") {
            accessors_.push_back(element);
            return true;
        }
        check_count(element, element.attribute("count").as_double());
        if (kind.ends_with("_array")) {
            array_sizes_[url_of(element)] = std::min<std::size_t>(
                count_words(element.child_value()), element.attribute("count").as_ullong());
        } else if (kind == "vcount") {
            check_count(element, sum_of_counts(element.child_value()));
        } else if (const double offset = element.attribute("offset").as_double();
                   kind == "input" && !(offset >= 0.0 && offset <= max_input_offset)) {
            reject("an input has the offset ", offset);
        } else if (kind == "polylist" && !element.child("p").empty() &&
                   count_words(element.child_value("vcount")) <
                       element.attribute("count").as_ullong()) {
            reject("a polylist of ", element.attribute("count").value(),
                   " polygons has too few corner counts");
        }
        return true;
    }

    void check_count(xml_node element, double count) const {
        if (!(count >= 0.0 && count <= static_cast<double>(file_size_))) {
            reject("a <", element.name(), "> claims ", whole(count), " values, but the file has ",
                   file_size_, " bytes");
        }
    }

    void check_accessor(xml_node accessor) const {
        const auto array = array_sizes_.find(accessor.attribute("source").value());
        const double count = accessor.attribute("count").as_double();
        if (array == array_sizes_.end() || count == 0.0) {
            return;
        }
        const auto params = accessor.children("param");
        const auto width = static_cast<double>(std::distance(params.begin(), params.end()));
        const double offset = accessor.attribute("offset").as_double();
        const double stride = accessor.attribute("stride").as_double(1.0);
        const double end = offset + (count - 1.0) * stride + width;
        if (std::min({count, offset, stride}) < 0.0 ||
            !(end <= static_cast<double>(array->second))) {
            reject("an accessor reads ", end, " values from '", array->first, "', which has ",
                   array->second);
        }
        check_count(accessor, count);
    }

    bool is_collada_;
    std::size_t file_size_;
    std::map<std::string, std::size_t> array_sizes_;
    std::vector<xml_node> accessors_;
    NodeGraph nodes_;
};

}  // namespace

void check_xml(const Candidate& file, Budget& budget) {
    const bool is_collada = file.text.find("<COLLADA") != std::string_view::npos;
    const std::size_t start = file.text.find_first_not_of(" \t\r\n");
    const bool starts_as_xml = start != std::string_view::npos && file.text[start] == '<';
    if (!starts_as_xml && file.ending != ".dae" &&
        file.text.substr(0, 4096).find("<COLLADA") == std::string_view::npos) {
        return;
    }
    pugi::xml_document document;
    if (const pugi::xml_parse_result result =
            document.load_buffer(file.text.data(), file.text.size());
        !result && is_collada) {
        reject("its XML is damaged or truncated at byte ", result.offset, ": ",
               result.description());
    }
    Checker(document, file.text.size()).check(budget);
}

}  // namespace xgfx::importing::assimp
