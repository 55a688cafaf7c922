//! A decision tree, with a menu at each node.

use egui::{ComboBox, RichText, Ui};
use tidepool_sim::{
    genome::{Draft, GenomeError, Words},
    organism::{Branch, TreeLine},
};

use crate::theme;

/// A change to the node at some line.
#[derive(Clone, Copy)]
pub(super) enum Graft {
    Word(&'static str),
    Swap,
    /// The condition goes, and its true branch stays, or else its false one.
    Keep(bool),
}

impl Graft {
    pub(super) fn make(self, node: usize, draft: &mut Draft) -> Result<(), GenomeError> {
        match self {
            Self::Word(word) => return draft.set_node(node, word),
            Self::Swap => draft.swap_branches(node),
            Self::Keep(branch) => draft.keep_branch(node, branch),
        }
        Ok(())
    }
}

pub(super) fn show(ui: &mut Ui, draft: &Draft) -> Option<(usize, Graft)> {
    let (lines, words) = (draft.tree(), draft.words());
    ui.weak(format!(
        "{} of at most {} nodes. A condition in place of an action grows two branches, and an action in \
         place of a condition cuts them off.",
        lines.len(),
        theme::count(draft.max_nodes().into())
    ));
    // However deep it is, the menus stay in view.
    let depth = lines.iter().map(|line| line.path.len()).max().unwrap_or_default();
    let indent = ((ui.available_width() - 300.0) / depth.max(1) as f32).clamp(0.0, 20.0);
    let mut graft = None;
    for (node, line) in lines.iter().enumerate() {
        let row = ui.push_id(node, |ui| ui.horizontal(|ui| show_node(ui, line, &words, indent)).inner);
        graft = row.inner.map(|graft| (node, graft)).or(graft);
    }
    graft
}

fn show_node(ui: &mut Ui, line: &TreeLine, words: &Words, indent: f32) -> Option<Graft> {
    let (tones, mut graft) = (theme::of(ui), None);
    let (left, top) = (ui.cursor().left(), ui.cursor().top());
    for (depth, _) in line.path.iter().enumerate() {
        ui.painter().vline(left + 4.0 + indent * depth as f32, top - 3.0..=top + 23.0, (1.0, tones.line));
    }
    if let Some(&branch) = line.path.last() {
        ui.add_space(indent * (line.path.len() - 1) as f32 + 9.0);
        let answer = RichText::new(if branch == Branch::Yes { "yes" } else { "no" }).weak();
        ui.add_sized([20.0, 20.0], egui::Label::new(answer));
    }
    let colour = match (line.reachable, line.is_condition) {
        (false, _) => tones.faint,
        (true, true) => tones.accent,
        (true, false) => tones.text,
    };
    let menu = ComboBox::from_id_salt("word").selected_text(RichText::new(line.label).color(colour));
    menu.width(0.0).height((ui.viewport_rect().height() - 40.0).min(420.0)).show_ui(ui, |ui| {
        graft = show_words(ui, words, line.label).map(Graft::Word);
    });
    if line.is_condition {
        let menu = ui.menu_button("…", |ui| {
            for (label, choice) in [
                ("Swap its branches", Graft::Swap),
                ("Keep only its yes branch", Graft::Keep(true)),
                ("Keep only its no branch", Graft::Keep(false)),
            ] {
                graft = ui.button(label).clicked().then_some(choice).or(graft);
            }
        });
        crate::widgets::named(menu.response, "Its branches");
    }
    if !line.reachable && ui.available_width() > 100.0 {
        ui.weak("never reached").on_hover_text("The answers on the way here contradict each other.");
    }
    graft
}

/// In columns where the screen has room for them, or else in one list. Gives the one that was clicked.
fn show_words(ui: &mut Ui, words: &Words, current: &str) -> Option<&'static str> {
    const ROWS: usize = 15;
    let (wide, mut clicked) = (ui.viewport_rect().width() >= 900.0, None);
    let columns = |ui: &mut Ui| {
        for (title, words) in [("Actions", &words.actions), ("Conditions", &words.conditions)] {
            for (at, column) in words.chunks(if wide { ROWS } else { usize::MAX }).enumerate() {
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    ui.small(RichText::new(if at == 0 { title } else { " " }).color(theme::of(ui).accent));
                    for &word in column {
                        clicked =
                            ui.selectable_label(word == current, word).clicked().then_some(word).or(clicked);
                    }
                });
            }
        }
    };
    if wide {
        ui.horizontal_top(columns);
    } else {
        ui.vertical(columns);
    }
    clicked
}
