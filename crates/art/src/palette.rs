//! Colours.

use tidepool_sim::organism::Colour;

/// Red, green, blue and opacity in sRGB, not premultiplied.
pub type Rgba = [u8; 4];

const NEUTRAL: [f32; 3] = [7.0, 9.0, 14.0];
const ACID: [f32; 3] = [30.0, 170.0, 70.0];
const ALKALINE: [f32; 3] = [215.0, 60.0, 150.0];

/// Green for acid, black for neutral and pink for alkaline. `share` runs from 0 at the lowest pH
/// that the world allows to 1 at the highest.
pub fn ph_colour(share: f32) -> Rgba {
    let lean = (share * 2.0 - 1.0).clamp(-1.0, 1.0);
    let pole = if lean < 0.0 { ACID } else { ALKALINE };
    // Steep near neutral, where most of the water is and small differences decide who lives.
    let strength = lean.abs() * 1.4 / (lean.abs() + 0.4);
    let [red, green, blue] =
        std::array::from_fn(|at| (NEUTRAL[at] + (pole[at] - NEUTRAL[at]) * strength + 0.5) as u8);
    [red, green, blue, 255]
}

/// Hues, saturations and lightnesses in the table. Converting each organism afresh is too slow.
const STEPS: [usize; 3] = [180, 8, 16];

static TABLE: std::sync::LazyLock<Vec<Rgba>> = std::sync::LazyLock::new(|| {
    let [hues, saturations, lightnesses] = STEPS;
    let colour = |at: usize| {
        let middle = |step: usize, steps: usize| (step % steps) as f64 / steps as f64 + 0.5 / steps as f64;
        let (red, green, blue) = hsluv::hsluv_to_rgb(
            360.0 * middle(at / lightnesses / saturations, hues),
            50.0 + 50.0 * middle(at / lightnesses, saturations),
            // A little lighter than the gene says, so that the darkest still stand out from the water.
            52.0 + 32.0 * middle(at, lightnesses),
        );
        [red, green, blue, 1.0].map(|channel| (channel * 255.0).round() as u8)
    };
    (0..hues * saturations * lightnesses).map(colour).collect()
});

/// The colour that an organism inherits.
pub fn organism_colour(colour: Colour) -> Rgba {
    let shares = [colour.hue / 360.0, (colour.saturation - 0.5) / 0.5, (colour.lightness - 0.4) / 0.4];
    let at = shares
        .into_iter()
        .zip(STEPS)
        .fold(0, |at, (share, steps)| at * steps + ((share * steps as f32) as usize).min(steps - 1));
    TABLE[at]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn acid_is_green_neutral_is_black_and_alkali_is_pink() {
        assert_eq!(
            [0.0, 0.5, 1.0].map(ph_colour),
            [[30, 170, 70, 255], [7, 9, 14, 255], [215, 60, 150, 255]]
        );
    }
}
