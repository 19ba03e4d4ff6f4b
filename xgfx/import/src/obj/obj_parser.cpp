// Reads the statements of an OBJ file, as Wavefront's "Object Files (.obj)" describes them, with
// the vertex colours that scanners and Blender add.

#include <xcore/error.hpp>
#include <xcore/files/files.hpp>

#include "obj/obj.hpp"
#include "text_tools.hpp"

#include <algorithm>

namespace xgfx::importing::obj {
namespace {

bool is_among(std::string_view keyword, std::initializer_list<std::string_view> keywords) {
    return std::ranges::find(keywords, keyword) != keywords.end();
}

// The highest index of one kind. A face may name vertices that come later, so it is checked last.
class IndexRange {
public:
    explicit IndexRange(const char* plural) : plural_(plural) {}

    // An index counts from 1, or if it is negative, back from the last of the `count` so far.
    std::uint32_t add(std::int64_t stated, std::size_t count, std::size_t line) {
        const std::int64_t index =
            stated < 0 ? static_cast<std::int64_t>(count) + stated : stated - 1;
        if (index < 0 || index >= no_index) {
            xcore::reject(message(stated, count));
        }
        if (index > highest_) {
            highest_ = index;
            line_ = line;
        }
        return static_cast<std::uint32_t>(index);
    }

    void check(std::size_t count) const {
        check_element_count(count);
        if (highest_ >= static_cast<std::int64_t>(count)) {
            xcore::reject("line ", line_, ": ", message(highest_ + 1, count));
        }
    }

private:
    [[nodiscard]] std::string message(std::int64_t stated, std::size_t count) const {
        return xcore::concat("a face has an index out of range: ", stated, ", with ", count, " ",
                             plural_);
    }

    const char* plural_;
    std::int64_t highest_ = -1;
    std::size_t line_ = 0;
};

class Parser {
public:
    explicit Parser(ImportJob& job) : job_(&job) {
        contents_.nodes.push_back({.name = as_utf8(xcore::to_utf8(job.path().filename()))});
    }

    Contents run() {
        contents_.from_blender = for_each_statement(
            job_->bytes(), [this](const Statement& statement) { read(statement); });
        check_indices();
        if (contents_.positions.empty() || (contents_.faces.empty() && left_out_.empty())) {
            refuse_without_faces();
        }
        for (const std::string& warning : {left_out_, unknown_}) {
            if (!warning.empty()) {
                job_->warn(warning);
            }
        }
        finish_colors();
        return std::move(contents_);
    }

private:
    void read(const Statement& statement) {
        const std::string keyword = xcore::to_lower(statement.keyword);
        if (keyword == "v") {
            read_position(statement);
        } else if (keyword == "vt") {
            contents_.uvs.emplace_back(read_vector(statement.rest, 1));
        } else if (keyword == "vn") {
            contents_.normals.push_back(read_vector(statement.rest, 3));
        } else if (keyword == "f" || keyword == "fo") {
            read_face(statement);
        } else if (keyword == "s") {
            std::string_view rest = numbers_of(statement.rest);
            const std::string_view word = take_word(rest);
            smoothing_group_ = static_cast<std::uint32_t>(to_integer(word).value_or(0));
            smoothing_group_ += word == "on" ? 1 : 0;
        } else if (keyword == "o") {
            object_ = child_called(name_of(statement.rest), 0);
            group_.clear();
            faces_ = nullptr;
        } else if (keyword == "g") {
            group_ = name_of(statement.rest);
            faces_ = nullptr;
        } else if (keyword == "usemtl") {
            material_ = statement.rest;
            faces_ = nullptr;
        } else if (keyword == "mtllib") {
            contents_.libraries.emplace_back(statement.rest);
        } else {
            skip(keyword, statement);
        }
    }

    void skip(std::string_view keyword, const Statement& statement) {
        if (is_among(keyword, {"p", "l"})) {
            left_out_ = "its points and lines are left out";
        } else if (is_among(keyword,
                            {"vp", "cstype", "deg", "bmat", "step", "curv", "curv2", "surf", "parm",
                             "trim", "hole", "scrv", "sp", "end", "con", "mg", "ctech", "stech"})) {
            left_out_ = "its free-form curves and surfaces are left out; export them as polygons";
        } else if (unknown_.empty() &&
                   !is_among(keyword, {"bevel", "c_interp", "d_interp", "lod", "maplib", "usemap",
                                       "shadow_obj", "trace_obj"})) {
            unknown_ =
                xcore::concat("line ", statement.line, ": the unknown statement ",
                              in_quotes(statement.keyword), " is skipped, as are any others");
        }
    }

    static glm::vec3 read_vector(std::string_view rest, int least) {
        rest = numbers_of(rest);
        glm::vec3 vector(0.0F);
        for (int axis = 0; axis < 3; ++axis) {
            if (const std::string_view word = take_word(rest); !word.empty()) {
                vector[axis] = require_float(word);
            } else if (axis < least) {
                xcore::reject("it has ", axis, " numbers, not ", least);
            }
        }
        return vector;
    }

    // After X, Y and Z may come a weight, which only curves use, or a colour with or without alpha.
    void read_position(const Statement& statement) {
        std::array<float, 7> numbers{NAN, NAN, NAN, 1.0F, 1.0F, 1.0F, 1.0F};
        std::size_t count = 0;
        for (std::string_view rest = numbers_of(statement.rest); count < numbers.size(); ++count) {
            const std::optional<float> number = to_float(take_word(rest));
            if (!number) {
                break;
            }
            numbers.at(count) = *number;
        }
        const auto index = static_cast<std::uint32_t>(contents_.positions.size());
        if (!xcore::is_finite(
                contents_.positions.emplace_back(numbers[0], numbers[1], numbers[2]))) {
            // Scanners write such vertices where they saw nothing, and leave them out of the faces.
            bad_positions_[index] =
                xcore::concat("line ", statement.line, ": the vertex ", in_quotes(statement.rest),
                              count < 3 ? " does not have three numbers" : " is not finite");
        } else if (count >= 6) {
            contents_.colors.resize(index, glm::vec4(NAN));
            contents_.colors.emplace_back(numbers[3], numbers[4], numbers[5], numbers[6]);
        }
    }

    void read_face(const Statement& statement) {
        std::vector<Corner>& corners = contents_.corners;
        const std::size_t first = corners.size();
        std::string_view rest = numbers_of(statement.rest);
        for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
            corners.push_back(read_corner(word, statement.line));
        }
        check_element_count(corners.size());
        if (corners.size() - first < 3) {
            corners.resize(first);
            left_out_ = "its points and lines are left out";
            return;
        }
        current_faces().push_back({static_cast<std::uint32_t>(first),
                                   static_cast<std::uint32_t>(corners.size() - first),
                                   smoothing_group_});
    }

    // It is "v", "v/vt", "v//vn" or "v/vt/vn". Some exporters write 0 for what they leave out.
    Corner read_corner(std::string_view word, std::size_t line) {
        const auto take_index = [&word] {
            const std::string_view digits = word.substr(0, word.find('/'));
            word.remove_prefix(std::min(digits.size() + 1, word.size()));
            return digits.empty() ? 0 : require_integer(digits);
        };
        Corner corner{position_range_.add(take_index(), contents_.positions.size(), line)};
        if (const std::int64_t uv = take_index(); uv > 0 || (uv < 0 && !contents_.uvs.empty())) {
            corner.uv = uv_range_.add(uv, contents_.uvs.size(), line);
        }
        if (const std::int64_t normal = take_index();
            normal > 0 || (normal < 0 && !contents_.normals.empty())) {
            corner.normal = normal_range_.add(normal, contents_.normals.size(), line);
        }
        return corner;
    }

    // Objects and groups go on wherever their name comes again.
    int child_called(std::string_view name, int parent) {
        const auto [entry, is_new] =
            children_.try_emplace({parent, as_utf8(name)}, static_cast<int>(children_.size() + 1));
        if (is_new) {
            if (contents_.nodes.size() == max_nodes) {
                xcore::fail(xcore::ErrorCode::too_large, "it has more than ", max_nodes, " nodes");
            }
            contents_.nodes.push_back({.name = entry->first.second, .parent = parent});
        }
        return entry->second;
    }

    // Groups and materials count only once they have a face: Maya opens "default" for vertices.
    std::vector<Face>& current_faces() {
        if (faces_ == nullptr) {
            const bool is_object = group_.empty() || group_ == contents_.nodes[object_].name;
            const int node = is_object ? object_ : child_called(group_, object_);
            const auto [material, is_new] = material_numbers_.try_emplace(
                material_, static_cast<int>(material_numbers_.size()));
            if (is_new) {
                contents_.materials.push_back(material_);
            }
            faces_ = &contents_.faces[{node, material->second}];
        }
        return *faces_;
    }

    // Some exporters write indices of UVs and normals even when they write none of those.
    void check_indices() {
        position_range_.check(contents_.positions.size());
        if (!contents_.uvs.empty()) {
            uv_range_.check(contents_.uvs.size());
        }
        if (!contents_.normals.empty()) {
            normal_range_.check(contents_.normals.size());
        }
        for (Corner& corner : contents_.corners) {
            corner.uv = contents_.uvs.empty() ? no_index : corner.uv;
            corner.normal = contents_.normals.empty() ? no_index : corner.normal;
            if (const auto bad = bad_positions_.find(corner.position);
                bad != bad_positions_.end()) {
                xcore::reject(bad->second);
            }
        }
    }

    [[noreturn]] void refuse_without_faces() const {
        if (contents_.positions.empty()) {
            xcore::reject("it has no vertices and no faces, so it is no Wavefront OBJ model");
        }
        xcore::fail(xcore::ErrorCode::unsupported,
                    "it has no faces; point clouds cannot be read, so export it as polygons");
    }

    // Colours are from 0 to 1, but some scanners count to 255. A vertex without one is white.
    void finish_colors() {
        std::vector<glm::vec4>& colors = contents_.colors;
        colors.resize(colors.empty() ? 0 : contents_.positions.size(), glm::vec4(NAN));
        glm::vec4 unit(1.0F);
        for (const glm::vec4& color : colors) {
            if (std::max({color.r, color.g, color.b}) > 2.0F) {
                unit.r = unit.g = unit.b = 255.0F;
            }
            unit.a = color.a > 2.0F ? 255.0F : unit.a;
        }
        for (glm::vec4& color : colors) {
            color = xcore::is_finite(color) ? color / unit : glm::vec4(1.0F);
        }
    }

    ImportJob* job_;
    Contents contents_;
    IndexRange position_range_{"vertices"};
    IndexRange uv_range_{"UVs"};
    IndexRange normal_range_{"normals"};
    std::map<std::uint32_t, std::string> bad_positions_;
    std::map<std::pair<int, std::string>, int> children_;
    std::map<std::string, int> material_numbers_;
    std::string left_out_;
    std::string unknown_;

    // What the next face belongs to.
    int object_ = 0;
    std::string group_;
    std::string material_;
    std::uint32_t smoothing_group_ = 0;
    std::vector<Face>* faces_ = nullptr;
};

}  // namespace

Contents parse(ImportJob& job) {
    return Parser(job).run();
}

}  // namespace xgfx::importing::obj
