// Places a vertex of a terrain's tile, on its way from the next coarser level to its own. This is
// geomorphing, as in Hoppe, "Smooth View-Dependent Level-of-Detail Control and its Application to
// Terrain Rendering" (1998).

#ifdef XE_FROM_DISPLACED_TERRAIN
#define v_position v_corner_position
#define v_normal v_corner_normal
#define v_color v_corner_color
#define v_uvs v_corner_uvs
out vec3 v_corner_rest;  // Where it is before the material's function moves it.
#endif

#include "surface_vertex.glsl"

uniform vec2 u_terrain_size;
// How much of the way a vertex has still to go: inside the tile, and on each of its edges.
uniform float u_coarseness;
uniform vec4 u_edge_coarseness;

in vec4 a_custom1;  // The way to where the coarser level has it, and its edge, or 4 for none.
in vec2 a_custom2;  // The same way for the X and Z of its normal.

void main() {
    float coarseness = a_custom1.w < 4.0 ? u_edge_coarseness[int(a_custom1.w) & 3] : u_coarseness;
    xe_Vertex vertex = xe_posed_vertex();
    vertex.position += a_custom1.xyz * coarseness;
    vertex.normal.xz += a_custom2 * coarseness;
    xe_pass_on_attributes();
    v_uvs.xy += a_custom1.xz * coarseness / u_terrain_size;
    xe_emit(xe_placed(vertex, u_time));
#ifdef XE_FROM_DISPLACED_TERRAIN
    v_corner_rest = vertex.position - u_eye;
#endif
}
