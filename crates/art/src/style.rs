//! The choices that change how a world looks, and never what happens in it.

use tidepool_sim::Kind;

use crate::{Colouring, Palette};

/// How to draw a world. The default is dark, in natural colours, with everything shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Style {
    pub palette: Palette,
    pub colouring: Colouring,
    /// A bit for each [`Feature`].
    pub(crate) hidden: u32,
}

/// A layer of the picture that can be hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Feature {
    Life(Kind),
    /// The signs of what organisms are doing.
    Marks,
    Signals,
    Challenge,
    Food,
    Walls,
    Stuff,
    Gack,
    Ph,
}

impl Feature {
    /// From the top down.
    pub fn all() -> impl Iterator<Item = Self> {
        let lifeless = [
            Self::Marks,
            Self::Signals,
            Self::Challenge,
            Self::Food,
            Self::Walls,
            Self::Stuff,
            Self::Gack,
            Self::Ph,
        ];
        Kind::ALL.iter().copied().map(Self::Life).chain(lifeless)
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Life(kind) => kind.plural(),
            Self::Marks => "Signs of action",
            Self::Signals => "Scents and flashes",
            Self::Challenge => "Zone and hazard",
            Self::Food => "Food",
            Self::Walls => "Walls",
            Self::Stuff => "Stuff (plants)",
            Self::Gack => "Gack (terrain)",
            Self::Ph => "pH",
        }
    }

    fn bit(self) -> u32 {
        1 << Self::all().take_while(|&other| other != self).count()
    }
}

impl Style {
    pub fn shows(self, feature: Feature) -> bool {
        self.hidden & feature.bit() == 0
    }

    pub fn toggle(&mut self, feature: Feature) {
        self.hidden ^= feature.bit();
    }
}
