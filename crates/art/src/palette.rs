//! Colours: on dark or on light, and for any colour vision.

use std::sync::LazyLock;

use tidepool_sim::{Kind, Species, organism::Colour};

/// Red, green, blue and opacity in sRGB, not premultiplied.
pub type Rgba = [u8; 4];

/// Opaque, from `0xrrggbb`.
pub(crate) const fn rgb(hex: u32) -> Rgba {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue, 255]
}

/// A colour of the world, such as a part's or a series', as one to draw with.
pub const fn opaque([red, green, blue]: [u8; 3]) -> Rgba {
    [red, green, blue, 255]
}

pub(crate) const fn faded([red, green, blue, _]: Rgba, opacity: u8) -> Rgba {
    [red, green, blue, opacity]
}

/// `share` of the way from one colour to another.
pub fn blend(from: Rgba, to: Rgba, share: f32) -> Rgba {
    let share = (share.clamp(0.0, 1.0) * 256.0) as u32;
    std::array::from_fn(|at| ((u32::from(from[at]) * (256 - share) + u32::from(to[at]) * share) >> 8) as u8)
}

/// `light` runs from -1 for black to 1 for white.
pub(crate) fn shade(colour: Rgba, light: f32) -> Rgba {
    blend(colour, if light > 0.0 { [255; 4] } else { [4, 6, 16, 255] }, light.abs())
}

/// The colour at `share` of the way along evenly spaced `stops`.
pub(crate) fn along(stops: &[Rgba], share: f32) -> Rgba {
    let at = share.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
    let before = (at as usize).min(stops.len() - 2);
    blend(stops[before], stops[before + 1], at - before as f32)
}

/// Okabe and Ito's colours, in order of hue, which stay apart in the common kinds of colour blindness.
const SAFE: [Rgba; 7] =
    [rgb(0xd55e00), rgb(0xe69f00), rgb(0xf0e442), rgb(0x009e73), rgb(0x56b4e9), rgb(0x2a82d2), rgb(0xcc79a7)];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Palette {
    pub light: bool,
    /// No meaning rests on red against green.
    pub colour_blind: bool,
    /// The water has the colours of a universal indicator.
    indicator: bool,
}

impl Palette {
    /// A world on the real scale of pH, from 0 to 14, gets the colours that a class knows it by.
    pub fn suited_to(self, settings: &tidepool_sim::Settings) -> Self {
        Self { indicator: (settings.ph.min, settings.ph.max) == (0.0, 14.0), ..self }
    }

    /// Red, orange, yellow, green, blue and violet. For any colour vision, the usual poles serve.
    fn indicator(self, share: f32) -> Option<Rgba> {
        const STOPS: [u32; 8] =
            [0xe82828, 0xf05820, 0xf8a018, 0xb0d028, 0x20b070, 0x2888d0, 0x4050d0, 0x7030b0];
        (self.indicator && !self.colour_blind).then(|| along(&STOPS.map(rgb), share))
    }

    pub(crate) fn by_theme<T>(self, dark: T, light: T) -> T {
        if self.light { light } else { dark }
    }

    pub(crate) fn by_vision<T>(self, usual: T, colour_blind: T) -> T {
        if self.colour_blind { colour_blind } else { usual }
    }

    /// A colour that was chosen for a dark ground, made to stand out on this one.
    #[inline]
    pub fn ink(self, colour: Rgba) -> Rgba {
        if self.light { blend(colour, [0, 0, 0, colour[3]], 0.22) } else { colour }
    }

    /// Neutral water.
    pub fn water(self) -> Rgba {
        self.by_theme(rgb(0x070b12), rgb(0xf2f6f7))
    }

    /// The most acid water, and the most alkaline.
    pub fn poles(self) -> [Rgba; 2] {
        let usual = self.by_theme([0x1a8c42, 0xa42c7c], [0x74d488, 0xf08cc8]);
        let safe = self.by_theme([0xa86410, 0x3c58c8], [0xf0b050, 0x90a0f4]);
        self.by_vision(usual, safe).map(rgb)
    }

    /// `share` runs from 0 at the lowest pH that the world allows to 1 at the highest.
    pub fn ph(self, share: f32) -> Rgba {
        // Steep near neutral, where most of the water is and small differences decide who lives.
        self.toward_a_pole(self.water(), share, |lean| lean * 1.45 / (lean + 0.45))
    }

    /// Like [`Self::ph`], on ground of another colour.
    pub(crate) fn ph_over(self, ground: Rgba, share: f32) -> Rgba {
        // Flat at neutral, or the slight swing of the seasons would turn every meadow grey.
        self.toward_a_pole(ground, share, |lean| lean * lean * 1.07 / (lean * lean + 0.07))
    }

    fn toward_a_pole(self, neutral: Rgba, share: f32, strength: fn(f32) -> f32) -> Rgba {
        let lean = (share * 2.0 - 1.0).clamp(-1.0, 1.0);
        if let Some(colour) = self.indicator(share) {
            return blend(neutral, colour, 0.26 + 0.4 * strength(lean.abs()));
        }
        blend(neutral, self.poles()[usize::from(lean > 0.0)], strength(lean.abs()))
    }

    /// The hues of [`Self::ph`], bright enough for an organism or a graph.
    pub fn leaning(self, share: f32) -> Rgba {
        let [acid, alkaline] = self.by_vision([0x3ce86c, 0xff50b4], [0xffa428, 0x6c8cff]).map(rgb);
        let usual = || along(&[acid, self.by_theme(rgb(0xe4e8ee), rgb(0xb0b4bc)), alkaline], share);
        self.ink(self.indicator(share).map_or_else(usual, |it| shade(it, 0.25)))
    }

    /// From little to much. It also rises in contrast with the water, so it needs no colour vision.
    pub(crate) fn ramp(self, share: f32) -> Rgba {
        let dark = [0x6a4cd0, 0x3c94e0, 0x50d8b0, 0xfcf060];
        along(&self.by_theme(dark, [0xe8b820, 0x30a888, 0x2c68b8, 0x401878]).map(rgb), share)
    }

    pub fn kind(self, kind: Kind) -> Rgba {
        let colours = self.by_vision([0x56c8f0, 0xffd45c, 0xff6c8c], [0x56b4e9, 0xf8ec60, 0xd05400]);
        self.ink(rgb(colours[kind as usize % colours.len()]))
    }

    /// A kind's own has the colour of that kind, and no two of a world have the same.
    pub fn species(self, species: Species) -> Rgba {
        let Some(added) = species.index().checked_sub(Kind::ALL.len()) else {
            return self.kind(species.kind());
        };
        // The first few stand out from grass, and from the colours of the kinds.
        let plain = self.by_theme(0xf0ecf8, 0x8890a8);
        let usual = [plain, 0xff5428, 0xb080ff, 0x30e0c0, 0xffa030, 0x5c88ff];
        let safe = [plain, 0xe69f00, 0x2a82d2, 0xcc79a7, 0x009e73, 0x988870];
        self.ink(self.by_vision(usual, safe).get(added).map_or_else(
            || {
                let (hue, lightness) = (added as f64 * 137.508 % 360.0, [62.0, 74.0, 85.0][added % 3]);
                let (red, green, blue) = hsluv::hsluv_to_rgb(hue, 90.0, lightness);
                [red, green, blue, 1.0].map(|channel| (channel * 255.0).round() as u8)
            },
            |&hex| rgb(hex),
        ))
    }

    /// One of a few colours that are easy to tell apart.
    pub fn distinct(self, index: usize) -> Rgba {
        let usual = [0x56c8f0, 0xffd45c, 0xff5c5c, 0x6ce08c, 0xff9ce0, 0x9480ff, 0xff9c3c].map(rgb);
        let safe = [4, 2, 0, 3, 6, 5, 1].map(|at| SAFE[at]);
        self.ink(self.by_vision(usual, safe)[index % usual.len()])
    }

    /// The colour that an organism inherits.
    #[inline]
    pub fn organism(self, colour: Colour) -> Rgba {
        if !self.colour_blind {
            return self.ink(organism_colour(colour));
        }
        let hue = SAFE[(colour.hue / 360.0 * SAFE.len() as f32) as usize % SAFE.len()];
        self.ink(blend(hue, [255; 4], colour.lightness - 0.4))
    }
}

/// Hues, saturations and lightnesses in the table. Converting each organism afresh is too slow.
const STEPS: [usize; 3] = [180, 8, 16];

static TABLE: LazyLock<Vec<Rgba>> = LazyLock::new(|| {
    let [hues, saturations, lightnesses] = STEPS;
    let colour = |at: usize| {
        let middle = |step: usize, steps: usize| (step % steps) as f64 / steps as f64 + 0.5 / steps as f64;
        let (red, green, blue) = hsluv::hsluv_to_rgb(
            360.0 * middle(at / lightnesses / saturations, hues),
            60.0 + 38.0 * middle(at / lightnesses, saturations),
            // Lighter than the gene says, so that the darkest still stand out from the water.
            58.0 + 24.0 * middle(at, lightnesses),
        );
        [red, green, blue, 1.0].map(|channel| (channel * 255.0).round() as u8)
    };
    (0..hues * saturations * lightnesses).map(colour).collect()
});

/// The colour that an organism inherits, in the default palette.
#[inline]
pub fn organism_colour(colour: Colour) -> Rgba {
    let shares = [colour.hue / 360.0, (colour.saturation - 0.5) / 0.5, (colour.lightness - 0.4) / 0.4];
    let at = shares
        .into_iter()
        .zip(STEPS)
        .fold(0, |at, (share, steps)| at * steps + usize::from((share * steps as f32) as u8).min(steps - 1));
    TABLE[at]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn acid_is_green_neutral_is_black_and_alkali_is_pink() {
        let [acid, neutral, alkali] = [0.0, 0.5, 1.0].map(|share| Palette::default().ph(share));
        assert!(acid[1] / 2 > acid[0].max(acid[2]), "{acid:?}");
        assert!(neutral[..3].iter().all(|&channel| channel < 20), "{neutral:?}");
        assert!(alkali[0] > alkali[2] && alkali[2] / 2 > alkali[1], "{alkali:?}");
    }

    #[test]
    fn on_the_real_scale_acid_is_red_neutral_is_green_and_alkali_is_blue() {
        let mut settings = tidepool_sim::Settings::default();
        settings.ph.max = 14.0;
        let strongest = |ph: f32| {
            let colour = Palette::default().suited_to(&settings).ph(ph / 14.0);
            (0..3).max_by_key(|&channel| colour[channel])
        };
        assert_eq!([1.0, 7.0, 12.0].map(strongest), [0, 1, 2].map(Some));
    }

    #[test]
    fn no_two_species_of_a_full_world_share_a_colour() {
        let mut table = tidepool_sim::Settings::default().species;
        for number in Kind::ALL.len()..Species::MAX {
            let species = tidepool_sim::settings::SpeciesSettings::new(&number.to_string(), Kind::Things);
            table.add(species).unwrap();
        }
        for (light, colour_blind) in [(false, false), (false, true), (true, false), (true, true)] {
            let colours =
                table.all().map(|species| Palette { light, colour_blind, indicator: false }.species(species));
            assert_eq!(std::collections::BTreeSet::from_iter(colours).len(), Species::MAX);
        }
    }

    /// How far apart two colours are for an eye without M cones (Viénot, Brettel and Mollon, 1999).
    fn apart_in_deuteranopia(colours: [Rgba; 2]) -> f32 {
        let [first, second] = colours.map(|colour| {
            let [red, green, blue, _] = colour.map(|channel| (f32::from(channel) / 255.0).powf(2.2));
            [0.293 * red + 0.707 * green, 0.022 * (green - red) + blue].map(|it| it.max(0.0).powf(1.0 / 2.2))
        });
        (first[0] - second[0]).hypot(first[1] - second[1]) * 255.0
    }

    #[test]
    fn the_colour_blind_palette_keeps_apart_what_the_usual_one_does_not() {
        for light in [false, true] {
            let [usual, safe] =
                [false, true].map(|colour_blind| Palette { light, colour_blind, indicator: false });
            assert!(apart_in_deuteranopia(usual.poles()) < 100.0);
            let kinds = [(0, 1), (0, 2), (1, 2)].map(|(a, b)| [a, b].map(|at| safe.kind(Kind::ALL[at])));
            for pair in [safe.poles(), [safe.leaning(0.0), safe.leaning(1.0)]].into_iter().chain(kinds) {
                assert!(apart_in_deuteranopia(pair) > 100.0, "{pair:?}");
            }
        }
    }
}
