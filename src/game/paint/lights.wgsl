// Adds one light to the light buffer.

#import sightline::lighting::{stage, wave}

struct Vertex {
    // x and y on the field, and the width of a hard edge.
    @location(0) place: vec3<f32>,
    // The inner and outer distances, and how many rings there are in a unit.
    @location(1) extent: vec3<f32>,
    // From the light's source.
    @location(2) offset: vec2<f32>,
    // Its strength, its warmth, and 1 for a soft pool or 0 for a beam.
    @location(4) power: vec4<f32>,
};

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) @interpolate(flat) extent: vec4<f32>,
    @location(1) @interpolate(flat) kind: vec2<f32>,
    // The offset, and the strength.
    @location(2) @interpolate(linear) ray: vec3<f32>,
};

@vertex
fn vertex(in: Vertex) -> Fragment {
    let clip = 2.0 * (in.place.xy - stage.area.xy) / stage.area.zw - 1.0;
    let extent = vec4(in.extent, 1.0 / in.place.z);
    return Fragment(vec4(clip, 0.5, 1.0), extent, in.power.yz, vec3(in.offset, in.power.x));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let distance = max(length(in.ray.xy), 0.001);
    let away = in.ray.xy / distance;
    let depth = min(in.extent.y - distance, distance - in.extent.x);

    // A beam is brightest near its lamp, and is streaked by flaws in the lens.
    let nearness = 1.0 / (1.0 + distance * distance / 8000.0);
    let streaks = wave(away.x * 7.0 + away.y * 4.3) * wave(away.y * 9.7 - away.x * 5.9);
    let rings = 0.84 + 0.16 * smoothstep(0.3, 0.7, wave(distance * in.extent.z));
    let beam = saturate(depth * in.extent.w + 0.5) * saturate(distance / 14.0 - 0.4) * rings
        * (0.48 + 2.5 * nearness) * (0.82 + 0.75 * streaks);

    let inward = saturate(1.0 - distance / in.extent.y);
    let strength = in.ray.z * mix(beam, inward * inward, in.kind.y);
    let warmth = max(in.kind.x + (0.1 - 0.85 * nearness) * (1.0 - in.kind.y), -1.0);
    return strength * vec4(1.0, -away, warmth);
}
