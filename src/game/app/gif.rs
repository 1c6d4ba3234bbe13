//! Writes a looping GIF a frame at a time. Each frame holds only the pixels that have changed.

use std::io::Write;

use bevy::math::U16Vec2;
use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

/// How long each frame is shown, in hundredths of a second.
pub const FRAME_DELAY_CENTISECONDS: u16 = 5;
/// A pixel is rewritten only when a colour channel has changed by more than this, out of 255.
const COLOR_TOLERANCE: u8 = 12;
/// Palette size of the first frame, which holds the whole landscape.
const FIRST_PALETTE_SIZE: u8 = 255;
/// Palette size of later frames. They hold little but lighting changes, and compress better with
/// few colours.
const LATER_PALETTE_SIZE: u8 = 63;
/// Approximate number of pixels from which each frame's palette is computed.
const PALETTE_SAMPLE_COUNT: usize = 30_000;

/// Encodes a looping GIF, in which each frame stores only the pixels that have changed.
pub struct GifWriter<W: Write> {
    encoder: Encoder<W>,
    /// Width and height of every frame, in pixels.
    size: U16Vec2,
    /// The RGBA colour of each pixel when it was last written. None before the first frame.
    written: Vec<Option<[u8; 4]>>,
}

impl<W: Write> GifWriter<W> {
    /// Begins an endlessly looping GIF in `out`, with frames of `size` pixels.
    pub fn new(out: W, size: U16Vec2) -> Result<Self, EncodingError> {
        let mut encoder = Encoder::new(out, size.x, size.y, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, size, written: vec![None; size.as_usizevec2().element_product()] })
    }

    /// Returns the width and height of every frame, in pixels.
    pub fn size(&self) -> U16Vec2 {
        self.size
    }

    /// Appends a frame. `rgb` holds three bytes for each pixel of an image of `Self::size`.
    pub fn add_frame(&mut self, rgb: &[u8]) -> Result<(), EncodingError> {
        let palette_size =
            if self.written[0].is_none() { FIRST_PALETTE_SIZE } else { LATER_PALETTE_SIZE };
        let record_change = |(new, old): (&[u8], &mut Option<[u8; 4]>)| {
            let is_near =
                |old: [u8; 4]| new.iter().zip(old).all(|(a, b)| a.abs_diff(b) <= COLOR_TOLERANCE);
            (!old.is_some_and(is_near)).then(|| *old.insert([new[0], new[1], new[2], u8::MAX]))
        };
        let changes: Vec<_> =
            rgb.chunks_exact(3).zip(&mut self.written).map(record_change).collect();
        let changed: Vec<_> = changes.iter().flatten().copied().collect();
        // If few pixels changed they are repeated, or the palette would not converge on their
        // colours.
        let samples = changed.repeat(PALETTE_SAMPLE_COUNT.div_ceil(changed.len().max(1)));
        let stride = (samples.len() / PALETTE_SAMPLE_COUNT).clamp(1, 10) as i32;
        let palette = NeuQuant::new(stride, palette_size.into(), samples.as_flattened());
        let index = |change: &Option<[u8; 4]>| {
            change.map_or(palette_size, |new| palette.index_of(&new) as u8)
        };
        self.encoder.write_frame(&Frame {
            delay: FRAME_DELAY_CENTISECONDS,
            dispose: DisposalMethod::Keep,
            transparent: Some(palette_size),
            width: self.size.x,
            height: self.size.y,
            palette: Some([palette.color_map_rgb(), vec![0; 3]].concat()),
            buffer: changes.iter().map(index).collect(),
            ..Frame::default()
        })
    }

    /// Ends the GIF and flushes the output.
    pub fn finish(self) -> Result<(), EncodingError> {
        Ok(self.encoder.into_inner()?.flush()?)
    }
}

#[cfg(test)]
mod tests {
    use gif::{ColorOutput, DecodeOptions};

    use super::*;

    #[test]
    fn compositing_the_frames_reproduces_the_original_images() {
        let picture = |lit: usize| -> Vec<u8> {
            let color = |index| {
                if index / 100 == lit { [250, 200, 90] } else { [20, 30, 60 + index as u8 / 8] }
            };
            (0..1200_usize).flat_map(color).collect()
        };
        let (pictures, mut bytes) = ([0, 1, 1, 7].map(picture), Vec::new());
        let mut writer = GifWriter::new(&mut bytes, U16Vec2::new(40, 30)).unwrap();
        pictures.iter().for_each(|picture| writer.add_frame(picture).unwrap());
        writer.finish().unwrap();

        let mut options = DecodeOptions::new();
        options.set_color_output(ColorOutput::RGBA);
        let mut decoder = options.read_info(&bytes[..]).unwrap();
        let mut screen = vec![0; 3600];
        for (picture, changed) in pictures.iter().zip([1200, 200, 0, 200]) {
            let frame = decoder.read_next_frame().unwrap().unwrap();
            let pixels = screen.chunks_mut(3).zip(frame.buffer.chunks(4));
            let opaque = pixels.filter(|(_, new)| new[3] > 0);
            assert_eq!(opaque.map(|(old, new)| old.copy_from_slice(&new[..3])).count(), changed);
            assert!(screen.iter().zip(picture).all(|(a, b)| a.abs_diff(*b) <= COLOR_TOLERANCE));
        }
        assert_eq!(decoder.repeat(), Repeat::Infinite);
    }
}
