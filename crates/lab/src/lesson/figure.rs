//! The figures of a run that a lesson names, as in `sheep.winter.min`, and the conditions and sentences made of them.

use std::cmp::Ordering;

use super::{Course, Measure, Step, Task};

/// The measures and the steps that may be named.
#[derive(Clone, Copy)]
pub(super) struct Names<'a>(pub(super) &'a [Measure], pub(super) &'a [Step]);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Statistic {
    Start,
    End,
    Mean,
    /// The mean of its second half.
    Late,
    Min,
    Max,
}

const STATISTICS: [(&str, Statistic); 6] = [
    ("start", Statistic::Start),
    ("end", Statistic::End),
    ("mean", Statistic::Mean),
    ("late", Statistic::Late),
    ("min", Statistic::Min),
    ("max", Statistic::Max),
];

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Figure {
    pub(super) name: String,
    pub(super) measure: usize,
    pub(super) control: bool,
    /// Over one step. Without it, the latest value.
    over: Option<(usize, Statistic)>,
}

pub(super) fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) =
        values.filter(|it| !it.is_nan()).fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
    sum / count
}

fn find<'a>(
    word: &str,
    what: &str,
    known: impl Iterator<Item = Option<&'a str>> + Clone,
) -> Result<usize, String> {
    let all = || Vec::from_iter(known.clone().flatten()).join(", ");
    let found = known.clone().position(|it| it.is_some_and(|it| it.eq_ignore_ascii_case(word)));
    found.ok_or_else(|| format!("`{word}` is no {what}; there are: {}", all()))
}

impl Figure {
    pub(super) fn read(text: &str, Names(measures, steps): Names) -> Result<Self, String> {
        let words = Vec::from_iter(text.split('.').map(str::trim));
        let control = words.len() > 1 && words[0].eq_ignore_ascii_case("control");
        let measure =
            find(words[usize::from(control)], "measure", measures.iter().map(|it| Some(&*it.name)))?;
        let played =
            steps.iter().map(|it| it.name.as_deref().filter(|_| matches!(it.task, Task::Play { .. })));
        let over = match words[usize::from(control) + 1..] {
            [] => None,
            [step, statistic] => Some((
                find(step, "earlier step that plays", played)?,
                STATISTICS[find(statistic, "statistic", STATISTICS.iter().map(|it| Some(it.0)))?].1,
            )),
            _ => {
                return Err(format!(
                    "`{text}` is no figure; write a measure, a step and a statistic, as in sheep.winter.min"
                ));
            }
        };
        Ok(Self { name: words.join("."), measure, control, over })
    }

    /// NaN if there is none yet.
    pub(super) fn of(&self, course: &Course) -> f64 {
        let readings = self.over.map_or(course.readings(), |(step, _)| course.readings_of(step));
        let values = |from: usize| readings[from..].iter().map(|it| it.value(self.measure, self.control));
        match self.over.map_or(Statistic::End, |it| it.1) {
            Statistic::Start => values(0).next().unwrap_or(f64::NAN),
            Statistic::End => values(0).next_back().unwrap_or(f64::NAN),
            Statistic::Mean => mean(values(0)),
            Statistic::Late => mean(values(readings.len() / 2)),
            Statistic::Min => values(0).fold(f64::NAN, f64::min),
            Statistic::Max => values(0).fold(f64::NAN, f64::max),
        }
    }

    fn in_words(&self, course: &Course) -> String {
        match self.of(course) {
            value if value.is_nan() => "none".into(),
            value if course.lesson().measures[self.measure].is_percent() => format!("{value:.0}%"),
            value if value.fract() == 0.0 || value.abs() >= 20.0 => format!("{value:.0}"),
            value if value.abs() >= 2.0 => format!("{value:.1}"),
            value => format!("{value:.2}"),
        }
    }
}

/// A number times some figures.
type Product = (f64, Vec<Figure>);

/// Two sums of products, compared: `after > 1.1 * before + 5`.
#[derive(Debug)]
pub struct Condition {
    sides: [Vec<Product>; 2],
    holds_if: &'static [Ordering],
}

impl Condition {
    pub(super) fn read(text: &str, names: Names) -> Result<Self, String> {
        use Ordering::{Equal, Greater, Less};
        let signs: [(&str, &'static [Ordering]); 6] = [
            (">=", &[Greater, Equal]),
            ("<=", &[Less, Equal]),
            ("==", &[Equal]),
            (">", &[Greater]),
            ("<", &[Less]),
            ("=", &[Equal]),
        ];
        let text = text.replace('≥', ">=").replace('≤', "<=").replace('−', "-").replace('×', "*");
        let split = signs.into_iter().find_map(|(sign, holds_if)| Some((text.split_once(sign)?, holds_if)));
        let ((left, right), holds_if) =
            split.ok_or("a condition compares two figures with >, <, >=, <= or =")?;
        let sum = |side: &str| {
            let side = side.trim().replace('-', "+-1*");
            side.strip_prefix('+')
                .unwrap_or(&side)
                .split('+')
                .map(|it| product(it, names))
                .collect::<Result<_, _>>()
        };
        Ok(Self { sides: [sum(left)?, sum(right)?], holds_if })
    }

    pub(super) fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.sides.iter().flatten().flat_map(|it| &it.1)
    }

    /// Nothing holds of a mean of nobody.
    pub(super) fn holds(&self, course: &Course) -> bool {
        let value =
            |(number, figures): &Product| figures.iter().fold(*number, |value, it| value * it.of(course));
        let [left, right] = self.sides.each_ref().map(|side| side.iter().map(value).sum::<f64>());
        left.partial_cmp(&right).is_some_and(|it| self.holds_if.contains(&it))
    }
}

fn product(text: &str, names: Names) -> Result<Product, String> {
    text.split('*').map(str::trim).try_fold((1.0, Vec::new()), |(number, mut figures), factor| {
        if factor.is_empty() || factor.starts_with(|it: char| it.is_ascii_digit() || it == '.' || it == '-') {
            return Ok((number * tidepool_sim::document::Written::Text(factor.into()).number()?, figures));
        }
        figures.push(Figure::read(factor, names)?);
        Ok((number, figures))
    })
}

/// Text with figures in `{ }`. Each figure comes after its piece of text.
#[derive(Debug, Default)]
pub(super) struct Template(Vec<(String, Option<Figure>)>);

impl Template {
    pub(super) fn read(mut text: &str, names: Names) -> Result<Self, String> {
        let mut pieces = Vec::new();
        while let Some((before, rest)) = text.split_once('{') {
            let figure;
            (figure, text) = rest.split_once('}').ok_or("a `{` has no `}`")?;
            pieces.push((before.into(), Some(Figure::read(figure, names)?)));
        }
        pieces.push((text.into(), None));
        Ok(Self(pieces))
    }

    pub(super) fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.0.iter().flat_map(|it| &it.1)
    }

    pub(super) fn fill(&self, course: &Course) -> String {
        let piece = |(text, figure): &(String, Option<Figure>)| {
            text.clone() + &figure.as_ref().map(|it| it.in_words(course)).unwrap_or_default()
        };
        self.0.iter().map(piece).collect()
    }
}
