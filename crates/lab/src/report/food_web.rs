//! Where a run's energy came from, who passed it on, and where it went.

use tidepool_art::short;
use tidepool_sim::{Account, Cause, Flow, Ledger, Settings};

use super::{
    html::{self, Html, colour, html, text},
    plot::SERIES,
};

const WIDTH: f64 = 1090.0;
const ROW: f64 = 34.0;
/// Of the sources, the accounts and the losses.
const COLUMNS: [f64; 3] = [200.0, 500.0, 900.0];
const THICKEST: f64 = 26.0;

/// The nodes down one column, each with the energy through it.
struct Column<T>(Vec<(T, f64)>);

impl<T: Copy + PartialEq> Column<T> {
    fn new(flows: impl Iterator<Item = (T, f64)>) -> Self {
        let mut nodes: Vec<(T, f64)> = Vec::new();
        for (node, units) in flows {
            match nodes.iter_mut().find(|(known, _)| *known == node) {
                Some((_, total)) => *total += units,
                None => nodes.push((node, units)),
            }
        }
        Self(nodes)
    }

    fn y(&self, node: T, height: f64) -> f64 {
        (self.0.iter().position(|(known, _)| *known == node).unwrap_or(0) as f64 + 0.5) * height
            / self.0.len() as f64
    }
}

pub(super) fn food_web(ledger: &Ledger, settings: &Settings) -> Html {
    let mut flows: Vec<Flow> = ledger.flows().collect();
    flows.sort_by(|a, b| b.units().total_cmp(&a.units()));
    let row = |flow: &Flow| {
        vec![
            flow.from.name(settings).into(),
            flow.to.name(settings).into(),
            flow.cause.label().into(),
            short(flow.units()),
        ]
    };
    let table =
        html::folded("Every flow", html::table(&["From", "To", "Cause", "Energy"], flows.iter().map(row)));
    flows.retain(|flow| flow.from != flow.to);
    html!("{}{}", html::grid([html::wide_figure(diagram(&flows, settings))]), table)
}

/// `flows` come largest first.
fn diagram(flows: &[Flow], settings: &Settings) -> Html {
    let by_cause = |outer: fn(&Flow) -> Account| {
        Column::new(
            flows
                .iter()
                .filter(|flow| outer(flow) == Account::Outside)
                .map(|flow| (flow.cause, flow.units())),
        )
    };
    let (sources, losses) = (by_cause(|flow| flow.from), by_cause(|flow| flow.to));
    let accounts = Column::new(
        flows.iter().filter(|flow| flow.to != Account::Outside).map(|flow| (flow.to, flow.units())),
    );
    let height = ROW * sources.0.len().max(losses.0.len()).max(3 * accounts.0.len()).max(1) as f64;
    let (largest, [left, middle, right]) = (flows.first().map_or(1.0, Flow::units), COLUMNS);
    let paint = |account: Account| colour(SERIES[account.index() % SERIES.len()]);

    let ribbon = |flow: &Flow| {
        let (from, to) = (accounts.y(flow.from, height), accounts.y(flow.to, height));
        let curve = |[x0, y0, x1, y1]: [f64; 4]| {
            html!("M{0} {1:.1}C{4} {1:.1} {4} {3:.1} {2} {3:.1}", x0, y0, x1, y1, (x0 + x1) / 2.0)
        };
        let (path, owner) = match (flow.from, flow.to) {
            (Account::Outside, owner) => (curve([left, sources.y(flow.cause, height), middle, to]), owner),
            (owner, Account::Outside) => {
                (curve([middle + 100.0, from, right, losses.y(flow.cause, height)]), owner)
            }
            // Downward on the left and upward on the right, so that the two never overlap.
            (owner, _) => {
                let (x, bow) = if from < to { (middle + 25.0, -0.6) } else { (middle + 75.0, 0.6) };
                (
                    html!(
                        "M{0} {1:.1}Q{3:.1} {4:.1} {0} {2:.1}",
                        x,
                        from,
                        to,
                        x + bow * (to - from).abs(),
                        (from + to) / 2.0
                    ),
                    owner,
                )
            }
        };
        let label = format!(
            "{} to {}, {}: {}",
            flow.from.name(settings),
            flow.to.name(settings),
            flow.cause.label(),
            short(flow.units())
        );
        html!(
            "<path d=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{:.1}\" opacity=\"0.55\"><title>{}</title></path>",
            path,
            paint(owner),
            (THICKEST * (flow.units() / largest).sqrt()).max(1.0),
            text(label)
        )
    };
    let labels = |column: &Column<Cause>, x: f64, anchor: &str| {
        let label = |&(cause, units): &(Cause, f64)| {
            let (y, label) = (column.y(cause, height), format!("{} {}", cause.label(), short(units)));
            html!(
                "<text x=\"{}\" y=\"{:.1}\" dy=\"4\" text-anchor=\"{}\">{}</text>",
                x,
                y,
                text(anchor),
                text(label)
            )
        };
        column.0.iter().map(label).collect::<Html>()
    };
    let node = |&(account, _): &(Account, f64)| {
        html!(
            "<rect x=\"{0}\" y=\"{1:.1}\" width=\"100\" height=\"32\" rx=\"6\" fill=\"{2}\"/>\
             <text x=\"{0}\" y=\"{1:.1}\" dx=\"50\" dy=\"20\" text-anchor=\"middle\" style=\"fill:#10141d;font-weight:600\">{3}</text>",
            middle,
            accounts.y(account, height) - 16.0,
            paint(account),
            text(account.name(settings))
        )
    };
    html!(
        "<svg viewBox=\"0 0 {} {}\" role=\"img\">{}{}{}{}</svg>",
        WIDTH,
        height,
        flows.iter().map(ribbon).collect::<Html>(),
        labels(&sources, left - 8.0, "end"),
        labels(&losses, right + 8.0, "start"),
        accounts.0.iter().map(node).collect::<Html>()
    )
}
