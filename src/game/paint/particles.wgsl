// Moves and fades each particle by the clock. The fields are described by `Particle` in particles.rs.

#import bevy_sprite::mesh2d_view_bindings::view
#import sightline::lighting::{stage, lamplight_at}

struct Particle {
    first_color: vec4<f32>,
    last_color: vec4<f32>,
    at: vec2<f32>,
    travel: vec2<f32>,
    span: vec2<f32>,
    radii: vec2<f32>,
    born: f32,
    life: f32,
    arc: f32,
    drag: f32,
    softness: f32,
    hole: f32,
    repeats: f32,
    reflectance: f32,
};

@group(#{MATERIAL_BIND_GROUP}) @binding(3) var<storage, read> particles: array<Particle>;

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    // Along and across it from its middle, in radii.
    @location(0) @interpolate(linear) offset: vec2<f32>,
    // Half its length, the distance at which it is brightest, and the steepness of its edge.
    @location(1) @interpolate(flat) shape: vec3<f32>,
    @location(2) @interpolate(flat) color: vec4<f32>,
};

@vertex
fn vertex(@location(0) corner: vec3<f32>) -> Fragment {
    var out: Fragment;
    let index = u32(corner.z);
    if index >= arrayLength(&particles) || particles[index].softness == 0.0 {
        return out;
    }
    let it = particles[index];
    var age = 0.0;
    var fade = 1.0;
    if it.repeats > 0.0 {
        age = fract(stage.lighting.ambient_time / it.life + it.born);
        fade = saturate(5.0 * age * (1.0 - age));
    } else if it.life > 0.0 {
        age = (stage.lighting.effect_time - it.born) / it.life;
        fade = saturate(4.0 * (1.0 - age));
    }
    if age < 0.0 || age > 1.0 {
        return out;
    }
    let left = 1.0 - age;
    let progress = mix(age, 1.0 - left * left * left, it.drag);
    let at = it.at + it.travel * progress + vec2(0.0, 4.0 * it.arc * age * left);

    // What is thinner than a pixel is drawn a pixel wide, and fainter.
    let wanted = mix(it.radii.x, it.radii.y, progress);
    let radius = max(wanted, stage.pixel) + 0.5 * stage.pixel;
    let half_length = length(it.span);
    let along = select(vec2(1.0, 0.0), it.span / half_length, half_length > 0.0);
    let offset = corner.xy * vec2(half_length + radius, radius);
    let place = at + along * offset.x + vec2(-along.y, along.x) * offset.y;
    let crest = select(0.0, 0.5 + 0.5 * it.hole, it.hole > 0.0);
    let edge = max(it.softness * (1.0 - crest), stage.pixel / radius);

    let lamp = lamplight_at(at);
    let color = mix(it.first_color, it.last_color, age) + vec4(lamp.color * lamp.strength * it.reflectance, 0.0);
    out.clip = view.clip_from_world * vec4(place, 0.0, 1.0);
    out.offset = offset / radius;
    out.shape = vec3(half_length / radius, crest, 1.0 / edge);
    out.color = color * fade * saturate(wanted / stage.pixel);
    return out;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let distance = length(vec2(max(abs(in.offset.x) - in.shape.x, 0.0), in.offset.y));
    let depth = saturate((1.0 - in.shape.y - abs(distance - in.shape.y)) * in.shape.z);
    return in.color * depth * depth;
}
