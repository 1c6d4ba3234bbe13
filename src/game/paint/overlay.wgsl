// Draws the shapes of a `Canvas`. Every shape is the part of its triangles that lies between two
// distances from a line segment. That one rule gives discs, rings, strokes, glows and the bands of
// a fan, all with anti-aliased edges.

#import bevy_sprite::mesh2d_view_bindings::view

struct Vertex {
    // The position on the field, and then the width of the soft edge.
    @location(0) position: vec3<f32>,
    // Half the segment's length, and then the inner and outer distances.
    @location(1) shape: vec3<f32>,
    // The offset from the segment's midpoint, along it and across it.
    @location(2) offset: vec2<f32>,
    @location(4) color: vec4<f32>,
};

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) @interpolate(flat) shape: vec4<f32>,
    @location(1) @interpolate(linear) offset: vec2<f32>,
    @location(2) @interpolate(linear) color: vec4<f32>,
};

@vertex
fn vertex(in: Vertex) -> Fragment {
    let clip = view.clip_from_world * vec4(in.position.xy, 0.0, 1.0);
    return Fragment(clip, vec4(in.shape, 1.0 / in.position.z), in.offset, in.color);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let distance = length(vec2(max(abs(in.offset.x) - in.shape.x, 0.0), in.offset.y));
    let depth = min(in.shape.z - distance, distance - in.shape.y);
    return vec4(in.color.rgb, in.color.a * smoothstep(-0.6, 0.6, depth * in.shape.w));
}
