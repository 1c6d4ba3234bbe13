// Code that the shaders share: the uniforms of lighting.rs, the light buffer, and tone mapping.

#define_import_path sightline::lighting

struct Lighting {
    sky: vec3<f32>,
    dawn: f32,
    moon: vec3<f32>,
    exposure: f32,
    mist: vec3<f32>,
    ambient_time: f32,
    effect_time: f32,
};

struct Stage {
    lighting: Lighting,
    area: vec4<f32>,
    pixel: f32,
};

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> stage: Stage;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var light_buffer: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var light_sampler: sampler;

// The total lamplight that falls on one point of the ground.
struct Lamplight {
    // The colour of the light at a strength of 1.
    color: vec3<f32>,
    strength: f32,
    // The direction to the source. With a single source, its length is the strength.
    toward: vec2<f32>,
};

// Samples the light buffer at `point` on the field.
fn lamplight_at(point: vec2<f32>) -> Lamplight {
    let uv = (point - stage.area.xy) / stage.area.zw;
    let sum = textureSampleLevel(light_buffer, light_sampler, vec2(uv.x, 1.0 - uv.y), 0.0);
    let warmth = clamp(sum.w / max(sum.x, 0.001), -1.0, 1.0);
    // The sum is compressed, or overlapping cones would wash out a busy field.
    let compression = 1.0 / (0.74 + 0.7 * sum.x);
    let color = vec3(1.0, 0.61 - 0.27 * warmth, 0.33 + warmth * (0.08 * warmth - 0.36));
    return Lamplight(color, max(sum.x, 0.0) * compression, sum.yz * compression);
}

// Returns how much daylight has reached `point`, from 0 to 1. Dawn sweeps in from the east.
fn daylight_at(point: vec2<f32>) -> f32 {
    let from_east = 1.0 - saturate((point.x - stage.area.x) / stage.area.z);
    return smoothstep(0.0, 1.0, 1.7 * stage.lighting.dawn - 0.7 * from_east);
}

// Applies a filmic tone curve. Very bright colours stay above 1, so that they bloom.
fn tone_map(color: vec3<f32>) -> vec3<f32> {
    let curved = color * (2.51 * color + 0.19) / (color * (2.43 * color + 0.59) + 0.14);
    return min(curved, vec3(1.0)) + 0.4 * max(color - 2.0, vec3(0.0));
}

// Decodes two values from -1 to 1 that `to_unsigned` in material.rs stored.
fn from_signed(stored: vec2<f32>) -> vec2<f32> {
    return (stored * 255.0 - 128.0) / 127.0;
}

// Returns the upward unit normal whose x and y are `slope`.
fn normal_from(slope: vec2<f32>) -> vec3<f32> {
    return vec3(slope, sqrt(saturate(1.0 - dot(slope, slope))));
}

// A triangle wave that goes from 1 to 0 and back in each unit of `x`. It is far cheaper than a sine
// on a software renderer.
fn wave(x: f32) -> f32 {
    return abs(2.0 * fract(x) - 1.0);
}
