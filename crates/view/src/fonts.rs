//! Letters that the game's own fonts lack, such as those of a Chinese name, come from the host's.

use std::collections::BTreeSet;

use egui::{
    Context, FontData, FontFamily,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
};

use crate::Host;

#[derive(Default)]
pub(crate) struct Fonts {
    asked_for: BTreeSet<char>,
}

impl Fonts {
    /// Call it when all has been drawn. Such a font is large, so none is read until it is needed.
    pub(crate) fn complete(&mut self, context: &Context, host: &dyn Host) {
        let mut new = BTreeSet::new();
        crate::labels::each_text(context, |text, _| {
            new.extend(text.chars().filter(|&it| is_wide(it) && self.asked_for.insert(it)));
        });
        let Some((bytes, index)) = Some(new).filter(|it| !it.is_empty()).and_then(|it| host.font_for(&it))
        else {
            return;
        };
        let last = |family| InsertFontFamily { family, priority: FontPriority::Lowest };
        let families = [FontFamily::Proportional, FontFamily::Monospace].map(last).into();
        let name = format!("for {} letters", self.asked_for.len());
        context.add_font(FontInsert::new(&name, FontData { index, ..FontData::from_owned(bytes) }, families));
        context.request_repaint();
    }
}

/// Chinese, Japanese or Korean, with their punctuation.
fn is_wide(letter: char) -> bool {
    matches!(letter, '\u{2e80}'..='\u{d7af}' | '\u{ff00}'..='\u{ffef}' | '\u{20000}'..='\u{323af}')
}
