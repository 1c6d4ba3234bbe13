//! Converts the mixer's stereo samples to a device's own rate and number of channels, which cpal
//! does not do.

use bevy::math::Vec2;

use super::synth::SAMPLE_RATE;

/// Number of stereo frames that are requested from the mixer at a time.
const BATCH_FRAMES: usize = 256;

/// Wraps `fill`, which writes stereo at the mixer's sample rate, in a callback that writes
/// `channels` channels at `rate` frames per second. It resamples by linear interpolation.
pub fn convert_output(
    mut fill: impl FnMut(&mut [f32]),
    rate: u32,
    channels: usize,
) -> impl FnMut(&mut [f32]) {
    let (mut batch, mut used) = ([[0.0; 2]; BATCH_FRAMES], BATCH_FRAMES);
    // The output lies `blend` of the way from one of the mixer's frames to the next.
    let (mut previous, mut next, mut blend) = (Vec2::ZERO, Vec2::ZERO, 0.0);
    move |out| {
        for frame in out.chunks_mut(channels) {
            blend += SAMPLE_RATE / rate as f32;
            while blend > 1.0 {
                if used == BATCH_FRAMES {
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
    fn conversion_keeps_duration_and_channels_at_any_sample_rate() {
        for (rate, expected_last_frame) in
            [(48_000, &[1.0, -0.5][..]), (16_000, &[0.25]), (44_100, &[1.0, -0.5, 0.0, 0.0])]
        {
            // The left side counts the seconds, and the right is minus half of that.
            let mut frames = 0.0;
            let ramp = |out: &mut [f32]| {
                for frame in out.chunks_mut(2) {
                    frames += 1.0;
                    frame.copy_from_slice(&[frames / SAMPLE_RATE, -0.5 * frames / SAMPLE_RATE]);
                }
            };
            let mut out = vec![9.0; rate as usize * expected_last_frame.len()];
            out.chunks_mut(100 * expected_last_frame.len()).for_each(convert_output(
                ramp,
                rate,
                expected_last_frame.len(),
            ));
            let last = &out[out.len() - expected_last_frame.len()..];
            assert!(
                last.iter()
                    .zip(expected_last_frame)
                    .all(|(actual, expected)| (actual - expected).abs() < 1e-3),
                "{last:?}"
            );
        }
    }
}
