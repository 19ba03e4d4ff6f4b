#include "collada/collada_document.hpp"

#include <algorithm>
#include <numeric>

namespace xgfx::importing::collada {
namespace {

// A comment parts an element's text into several children.
template <typename Convert>
auto convert_words(xml_node element, const Convert& convert) {
    std::vector<decltype(convert(std::string_view()))> values;
    for (const xml_node piece : element.children()) {
        std::string_view text = piece.value();
        for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
            values.push_back(convert(word));
        }
    }
    check_element_count(values.size());
    return values;
}

// A parameter without a name is a gap, unless none has a name.
std::vector<std::size_t> columns_of(xml_node accessor, std::size_t stride) {
    constexpr std::size_t most_columns = 1024;
    const auto has_name = [](xml_node param) { return !attribute_of(param, "name").empty(); };
    const bool has_names = !accessor.find_child(has_name).empty();
    std::vector<std::size_t> columns;
    std::size_t place = 0;
    for (const xml_node param : accessor.children("param")) {
        const std::size_t end = place + (attribute_of(param, "type") == "float4x4" ? 16 : 1);
        for (; place < std::min(end, most_columns); ++place) {
            if (has_name(param) || !has_names) {
                columns.push_back(place);
            }
        }
    }
    // Without names to go by, all of a row counts.
    if (!has_names && columns.size() < stride) {
        columns.resize(std::min(stride, most_columns));
        std::iota(columns.begin(), columns.end(), std::size_t{0});
    }
    return columns;
}

}  // namespace

std::vector<std::string_view> words_in(xml_node element) {
    return convert_words(element, [](std::string_view word) { return word; });
}

std::vector<float> floats_in(xml_node element) {
    return xcore::with_context(xcore::concat("in a <", element.name(), ">"),
                               [&] { return convert_words(element, require_float); });
}

std::vector<int> integers_in(xml_node element) {
    return convert_words(element, [&element](std::string_view word) {
        const std::int64_t number = to_integer(word).value_or(INT64_MAX);
        if (number < INT_MIN || number > INT_MAX) {
            xcore::reject("a <", element.name(), "> claims ", in_quotes(word),
                          " as a count or an index");
        }
        return static_cast<int>(number);
    });
}

float float_in(xml_node element, float fallback) {
    std::string_view text = text_in(element);
    const float number = to_float(take_word(text)).value_or(NAN);
    return std::isfinite(number) ? number : fallback;
}

std::string_view attribute_of(xml_node element, const char* name) {
    return trim_blanks(element.attribute(name).value());
}

std::string_view text_in(xml_node element) {
    return trim_blanks(element.child_value());
}

xml_node descendant(xml_node element, std::string_view kind) {
    return element.find_node([kind](xml_node other) { return other.name() == kind; });
}

xml_node input_of(xml_node element, const char* semantic) {
    return element.find_child_by_attribute("input", "semantic", semantic);
}

float Table::at(std::size_t row, std::size_t column, float fallback) const {
    if (row >= rows) {
        xcore::reject("it has the index ", row, " into a source of ", rows, " values");
    }
    return column < columns.size() ? numbers[row * stride + columns[column]] : fallback;
}

glm::vec3 Table::vector_at(std::size_t row) const {
    return {at(row, 0), at(row, 1), at(row, 2)};
}

Document::Document(ImportJob& job) : job_(&job) {
    // XML's parser goes by the declaration, which is stale in a file that was saved anew.
    std::string storage;
    const std::string_view text = decode_text(job.bytes(), storage);
    if (const pugi::xml_parse_result result =
            xml_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
        !result) {
        xcore::reject("its XML is damaged or truncated at byte ", result.offset, ": ",
                      result.description());
    }
    if (root().empty()) {
        xcore::reject("its XML has no <COLLADA> element");
    }
    xml_.traverse(*this);
    from_blender_ =
        text_in(descendant(root().child("asset"), "authoring_tool")).starts_with("Blender");
}

bool Document::for_each(xml_node& element) {
    check_nesting(depth());
    const std::string_view kind = element.name();
    if (const std::string_view id = attribute_of(element, "id"); !id.empty()) {
        elements_.try_emplace({kind, id, nullptr}, element);
        elements_.try_emplace({kind, id, element.parent().internal_object()}, element);
    }
    if (kind == "node" && !attribute_of(element, "name").empty()) {
        nodes_by_name_.try_emplace(attribute_of(element, "name"), element);
    }
    return true;
}

xml_node Document::find(std::string_view kind, std::string_view url, xml_node scope) const {
    const std::string_view id = url.substr(url.starts_with('#') ? 1 : 0);
    for (const xml_node parent : {scope, xml_node()}) {
        if (const auto found = elements_.find({kind, id, parent.internal_object()});
            found != elements_.end()) {
            return found->second;
        }
    }
    const auto named = nodes_by_name_.find(id);
    return kind == "node" && named != nodes_by_name_.end() ? named->second : xml_node();
}

xml_node Document::require(std::string_view kind, std::string_view url, xml_node scope) const {
    const xml_node element = find(kind, url, scope);
    if (element.empty()) {
        xcore::reject("it refers to the <", kind, "> ", in_quotes(url), ", which is not there");
    }
    return element;
}

xml_node Document::source_of(xml_node input) const {
    return input.empty()
               ? input
               : require("source", attribute_of(input, "source"), input.parent().parent());
}

const std::vector<float>& Document::numbers_of(xml_node array) {
    const auto [entry, is_new] = arrays_.try_emplace(array);
    if (is_new) {
        entry->second = floats_in(array);
        if (array.attribute("count").as_ullong() > entry->second.size()) {
            xcore::reject("the array ", in_quotes(attribute_of(array, "id")), " claims ",
                          array.attribute("count").as_ullong(), " values, but has ",
                          entry->second.size());
        }
    }
    return entry->second;
}

Table Document::table_of(xml_node input) {
    if (input.empty()) {
        return {};
    }
    const xml_node source = source_of(input);
    const xml_node accessor = source.child("technique_common").child("accessor");
    const xml_node named = find("float_array", attribute_of(accessor, "source"), source);
    const std::span<const float> numbers =
        numbers_of(named.empty() ? source.child("float_array") : named);
    const std::uint32_t offset = accessor.attribute("offset").as_uint();
    Table table{.rows = accessor.attribute("count").as_uint(static_cast<unsigned>(numbers.size())),
                .stride = std::max(accessor.attribute("stride").as_uint(), 1U)};
    table.columns = columns_of(accessor, table.stride);
    if (table.rows > 0) {
        const std::uint64_t last = table.columns.empty() ? 0 : table.columns.back();
        const std::uint64_t end = offset + std::uint64_t{table.rows - 1} * table.stride + last + 1;
        if (end > numbers.size()) {
            xcore::reject("an accessor reads ", end, " values from ",
                          in_quotes(attribute_of(source, "id")), ", which has ", numbers.size());
        }
        table.numbers = numbers.subspan(offset);
    }
    return table;
}

std::vector<std::string_view> Document::names_of(xml_node input) const {
    std::vector<std::string_view> names = words_in(source_of(input).find_child(
        [](xml_node child) { return std::string_view(child.name()).ends_with("_array"); }));
    job_->budget().spend(static_cast<double>(names.size()) * sizeof(std::string_view), "names");
    return names;
}

}  // namespace xgfx::importing::collada
