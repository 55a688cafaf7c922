//! Graphs as SVG.

use tidepool_art::{Rgba, short, ticks};

use super::html::{Html, colour, html, text};

/// Told apart with any colour vision.
pub(super) const SERIES: [Rgba; 6] = [
    [86, 204, 214, 255],
    [240, 170, 60, 255],
    [214, 130, 190, 255],
    [240, 228, 66, 255],
    [120, 140, 255, 255],
    [230, 230, 230, 255],
];

/// Left, top, right and bottom.
const MARGINS: [f64; 4] = [48.0, 8.0, 16.0, 38.0];

pub(super) struct Plot {
    size: [f64; 2],
    x: [f64; 2],
    y: [f64; 2],
    marks: Vec<Html>,
}

impl Plot {
    pub(super) const SMALL: [f64; 2] = [330.0, 200.0];
    pub(super) const WIDE: [f64; 2] = [1090.0, 320.0];

    /// Its vertical axis has room for all of `values`.
    pub(super) fn new(size: [f64; 2], x: [f64; 2], values: impl IntoIterator<Item = f64>) -> Self {
        let [low, high] = values
            .into_iter()
            .fold([f64::MAX, f64::MIN], |[low, high], value| [low.min(value), high.max(value)]);
        let room = if high > low { (high - low) * 0.05 } else { high.abs().max(1.0) * 0.1 };
        let y =
            if low > high { [0.0, 1.0] } else { [if low == 0.0 { 0.0 } else { low - room }, high + room] };
        Self { size, x: [x[0], x[1].max(x[0] + 1.0)], y, marks: Vec::new() }
    }

    fn place(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let ([left, top, right, bottom], [width, height]) = (MARGINS, self.size);
        let share = |value: f64, [low, high]: [f64; 2]| (value - low) / (high - low);
        [
            left + share(x, self.x) * (width - left - right),
            height - bottom - share(y, self.y) * (height - top - bottom),
        ]
    }

    fn points(&self, points: impl IntoIterator<Item = [f64; 2]>) -> Html {
        points.into_iter().map(|point| self.place(point)).map(|[x, y]| html!("{:.1},{:.1} ", x, y)).collect()
    }

    /// It breaks off where a value is NaN. A point that stands alone is a dot.
    pub(super) fn line(&mut self, points: impl IntoIterator<Item = [f64; 2]>, rgba: Rgba) {
        for stretch in Vec::from_iter(points).split(|[_, y]| y.is_nan()).filter(|it| !it.is_empty()) {
            let (points, width) = match *stretch {
                [alone] => (self.points([alone; 2]), 4.0),
                _ => (self.points(stretch.iter().copied()), 1.8),
            };
            self.marks.push(html!(
                "<polyline points=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{}\" stroke-linecap=\"round\"/>",
                points,
                colour(rgba),
                width
            ));
        }
    }

    /// Fills between a low and a high value at each x, but where they are NaN.
    pub(super) fn band(&mut self, spans: &[(f64, [f64; 2])], rgba: Rgba, opacity: f64) {
        for spans in spans.split(|(_, [low, _])| low.is_nan()).filter(|it| !it.is_empty()) {
            let edge = |side: usize| spans.iter().map(move |&(x, span)| [x, span[side]]);
            let points = self.points(edge(0).chain(edge(1).rev()));
            self.marks.push(html!(
                "<polygon points=\"{}\" fill=\"{}\" opacity=\"{}\"/>",
                points,
                colour(rgba),
                opacity
            ));
        }
    }

    /// A dot, with an error bar of `margin` on each side.
    pub(super) fn estimate(&mut self, [x, mean]: [f64; 2], margin: f64, rgba: Rgba) {
        let ([centre, middle], [_, top], [_, bottom]) =
            (self.place([x, mean]), self.place([x, mean + margin]), self.place([x, mean - margin]));
        self.marks.push(html!(
            "<path d=\"M{0:.1} {1:.1}V{2:.1}m-4 0h8M{0:.1} {1:.1}m-4 0h8\" stroke=\"{3}\" stroke-width=\"1.5\"/>\
             <circle cx=\"{0:.1}\" cy=\"{4:.1}\" r=\"4\" fill=\"{3}\"/>",
            centre, top, bottom, colour(rgba), middle
        ));
    }

    /// With cycles along the bottom.
    pub(super) fn over_time(self) -> Html {
        let labels = ticks(self.x[0], self.x[1], 5).into_iter().map(|cycle| (cycle, short(cycle))).collect();
        self.finish("cycle", labels)
    }

    pub(super) fn finish(self, axis: &str, labels: Vec<(f64, String)>) -> Html {
        let ([left, _, right, bottom], [width, height]) = (MARGINS, self.size);
        let levels = ticks(self.y[0], self.y[1], 5);
        // Three figures cannot tell close values apart.
        let are_close = levels.windows(2).any(|pair| short(pair[0]) == short(pair[1]));
        let level = |&value: &f64| {
            let (y, label) = (
                self.place([0.0, value])[1],
                if are_close { (value as f32).to_string() } else { short(value) },
            );
            html!(
                "<path d=\"M{0} {1:.1}H{2}\" stroke=\"#2a3346\"/><text x=\"{3}\" y=\"{1:.1}\" dy=\"4\" text-anchor=\"end\">{4}</text>",
                left,
                y,
                width - right,
                left - 5.0,
                text(label)
            )
        };
        let below = |x: f64, y: f64, label: &str| {
            html!("<text x=\"{:.1}\" y=\"{}\" text-anchor=\"middle\">{}</text>", x, y, text(label))
        };
        html!(
            "<svg viewBox=\"0 0 {} {}\" role=\"img\">{}{}{}{}</svg>",
            width,
            height,
            levels.iter().map(level).collect::<Html>(),
            labels
                .iter()
                .map(|(x, label)| below(self.place([*x, 0.0])[0], height - bottom + 16.0, label))
                .collect::<Html>(),
            below((left + width - right) / 2.0, height - 4.0, axis),
            self.marks.iter().cloned().collect::<Html>()
        )
    }
}
