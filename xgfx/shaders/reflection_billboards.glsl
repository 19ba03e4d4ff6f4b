// Intersects a ray with textured rectangles (Mittring and Dudash, "The Technology Behind the DirectX 11
// Unreal Engine 'Samaritan' Demo", 2011). The ray is a thin cone, whose width picks the mip level and
// softens the edges.

// For each: the planes in view space that give U, V and the height over it, and then its colour.
uniform vec4 u_billboards[4 * 8];
uniform int u_billboard_count;
uniform int u_double_sided;  // A bit for each.
uniform sampler2D u_image0, u_image1, u_image2, u_image3, u_image4, u_image5, u_image6, u_image7;

void add_billboard(inout Hit sum, Ray ray, int index, sampler2D image) {
    if (index >= u_billboard_count) {
        return;
    }
    vec4 u_plane = u_billboards[4 * index];
    vec4 v_plane = u_billboards[4 * index + 1];
    vec4 plane = u_billboards[4 * index + 2];
    float height = dot(plane, vec4(ray.origin, 1.0));
    float approach = -dot(plane.xyz, ray.way);
    bool shows = height > 0.0 || (u_double_sided >> index & 1) != 0;
    // A surface that lies in the billboard, such as the sign that it stands for, does not mirror it.
    if (!shows || height * approach < 1e-9 || abs(height) < 0.5 * ray.width) {
        return;
    }
    float travelled = height / approach;
    vec4 point = vec4(ray.origin + ray.way * travelled, 1.0);
    vec2 uv = vec2(dot(u_plane, point), dot(v_plane, point));
    vec2 footprint = (ray.width + ray.spread * travelled) * vec2(length(u_plane.xyz), length(v_plane.xyz));
    vec2 covered = smoothstep(-footprint, footprint, uv) - smoothstep(-footprint, footprint, uv - 1.0);
    if (covered.x * covered.y > 0.0) {
        vec2 texels = footprint * vec2(textureSize(image, 0));
        vec4 color = u_billboards[4 * index + 3] * textureLod(image, uv, log2(max(texels.x, texels.y)));
        color = mix(vec4(0.0), min(color, vec4(vec3(60000.0), 1.0)), greaterThan(color, vec4(0.0)));
        merge(sum, Hit(vec4(color.rgb, 1.0) * (color.a * covered.x * covered.y), travelled));
    }
}

void add_billboards(inout Hit sum, Ray ray) {
    add_billboard(sum, ray, 0, u_image0);
    add_billboard(sum, ray, 1, u_image1);
    add_billboard(sum, ray, 2, u_image2);
    add_billboard(sum, ray, 3, u_image3);
    add_billboard(sum, ray, 4, u_image4);
    add_billboard(sum, ray, 5, u_image5);
    add_billboard(sum, ray, 6, u_image6);
    add_billboard(sum, ray, 7, u_image7);
}
