// Moves and fades each particle by the clock. `Particle` in particles.rs describes the fields.

#import bevy_sprite::mesh2d_view_bindings::view
#import sightline::lighting::{stage, lamplight_at}

struct Particle {
    first_color: vec4<f32>,
    last_color: vec4<f32>,
    position: vec2<f32>,
    travel: vec2<f32>,
    half_span: vec2<f32>,
    radii: vec2<f32>,
    start_time: f32,
    lifetime: f32,
    arc_height: f32,
    drag: f32,
    softness: f32,
    hole: f32,
    repeats: f32,
    reflectance: f32,
};

@group(#{MATERIAL_BIND_GROUP}) @binding(3) var<storage, read> particles: array<Particle>;

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    // The offset from the particle's centre, along it and across it, in radii.
    @location(0) @interpolate(linear) offset: vec2<f32>,
    // Half the particle's length, the distance from its centre line at which it is brightest, and
    // the steepness of its edge.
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
    let particle = particles[index];
    var age = 0.0;
    var fade = 1.0;
    if particle.repeats > 0.0 {
        age = fract(stage.lighting.ambient_time / particle.lifetime + particle.start_time);
        fade = saturate(5.0 * age * (1.0 - age));
    } else if particle.lifetime > 0.0 {
        age = (stage.lighting.effect_time - particle.start_time) / particle.lifetime;
        fade = saturate(4.0 * (1.0 - age));
    }
    if age < 0.0 || age > 1.0 {
        return out;
    }
    let remaining = 1.0 - age;
    let progress = mix(age, 1.0 - remaining * remaining * remaining, particle.drag);
    let centre = particle.position + particle.travel * progress
        + vec2(0.0, 4.0 * particle.arc_height * age * remaining);

    // A particle that is thinner than a pixel is drawn a pixel wide, and fainter to make up for it.
    let true_radius = mix(particle.radii.x, particle.radii.y, progress);
    let radius = max(true_radius, stage.pixel) + 0.5 * stage.pixel;
    let half_length = length(particle.half_span);
    let along = select(vec2(1.0, 0.0), particle.half_span / half_length, half_length > 0.0);
    let offset = corner.xy * vec2(half_length + radius, radius);
    let point = centre + along * offset.x + vec2(-along.y, along.x) * offset.y;
    let crest = select(0.0, 0.5 + 0.5 * particle.hole, particle.hole > 0.0);
    let edge = max(particle.softness * (1.0 - crest), stage.pixel / radius);

    let lamp = lamplight_at(centre);
    let color = mix(particle.first_color, particle.last_color, age)
        + vec4(lamp.color * lamp.strength * particle.reflectance, 0.0);
    out.clip = view.clip_from_world * vec4(point, 0.0, 1.0);
    out.offset = offset / radius;
    out.shape = vec3(half_length / radius, crest, 1.0 / edge);
    out.color = color * fade * saturate(true_radius / stage.pixel);
    return out;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let distance = length(vec2(max(abs(in.offset.x) - in.shape.x, 0.0), in.offset.y));
    let depth = saturate((1.0 - in.shape.y - abs(distance - in.shape.y)) * in.shape.z);
    return in.color * depth * depth;
}
