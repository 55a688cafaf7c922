//! pH spreads as a random walk would.

use tidepool::{Cycle, Simulation};

use crate::{
    Outcome,
    finding::{Effort, Expected, Finding, settings},
};

const MIDDLE: f64 = 60.0;

/// A cell passes `factor / 4` of its excess to each side, so variance grows by `factor / 2` along
/// each axis. Flows round toward zero, which trims the far tails, so 1% less is allowed.
pub fn from_a_point(effort: Effort) -> Outcome<Vec<Finding>> {
    let (cycles, mut findings) = (effort.pick(50, 200), Vec::new());
    for factor in [0.1, 0.5] {
        let settings = settings(&format!(
            r#"(preset: "empty", world: (width: 121, height: 121),
                ph: (max: 14, min_initial: 0, max_initial: 0, diffusion: {factor}),
                interventions: [(cycle: 1, brush: "ph", ph: 14, rectangle: [[{MIDDLE}, {MIDDLE}], [{MIDDLE}, {MIDDLE}]])])"#
        ))?;
        let mut world = Simulation::new(&settings, 1)?;
        world.run_to(Cycle(cycles));
        let cells =
            || world.extent().cells().zip(world.ph()).map(|(cell, ph)| ([cell.x, cell.y], ph.value()));
        let total: f64 = cells().map(|(_, ph)| ph).sum();
        let growth = [0, 1].map(|axis| {
            let squares: f64 = cells().map(|(at, ph)| ph * (f64::from(at[axis]) - MIDDLE).powi(2)).sum();
            squares / total / cycles as f64
        });
        findings.push(Finding::new(
            format!("total pH at factor {factor}"),
            Expected::Near(14.0, 1e-9),
            [total],
        ));
        let expected = Expected::Near(factor / 2.0, factor / 200.0);
        findings.push(Finding::new(format!("variance a cycle at factor {factor}"), expected, growth));
    }
    Ok(findings)
}
