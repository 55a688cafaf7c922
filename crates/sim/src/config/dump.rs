//! Settings as text that loads again unchanged.

use super::load::VERSION_KEY;
use crate::{
    Kind, Settings,
    document::Syntax,
    settings::{Declared, EATS, Rules, SPECIES},
};

impl Settings {
    /// Every setting, as `--dump-config` prints it.
    pub fn to_json(&self) -> String {
        self.dump(&Syntax::JSON)
    }

    /// With each setting's help as a comment.
    pub fn to_ron(&self) -> String {
        self.dump(&Syntax::RON)
    }

    fn dump(&self, syntax: &Syntax) -> String {
        let (open, quote) = (syntax.open, syntax.quote);
        let mut text = format!("{open}\n  {quote}{VERSION_KEY}{quote}: {}", Self::FORMAT_VERSION);
        let mut open_groups = 1;
        let new_line = |depth: usize| format!("\n{}", "  ".repeat(depth));
        let close_to = |depth: usize, open_groups: usize, text: &mut String| {
            for outer in (depth..open_groups).rev() {
                text.push_str(&new_line(outer));
                text.push(syntax.close);
            }
        };
        self.clone().visit("", "", Rules::NONE, &mut |field| {
            let depth = field.key.split('.').count();
            close_to(depth, open_groups, &mut text);
            if !text.ends_with(syntax.open) {
                text.push(',');
            }
            if syntax.comments {
                text.push_str(&format!("{}// {}", new_line(depth), field.help));
            }
            let name = field.key.rsplit('.').next().unwrap_or_default();
            let setting = field.setting();
            open_groups = depth + usize::from(setting.is_none());
            let value = setting.map_or_else(|| syntax.open.to_string(), |setting| setting.value.to_string());
            text.push_str(&format!("{}{quote}{name}{quote}: {value}", new_line(depth)));
            if let Some(eats) = Kind::ALL
                .iter()
                .find(|kind| kind.key() == field.key)
                .and_then(|&kind| self.species.eats_text(kind.into()))
            {
                text.push_str(&format!("{}{quote}{EATS}{quote}: {}", new_line(2), eats.write(syntax, 2)));
            }
        });
        close_to(1, open_groups, &mut text);
        for (key, list) in
            self.species.text().map(|text| (SPECIES, text)).into_iter().chain(self.schedule.lists())
        {
            text.push_str(&format!(",{}{quote}{key}{quote}: {}", new_line(1), list.write(syntax, 1)));
        }
        close_to(0, 1, &mut text);
        text + "\n"
    }
}
