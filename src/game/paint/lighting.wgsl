// The land by night, and the land in a cone of sight. Both are one texture of its true colours.
// `Lighting::shade` is the same on the CPU, less what moves.

#import bevy_sprite::mesh2d_view_bindings::view

struct Lighting {
    corner: vec2<f32>,
    size: vec2<f32>,
    moon: vec3<f32>,
    exposure: vec3<f32>,
    dawn: f32,
    time: f32,
};

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> lighting: Lighting;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var land: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var land_sampler: sampler;

fn land_uv(place: vec2<f32>) -> vec2<f32> {
    return (place - lighting.corner) / lighting.size;
}

// Alpha is 0 on water.
fn true_color(uv: vec2<f32>) -> vec4<f32> {
    let texel = textureSampleLevel(land, land_sampler, uv, 0.0);
    return vec4(texel.rgb * texel.rgb, texel.a);
}

fn grey_of(color: vec3<f32>) -> f32 {
    return dot(color, vec3(0.3, 0.55, 0.15));
}

// From 0 to 1 and back in each unit of `x`; far cheaper than a sine on a software renderer.
fn wave(x: f32) -> f32 {
    return abs(2.0 * fract(x) - 1.0);
}

#ifndef VERTEX_NORMALS

struct Ground {
    @builtin(position) clip: vec4<f32>,
    @location(0) @interpolate(linear) uv: vec2<f32>,
};

@vertex
fn vertex(@location(0) place: vec3<f32>) -> Ground {
    return Ground(view.clip_from_world * vec4(place, 1.0), land_uv(place.xy));
}

@fragment
fn fragment(in: Ground) -> @location(0) vec4<f32> {
    let ground = true_color(in.uv);
    let grey = grey_of(ground.rgb);
    let night = mix(vec3(grey), ground.rgb, 0.4) * lighting.moon;
    if lighting.dawn == 0.0 {
        return vec4(night, 1.0);
    }
    // The day comes in from the east in low shafts: violet at first, then rose, then gold.
    let across = in.uv.y * 4.3 + in.uv.x * 1.6;
    let shafts = smoothstep(0.1, 0.9, wave(across) * 0.6 + wave(across * 2.7) * 0.4);
    let east = saturate(in.uv.x * 0.85 - in.uv.y * 0.25 + 0.2 + 0.12 * shafts);
    let day = saturate(east + 1.1 * (lighting.dawn - 1.0));
    let early = mix(vec3(0.24, 0.36, 0.72), vec3(0.7, 0.55, 0.58), saturate(2.0 * day));
    let sun = mix(early, vec3(1.1, 0.95, 0.6), smoothstep(0.45, 1.0, day));
    let sheen = 0.03 + 0.1 * day * day + 0.25 * day * (1.0 - ground.a);
    let morning = (mix(vec3(grey), ground.rgb, 0.75 + 0.45 * day) * lighting.exposure.g + sheen) * sun;
    return vec4(mix(night, morning, 0.85 * min(lighting.dawn * 2.0, 1.0)), 1.0);
}

#else

// A fan, as in ink.wgsl.
struct Vertex {
    @location(0) place: vec3<f32>,
    @location(1) shape: vec3<f32>,
    @location(2) offset: vec2<f32>,
    @location(4) color: vec4<f32>,
};

struct Cone {
    @builtin(position) clip: vec4<f32>,
    @location(0) @interpolate(flat) shape: vec4<f32>,
    // From the eye, then in the land's texture.
    @location(1) @interpolate(linear) place: vec4<f32>,
    @location(2) @interpolate(linear) color: vec4<f32>,
};

@vertex
fn vertex(in: Vertex) -> Cone {
    let clip = view.clip_from_world * vec4(in.place.xy, 0.0, 1.0);
    let place = vec4(in.offset, land_uv(in.place.xy));
    return Cone(clip, vec4(in.shape, 1.0 / in.place.z), place, in.color);
}

@fragment
fn fragment(in: Cone) -> @location(0) vec4<f32> {
    let distance = max(length(in.place.xy), 0.001);
    let depth = min(in.shape.z - distance, distance - in.shape.y);
    var alpha = in.color.a * saturate(depth * in.shape.w + 0.5);
    if in.shape.x < 0.0 {
        // Rings of light with dusk between them.
        alpha *= 0.88 + 0.36 * smoothstep(0.6, 0.9, wave(distance / in.shape.x));
    }

    let ground = true_color(in.place.zw);
    let way = in.place.xy / distance;
    let rays = wave(way.x * 7.0 + way.y * 4.3) * wave(way.y * 9.7 - way.x * 5.9);
    let lens = 1.0 / (1.0 + distance * distance / 5200.0);
    let dither = fract(dot(in.clip.xy, vec2(0.7549, 0.5698)));
    let haze = (0.16 + 1.1 * lens) * (0.6 + 1.0 * rays + 0.1 * dither);

    // Water is cut into flat cells, and each one glints at a moment of its own.
    let at = (in.place.zw * lighting.size + lighting.corner) / vec2(17.0, 6.0);
    let place = vec2(at.x + floor(at.y) * 0.618, at.y);
    let cell = floor(place);
    let luck = fract(fract(dot(cell, vec2(0.7549, 0.5698))) * fract(cell.x * 0.37 + 0.2) * 47.0);
    let lozenge = 0.9 - wave(place.x) - 1.7 * wave(place.y);
    let glint = max(lozenge, 0.0) * max(wave(luck + lighting.time * 0.3) - 0.6, 0.0) * 7.0;

    // Lamplight bleaches the land a little, and water keeps its blue.
    let bleached = mix(vec3(grey_of(ground.rgb)), ground.rgb, 0.9) * lighting.exposure;
    let water = ground.rgb * vec3(2.0, 2.3, 3.0) + glint * vec3(1.0, 0.85, 0.5);
    let lit = mix(water, bleached, ground.a) + haze * vec3(1.0, 0.72, 0.3);
    return vec4(lit * in.color.rgb, alpha);
}

#endif
