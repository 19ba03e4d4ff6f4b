// OBJ with its MTL file, and Collada, PLY and STL. The input's start tells the format. An OBJ
// model comes first in its input, and its library follows from the first "newmtl".

#include <xcore/error.hpp>
#include <xgfx/import.hpp>

#include "fuzz/play_model.hpp"

namespace fuzz {
namespace {

xgfx::Model import_input(xcore::ByteView input) {
    const std::string_view text = xcore::text_of(input);
    const std::size_t library = text.find("newmtl");
    if (library != std::string_view::npos) {
        const std::filesystem::path path = scratch_file("fuzz.mtl", input.subspan(library));
        return xgfx::import_model(input.first(library), path.parent_path() / "fuzz.obj");
    }
    const char* name = text.starts_with('<') ? "fuzz.dae" : "fuzz.obj";
    name = text.starts_with('p') ? "fuzz.ply" : name;
    return xgfx::import_model(input, text.starts_with('s') ? "fuzz.stl" : name);
}

bool run_model(xcore::ByteView input) {
    return import_and_play([&] { return import_input(input); });
}

constexpr std::string_view obj_seed = R"(# Blender 4.0
mtllib fuzz.mtl other.mtl
o Wall # a comment
v 0 0 0 1 0 0
v 4 0 0 0 1 0
v 4 4 .5
v 0 4 0
v 1 1 0
v 1 3 0
v 3 \
  3 0
vt 0 0.5
vn 0 0 1
usemtl Material #1
f 1/1/1 2/1/1 3/1/1
g window
s 1
f 1 2 3 4 1 5 6 7 5
usemtl glass
f -1//-1 -2//-1 -4//-1 -7//-1
l 1 2
newmtl Material #1
Kd 0.8
Ks 1 1 1
Ns 100
illum 3
map_Kd -s 2 2 -o 0.5 -clamp on a #b.png
newmtl glass
d 0.5
bump gone.png -bm 2
)";

constexpr std::string_view collada_seed =
    R"dae(<COLLADA><asset><unit meter="0.1"/><up_axis>Z_UP</up_axis></asset>
<library_lights><light id="l"><technique_common><spot><color>1 1 0</color></spot></technique_common></light></library_lights>
<library_effects><effect id="e"><profile_COMMON><technique><phong><diffuse><color>1 0 0 1</color></diffuse>
<transparency><float>0.5</float></transparency></phong></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>
<library_geometries><geometry id="g"><mesh>
<source id="p"><float_array>0 0 0 4 0 0 4 4 0 0 4 1 1 1 0 1 2 0 2 2 0</float_array>
<technique_common><accessor count="7" stride="3"/></technique_common></source>
<vertices><input semantic="POSITION" source="#p"/></vertices>
<polygons><input semantic="VERTEX"/><ph><p>0 1 2 3</p><h>4 5 6</h></ph></polygons>
<polylist count="2"><input semantic="VERTEX"/><input semantic="NORMAL" source="#p" offset="1"/>
<vcount>3 4</vcount><p>0 1 1 1 2 1 0 2 1 2 4 2 3 2</p></polylist>
<tristrips><input semantic="VERTEX"/><input semantic="TEXCOORD" source="#p"/><p>0 1 3 2</p></tristrips>
</mesh></geometry></library_geometries>
<library_controllers><controller id="o"><morph source="#g"><source id="n"><Name_array>g</Name_array></source>
<source id="w"><float_array>0.5 1</float_array></source>
<targets><input semantic="MORPH_TARGET" source="#n"/><input semantic="MORPH_WEIGHT" source="#w"/></targets></morph></controller>
<controller id="c"><skin source="#o"><source id="b"><float_array>1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</float_array>
<technique_common><accessor count="1" stride="16"/></technique_common></source>
<joints><input semantic="JOINT" source="#n"/><input semantic="INV_BIND_MATRIX" source="#b"/></joints>
<vertex_weights><input semantic="WEIGHT" source="#w" offset="1"/><vcount>1 2 0 0 0 0 0</vcount><v>0 1 0 0 -1 0</v></vertex_weights>
</skin></controller></library_controllers>
<library_animations><animation id="a"><source id="t"><float_array>0 1 2</float_array></source>
<source id="v"><float_array>0 200 30</float_array></source><source id="k"><Name_array>BEZIER STEP</Name_array></source>
<sampler id="s"><input semantic="INPUT" source="#t"/><input semantic="OUTPUT" source="#v"/><input semantic="INTERPOLATION" source="#k"/>
<input semantic="IN_TANGENT" source="#t"/><input semantic="OUT_TANGENT" source="#v"/></sampler>
<channel source="#s" target="j/r.ANGLE"/><channel source="#s" target="w(0)"/></animation></library_animations>
<library_animation_clips><animation_clip start="0.5" end="2"><instance_animation url="#a"/></animation_clip></library_animation_clips>
<library_visual_scenes><visual_scene><node id="j" sid="g"><rotate sid="r">0 0 1 0</rotate><translate>1 2 3</translate>
<instance_light url="#l"/></node><node><lookat>0 0 5 0 0 0 0 1 0</lookat><instance_node url="#j"/>
<instance_controller url="#c"><skeleton>#j</skeleton><bind_material><technique_common><instance_material target="#m"/>
</technique_common></bind_material></instance_controller></node></visual_scene></library_visual_scenes></COLLADA>)dae";

std::vector<xcore::Bytes> model_seeds() {
    const std::string_view ply_header =
        " 1.0\nelement vertex 4\nproperty uchar x\nproperty uchar y\nproperty uchar red\n"
        "element face 1\nproperty list uchar uchar vertex_indices\n"
        "property list uchar uchar texcoord\nend_header\n";
    xcore::ByteWriter ply;
    ply.write_bytes(to_bytes(xcore::concat("ply\nformat binary_little_endian", ply_header)));
    for (const int byte : {0, 0, 9, 4, 0, 9, 1, 1, 9, 0, 4, 9, 4, 0, 1, 2, 3, 0}) {
        ply.write(static_cast<std::uint8_t>(byte));
    }
    xcore::ByteWriter stl;
    stl.write_bytes(to_bytes("solid COLOR="));
    stl.pad_to(80);
    stl.write(std::uint32_t{1});
    for (const float number : {0.F, 0.F, 1.F, 0.F, 0.F, 0.F, 1.F, 0.F, 0.F, 0.F, 1.F, 0.F}) {
        stl.write(number);
    }
    stl.write(std::uint16_t{31});
    return {to_bytes(obj_seed),
            to_bytes(collada_seed),
            to_bytes(obj_seed.substr(0, obj_seed.find("newmtl"))),
            ply.bytes(),
            to_bytes(xcore::concat("ply\nformat ascii", ply_header,
                                   "0 0 9\n4 0 9\n1 1 9\n0 4 9\n4 0 1 2 3 8 0 0 1 0 1 1 0 1\n")),
            stl.bytes(),
            to_bytes("solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\n"
                     "vertex 0 1 0\nendloop\nendfacet\nendsolid a\n")};
}

}  // namespace

Target obj_target() {
    return {run_model, model_seeds};
}

}  // namespace fuzz
