#pragma once

#include <xcore/error.hpp>

#include "import_job.hpp"
#include "text_tools.hpp"

#include <pugixml.hpp>

namespace xgfx::importing::collada {

using pugi::xml_node;

/// The words, numbers or whole numbers in an element's text. The last two throw for other words.
[[nodiscard]] std::vector<std::string_view> words_in(xml_node element);
[[nodiscard]] std::vector<float> floats_in(xml_node element);
[[nodiscard]] std::vector<int> integers_in(xml_node element);
/// An element's number, or `fallback` if there is no such element or it holds no finite number.
[[nodiscard]] float float_in(xml_node element, float fallback);
/// An attribute's value, or an element's text, without blanks at its ends.
[[nodiscard]] std::string_view attribute_of(xml_node element, const char* name);
[[nodiscard]] std::string_view text_in(xml_node element);
/// The first element of that kind at any depth below `element`, or null.
[[nodiscard]] xml_node descendant(xml_node element, std::string_view kind);
/// The `<input>` of `element` for that purpose, or null.
[[nodiscard]] xml_node input_of(xml_node element, const char* semantic);

/// The numbers of a `<source>` in rows, as its accessor arranges them.
struct Table {
    std::span<const float> numbers{};
    std::size_t rows = 0;
    std::size_t stride = 1;
    std::vector<std::size_t> columns{};  ///< Places within a row.

    /// Throws if there is no such row. A column that is not there has `fallback`.
    [[nodiscard]] float at(std::size_t row, std::size_t column = 0, float fallback = 0.0F) const;
    [[nodiscard]] glm::vec3 vector_at(std::size_t row) const;
};

/// A Collada file's XML, in which elements can be found by their ids.
class Document : private pugi::xml_tree_walker {
public:
    /// Throws if the XML is damaged, too deep or not Collada.
    explicit Document(ImportJob& job);

    [[nodiscard]] ImportJob& job() const { return *job_; }
    [[nodiscard]] xml_node root() const { return xml_.child("COLLADA"); }
    [[nodiscard]] bool from_blender() const { return from_blender_; }

    /// The element of that kind with the id in `url`, or null. Some exporters repeat ids, and then
    /// a child of `scope` comes first. A node is also found by its name.
    [[nodiscard]] xml_node find(std::string_view kind, std::string_view url,
                                xml_node scope = {}) const;
    /// As `find`, but throws if there is none.
    [[nodiscard]] xml_node require(std::string_view kind, std::string_view url,
                                   xml_node scope = {}) const;

    /// The `<source>` that an `<input>` names, or null if `input` is.
    [[nodiscard]] xml_node source_of(xml_node input) const;
    /// Its numbers, which last as long as the document. It has no rows if `input` is null.
    [[nodiscard]] Table table_of(xml_node input);
    /// Its names or ids.
    [[nodiscard]] std::vector<std::string_view> names_of(xml_node input) const;

private:
    bool for_each(xml_node& element) override;
    const std::vector<float>& numbers_of(xml_node array);

    ImportJob* job_;
    pugi::xml_document xml_;
    bool from_blender_ = false;
    // By kind, id and parent, and again with no parent.
    std::map<std::tuple<std::string_view, std::string_view, const void*>, xml_node> elements_;
    std::map<std::string_view, xml_node> nodes_by_name_;
    std::map<xml_node, std::vector<float>> arrays_;
};

}  // namespace xgfx::importing::collada
