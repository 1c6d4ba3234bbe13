//! Draws the title screen's logo: the game's name in a searchlight. Like a troop, a letter is
//! bright inside the beam, and only outlined outside it.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use crate::{
    game::{
        core::{FrameSystems, Layout, Screen, Viewport, theme},
        paint::{Figure, Picture, Studio},
        sculpt::{HEIGHT_SHEAR, TOWER_HEIGHT, UnitModel},
        ui::{Element, Icon, row},
    },
    geometry::{Segment, angle},
    level::TurretShape,
};

// These constants are in drawing units, with y up. A letter's centre line is 100 units tall.
/// The area that the turret and the letters occupy, in drawing units.
const BODY_BOUNDS: Rect = Rect { min: vec2(-13.0, -13.0), max: vec2(475.0, 259.0) };
/// The area of the whole image, including the beam's light, in drawing units.
const IMAGE_BOUNDS: Rect = Rect { min: vec2(-30.0, -30.0), max: vec2(760.0, 420.0) };
/// Half the thickness of a letter's strokes, in drawing units.
const HALF_STROKE: f32 = 12.5;
/// Thickness of an unlit letter's outline, in drawing units.
const OUTLINE_WIDTH: f32 = 3.2;
/// Horizontal distance between the centre lines of neighbouring letters, in drawing units.
const LETTER_GAP: f32 = 42.0;
/// The point that the beam shines from, in drawing units.
const BEAM_ORIGIN: Vec2 = vec2(22.0, 22.0);
/// The area of the turret's image, in drawing units.
const TURRET_BOUNDS: Rect = Rect { min: vec2(-60.0, -75.0), max: vec2(70.0, 55.0) };
/// Radius of the logo's turret, in drawing units.
const TURRET_RADIUS: f32 = 40.0;
/// Directions of the beam's lower and upper edges, in degrees.
const BEAM_EDGES: [f32; 2] = [3.5, 84.0];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Wordmark>().add_systems(
        Update,
        redraw_wordmark.in_set(FrameSystems::React).run_if(in_state(Screen::Title)),
    );
}

/// The images of the title screen's logo.
#[derive(Resource, Default)]
pub struct Wordmark {
    /// The image of the letters and the beam.
    letters_image: Handle<Image>,
    /// The image of the turret that the beam comes from.
    turret_image: Handle<Image>,
    /// The resolution at which the images were drawn, in texels per UI pixel. It is 0 until they
    /// are drawn.
    resolution: f32,
}

impl Wordmark {
    /// Width of the logo's letters, in UI pixels. The beam's light extends beyond it.
    pub const WIDTH: f32 = 340.0;
    /// UI pixels per drawing unit.
    const SCALE: f32 = Self::WIDTH / (BODY_BOUNDS.max.x - BODY_BOUNDS.min.x);

    /// Builds the UI element that shows the logo.
    pub fn describe(&self) -> Element {
        let place_image = |image: &Handle<Image>, area: Rect| {
            let [size, corner] =
                [area.size(), area.min - BODY_BOUNDS.min].map(|units| units * Self::SCALE);
            let picture = Icon::Image(image.clone()).sized(size.x, size.y).absolute();
            picture.style(|node| (node.left, node.bottom) = (px(corner.x), px(corner.y)))
        };
        let body = BODY_BOUNDS.size() * Self::SCALE;
        row()
            .no_shrink()
            .size(body.x, body.y)
            .with(place_image(&self.letters_image, IMAGE_BOUNDS))
            .with(place_image(&self.turret_image, TURRET_BOUNDS))
    }
}

/// Redraws the logo at about the resolution at which it is shown, so that it is sharp in any
/// window.
fn redraw_wordmark(
    mut wordmark: ResMut<Wordmark>,
    mut images: ResMut<Assets<Image>>,
    mut studio: ResMut<Studio>,
    layout: Res<Layout>,
    viewport: Res<Viewport>,
) {
    let resolution = (layout.scale * viewport.pixel_density).ceil().clamp(1.0, 3.0);
    if wordmark.resolution != resolution {
        let texels_per_unit = resolution * Wordmark::SCALE;
        let turret_image = studio.request(draw_turret(texels_per_unit), &mut images);
        *wordmark = Wordmark {
            letters_image: images.add(draw_letters_and_beam(texels_per_unit)),
            turret_image,
            resolution,
        };
    }
}

/// Draws the turret that the beam comes from.
fn draw_turret(texels_per_unit: f32) -> Picture {
    let mut picture =
        Picture::new(TURRET_BOUNDS, (TURRET_BOUNDS.size() * texels_per_unit).as_uvec2());
    let (shape, lift) =
        (TurretShape::Barrel, Vec2::Y * HEIGHT_SHEAR * TOWER_HEIGHT * TURRET_RADIUS);
    let tower = Figure::new(
        UnitModel::Tower(shape),
        BEAM_ORIGIN - lift - vec2(20.0, 17.0),
        TURRET_RADIUS,
        theme::FRIEND,
    );
    picture.set_figures(&[
        tower,
        Figure { model: UnitModel::Head(shape, None), facing_degrees: 22.5, offset: lift, ..tower },
    ]);
    picture
}

/// One letter of the logo: the centre lines of its strokes, and its bounding box.
struct Letter {
    /// The centre lines of the strokes, in drawing units.
    strokes: Vec<Segment>,
    /// A box around the strokes at their full width, with a small margin, in drawing units.
    bounds: Rect,
}

/// Lays out the letters of `word` from left to right, with the bottom left of the first at `pen`.
fn lay_out_word(word: &str, mut pen: Vec2) -> impl Iterator<Item = Letter> {
    word.chars().map(move |letter| {
        let lines = centre_lines(letter);
        let strokes = lines.iter().flat_map(|line| Segment::polyline(line));
        let strokes: Vec<_> =
            strokes.map(|segment| Segment::new(pen + segment.a, pen + segment.b)).collect();
        let bounds =
            strokes.iter().fold(Rect::EMPTY, |bounds, segment| bounds.union(segment.bounds()));
        pen.x = bounds.max.x + LETTER_GAP;
        Letter { strokes, bounds: bounds.inflate(HALF_STROKE + 2.0) }
    })
}

/// Returns the polylines along the centres of a letter's strokes, in drawing units. Only the
/// letters of SIGHTLINE are supported.
fn centre_lines(letter: char) -> Vec<Vec<Vec2>> {
    let arc = |centre: Vec2, radii: Vec2, from: f32, to: f32| {
        (0..=24)
            .map(move |step| centre + radii * angle::direction(from.lerp(to, step as f32 / 24.0)))
    };
    let line = |points: &[(f32, f32)]| points.iter().copied().map(Vec2::from).collect();
    match letter {
        'S' => {
            let upper = arc(vec2(32.0, 76.0), vec2(29.0, 25.0), 30.0, 255.0);
            vec![upper.chain(arc(vec2(31.0, 25.0), vec2(32.0, 26.0), 72.0, -152.0)).collect()]
        }
        'G' => {
            let bowl = arc(vec2(48.0, 50.0), vec2(48.0, 51.0), 48.0, 356.0);
            vec![bowl.chain([vec2(58.0, 46.5)]).collect()]
        }
        'H' => vec![
            line(&[(0.0, 0.0), (0.0, 100.0)]),
            line(&[(0.0, 50.0), (68.0, 50.0)]),
            line(&[(68.0, 0.0), (68.0, 100.0)]),
        ],
        'T' => vec![line(&[(-5.0, 100.0), (67.0, 100.0)]), line(&[(31.0, 100.0), (31.0, 0.0)])],
        'L' => vec![line(&[(0.0, 100.0), (0.0, 0.0), (58.0, 0.0)])],
        'N' => vec![line(&[(0.0, 0.0), (0.0, 100.0), (74.0, 0.0), (74.0, 100.0)])],
        'E' => vec![
            line(&[(62.0, 100.0), (0.0, 100.0), (0.0, 0.0), (62.0, 0.0)]),
            line(&[(0.0, 50.0), (50.0, 50.0)]),
        ],
        _ => vec![line(&[(0.0, 0.0), (0.0, 100.0)])],
    }
}

/// Rasterises the letters and the beam into an image.
fn draw_letters_and_beam(texels_per_unit: f32) -> Image {
    let letters: Vec<_> = lay_out_word("SIGHT", vec2(0.0, 146.0))
        .chain(lay_out_word("LINE", vec2(142.0, 0.0)))
        .collect();
    let edges = BEAM_EDGES.map(angle::direction);
    let size = (IMAGE_BOUNDS.size() * texels_per_unit).round().as_uvec2();
    let texels = (0..size.y).rev().flat_map(|y| (0..size.x).map(move |x| uvec2(x, y)));
    let bytes = texels.flat_map(|texel| {
        let at = IMAGE_BOUNDS.min + (texel.as_vec2() + 0.5) / texels_per_unit;
        color_at(at, &letters, edges, texels_per_unit).to_u8_array()
    });
    Image::new(
        Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        TextureDimension::D2,
        bytes.collect(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}

/// Returns the logo's colour at the point `at`: the beam's haze, with the letters over it.
fn color_at(
    at: Vec2,
    letters: &[Letter],
    [lower, upper]: [Vec2; 2],
    texels_per_unit: f32,
) -> Srgba {
    // Anti-aliasing: the fraction of a texel that a shape covers, given the texel's depth inside
    // the shape.
    let coverage = |depth: f32| (depth * texels_per_unit + 0.5).clamp(0.0, 1.0);
    let (ray, far) = (at - BEAM_ORIGIN, IMAGE_BOUNDS.max - BEAM_ORIGIN);
    let beam_coverage = coverage(lower.perp_dot(ray).min(ray.perp_dot(upper)));
    // The light fades to zero at the image's edge, so that the edge is not visible.
    let nearness = (1.0 - (ray / far).length()).max(0.0);
    let nearby_letters = letters.iter().filter(|letter| letter.bounds.contains(at));
    let strokes = nearby_letters.flat_map(|letter| &letter.strokes);
    let depth = HALF_STROKE - strokes.map(|segment| segment.distance(at)).fold(f32::MAX, f32::min);
    let lit_color = theme::SIGHT.mix(&theme::BEAM, (1.6 * nearness - 0.4).clamp(0.0, 1.0));
    let layers = [
        (theme::SIGHT, beam_coverage * (0.16 * nearness.powi(2) + 0.4 * nearness.powi(10))),
        (theme::WALL_TOP, coverage(depth) - coverage(depth - OUTLINE_WIDTH)),
        (lit_color, beam_coverage * coverage(depth)),
    ];
    let premultiplied = layers
        .into_iter()
        .filter(|&(_, alpha)| alpha > 0.0)
        .fold(Vec4::ZERO, |under, (color, alpha)| under.lerp(color.to_linear().to_vec4(), alpha));
    match premultiplied.w {
        // Filtering blends a transparent texel's colour into its neighbours, so give it the beam's
        // colour.
        0.0 => theme::SIGHT.with_alpha(0.0).into(),
        alpha => LinearRgba::from_vec4((premultiplied / alpha).with_w(alpha)).into(),
    }
}
