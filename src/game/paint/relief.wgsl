// Lights the baked land with the moon or the sun, then adds lamplight and mist. `ReliefTexel` in
// relief.rs describes the textures.

#import bevy_sprite::mesh2d_view_bindings::view
#import sightline::lighting::{
    stage, light_sampler, lamplight_at, daylight_at, tone_map, from_signed, normal_from, wave,
}

struct ReliefUniform {
    area: vec4<f32>,
    scenery_unit: f32,
    max_light_offset: f32,
};

@group(#{MATERIAL_BIND_GROUP}) @binding(3) var<uniform> baked: ReliefUniform;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var colors: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(5) var surfaces: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(6) var skylight: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(7) var noise: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(8) var noise_sampler: sampler;

const MORNING_SKY = vec3(0.13, 0.125, 0.4);
const MORNING_MIST = vec3(0.085, 0.04, 0.025);
const FIRST_SUN = vec3(1.35, 0.5, 0.4);
const SUN = vec3(2.7, 1.4, 0.66);

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    // The position on the field, and then the texture coordinates.
    @location(0) @interpolate(linear) coords: vec4<f32>,
};

// The mesh is a square from -1 to 1, which is stretched over the stage.
@vertex
fn vertex(@location(0) corner: vec3<f32>) -> Fragment {
    let point = stage.area.xy + stage.area.zw * (0.5 + 0.5 * corner.xy);
    let uv = (point - baked.area.xy) / baked.area.zw;
    return Fragment(
        view.clip_from_world * vec4(point, 0.0, 1.0),
        vec4(point, uv.x, 1.0 - uv.y),
    );
}

// Returns three independent noise values, mostly between -2 and 2, with features one unit across.
fn noise_at(point: vec2<f32>) -> vec3<f32> {
    return 6.0 * textureSampleLevel(noise, noise_sampler, point / 16.0, 0.0).xyz - 3.0;
}

// Returns the mean lamplight round `point`, some of which bounces into the shadows. The samples are
// dithered by the screen position `pixel`.
fn bounced_light(point: vec2<f32>, pixel: vec2<f32>) -> f32 {
    let dither = fract(52.98 * fract(dot(pixel, vec2(0.06711, 0.005837))));
    var sum = 0.0;
    for (var tap = 0.0; tap < 6.0; tap += 1.0) {
        let angle = 1.0472 * (tap + dither);
        let radius = baked.scenery_unit
            * (3.0 + 24.0 * pow(fract(dot(pixel, vec2(0.7549, 0.5698)) + 0.382 * tap), 1.5));
        sum += lamplight_at(point + radius * vec2(cos(angle), sin(angle))).strength;
    }
    return sum / 6.0;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let color_texel = textureSampleLevel(colors, light_sampler, in.coords.zw, 0.0);
    let surface = textureSampleLevel(surfaces, light_sampler, in.coords.zw, 0.0);
    let sky_texel = textureSampleLevel(skylight, light_sampler, in.coords.zw, 0.0);
    let color = color_texel.rgb * color_texel.rgb;
    let wetness = color_texel.a;
    let light_offset = from_signed(surface.zw);
    let lamp =
        lamplight_at(in.coords.xy + light_offset * abs(light_offset) * baked.max_light_offset);
    let scaled = in.coords.xy / baked.scenery_unit;
    let time = stage.lighting.ambient_time;

    var slope = from_signed(surface.xy);
    var mist = sky_texel.z;
    var moonlight = 2.0 * sky_texel.x;
    var bounce = 0.0;
#ifdef FULL
    let drift = noise_at((scaled + time * vec2(7.0, 1.5)) / vec2(230.0, 130.0));
    let wisps = noise_at((scaled + time * vec2(11.0, -2.0)) / vec2(90.0, 42.0) + 0.15 * drift.yz);
    mist *= smoothstep(-2.2, 2.4, drift.x + 0.4 * wisps.x) * 1.65;
    moonlight *= 1.0 + 0.13 * drift.y;
    bounce = 0.04 * bounced_light(in.coords.xy, in.clip.xy);
    let swell = noise_at((scaled + time * vec2(-6.0, 1.0)) / vec2(26.0, 7.0));
    slope += wetness * (swell.xy * vec2(0.04, 0.07) - 0.4 * slope);
#else
    // A travelling wave makes the baked ripples swell and fade.
    slope *= 1.0
        + wetness * (1.4 * wave(scaled.x / 45.0 + wave(scaled.y / 31.0) - 0.3 * time) - 0.7);
#endif
    let normal = normal_from(slope);
    let grey = vec3(dot(color, vec3(0.33, 0.42, 0.25)));
    let glint = wetness * smoothstep(0.08, 0.3, slope.y - 0.6 * slope.x);

    // Moonlight drains colour from the land, and lamplight gives it back.
    var sky = stage.lighting.sky * (0.65 + 0.35 * normal.z) + stage.lighting.moon * moonlight;
    var picture = mix(color, grey, 0.3) * sky + stage.lighting.moon * 0.22 * glint;
    var haze = stage.lighting.mist;
    if stage.lighting.dawn > 0.0 {
        let day = daylight_at(in.coords.xy);
        let shafts = smoothstep(0.1, 0.9, wave((scaled.y + 0.3 * scaled.x) / 210.0));
        // The sun is low, so it stays rosier and weaker toward the west.
        let eastness = saturate((in.coords.x - stage.area.x) / stage.area.z);
        let sun = mix(FIRST_SUN, SUN, day * day * (0.5 + 0.5 * eastness)) * (0.85 + 0.3 * shafts);
        let morning = (MORNING_SKY + 2.0 * sky_texel.y * sun) * stage.lighting.exposure;
        picture = mix(picture, mix(color, grey, 0.04) * morning + 0.1 * glint * sun, day);
        haze = mix(haze, MORNING_MIST * (0.3 + shafts * (0.3 + 1.2 * eastness)), day);
    }

    let toward = dot(slope, lamp.toward);
    let facing =
        clamp(normal.z * lamp.strength + 3.2 * toward, 0.12 * lamp.strength, 2.2 * lamp.strength);
    let lit = mix(
        vec3(0.62, 0.62, 0.35) * color
            + vec3(0.6, 0.3, 0.45 * stage.lighting.exposure - 0.05) * grey,
        color * vec3(0.7, 1.15, 1.2) + vec3(0.035, 0.035, 0.0),
        wetness,
    ) * (1.65 * facing + bounce) * stage.lighting.exposure;
    let sparkle = wetness * 5.0 * max(toward - 0.06 * lamp.strength, 0.0);
    let in_air = lamp.strength * (0.02 + 0.06 * mist
        + 0.1 * lamp.strength * lamp.strength * lamp.strength * stage.lighting.exposure);
    // The moon's blue tint fades wherever a lamp outshines it.
    picture *= 1.0 - saturate(1.8 * lamp.strength) * vec3(0.0, 0.15, 0.55);
    picture += lamp.color * (lit + sparkle + in_air)
        + haze * mist * mist * (1.0 - 0.7 * saturate(lamp.strength))
        + 3.0 * sky_texel.w * color;
    return vec4(tone_map(picture), 1.0);
}
