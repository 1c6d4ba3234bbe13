// The land by night, and the land in a cone of sight. Both are one texture of its true colours.
// `Lighting::shade` is the same on the CPU, less what moves.

#import bevy_sprite::mesh2d_view_bindings::view

struct Lighting {
    corner: vec2<f32>,
    size: vec2<f32>,
    moon: vec3<f32>,
    exposure: f32,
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
    let color = true_color(in.uv).rgb;
    let night = mix(vec3(dot(color, vec3(0.3, 0.55, 0.15))), color, 0.4) * lighting.moon;
    // The day comes in from the east, rose at first.
    let day = saturate(lighting.dawn * 1.6 - 0.8 + 0.8 * in.uv.x) * min(lighting.dawn * 8.0, 1.0);
    let sun = mix(vec3(0.75, 0.3, 0.36), vec3(0.85, 0.66, 0.5), day * day);
    return vec4(mix(night, (color * lighting.exposure + 0.03) * sun, day * 0.75), 1.0);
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

// From 0 to 1 and back in each unit of `x`; far cheaper than a sine on a software renderer.
fn wave(x: f32) -> f32 {
    return abs(2.0 * fract(x) - 1.0);
}

@fragment
fn fragment(in: Cone) -> @location(0) vec4<f32> {
    let distance = max(length(in.place.xy), 0.001);
    let depth = min(in.shape.z - distance, distance - in.shape.y);
    var alpha = in.color.a * saturate(depth * in.shape.w + 0.5);
    if in.shape.x < 0.0 {
        // Rings of light with dusk between them.
        alpha *= 0.7 + 0.9 * smoothstep(0.6, 0.9, wave(distance / in.shape.x));
    }

    let ground = true_color(in.place.zw);
    let way = in.place.xy / distance;
    let rays = wave(way.x * 7.0 + way.y * 4.3) * wave(way.y * 9.7 - way.x * 5.9);
    let lens = 1.0 / (1.0 + distance * distance / 2600.0);
    let dither = fract(dot(in.clip.xy, vec2(0.7549, 0.5698)));
    let haze = (0.1 + 1.1 * lens) * (0.75 + 0.6 * rays + 0.1 * dither);

    let at = in.place.zw * lighting.size + lighting.corner;
    let swell = wave(at.x * 0.031 + at.y * 0.017 - lighting.time * 0.21);
    let crest = wave(at.y * 0.13 + swell * 0.8) * wave(at.x * 0.047 - at.y * 0.071 + lighting.time * 0.33);
    let glint = (1.0 - ground.a) * (0.05 + 14.0 * max(crest - 0.72, 0.0));

    let lit = ground.rgb * lighting.exposure + haze * vec3(1.0, 0.8, 0.45) + glint * vec3(0.8, 1.0, 1.3);
    return vec4(lit * in.color.rgb, alpha);
}

#endif
