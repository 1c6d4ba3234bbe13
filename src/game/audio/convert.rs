//! Converts the mixer's stereo samples to a device's own rate and number of channels, which cpal does
//! not do.

use bevy::math::Vec2;

use super::synth::RATE;

/// Number of stereo frames that are requested from the mixer at a time.
const BATCH: usize = 256;

/// Wraps `fill`, which writes stereo at the mixer's sample rate, in a callback that writes
/// `channels` channels at `rate` frames per second. It resamples by linear interpolation.
pub fn converted(
    mut fill: impl FnMut(&mut [f32]),
    rate: u32,
    channels: usize,
) -> impl FnMut(&mut [f32]) {
    let (mut batch, mut used) = ([[0.0; 2]; BATCH], BATCH);
    // The output lies `blend` of the way from one of the mixer's frames to the next.
    let (mut previous, mut next, mut blend) = (Vec2::ZERO, Vec2::ZERO, 0.0);
    move |out| {
        for frame in out.chunks_mut(channels) {
            blend += RATE / rate as f32;
            while blend > 1.0 {
                if used == BATCH {
                    fill(batch.as_flattened_mut());
                    used = 0;
                }
                (previous, next) = (next, Vec2::from(batch[used]));
                (used, blend) = (used + 1, blend - 1.0);
            }
            let stereo = previous.lerp(next, blend);
            match frame {
                [left, right, others @ ..] => {
                    (*left, *right) = stereo.into();
                    others.fill(0.0);
                }
                mono => mono.fill(stereo.element_sum() / 2.0),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_of_sound_lasts_a_second_at_any_rate_and_keeps_its_sides() {
        for (rate, end) in
            [(48_000, &[1.0, -0.5][..]), (16_000, &[0.25]), (44_100, &[1.0, -0.5, 0.0, 0.0])]
        {
            // The left side counts the seconds, and the right is minus half of that.
            let mut frames = 0.0;
            let ramp = |out: &mut [f32]| {
                for frame in out.chunks_mut(2) {
                    frames += 1.0;
                    frame.copy_from_slice(&[frames / RATE, -0.5 * frames / RATE]);
                }
            };
            let mut out = vec![9.0; rate as usize * end.len()];
            out.chunks_mut(100 * end.len()).for_each(converted(ramp, rate, end.len()));
            let last = &out[out.len() - end.len()..];
            assert!(
                last.iter().zip(end).all(|(got, wanted)| (got - wanted).abs() < 1e-3),
                "{last:?}"
            );
        }
    }
}
