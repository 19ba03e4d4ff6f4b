#include "import/sample_files.hpp"

#include "support/drawing.hpp"

namespace test {

using nlohmann::json;

tools::GltfWriter gltf_triangle() {
    tools::GltfWriter file;
    const int positions =
        file.add_accessor(std::vector<glm::vec3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
    file.document["meshes"][0]["primitives"][0]["attributes"]["POSITION"] = positions;
    file.add("nodes", {{"name", "Thing"}, {"mesh", 0}});
    return file;
}

json& first_primitive(tools::GltfWriter& file) {
    return file.document["meshes"][0]["primitives"][0];
}

void add_animation(tools::GltfWriter& file, const char* path, const std::vector<float>& times,
                   int output, const char* interpolation) {
    json animation;
    animation["samplers"][0] = {
        {"input", file.add_accessor(times)}, {"output", output}, {"interpolation", interpolation}};
    animation["channels"][0] = {{"sampler", 0}, {"target", {{"node", 0}, {"path", path}}}};
    file.add("animations", animation);
}

xgfx::Model import_glb(const tools::GltfWriter& file, const xgfx::ImportOptions& options) {
    return xgfx::import_model(file.glb(), "test.glb", options);
}

tools::GltfWriter gltf_cube() {
    xgfx::Tile cube = box_tile();
    for (glm::vec3& position : cube.positions) {
        position.y += 0.5F;
    }
    tools::GltfWriter file = gltf_triangle();
    first_primitive(file) = {{"attributes", {{"POSITION", file.add_accessor(cube.positions)}}},
                             {"indices", file.add_accessor<std::uint32_t>(cube.indices)}};
    add_animation(file, "translation", {0, 4},
                  file.add_accessor(std::vector<glm::vec3>{{0, 0, 0}, {0, 2, 0}}));
    return file;
}

// A second is 46,186,158,000 of FBX's ticks.
std::string fbx_cube(const std::string& more_objects, const std::string& more_connections) {
    return R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
    FBXVersion: 7400
}
GlobalSettings: {
    Properties70: {
        P: "UpAxis", "int", "Integer", "",2
        P: "UpAxisSign", "int", "Integer", "",1
        P: "FrontAxis", "int", "Integer", "",1
        P: "FrontAxisSign", "int", "Integer", "",-1
        P: "CoordAxis", "int", "Integer", "",0
        P: "CoordAxisSign", "int", "Integer", "",1
        P: "UnitScaleFactor", "double", "Number", "",1
        P: "TimeMode", "enum", "", "",6
    }
}
Objects: {
    Geometry: 1, "Geometry::Cube", "Mesh" {
        Vertices: *24 {
            a: -50,-50,0,50,-50,0,50,50,0,-50,50,0,-50,-50,100,50,-50,100,50,50,100,-50,50,100
        }
        PolygonVertexIndex: *24 {
            a: 0,3,2,-2,4,5,6,-8,0,1,5,-5,1,2,6,-6,2,3,7,-7,3,0,4,-8
        }
        LayerElementMaterial: 0 {
            MappingInformationType: "AllSame"
            ReferenceInformationType: "IndexToDirect"
            Materials: *1 {
                a: 0
            }
        }
        Layer: 0 {
            LayerElement: {
                Type: "LayerElementMaterial"
                TypedIndex: 0
            }
        }
    }
    Model: 2, "Model::Thing", "Mesh" {
        Properties70: {
            P: "team", "KString", "", "U", "red"
        }
    }
    AnimationStack: 3, "AnimStack::Rise", "" {
        Properties70: {
            P: "LocalStart", "KTime", "Time", "",46186158000
            P: "LocalStop", "KTime", "Time", "",230930790000
        }
    }
    AnimationLayer: 4, "AnimLayer::Base", "" {
    }
    AnimationCurveNode: 5, "AnimCurveNode::T", "" {
    }
    AnimationCurve: 6, "AnimCurve::", "" {
        KeyTime: *2 {
            a: 46186158000,230930790000
        }
        KeyValueFloat: *2 {
            a: 0,200
        }
    }
)" + more_objects +
           R"(
}
Connections: {
    C: "OO",2,0
    C: "OO",1,2
    C: "OO",4,3
    C: "OO",5,4
    C: "OP",5,2, "Lcl Translation"
    C: "OP",6,5, "d|Z"
)" + more_connections +
           "\n}\n";
}

std::string collada_cube() {
    return R"(<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="cube"><mesh>
  <source id="points">
    <float_array id="numbers" count="24">-50 -50 0 50 -50 0 50 50 0 -50 50 0 -50 -50 100 50 -50 100 50 50 100 -50 50 100</float_array>
    <technique_common><accessor source="#numbers" count="8" stride="3">
      <param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
    </accessor></technique_common>
  </source>
  <vertices id="corners"><input semantic="POSITION" source="#points"/></vertices>
  <polylist count="6"><input semantic="VERTEX" source="#corners" offset="0"/>
    <vcount>4 4 4 4 4 4</vcount><p>0 3 2 1 4 5 6 7 0 1 5 4 1 2 6 5 2 3 7 6 3 0 4 7</p>
  </polylist>
</mesh></geometry></library_geometries>
<library_animations><animation id="rise">
  <source id="times"><float_array id="t" count="2">0 4</float_array>
    <technique_common><accessor source="#t" count="2"><param name="TIME" type="float"/></accessor></technique_common>
  </source>
  <source id="heights"><float_array id="h" count="2">0 200</float_array>
    <technique_common><accessor source="#h" count="2"><param name="Z" type="float"/></accessor></technique_common>
  </source>
  <sampler id="line"><input semantic="INPUT" source="#times"/><input semantic="OUTPUT" source="#heights"/></sampler>
  <channel source="#line" target="node-7/place.Z"/>
</animation></library_animations>
<library_visual_scenes><visual_scene id="scene">
  <node id="node-6" name="Marker"/>
  <node id="node-7" name="Thing"><translate sid="place">0 0 0</translate><instance_geometry url="#cube"/></node>
</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>
)";
}

tools::GltfWriter gltf_with_texture(const std::string& reference, tools::GltfWriter file) {
    file.add("images", {{"uri", reference}});
    file.add("textures", {{"source", 0}});
    file.document["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
    first_primitive(file)["material"] = 0;
    return file;
}

std::string fbx_with_texture(const std::string& reference, const std::string& video) {
    return fbx_cube(R"(
    Material: 20, "Material::Skin", "" {
        ShadingModel: "lambert"
    }
    Texture: 21, "Texture::Skin", "" {
        RelativeFilename: ")" +
                        reference + "\"\n    }\n" + video,
                    R"(
    C: "OO",20,2
    C: "OP",21,20, "DiffuseColor"
)" + std::string(video.empty() ? "" : R"(C: "OO",22,21)"));
}

std::string collada_with_texture(const std::string& reference) {
    const std::string libraries = R"(<library_images><image id="map"><init_from>)" + reference +
                                  R"(</init_from></image></library_images>
<library_effects><effect id="effect"><profile_COMMON><technique sid="common">
  <lambert><diffuse><texture texture="map" texcoord="uv"/></diffuse></lambert>
</technique></profile_COMMON></effect></library_effects>
<library_materials><material id="skin"><instance_effect url="#effect"/></material></library_materials>
<library_geometries>)";
    std::string text = replaced(collada_cube(), "<library_geometries>", libraries);
    text = replaced(text, "<polylist ", R"(<polylist material="slot" )");
    return replaced(text, R"(<instance_geometry url="#cube"/>)",
                    R"(<instance_geometry url="#cube"><bind_material><technique_common>
    <instance_material symbol="slot" target="#skin"/>
  </technique_common></bind_material></instance_geometry>)");
}

std::string signed_by_blender(const std::string& text) {
    if (text.starts_with("; FBX")) {
        return replaced(text, "FBXVersion: 7400",
                        "FBXVersion: 7400\nCreator: \"Blender (stable FBX IO)\"");
    }
    return replaced(
        text, "<asset>",
        "<asset><contributor><authoring_tool>Blender 3.6</authoring_tool></contributor>");
}

xgfx::Model import_text(std::string_view text, const char* name) {
    return xgfx::import_model(xcore::bytes_of(text), name);
}

xcore::Aabb posed_box(const xgfx::Model& model, std::optional<float> time) {
    xgfx::Scene scene;
    const xgfx::Node instance = scene.add(model);
    if (time) {
        scene.animux(instance).play(model.clips()[0], {.mode = xanim::PlayMode::hold});
        scene.update(*time);
    }
    return box_round(scene.triangles(instance));
}

xcore::Bytes png_of(std::uint32_t rgba) {
    return mingl::encode_png(image_of({1, 1}, {rgba}));
}

std::string base64(xcore::ByteView bytes) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const auto byte = [&](std::size_t index) {
        return index < bytes.size() ? static_cast<unsigned>(bytes[index]) : 0U;
    };
    std::string text;
    for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
        text += digits[(byte(bit / 8) << 8U | byte(bit / 8 + 1)) >> (10 - bit % 8) & 63U];
    }
    text.resize((text.size() + 3) / 4 * 4, '=');
    return text;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    REQUIRE(text.find(from) != std::string::npos);
    for (auto place = text.find(from); place != std::string::npos;
         place = text.find(from, place + to.size())) {
        text.replace(place, from.size(), to);
    }
    return text;
}

}  // namespace test
