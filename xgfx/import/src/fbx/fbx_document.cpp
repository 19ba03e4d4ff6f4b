#include "fbx/fbx_document.hpp"

#include <xcore/error.hpp>

#include <charconv>

namespace xgfx::importing::fbx {
namespace {

const Record* find_among(std::span<const Record> properties, std::string_view name) {
    const auto found = std::ranges::find_if(
        properties, [name](const Record& property) { return property.text(0) == name; });
    return found != properties.end() ? &*found : nullptr;
}

const Record* find_property(const Object& object, std::string_view name) {
    const Record* own = find_among(object.properties(), name);
    return own != nullptr || object.defaults == nullptr
               ? own
               : find_among(object.defaults->children, name);
}

// A file has one template for each kind of object. Lights, cameras and bones are all one kind, and
// there the template holds only for the class that it names.
const Record* find_template(const Record& definitions, const Record& object) {
    for (const Record& type : definitions.children) {
        if (type.text() != object.name) {
            continue;
        }
        for (const Record& entry : type.children) {
            if (entry.name == "PropertyTemplate" &&
                (object.name != "NodeAttribute" || entry.text().ends_with(object.text(2)))) {
                return &entry.child("Properties70");
            }
        }
    }
    return nullptr;
}

const Record& required_section(const Record& records, std::string_view name) {
    const Record& section = records.child(name);
    if (!section) {
        xcore::reject("it is truncated or is no FBX file: it has no section '", name, "'");
    }
    return section;
}

}  // namespace

void check_version(double version) {
    if (version < 7000.0) {
        xcore::fail(xcore::ErrorCode::unsupported, "it is FBX ", version / 1000.0,
                    ", and only FBX 7 (2011 and later) is read; export it again, or convert it "
                    "with Autodesk's FBX Converter or FBX2glTF");
    }
}

int to_int(double number) {
    return std::isnan(number) ? -1 : static_cast<int>(std::clamp<double>(number, INT_MIN, INT_MAX));
}

bool Object::states(std::string_view property) const {
    return find_among(properties(), property) != nullptr;
}

std::optional<double> Object::find_number(std::string_view property) const {
    const Record* found = find_property(*this, property);
    const double value = found != nullptr ? found->number(NAN, first_value) : NAN;
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

glm::dvec3 Object::vector(std::string_view property, const glm::dvec3& fallback) const {
    const Record* found = find_property(*this, property);
    if (found == nullptr || !found->has(first_value, Value::Kind::number)) {
        return fallback;
    }
    const double first = found->number(0.0, first_value);
    return {first, found->number(first, first_value + 1), found->number(first, first_value + 2)};
}

std::string_view Object::text(std::string_view property) const {
    const Record* found = find_property(*this, property);
    return found != nullptr ? found->text(first_value) : std::string_view();
}

std::vector<const Object*> Object::parts(std::string_view of_kind,
                                         std::string_view of_subkind) const {
    std::vector<const Object*> found;
    for (const Link& link : sources) {
        if (link.property.empty() && link.object->kind() == of_kind &&
            (of_subkind.empty() || link.object->subkind() == of_subkind)) {
            found.push_back(link.object);
        }
    }
    return found;
}

Document::Document(ImportJob& job)
    : job_(&job),
      is_text_(!xcore::text_of(job.bytes()).starts_with(binary_signature)),
      records_(is_text_ ? parse_text(xcore::text_of(job.bytes())) : parse_binary(job.bytes())) {
    read_header();
    read_objects();
}

void Document::read_header() {
    const Record& header = records_.child("FBXHeaderExtension");
    version_ = header.child("FBXVersion").number(7400.0);
    check_version(version_);
    creator_ = (header.child("Creator") ? header : records_).child("Creator").text();

    // Since FBX 2019 a file may count time in a new unit. The old one has the code 127.
    const Record& unit = header.child("OtherFlags").child("TCDefinition");
    const bool states_unit = unit && header.child("FBXHeaderVersion").number(0.0) >= 1004.0;
    const bool has_old_unit = states_unit ? unit.number(127.0) == 127.0 : version_ < 8000.0;
    ticks_per_second_ = has_old_unit ? 46'186'158'000.0 : 141'120'000.0;
}

void Document::read_objects() {
    static const Record root{"Model"};
    const Record& listed = required_section(records_, "Objects");
    const Record& definitions = records_.child("Definitions");
    objects_.reserve(listed.children.size() + 1);
    objects_.push_back({.record = &root, .name = "RootNode"});
    std::map<std::int64_t, Object*> by_id{{0, objects_.data()}};
    for (const Record& record : listed.children) {
        if (record.has(0, Value::Kind::number) && !by_id.contains(record.values[0].id)) {
            objects_.push_back({&record, find_template(definitions, record), name_of(record)});
            by_id.emplace(record.values[0].id, &objects_.back());
        }
    }

    // "OO" ties a source to a target, and "OP" ties it to one of the target's properties.
    for (const Record& connection : required_section(records_, "Connections").children) {
        if ((connection.text() != "OO" && connection.text() != "OP") ||
            !connection.has(1, Value::Kind::number) || !connection.has(2, Value::Kind::number)) {
            continue;
        }
        const auto source = by_id.find(connection.values[1].id);
        const auto target = by_id.find(connection.values[2].id);
        if (source != by_id.end() && target != by_id.end() && source->first != 0) {
            target->second->sources.push_back({source->second, connection.text(3)});
            source->second->targets.push_back({target->second, connection.text(3)});
        }
    }
}

// A text file has "Class::name", and a binary one the name, the bytes 0 and 1, and the class.
std::string Document::name_of(const Record& object) const {
    const std::string_view both = object.text(1);
    if (!is_text_) {
        return std::string(both.substr(0, both.find('\0')));
    }
    const std::size_t colons = both.find("::");
    return unescaped(both.substr(colons == std::string_view::npos ? 0 : colons + 2));
}

// The creator is "Blender (stable FBX IO) - 2.79 (sub 0) - 3.7.17".
int Document::blender_version() const {
    const std::size_t dash = creator_.find(" - ");
    if (!is_from_blender() || dash == std::string_view::npos) {
        return 0;
    }
    const char* end = creator_.data() + creator_.size();
    std::uint8_t major = 0;
    std::uint8_t minor = 0;
    if (const char* point = std::from_chars(creator_.data() + dash + 3, end, major).ptr;
        point != end) {
        std::from_chars(point + 1, end, minor);
    }
    return 100 * major + minor;
}

std::vector<double> Document::numbers(const Record& record) const {
    const bool is_binary_array = record.has(0, Value::Kind::binary_array);
    const bool is_array = is_binary_array || record.has(0, Value::Kind::text_array);
    const std::size_t count = is_array ? record.values[0].count : record.values.size();
    job_->budget().spend(static_cast<double>(count) * sizeof(double), "arrays");
    if (is_array) {
        return is_binary_array ? decode_binary_array(record.values[0])
                               : decode_text_array(record.values[0]);
    }
    std::vector<double> listed(count);
    std::ranges::transform(record.values, listed.begin(), &Value::number);
    return listed;
}

std::string Document::unescaped(std::string_view text) const {
    constexpr std::array<std::pair<std::string_view, char>, 3> escapes{
        {{"&quot;", '"'}, {"&cr;", '\r'}, {"&lf;", '\n'}}};
    std::string plain;
    while (!text.empty()) {
        std::pair<std::string_view, char> next(text.substr(0, 1), text.front());
        for (const auto& escape : escapes) {
            next = is_text_ && text.starts_with(escape.first) ? escape : next;
        }
        plain += next.second;
        text.remove_prefix(next.first.size());
    }
    return plain;
}

}  // namespace xgfx::importing::fbx
