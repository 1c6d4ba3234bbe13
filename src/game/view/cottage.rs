//! One house of the village. Like the plants, it is seen from the front.

use bevy::prelude::*;
use rand::RngExt;

use super::land::dice;
use crate::{
    game::{
        core::theme,
        paint::{Canvas, blazing},
    },
    geometry::Segment,
};

const LAMP: Color = theme::hex(0x8CFFD8);

pub struct Cottage {
    pub at: Vec2,
    /// Half its width, and half its height. Its `x` is negative if it is drawn flipped.
    half: Vec2,
    /// Its gable faces the front.
    is_end_on: bool,
}

impl Cottage {
    /// It keeps within `plot` units of `at`.
    pub fn new(at: Vec2, plot: f32) -> Self {
        let mut dice = dice(1, at);
        let (is_end_on, side) = (dice.random_bool(0.4), if dice.random() { 1.0 } else { -1.0 });
        let width = dice.random_range(0.72..0.95) * if is_end_on { 0.8 } else { 1.0 };
        Self { at, half: vec2(side * width, dice.random_range(0.72..0.84)) * plot, is_end_on }
    }

    /// Its corners are at 1 and -1.
    fn point(&self, x: f32, y: f32) -> Vec2 {
        self.at + vec2(x, y) * self.half
    }

    fn shape(&self, corners: &[(f32, f32)]) -> Vec<Vec2> {
        corners.iter().map(|&(x, y)| self.point(x, y)).collect()
    }

    /// Each as a line up its middle.
    fn windows(&self) -> [Segment; 2] {
        let second = if self.is_end_on { (0.0, 0.08) } else { (0.52, -0.52) };
        [(if self.is_end_on { 0.38 } else { 0.02 }, -0.52), second]
            .map(|(x, y)| Segment::new(self.point(x, y - 0.2), self.point(x, y + 0.2)))
    }

    /// `[shade, top]` are its roof's colours, and `plaster` its walls'.
    pub fn draw(&self, canvas: &mut Canvas, [shade, top]: [Color; 2], plaster: Color) {
        let (pixel, unit) = (canvas.pixel, self.half.y);
        let mut plate = |corners: &[(f32, f32)], color: Color| {
            let corners = self.shape(corners);
            canvas.trace(Segment::ring(&corners), 2.6 * pixel, theme::SURROUND);
            canvas.polygon(&corners, color);
            canvas.trace(Segment::ring(&corners), pixel, color);
        };
        if self.is_end_on {
            plate(&[(0.42, 0.5), (0.66, 0.5), (0.66, 1.1), (0.42, 1.1)], plaster);
            plate(&[(-0.8, -1.0), (0.8, -1.0), (0.8, 0.0), (0.0, 0.7), (-0.8, 0.0)], plaster);
            plate(&[(1.05, -0.25), (1.05, 0.3), (0.0, 1.2), (0.0, 0.65)], shade);
            plate(&[(-1.05, -0.25), (-1.05, 0.3), (0.0, 1.2), (0.0, 0.65)], top);
        } else {
            plate(&[(-0.84, -1.0), (0.84, -1.0), (0.84, 0.0), (-0.84, 0.0)], plaster);
            plate(&[(0.3, 0.6), (0.52, 0.6), (0.52, 1.2), (0.3, 1.2)], plaster);
            plate(&[(-1.0, -0.08), (1.0, -0.08), (0.68, 0.85), (-0.68, 0.85)], top);
            let course = |(x, y): (f32, f32)| Segment::new(self.point(-x, y), self.point(x, y));
            canvas.stroke([(0.88, 0.22), (0.78, 0.53)].map(course), 0.07 * unit, shade);
        }
        let door = if self.is_end_on { -0.32 } else { -0.5 };
        let door = Segment::new(self.point(door, -1.0), self.point(door, -0.35));
        canvas.stroke([door], 0.34 * unit, theme::SURROUND);
        canvas.stroke(self.windows(), 0.4 * unit, theme::SURROUND);
    }

    /// `flame` runs from 0 to about 1. The pool of light goes on `ground`, under the house.
    pub fn draw_lamp(&self, ground: &mut Canvas, top: &mut Canvas, flame: f32) {
        let (step, unit) = (self.point(0.2, -0.8), self.half.y);
        ground.glow(step, step, 3.2 * unit, LAMP.with_alpha(0.09 * flame));
        top.glow(step, self.point(0.2, -0.4), 1.2 * unit, LAMP.with_alpha(0.14 * flame));
        top.stroke(self.windows(), 0.34 * unit, blazing(LAMP, 2.2).with_alpha(flame.min(1.0)));
    }
}
