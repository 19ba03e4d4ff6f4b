#pragma once

// Writes small FBX files. They count in metres with Y up unless `settings` says otherwise.

#include <xcore/bytes.hpp>
#include <xcore/geometry/math.hpp>

#include <cstdint>
#include <map>

namespace test::fbx {

/// Each gives one line, or one record, of a text file.
[[nodiscard]] std::string property(std::string_view name, const std::vector<double>& numbers);
[[nodiscard]] std::string text_property(std::string_view name, std::string_view text);
[[nodiscard]] std::string properties(const std::string& lines);
[[nodiscard]] std::string array(std::string_view name, const std::vector<double>& numbers);
/// A layer element such as "Normal", whose `arrays` are indexed if one of them is named "...Index".
[[nodiscard]] std::string element(std::string_view kind, std::string_view mapping,
                                  const std::string& arrays);

// The flags of a key, as `FbxAnimCurveDef` in Autodesk's SDK has them.
inline constexpr std::uint32_t stepped = 0x2;
inline constexpr std::uint32_t stepped_next = 0x102;
inline constexpr std::uint32_t linear = 0x404;
inline constexpr std::uint32_t cubic_user = 0x408;
inline constexpr std::uint32_t cubic_weighted = 0x300'0408;
inline constexpr std::uint32_t cubic_tcb = 0x208;
inline constexpr std::uint32_t cubic_auto = 0x108;
inline constexpr std::uint32_t maya_spline = 0x2108;
inline constexpr std::uint32_t maya_clamped = 0x3108;
inline constexpr std::uint32_t maya_auto = 0x6108;

struct Key {
    double seconds = 0.0;
    double value = 0.0;
    std::uint32_t flags = linear;
    /// The slopes out of this key and into the next, or tension, continuity and bias.
    glm::vec3 data{0.0F};
    glm::vec2 weights{0.0F};  ///< Of those two slopes, if the flags say so.
};

/// The records of a curve.
[[nodiscard]] std::string curve(const std::vector<Key>& keys);
/// `side` is "Pre" or "Post".
[[nodiscard]] std::string extrapolation(std::string_view side, char type, int repetitions = -1);

struct BinaryOptions {
    std::uint32_t version = 7400;  ///< From 7500 on, offsets have 64 bits.
    bool deflate = false;
    std::endian order = std::endian::little;
};

/// Objects are known by their ids. That of the scene's root is 0.
class File {
public:
    int add(std::string_view kind, std::string_view subkind, std::string_view name,
            const std::string& records = "");
    void connect(int source, int target, std::string_view target_property = "");
    /// Adds an object and connects it.
    int add_to(int target, std::string_view kind, std::string_view subkind, std::string_view name,
               const std::string& records = "");

    int add_node(std::string_view name, const std::string& property_lines = "", int parent = 0);
    /// A face lists numbers of points. `elements` are more records.
    int add_mesh(int node, const std::vector<glm::vec3>& points,
                 const std::vector<std::vector<int>>& faces, const std::string& elements = "");
    /// The square from (0, 0, 0) to (1, 1, 0), as one face.
    int add_square(int node, const std::string& elements = "");
    int add_material(int node, std::string_view name, const std::string& property_lines = "");
    int add_texture(int material, std::string_view slot, std::string_view path,
                    const std::string& property_lines = "");

    int add_take(std::string_view name, double start, double stop);
    int add_layer(int take, const std::string& property_lines = "");
    /// `curves` are by channel, as "X" or "DeformPercent".
    void animate(int layer, int object, std::string_view target_property,
                 const std::map<std::string, std::string>& curves,
                 const std::string& default_lines = "");

    /// Gives the objects of that kind their defaults.
    void add_template(std::string_view kind, std::string_view class_name,
                      const std::string& property_lines);

    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::string binary(const BinaryOptions& options = {}) const;

    std::string header = "FBXVersion: 7400\n";
    std::string settings = property("UnitScaleFactor", {100});

private:
    int last_id_ = 0;
    std::string definitions_;
    std::string objects_;
    std::string connections_;
};

/// A file with something of all that the reader knows.
[[nodiscard]] File showcase();

}  // namespace test::fbx
