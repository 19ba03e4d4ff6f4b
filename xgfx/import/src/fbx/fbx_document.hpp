#pragma once

// What the records of an FBX file mean: a flat list of objects with named properties, and
// connections that tie each object to others or to their properties.

#include "fbx/fbx_records.hpp"
#include "import_job.hpp"

#include <glm/ext/quaternion_double.hpp>

namespace xgfx::importing::fbx {

struct Object;

/// One end of a connection, as the other end sees it.
struct Link {
    const Object* object = nullptr;
    std::string_view property{};  ///< The property of the target that the source feeds, if any.
};

struct Object {
    /// A property is a record of its name, two names for its type, its flags and then its values.
    static constexpr std::size_t first_value = 4;

    const Record* record = nullptr;
    const Record* defaults = nullptr;  ///< The file's template for this kind of object, if any.
    std::string name{};
    std::vector<Link> sources{};  ///< What is connected to it, in the file's order.
    std::vector<Link> targets{};  ///< What it is connected to.

    [[nodiscard]] std::string_view kind() const { return record->name; }
    [[nodiscard]] std::string_view subkind() const { return record->text(2); }

    /// The properties that the object states itself.
    [[nodiscard]] std::span<const Record> properties() const {
        return record->child("Properties70").children;
    }
    [[nodiscard]] bool states(std::string_view property) const;

    /// Each gives the property as the object states it, or else as its template does.
    [[nodiscard]] std::optional<double> find_number(std::string_view property) const;
    [[nodiscard]] double number(std::string_view property, double fallback) const {
        return find_number(property).value_or(fallback);
    }
    /// A property with one number gives it three times.
    [[nodiscard]] glm::dvec3 vector(std::string_view property, const glm::dvec3& fallback) const;
    [[nodiscard]] std::string_view text(std::string_view property) const;

    /// The sources of that kind, and of that subkind if one is given, that feed no property.
    [[nodiscard]] std::vector<const Object*> parts(std::string_view of_kind,
                                                   std::string_view of_subkind = {}) const;
};

/// A whole number from a file, brought into the range of `int`. NaN is -1.
[[nodiscard]] int to_int(double number);

class Document {
public:
    /// Parses the job's file. Throws if it is damaged or too old.
    explicit Document(ImportJob& job);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;
    ~Document() = default;

    [[nodiscard]] ImportJob& job() const { return *job_; }
    [[nodiscard]] const Record& records() const { return records_; }
    /// The first stands for the root of the scene, which the file does not list.
    [[nodiscard]] std::span<const Object> objects() const { return objects_; }

    [[nodiscard]] bool is_text() const { return is_text_; }
    /// As 7400 for FBX 7.4.
    [[nodiscard]] double version() const { return version_; }
    [[nodiscard]] double ticks_per_second() const { return ticks_per_second_; }
    [[nodiscard]] bool is_from_blender() const { return creator_.starts_with("Blender"); }
    /// As 279 for Blender 2.79. It is 0 if the file names no version of Blender.
    [[nodiscard]] int blender_version() const;

    /// The elements of a record's array, which count towards the budget. A missing record has none.
    [[nodiscard]] std::vector<double> numbers(const Record& record) const;
    /// A string of the file, with the escapes of a text file undone.
    [[nodiscard]] std::string unescaped(std::string_view text) const;

private:
    void read_header();
    void read_objects();
    [[nodiscard]] std::string name_of(const Record& object) const;

    ImportJob* job_;
    bool is_text_;
    Record records_;
    std::vector<Object> objects_;
    std::string_view creator_;
    double version_ = 0.0;
    double ticks_per_second_ = 0.0;
};

}  // namespace xgfx::importing::fbx
