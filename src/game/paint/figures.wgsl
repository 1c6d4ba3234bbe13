// Picks each figure's sprite from the atlas by its direction and walk cycle, and lights it. `Sheet`
// in sheet.rs describes the textures, and `Figure` in figures.rs the instances.

#import bevy_sprite::mesh2d_view_bindings::view
#import sightline::lighting::{
    stage, light_sampler, lamplight_at, daylight_at, tone_map, from_signed, normal_from, wave,
}

struct Instance {
    position: vec2<f32>,
    size: f32,
    // The direction that the figure faces, in whole turns from east.
    turns: f32,
    // The next four fields locate the sheet in the atlas. See `AtlasSlot` and `SheetLayout`.
    cell: vec2<f32>,
    top: f32,
    resolution: f32,
    baseline: f32,
    walk_cycles: f32,
    color: u32,
    // Four bytes: the flash, the burn, the glow, and whether there is a shadow.
    state: u32,
    // Four bytes: the sheet's numbers of directions, frames and columns, and the figure's style.
    counts: u32,
    padding: u32,
};

@group(#{MATERIAL_BIND_GROUP}) @binding(3) var<storage, read> instances: array<Instance>;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var colors: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(5) var surfaces: texture_2d<f32>;

// These match `FigureStyle` and the two passes in figures.rs.
const UNSEEN_TROOP = 0.0;
const SEEN_TROOP = 1.0;
const GHOST = 3.0;
const OUTLINE = 4.0;
const BODY = 5.0;

// The direction to the key light, and the half vector between that and the viewer.
const KEY = vec3(-0.52, -0.18, 0.835);
const HIGHLIGHT = vec3(-0.29, -0.43, 0.855);
// The colour of a burning edge.
const EMBER = vec3(6.0, 1.7, 0.3);

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    // The texture coordinates in the atlas, and then the position in model units.
    @location(0) @interpolate(linear) coords: vec4<f32>,
    // The kind's colour, and then -1 if the sprite is mirrored or 1 if it is not.
    @location(1) @interpolate(flat) color: vec4<f32>,
    // The ambient light, and then the opacity.
    @location(2) @interpolate(flat) ambient: vec4<f32>,
    // The colour of the key light, and then how strongly glowing parts shine.
    @location(3) @interpolate(flat) key: vec4<f32>,
    // The outline's colour, and how dark the shadow is.
    @location(4) @interpolate(flat) outline: vec4<f32>,
    // The flash, the burn, and the opacity of the outline.
    @location(5) @interpolate(flat) state: vec3<f32>,
};

@vertex
fn vertex(@location(0) corner: vec3<f32>) -> Fragment {
    var out: Fragment;
    let index = u32(corner.z);
    if index >= arrayLength(&instances) || instances[index].size == 0.0 {
        return out;
    }
    let figure = instances[index];
    let counts = round(unpack4x8unorm(figure.counts) * 255.0);
    let state = unpack4x8unorm(figure.state);
    let stored = unpack4x8unorm(figure.color);
    let color = stored.rgb * stored.rgb;

    // Directions are counted from south, and those on the west side are mirrored.
    let exact = fract(figure.turns + 0.25) * counts.x;
    let nearest = round(exact);
    let is_mirrored = counts.x > 1.0 && 2.0 * nearest > counts.x;
    let direction = select(nearest % counts.x, counts.x - nearest, is_mirrored);
    let sprite = direction * counts.y
        + min(floor(fract(figure.walk_cycles) * counts.y), counts.y - 1.0);
    let row = floor((sprite + 0.5) / counts.z);
    let flip = select(1.0, -1.0, is_mirrored);
    let texel = (vec2(sprite - row * counts.z, row) + 0.5 + 0.5 * corner.xy * vec2(flip, -1.0))
        * figure.cell;
    let local =
        (vec2(corner.x, corner.y + 1.0) * 0.5 * figure.cell - vec2(0.0, figure.baseline))
        / figure.resolution;

    // A turret's head is rotated by the remaining angle, so that it follows its cone exactly.
    let remainder =
        select(0.0, 6.2832 * (exact - nearest) / counts.x, counts.x > 1.0 && counts.y == 1.0);
    let turned = local * cos(remainder) + vec2(-local.y, local.x) * sin(remainder);
    out.clip = view.clip_from_world * vec4(figure.position + turned * figure.size, 0.0, 1.0);
    out.coords =
        vec4((texel + vec2(0.0, figure.top)) / vec2<f32>(textureDimensions(colors)), local);
    out.color = vec4(color, flip);
    out.state = vec3(state.xy, 1.0);

    let lamp = lamplight_at(figure.position);
    let lamplight = lamp.color * min(lamp.strength, 1.0);
    let day = daylight_at(figure.position);
    let dark = vec3(0.006, 0.003, 0.012);
    if counts.w == UNSEEN_TROOP || counts.w >= OUTLINE {
        out.ambient = vec4(0.022, 0.035, 0.1, stored.a);
        out.key = vec4(0.085, 0.2, 0.42, 2.6 * state.z);
        let rim = 0.75 * color + vec3(0.08, 0.24, 0.5);
        out.outline = vec4(0.55 * rim, 0.5 * state.w);
        if counts.w == OUTLINE {
            out.outline = vec4(min(2.0 * rim, vec3(1.0)), 0.55 * state.w);
        } else if counts.w == BODY {
            out.outline = vec4(0.12 * color, 0.0);
            out.state.z = 0.62;
        }
    } else if counts.w == SEEN_TROOP {
        out.ambient = vec4(0.14, 0.06, 0.12, stored.a);
        out.key = vec4(vec3(1.05, 0.62, 0.6) + 0.1 * lamplight, 2.6 * state.z);
        out.outline = vec4(dark + 0.035 * color, 0.6 * state.w);
    } else if counts.w == GHOST {
        out.ambient = vec4(0.4 * color, 0.7 * stored.a);
        out.key = vec4(color, state.z);
        out.outline = vec4(color, 0.0);
    } else {
        // The brass is lit less warmly while the turret's lamp is out.
        let key = mix(vec3(0.12, 0.17, 0.3), vec3(0.42, 0.42, 0.46), state.z);
        out.ambient = vec4(mix(vec3(0.05, 0.065, 0.13), vec3(0.16, 0.17, 0.26), day), stored.a);
        out.key = vec4(
            mix(key + 0.15 * lamplight, vec3(1.0, 0.75, 0.5), day),
            2.8 * state.z * (1.0 - 0.9 * day),
        );
        out.outline = vec4(2.5 * dark, 0.75 * state.w);
    }
    return out;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let color_texel = textureSampleLevel(colors, light_sampler, in.coords.xy, 0.0);
    let surface = textureSampleLevel(surfaces, light_sampler, in.coords.xy, 0.0);
    let normal = normal_from(from_signed(surface.xy) * vec2(in.color.w, 1.0));
    let albedo = color_texel.rgb * color_texel.rgb;
    let color = albedo * mix(vec3(1.0), in.color.rgb, surface.z);

    // Brass has the strongest highlight. It is recognised by being far more red than blue.
    let gleam = saturate(6.0 * dot(normal, HIGHLIGHT) - 5.0);
    let shine = gleam * gleam * gleam * (0.2 * albedo.g + 1.1 * saturate(albedo.r - albedo.b));
    let lit = color * (in.ambient.rgb + in.key.rgb * saturate(dot(normal, KEY))
            + in.key.w * surface.w * surface.w)
        + in.key.rgb * shine + in.state.x * vec3(1.3, 1.1, 0.9);
    let inside = saturate(2.0 * color_texel.a - 1.0);
    let body = mix(in.outline.rgb, tone_map(lit), inside);

    // A burning figure dissolves in ragged patches, with a glowing edge.
    let model = in.coords.zw;
    let fuel = 0.5 * wave(1.3 * model.x + wave(0.9 * model.y))
        + 0.5 * wave(1.7 * model.y + wave(1.1 * model.x));
    let unburnt = fuel + 0.3 - 1.4 * in.state.y;
    let alpha = mix(in.state.z * saturate(2.0 * color_texel.a), 1.0, inside)
        * saturate(12.0 * unburnt);
    let burning = mix(EMBER, body, saturate(unburnt / 0.3));

    let from_feet = (model - vec2(0.08, -0.08)) / vec2(1.2, 0.85);
    let shadow = saturate(1.0 - dot(from_feet, from_feet)) * (1.0 - in.state.y) * (1.0 - alpha);
    return vec4(burning * alpha, alpha + in.outline.w * shadow) * in.ambient.w;
}
