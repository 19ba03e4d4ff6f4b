// The limits of docs/limits.md for models.

#include "import/refusal.hpp"
#include "import/sample_files.hpp"

using namespace test;
using namespace std::string_literals;
using nlohmann::json;
using xcore::concat;

namespace {

constexpr int deepest = 1024;

// Reading a file to find its fault may take memory in proportion to it.
void check_refused(const std::string& file, const char* name, const std::string& cause) {
    INFO(name << ": " << file.substr(0, 200));
    check_refusal([&] { static_cast<void>(import_text(file, name)); }, cause,
                  mebibyte + 32 * file.size());
}

void check_refused(const tools::GltfWriter& file, const std::string& cause,
                   std::size_t most_bytes) {
    const xcore::Bytes bytes = file.glb();
    check_refusal([&] { static_cast<void>(xgfx::import_model(bytes, "test.glb")); }, cause,
                  most_bytes);
}

std::string gltf_chain(int nodes) {
    return R"({"asset": {"version": "2.0"}, "nodes": [)" +
           joined(nodes - 1,
                  [](int node) { return concat(R"({"children": [)", node + 1, "]}, "); }) +
           "{}]}";
}

// Each node is the child of the one before, `times` over.
std::string fbx_chain(int nodes, int times = 1) {
    const auto model = [](int node) {
        return concat("Model: ", 100 + node, ", \"Model::n", node, "\", \"Null\" {\n}\n");
    };
    const auto link = [times](int node) {
        return repeated(times,
                        concat("C: \"OO\",", 100 + node, ",", node == 0 ? 0 : 99 + node, "\n"));
    };
    return fbx_cube(joined(nodes, model), joined(nodes, link));
}

std::string collada_with_nodes(const std::string& nodes, const std::string& library = "") {
    return replaced(replaced(collada_cube(), R"(<node id="node-6" name="Marker"/>)", nodes),
                    "<library_visual_scenes>",
                    "<library_nodes>" + library + "</library_nodes><library_visual_scenes>");
}

std::string collada_chain(int nodes) {
    return collada_with_nodes(repeated(nodes, "<node>") + repeated(nodes, "</node>"));
}

// Each node instances the next, `times` over.
std::string collada_instances(int nodes, int times) {
    return collada_with_nodes(
        R"(<node><instance_node url="#n0"/></node>)", joined(nodes, [times](int node) {
            return concat("<node id=\"n", node, "\">",
                          repeated(times, concat("<instance_node url=\"#n", node + 1, "\"/>")),
                          "</node>");
        }));
}

/// Writes records of binary FBX, each inside those that are open.
class BinaryFbx {
public:
    void open(std::string_view name, std::uint32_t count = 0, const std::string& values = "") {
        starts_.push_back(text_.size());
        text_ += concat(word(0), word(count), word(values.size()), static_cast<char>(name.size()),
                        name, values);
    }

    void close() {
        text_.append(13, '\0');
        text_.replace(starts_.back(), 4, word(text_.size()));
        starts_.pop_back();
    }

    [[nodiscard]] std::string finish() {
        while (!starts_.empty()) {
            close();
        }
        return text_ + std::string(13, '\0');
    }

    static std::string word(std::size_t number) {
        xcore::ByteWriter writer;
        writer.write(static_cast<std::uint32_t>(number));
        return std::string(xcore::text_of(writer.bytes()));
    }

    static std::string id(int number) { return "L" + word(number) + word(0); }

private:
    std::string text_ = "Kaydara FBX Binary  \0\x1A\0"s + word(7400);
    std::vector<std::size_t> starts_;
};

std::string binary_fbx_chain(int nodes) {
    const auto text = [](const std::string& value) {
        return "S" + BinaryFbx::word(value.size()) + value;
    };
    BinaryFbx file;
    file.open("FBXHeaderExtension");
    file.open("FBXVersion", 1, "I" + BinaryFbx::word(7400));
    file.close();
    file.close();
    file.open("Objects");
    for (int node = 1; node <= nodes; ++node) {
        file.open("Model", 3, BinaryFbx::id(node) + text(concat("n", node)) + text("Null"));
        file.open("Properties70");
        file.close();
        file.close();
    }
    file.close();
    file.open("Connections");
    for (int node = 1; node <= nodes; ++node) {
        file.open("C", 3, text("OO") + BinaryFbx::id(node) + BinaryFbx::id(node - 1));
        file.close();
    }
    return file.finish();
}

json zeros(int count, const char* type) {
    return {{"componentType", 5126}, {"count", count}, {"type", type}};
}

}  // namespace

TEST_CASE("A small file that claims four billion of something is refused") {
    const auto gltf = [](std::int64_t count) {
        return concat(R"({"asset":{"version":"2.0"},"meshes":[{"primitives":[{"attributes":)",
                      R"({"POSITION":0}}]}],"accessors":[{"componentType":5126,"type":"VEC3",)",
                      R"("count":)", count, "}]}");
    };
    check_refused(gltf(4'000'000'000), "a.gltf", "'count' is 4000000000");
    check_refused(gltf(2'000'000'000), "a.gltf", "2000000000 elements");
    check_refused(gltf(3'000'000), "a.gltf", "with its vertices");

    for (const std::string count : {"4000000000", "200000000"}) {
        check_refused(replaced(fbx_cube(), "*24", "*" + count), "a.fbx", count);
        BinaryFbx fbx;
        fbx.open("Vertices", 1,
                 "d" + BinaryFbx::word(std::stoul(count)) + BinaryFbx::word(1) +
                     BinaryFbx::word(2) + "xx");
        check_refused(fbx.finish(), "binary.fbx", count);

        for (const char* attribute : {R"(count="24")", R"(count="6")", R"(count="8")"}) {
            check_refused(replaced(collada_cube(), attribute, "count=\"" + count + "\""), "a.dae",
                          " values");
        }
        check_refused(replaced(collada_cube(), "<vcount>4", "<vcount>" + count), "a.dae", "claims");
        check_refused(replaced(collada_cube(), R"(offset="0")", "offset=\"" + count + "\""),
                      "a.dae", "offset");
    }
    check_refused("v 0 0 0\nv 1 0 0\nf 1 2 2000000000\n", "a.obj", "index out of range");
    check_refused(std::string(80, ' ') + BinaryFbx::word(4'000'000'000) + std::string(100, '\0'),
                  "a.stl", "a.stl");
}

TEST_CASE("Nodes load at the greatest depth, and a chain of 100,000 is refused") {
    const LogCapture log;
    const std::map<std::string, std::string (*)(int)> chains{
        {"a.gltf", gltf_chain},
        {"a.fbx", [](int nodes) { return fbx_chain(nodes); }},
        {"binary.fbx", binary_fbx_chain},
        {"a.dae", collada_chain},
        {"instances.dae", [](int nodes) { return collada_instances(nodes - 1, 1); }}};
    for (const auto& [name, chain] : chains) {
        CAPTURE(name);
        CHECK(import_text(chain(deepest), name.c_str()).nodes().size() >= deepest);
        check_refused(chain(deepest + 1), name.c_str(), "nested more than 1024 deep");
        check_refused(chain(100'000), name.c_str(), "nested more than");
    }
}

TEST_CASE("Text that is nested 100,000 deep is refused") {
    const auto nest = [](const std::string& open, const std::string& close) {
        return repeated(100'000, open) + repeated(100'000, close);
    };
    BinaryFbx fbx;
    for (int level = 0; level < 100'000; ++level) {
        fbx.open("a");
    }
    const std::map<std::string, std::string> files{
        {"a.gltf",
         R"({"asset": {"version": "2.0"}, "a\"]": "]]", "extras": )" + nest("[", "]") + "}"},
        {"a.fbx", fbx_cube(nest("a: \"}\" { ; }\n", "}\n"))},
        {"binary.fbx", fbx.finish()},
        {"a.dae",
         "<!--" + std::string(5000, ' ') + "--><COLLADA>" + nest("<a>", "</a>") + "</COLLADA>"}};
    for (const auto& file : files) {
        INFO(file.first);
        check_refusal([&] { static_cast<void>(import_text(file.second, file.first.c_str())); },
                      "nested more than");
    }
}

TEST_CASE("Nodes that double at each level, or form a cycle, are refused") {
    const LogCapture log;
    check_refused(fbx_chain(40, 2), "a.fbx", "more than 4000000 nodes");
    check_refused(fbx_chain(19, 2), "a.fbx", "with its nodes");
    check_refused(collada_instances(40, 2), "a.dae", "more than 4000000 nodes");
    check_refused(collada_instances(19, 2), "a.dae", "with its nodes");
    check_refused(fbx_cube("", "C: \"OO\",2,2"), "a.fbx", "cycle");
    for (const char* target : {"Loop", "scene"}) {
        check_refused(collada_with_nodes(concat(R"(<node name="Loop"><instance_node url="#)",
                                                target, R"("/></node>)")),
                      "a.dae", "cycle");
    }
}

TEST_CASE("A glTF file cannot multiply its data by naming it again and again") {
    tools::GltfWriter file = gltf_triangle();
    const auto copies = [](const json& value) { return json(std::vector(1000, value)); };
    constexpr std::size_t most = 16 * mebibyte;
    SECTION("as primitives") {
        first_primitive(file)["attributes"]["POSITION"] =
            file.add("accessors", zeros(90'000, "VEC3"));
        file.document["meshes"][0]["primitives"] = copies(first_primitive(file));
        check_refused(file, "with its vertices", most);
    }
    SECTION("as morph targets of flat faces") {
        first_primitive(file)["indices"] =
            file.add_accessor<std::uint8_t>(std::vector<std::uint8_t>(30'000));
        first_primitive(file)["targets"] = copies({{"POSITION", 0}});
        check_refused(file, "with its vertices", most);
    }
    SECTION("as channels") {
        add_animation(file, "scale", std::vector(10'000, 0.0F),
                      file.add("accessors", zeros(10'000, "VEC3")));
        json& channels = file.document["animations"][0]["channels"];
        channels = copies(channels[0]);
        check_refused(file, "with its keys", most);
    }
    SECTION("as buffers") {
        file.add_view(xcore::Bytes(mebibyte));
        file.document["buffers"] = std::vector(3000, json{{"byteLength", mebibyte}});
        check_refused(file, "with its buffers", most);
    }
    SECTION("as clips of many joints") {
        file.document["nodes"] = std::vector(5000, json::object());
        add_animation(file, "scale", {0}, file.add("accessors", zeros(1, "VEC3")));
        file.document["animations"] = copies(file.document["animations"][0]);
        check_refused(file, "with its clips", 4 * most);
    }
    SECTION("as a skin on many nodes") {
        file.add("skins", {{"joints", std::vector(10'000, 0)}});
        file.document["nodes"] = copies({{"mesh", 0}, {"skin", 0}});
        check_refused(file, "with its skins", most);
    }
    SECTION("as images") {
        const json view = file.document["bufferViews"][file.add_view(xcore::Bytes(100'000))];
        for (int index = 0; index < 100; ++index) {
            file.add("images",
                     {{"bufferView", file.add("bufferViews", view)}, {"mimeType", "image/png"}});
            file.add("textures", {{"source", index}});
            file.add("materials", {{"normalTexture", {{"index", index}}}});
        }
        const LogCapture log;
        check_refused(file, "with its images", most);
    }
    SECTION("as the keys of extras") {
        file.document["nodes"][0]["extras"][std::string(20'000, 'k')] = std::vector(20'000, 0);
        check_refused(file, "with its extras", 32 * most);
    }
}

TEST_CASE("A model with too many joints is refused") {
    tools::GltfWriter file = gltf_triangle();
    json& attributes = first_primitive(file)["attributes"];
    attributes["JOINTS_0"] = file.add_accessor<std::uint8_t>(std::vector(3, glm::u8vec4(0)));
    attributes["WEIGHTS_0"] = file.add_accessor(std::vector(3, glm::vec4(1, 0, 0, 0)));
    file.document["nodes"][0]["skin"] = 0;
    for (int joint = 0; joint < 65'536; ++joint) {
        file.document["skins"][0]["joints"].push_back(file.add("nodes", json::object()));
    }
    CHECK_ERROR(import_glb(file), too_large, "65536 joints; the limit is 65535");
}

TEST_CASE("A model file or a buffer of over 2 GiB is refused without being read") {
    TempFolder folder;
    const auto check_file = [](const std::filesystem::path& path) {
        check_refusal([&] { static_cast<void>(xgfx::import_model(path)); }, "limit is 2147483647");
    };
    check_file(hollow_file(folder, "huge.obj", 3000 * mebibyte));
    check_file(folder.write("small.gltf", gltf_cube().gltf("huge.obj")));
}

TEST_CASE("A scene file that names itself comes to an end") {
    TempFolder folder;
    const LogCapture log;
    const std::filesystem::path path =
        folder.write("self.lws", "LWSC\n3\nLoadObjectLayer 1 self.lws\n");
    CHECK(count_allocated_bytes([&] {
              static_cast<void>(error_from([&] {
                  static_cast<void>(xgfx::import_model(path, {.allow_rare_formats = true}));
              }));
          }) < 16 * mebibyte);
}
