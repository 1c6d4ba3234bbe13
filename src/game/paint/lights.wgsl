// Adds lights to the light buffer. lights.rs describes what the buffer holds.

#import sightline::lighting::{stage, wave}

struct Vertex {
    // The position on the field, and then the width of a hard edge.
    @location(0) position: vec3<f32>,
    // The inner and outer distances, and then the number of rings in one field unit.
    @location(1) extent: vec3<f32>,
    // The offset from the light's source.
    @location(2) offset: vec2<f32>,
    // The strength, the warmth, and then 1 for a soft light or 0 for a cone.
    @location(4) emission: vec4<f32>,
};

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) @interpolate(flat) extent: vec4<f32>,
    @location(1) @interpolate(flat) kind: vec2<f32>,
    // The offset from the source, and then the strength.
    @location(2) @interpolate(linear) ray: vec3<f32>,
};

@vertex
fn vertex(in: Vertex) -> Fragment {
    let clip = 2.0 * (in.position.xy - stage.area.xy) / stage.area.zw - 1.0;
    let extent = vec4(in.extent, 1.0 / in.position.z);
    return Fragment(vec4(clip, 0.5, 1.0), extent, in.emission.yz, vec3(in.offset, in.emission.x));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let distance = max(length(in.ray.xy), 0.001);
    let away = in.ray.xy / distance;
    let depth = min(in.extent.y - distance, distance - in.extent.x);

    // A cone is brightest near its lamp, and is streaked as if by flaws in the lens.
    let nearness = 1.0 / (1.0 + distance * distance / 8000.0);
    let streaks = wave(away.x * 7.0 + away.y * 4.3) * wave(away.y * 9.7 - away.x * 5.9);
    let rings = 0.84 + 0.16 * smoothstep(0.3, 0.7, wave(distance * in.extent.z));
    let cone = saturate(depth * in.extent.w + 0.5) * saturate(distance / 14.0 - 0.4) * rings
        * (0.48 + 2.5 * nearness) * (0.82 + 0.75 * streaks);

    let inward = saturate(1.0 - distance / in.extent.y);
    let strength = in.ray.z * mix(cone, inward * inward, in.kind.y);
    let warmth = max(in.kind.x + (0.1 - 0.85 * nearness) * (1.0 - in.kind.y), -1.0);
    return strength * vec4(1.0, -away, warmth);
}
