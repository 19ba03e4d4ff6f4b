// The lamps, decals and probes that reach the pixel's cell of the view. LightGrid describes the texels.

uniform sampler2D u_grid;
uniform vec2 u_grid_depths;  // Zero if there is no grid.

// Where the cell's lamps, its decals and its probes start in the lists, and where those end.
uvec4 xe_cell;

vec4 xe_grid_texel(uint texel) {
    return texelFetch(u_grid, ivec2(texel % XE_TEXELS_PER_LINE, texel / XE_TEXELS_PER_LINE), 0);
}

void xe_find_cell() {
    xe_cell = uvec4(0u);
    if (u_grid_depths.y == 0.0) {
        return;
    }
    vec4 clip = u_to_clip * vec4(v_position.xyz, 1.0);
    float deep = sqrt(max((xe_depth() - u_grid_depths.x) * u_grid_depths.y, 0.0));
    vec3 cells = XE_LIGHT_CELLS;
    vec3 cell = floor(clamp(vec3(clip.xy / clip.w * 0.5 + 0.5, deep) * cells, vec3(0.0), cells - 1.0));
    xe_cell = uvec4(xe_grid_texel(uint((cell.z * cells.y + cell.y) * cells.x + cell.x)));
}

// The first texel of what an entry of the lists stands for.
uint xe_listed(uint entry) {
    return uint(xe_grid_texel(entry / 4u)[entry % 4u]);
}

// The matrix whose rows are three texels. It multiplies a vector that is to its left.
mat3x4 xe_grid_matrix(uint first) {
    return mat3x4(xe_grid_texel(first), xe_grid_texel(first + 1u), xe_grid_texel(first + 2u));
}
