#include "fbx/fbx_writer.hpp"

#include <xcore/text.hpp>

#include "fbx/fbx_records.hpp"

#include <zlib.h>

namespace test::fbx {
namespace {

namespace syntax = xgfx::importing::fbx;
using xcore::concat;

constexpr double second = 46'186'158'000.0;

bool is_whole(double number) {
    return number == std::round(number);
}

std::string listed(const std::vector<double>& numbers) {
    std::string text;
    for (const double number : numbers) {
        text +=
            is_whole(number) ? concat(",", static_cast<std::int64_t>(number)) : concat(",", number);
    }
    return text.empty() ? text : text.substr(1);
}

/// Writes the records of a text file as a binary one.
class BinaryWriter {
public:
    explicit BinaryWriter(const BinaryOptions& options) : options_(options) {
        bytes_.assign("Kaydara FBX Binary  \0\x1A", 22);
        bytes_ += static_cast<char>(options.order == std::endian::big ? 1 : 0);
        bytes_ += packed(options.version);
    }

    void add_children(const syntax::Record& parent) {
        for (const syntax::Record& record : parent.children) {
            std::string values;
            for (const syntax::Value& value : record.values) {
                values += packed_value(record, value, parent.name == "Objects");
            }
            const std::size_t start = bytes_.size();
            bytes_ += concat(size(0), size(record.values.size()), size(values.size()),
                             static_cast<char>(record.name.size()), record.name, values);
            if (!record.children.empty()) {
                add_children(record);
            }
            bytes_.replace(start, size(0).size(), size(bytes_.size()));
        }
        bytes_.append(3 * size(0).size() + 1, '\0');
    }

    [[nodiscard]] const std::string& bytes() const { return bytes_; }

private:
    template <typename T, typename Number = T>
    [[nodiscard]] std::string packed(Number number) const {
        xcore::ByteWriter writer(options_.order);
        writer.write(static_cast<T>(number));
        return std::string(xcore::text_of(writer.bytes()));
    }

    [[nodiscard]] std::string packed(std::uint32_t number) const {
        return packed<std::uint32_t>(number);
    }

    [[nodiscard]] std::string size(std::size_t number) const {
        return options_.version >= 7500 ? packed<std::uint64_t>(number)
                                        : packed<std::uint32_t>(number);
    }

    [[nodiscard]] std::string sized(std::string_view data) const {
        return concat(packed<std::uint32_t>(data.size()), data);
    }

    [[nodiscard]] std::string packed_value(const syntax::Record& record, const syntax::Value& value,
                                           bool is_object) const {
        if (value.kind == syntax::Value::Kind::text_array) {
            return packed_array(record.name, syntax::decode_text_array(value));
        }
        if (value.kind == syntax::Value::Kind::number) {
            return is_whole(value.number) ? "L" + packed<std::int64_t>(value.number)
                                          : "D" + packed<double>(value.number);
        }
        if (record.name == "Content") {
            xcore::Bytes content;
            syntax::decode_base64(value.data, content);
            return "R" + sized(xcore::text_of(content));
        }
        const std::size_t colons = is_object ? value.data.find("::") : std::string::npos;
        return "S" + sized(colons == std::string::npos
                               ? std::string(value.data)
                               : concat(value.data.substr(colons + 2), '\0', '\1',
                                        value.data.substr(0, colons)));
    }

    [[nodiscard]] std::string packed_array(std::string_view name,
                                           const std::vector<double>& numbers) const {
        char type = std::ranges::all_of(numbers, is_whole) ? 'i' : 'd';
        type = name == "KeyTime" ? 'l' : type;
        std::string data;
        for (const double number : numbers) {
            if (type == 'd') {
                data += packed<double>(number);
            } else {
                data += type == 'l' ? packed<std::int64_t>(number) : packed<std::int32_t>(number);
            }
        }
        if (options_.deflate) {
            uLongf length = compressBound(static_cast<uLong>(data.size()));
            std::string deflated(length, '\0');
            compress(reinterpret_cast<Bytef*>(deflated.data()), &length,
                     reinterpret_cast<const Bytef*>(data.data()), static_cast<uLong>(data.size()));
            data = deflated.substr(0, length);
        }
        // A text file has the bits of these floats as whole numbers.
        return concat(name == "KeyAttrDataFloat" ? 'f' : type,
                      packed<std::uint32_t>(numbers.size()),
                      packed<std::uint32_t>(options_.deflate), sized(data));
    }

    BinaryOptions options_;
    std::string bytes_;
};

}  // namespace

std::string property(std::string_view name, const std::vector<double>& numbers) {
    return concat("P: \"", name, R"(", "Number", "", "A",)", listed(numbers), "\n");
}

std::string text_property(std::string_view name, std::string_view text) {
    return concat("P: \"", name, R"(", "KString", "", "", ")", text, "\"\n");
}

std::string properties(const std::string& lines) {
    return "Properties70: {\n" + lines + "}\n";
}

std::string array(std::string_view name, const std::vector<double>& numbers) {
    return concat(name, ": *", numbers.size(), " {\na: ", listed(numbers), "\n}\n");
}

std::string element(std::string_view kind, std::string_view mapping, const std::string& arrays) {
    const bool is_indexed = arrays.find("Index:") != std::string::npos || kind == "Material";
    return concat("LayerElement", kind, ": 0 {\nMappingInformationType: \"", mapping,
                  "\"\nReferenceInformationType: \"", is_indexed ? "IndexToDirect" : "Direct",
                  "\"\n", arrays, "}\n");
}

std::string curve(const std::vector<Key>& keys) {
    std::vector<double> times;
    std::vector<double> values;
    std::vector<double> flags;
    std::vector<double> data;
    std::vector<double> runs;
    for (const Key& key : keys) {
        times.push_back(std::round(key.seconds * second));
        values.push_back(key.value);
        const Key& before = &key == keys.data() ? key : *(&key - 1);
        if (runs.empty() || before.flags != key.flags || before.data != key.data ||
            before.weights != key.weights) {
            const glm::ivec2 weights = glm::round(key.weights * 9999.0F);
            const glm::ivec3 bits = glm::floatBitsToInt(key.data);
            const glm::dvec3 fields(
                bits.x, bits.y, key.flags == cubic_tcb ? bits.z : weights.y * 65536 + weights.x);
            flags.push_back(key.flags);
            data.insert(data.end(), {fields.x, fields.y, fields.z, 0.0});
            runs.push_back(0);
        }
        ++runs.back();
    }
    return array("KeyTime", times) + array("KeyValueFloat", values) + array("KeyAttrFlags", flags) +
           array("KeyAttrDataFloat", data) + array("KeyAttrRefCount", runs);
}

std::string extrapolation(std::string_view side, char type, int repetitions) {
    return concat(side, "-Extrapolation: {\nType: ", type, "\nRepetition: ", repetitions, "\n}\n");
}

int File::add(std::string_view kind, std::string_view subkind, std::string_view name,
              const std::string& records) {
    objects_ += concat(kind, ": ", ++last_id_, ", \"", kind, "::", name, "\", \"", subkind,
                       "\" {\n", records, "}\n");
    return last_id_;
}

void File::connect(int source, int target, std::string_view target_property) {
    connections_ += target_property.empty() ? concat("C: \"OO\",", source, ",", target, "\n")
                                            : concat("C: \"OP\",", source, ",", target, ", \"",
                                                     target_property, "\"\n");
}

int File::add_to(int target, std::string_view kind, std::string_view subkind, std::string_view name,
                 const std::string& records) {
    connect(add(kind, subkind, name, records), target);
    return last_id_;
}

int File::add_node(std::string_view name, const std::string& property_lines, int parent) {
    return add_to(parent, "Model", "Null", name, properties(property_lines));
}

int File::add_mesh(int node, const std::vector<glm::vec3>& points,
                   const std::vector<std::vector<int>>& faces, const std::string& elements) {
    std::vector<double> coordinates;
    for (const glm::dvec3 point : points) {
        coordinates.insert(coordinates.end(), {point.x, point.y, point.z});
    }
    std::vector<double> corners;
    for (const std::vector<int>& face : faces) {
        corners.insert(corners.end(), face.begin(), face.end());
        corners.back() = ~face.back();
    }
    return add_to(node, "Geometry", "Mesh", "",
                  array("Vertices", coordinates) + array("PolygonVertexIndex", corners) + elements);
}

int File::add_square(int node, const std::string& elements) {
    return add_mesh(node, {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}, {{0, 1, 2, 3}}, elements);
}

int File::add_material(int node, std::string_view name, const std::string& property_lines) {
    return add_to(node, "Material", "", name,
                  "ShadingModel: \"Phong\"\n" + properties(property_lines));
}

int File::add_texture(int material, std::string_view slot, std::string_view path,
                      const std::string& property_lines) {
    const int texture =
        add("Texture", "", "Map",
            concat("RelativeFilename: \"", path, "\"\n", properties(property_lines)));
    connect(texture, material, slot);
    return texture;
}

int File::add_take(std::string_view name, double start, double stop) {
    return add("AnimationStack", "", name,
               properties(property("LocalStart", {std::round(start * second)}) +
                          property("LocalStop", {std::round(stop * second)})));
}

int File::add_layer(int take, const std::string& property_lines) {
    return add_to(take, "AnimationLayer", "", "Layer", properties(property_lines));
}

void File::animate(int layer, int object, std::string_view target_property,
                   const std::map<std::string, std::string>& curves,
                   const std::string& default_lines) {
    const int curve_node = add_to(layer, "AnimationCurveNode", "", "", properties(default_lines));
    connect(curve_node, object, target_property);
    for (const auto& [channel, records] : curves) {
        connect(add("AnimationCurve", "", "", records), curve_node, "d|" + channel);
    }
}

void File::add_template(std::string_view kind, std::string_view class_name,
                        const std::string& property_lines) {
    definitions_ += concat("ObjectType: \"", kind, "\" {\nPropertyTemplate: \"", class_name,
                           "\" {\n", properties(property_lines), "}\n}\n");
}

std::string File::text() const {
    return concat("; FBX 7.4.0 project file\nFBXHeaderExtension: {\n", header,
                  "}\nGlobalSettings: {\n", properties(settings), "}\nDefinitions: {\n",
                  definitions_, "}\nObjects: {\n", objects_, "}\nConnections: {\n", connections_,
                  "}\n");
}

std::string File::binary(const BinaryOptions& options) const {
    const std::string source = text();
    BinaryWriter writer(options);
    writer.add_children(syntax::parse_text(source));
    return writer.bytes();
}

File showcase() {
    File file;
    file.add_template("Model", "FbxNode", property("InheritType", {1}));
    const int hip = file.add_node("Hip", property("Lcl Scaling", {1, 2, 1}) +
                                             property("PreRotation", {0, 0, 30}) +
                                             R"(P: "team", "KString", "", "U", "red")"
                                             "\n");
    const int knee = file.add_node(
        "Knee", property("InheritType", {2}) + property("RotationPivot", {0, 1, 0}), hip);
    file.add_to(knee, "NodeAttribute", "Light", "Lamp", properties(property("LightType", {2})));

    const int body = file.add_node("Body", property("GeometricTranslation", {0.5, 0, 0}));
    const int mesh = file.add_mesh(
        body, {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {2, 0, 1}}, {{0, 1, 2, 3}, {1, 4, 2}},
        element("Normal", "AllSame", array("Normals", {0, 0, 1})) +
            element("UV", "ByVertice",
                    array("UV", {0, 0, 1, 0.5}) + array("UVIndex", {0, 1, 1, 0, 1})) +
            element("Material", "ByPolygon", array("Materials", {0, 1})));
    file.add_material(body, "Glass", property("Opacity", {0.5}));
    const int map = file.add_texture(file.add_material(body, "Skin"), "DiffuseColor", "skin.pgm",
                                     property("Scaling", {2, 2, 1}));
    // A grey image of one pixel, in the format PGM.
    file.add_to(map, "Video", "Clip", "Skin", "Content: ,\"UDUgMSAxIDI1NSBB\"\n");

    const int cluster =
        file.add_to(file.add_to(mesh, "Deformer", "Skin", ""), "Deformer", "Cluster", "",
                    array("Indexes", {1, 2, 4}) + array("Weights", {1, 0.5, 1}) +
                        array("Transform", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1}));
    file.connect(knee, cluster);
    const int slider = file.add_to(file.add_to(mesh, "Deformer", "BlendShape", ""), "Deformer",
                                   "BlendShapeChannel", "Bulge",
                                   "DeformPercent: 20\n" + array("FullWeights", {50, 100}));
    for (const double size : {0.25, 1.0}) {
        file.add_to(slider, "Geometry", "Shape", "Bulge",
                    array("Indexes", {2}) + array("Vertices", {0, 0, size}));
    }

    const int take = file.add_take("Kick", 0, 1);
    const int base = file.add_layer(take);
    file.animate(base, knee, "Lcl Rotation",
                 {{"Z", curve({{0, 0, cubic_weighted, {40, -9, 0}, {0.6, 0.2}}, {0.5, 20}}) +
                            extrapolation("Post", 'M')}});
    file.animate(base, slider, "DeformPercent", {{"DeformPercent", curve({{0, 0}, {1, 100}})}});
    file.animate(file.add_layer(take, property("Weight", {50})), hip, "Lcl Translation",
                 {{"X", curve({{0, 0, stepped}, {0.3, 1, maya_auto}, {1, 2}})}});
    return file;
}

}  // namespace test::fbx
