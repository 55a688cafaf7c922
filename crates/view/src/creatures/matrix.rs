//! The connection matrix of two parts: which faces of one can be joined to which of the other.

use egui::{Grid, Ui};
use tidepool_sim::creatures::{
    Part, rules,
    wfc::{Face, Piece, Socket},
};

use crate::theme;

/// Both face north, so that their sides are their own faces.
fn matrix(base: Socket, joins: Socket) -> [[bool; 4]; 4] {
    let [base, joins] = [base, joins].map(|socket| Piece { part: socket.part, facing: Face::North });
    rules().matrix(base, joins)
}

/// The entry for these two faces stands out.
pub(super) fn show(ui: &mut Ui, base: Socket, joins: Socket) {
    let [down, across] = [base, joins].map(|socket| Part::ALL[socket.part].label().to_lowercase());
    ui.weak(format!("Faces that can join: {down} down, {across} across"));
    let tones = theme::of(ui);
    ui.spacing_mut().interact_size.y = 14.0;
    Grid::new("matrix").min_col_width(36.0).spacing([4.0, 0.0]).show(ui, |ui| {
        ui.label("");
        Face::ALL.into_iter().for_each(|face| drop(ui.weak(face.name())));
        ui.end_row();
        for (row, entries) in Face::ALL.into_iter().zip(matrix(base, joins)) {
            ui.weak(row.name());
            for (column, can_join) in Face::ALL.into_iter().zip(entries) {
                let usual = if can_join { tones.text } else { tones.faint };
                let colour = if (row, column) == (base.face, joins.face) { tones.warning } else { usual };
                ui.colored_label(colour, if can_join { "1" } else { "0" });
            }
            ui.end_row();
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_faces_can_join_just_where_both_are_open() {
        for (base, joins) in rules().iter().filter_map(|rule| Some((rule.base, rule.joins?))) {
            let is_open = |socket: Socket, face| Part::ALL[socket.part].faces().is_open(face);
            let expected =
                Face::ALL.map(|row| Face::ALL.map(|column| is_open(base, row) && is_open(joins, column)));
            assert_eq!(matrix(base, joins), expected);
        }
    }
}
