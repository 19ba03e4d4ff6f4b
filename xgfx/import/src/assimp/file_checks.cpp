#include "assimp/file_checks.hpp"

#include <xcore/error.hpp>

#include <charconv>
#include <cstdint>

namespace xgfx::importing::assimp {
namespace {

using Words = std::initializer_list<std::string_view>;

bool is_one_of(std::string_view word, Words words) {
    return std::ranges::find(words, word) != words.end();
}

std::string_view take_word(std::string_view& rest) {
    constexpr std::string_view gaps = " \t\r\n;,";
    rest.remove_prefix(std::min(rest.find_first_not_of(gaps), rest.size()));
    const std::string_view word = rest.substr(0, rest.find_first_of(gaps));
    rest.remove_prefix(word.size());
    return word;
}

std::string_view take_first_word_of_line(std::string_view& rest) {
    std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    return take_word(line);
}

// 0 if the word does not start with a number.
std::uint64_t number_in(std::string_view word) {
    std::uint64_t number = 0;
    const std::errc fault = std::from_chars(word.data(), word.data() + word.size(), number).ec;
    return fault == std::errc::result_out_of_range ? UINT64_MAX : number;
}

// Nothing takes less than a byte, so no true count is above the file's size.
void check_count(std::string_view word, const Candidate& file) {
    if (number_in(word) > file.text.size()) {
        xcore::reject("it is truncated: it promises ", word.substr(0, 30), " elements, but has ",
                      file.text.size(), " bytes");
    }
}

void check_counts_after(Words keywords, const Candidate& file) {
    for (std::string_view rest = file.text; !rest.empty();) {
        if (is_one_of(take_word(rest), keywords)) {
            check_count(take_word(rest), file);
        }
    }
}

void check_braces(const Candidate& file) {
    std::size_t depth = 0;
    for (const char letter : file.text) {
        if (letter == '{') {
            check_nesting(++depth);
        } else if (letter == '}' && depth > 0) {
            --depth;
        }
    }
}

// The header is an optional keyword, an optional dimension, and the counts of vertices and faces.
void check_off(const Candidate& file) {
    std::string_view rest = file.text;
    for (int numbers = 0; numbers < 2 && !rest.empty();) {
        const std::string_view word = take_word(rest);
        if (word.starts_with('#')) {
            rest.remove_prefix(std::min(rest.find_first_of("\r\n"), rest.size()));
        } else if (const std::size_t keyword = word.find("OFF"); keyword != std::string::npos) {
            check_count(word.substr(keyword + 3), file);
            numbers -= word.find('n') < keyword ? 1 : 0;
        } else {
            check_count(word, file);
            ++numbers;
        }
    }
}

// A DirectX file does not name its counts. But in the blocks of a mesh, a long whole number can
// only be a count or an index.
void check_directx(const Candidate& file) {
    bool in_mesh = false;
    for (std::string_view rest = file.text; !rest.empty();) {
        const std::string_view word = take_word(rest);
        if (word.starts_with("Mesh") || word.starts_with("SkinWeights")) {
            in_mesh = true;
        } else if (word.starts_with("Anim") || word.starts_with("Frame") ||
                   word.starts_with("DeclData") || word.starts_with("FVFData") ||
                   word.starts_with("Effect") || word.starts_with("template")) {
            in_mesh = false;
        }
        const std::string_view number = word.substr(word.find('{') + 1);
        constexpr std::size_t longest_coordinate = 6;
        if (in_mesh && number.size() > longest_coordinate &&
            number.find_first_not_of("0123456789") == std::string_view::npos) {
            check_count(number, file);
        }
    }
}

// Each object says how many of those that follow are its children.
void check_ac3d_depth(const Candidate& file) {
    std::vector<std::uint64_t> awaited;
    for (std::string_view rest = file.text; !rest.empty();) {
        if (take_word(rest) != "kids") {
            continue;
        }
        if (!awaited.empty()) {
            --awaited.back();
        }
        awaited.push_back(number_in(take_word(rest)));
        check_nesting(awaited.size());
        while (!awaited.empty() && awaited.back() == 0) {
            awaited.pop_back();
        }
    }
}

// Lines come in pairs of a code and a value. In a polyline, 71 and 72 count vertices and faces.
void check_dxf(const Candidate& file) {
    bool in_polyline = false;
    for (std::string_view rest = file.text; !rest.empty();) {
        const std::string_view code = take_first_word_of_line(rest);
        const std::string_view value = take_first_word_of_line(rest);
        in_polyline = code == "0" ? value == "POLYLINE" : in_polyline;
        if (in_polyline && (code == "71" || code == "72")) {
            check_count(value, file);
        }
    }
}

// A line starts with the number of a bone or a vertex, and room is made for all below that.
void check_smd(const Candidate& file) {
    bool in_triangles = false;  // There it may be a material's name.
    for (std::string_view rest = file.text; !rest.empty();) {
        const std::string_view word = take_first_word_of_line(rest);
        in_triangles = word == "triangles" || (in_triangles && word != "end");
        if (!in_triangles) {
            check_count(word, file);
        }
    }
}

// The older text formats. Their checks know less of them than those of FBX and Collada do.
void check_other_text(const Candidate& file) {
    const auto is = [&file](Words endings, std::string_view start) {
        return is_one_of(file.ending, endings) || file.text.starts_with(start);
    };
    if (is({".off"}, "OFF")) {
        check_off(file);
    } else if (is({".bvh"}, "HIERARCHY")) {
        check_braces(file);
        check_counts_after({"Frames:"}, file);
    } else if (is({".md5mesh", ".md5anim", ".md5camera"}, "MD5Version")) {
        check_counts_after({"numJoints", "numMeshes", "numverts", "numtris", "numweights", "vert",
                            "tri", "weight", "numFrames", "numAnimatedComponents", "numCuts"},
                           file);
    } else if (is({".ac", ".acc", ".ac3d"}, "AC3D")) {
        check_counts_after({"numvert", "numsurf", "refs", "kids"}, file);
        check_ac3d_depth(file);
    } else if (file.ending == ".dxf") {
        check_dxf(file);
    } else if (file.ending == ".smd") {
        check_smd(file);
    } else if (is({".ase", ".ask"}, "*3DSMAX_ASCIIEXPORT")) {
        check_braces(file);
        check_counts_after({"*MATERIAL_COUNT", "*NUMSUBMTLS", "*MESH_NUMVERTEX", "*MESH_NUMFACES",
                            "*MESH_NUMTVERTEX", "*MESH_NUMTVFACES", "*MESH_NUMCVERTEX",
                            "*MESH_NUMCVFACES", "*MESH_NUMBONE"},
                           file);
    } else if (file.text.starts_with("xof ") && file.text.substr(0, 12).ends_with("txt ")) {
        check_braces(file);
        check_directx(file);
    } else if (file.ending == ".ogex") {
        check_braces(file);
    }
}

}  // namespace

void check_file(const Candidate& file, Budget& budget) {
    check_xml(file, budget);
    check_fbx(file, budget);
    check_ply(file);
    check_other_text(file);
}

}  // namespace xgfx::importing::assimp
