//! The fields of a genome in a file. docs/sandbox.md describes them.

use tidepool_wfc::{Rule, Socket};

use super::{
    GenomeError,
    draft::{BodyGenes, Draft},
};
use crate::{
    Settings,
    dice::{Dice, Purpose},
    document::{Form, Text, Written},
    growth::{Part, RuleWeights, rules_among},
    heredity::portable::Codec,
    organism::{NetLink, TreeLine},
};

const TEMPLATE: Purpose = Purpose::named("genome.template");

pub(crate) fn read_draft(codec: &'static dyn Codec, form: &mut Form) -> Result<Draft, GenomeError> {
    // Any genome of the kind shows which fields there must be.
    let mut draft = codec
        .draft(&codec.random(&Settings::default(), &mut Dice::keyed([0; 3], TEMPLATE)))
        .expect("a kind reads its own genomes");
    for (number, (_, gene)) in draft.numbers.iter_mut().zip(codec.all_genes()) {
        let read = |written: &Written| {
            if number.whole { written.integer().map(|whole| whole as f64) } else { written.number() }
        };
        number.value = match gene.unless_given {
            Some(usual) => form.take(&number.field(), read)?.unwrap_or(usual),
            None => form.need(&number.field(), read)?,
        };
    }
    let words = draft.words();
    match ["tree", "net"].map(|key| form.has(key)) {
        [true, true] => {
            return Err(GenomeError::new("net", "a brain is a `tree` or a `net`, so leave one out"));
        }
        [false, true] => {
            spread(form, "net", links_on_one_line)?;
            draft.net = Some(form.need_list("net", read_link)?);
        }
        [_, false] => {
            let line = spread(form, "tree", nodes_on_one_line)?;
            draft.tree = form.need_list("tree", |node| words.find(&node.text()?))?;
            line.map_or(Ok(()), |line| check_brackets(&line, &draft))?;
        }
    }
    if draft.body.is_some() {
        draft.body = Some(read_body(form)?);
    }
    Ok(draft)
}

/// Turns a brain on one line, as exports write it, into its list. Gives that line.
fn spread(
    form: &mut Form,
    key: &str,
    items: fn(&str) -> Vec<Written>,
) -> Result<Option<String>, GenomeError> {
    let Some(written) = form.take(key, |written| Ok(written.clone()))? else { return Ok(None) };
    let line = written.text().ok();
    form.put_back(key, line.as_deref().map(items).map_or(written, Written::List));
    Ok(line)
}

const BRACKETS: [char; 3] = ['(', '/', ')'];

fn nodes_on_one_line(line: &str) -> Vec<Written> {
    line.split(BRACKETS)
        .filter(|node| !node.trim().is_empty())
        .map(|node| Written::Text(node.into()))
        .collect()
}

/// The order of the nodes fixes the tree, so brackets that say otherwise are a mistake.
fn check_brackets(line: &str, draft: &Draft) -> Result<(), GenomeError> {
    let read = TreeLine::on_one_line(&draft.tree());
    let fits = read.matches(BRACKETS).eq(line.matches(BRACKETS));
    let cause = "its brackets do not fit; write each condition as `If Food Ahead (Eat / Move Ahead)`";
    fits.then_some(()).ok_or_else(|| GenomeError::new("tree", cause))
}

fn links_on_one_line(line: &str) -> Vec<Written> {
    let link = |text: &str| {
        let parts = text.split_once('>').and_then(|(from, rest)| Some((from, rest.trim().rsplit_once(' ')?)));
        parts.map_or(Written::Text(text.into()), |(from, (to, weight))| {
            Written::List([from, to, weight].map(|part| Written::Text(part.into())).into())
        })
    };
    line.split(';').filter(|text| !text.trim().is_empty()).map(link).collect()
}

fn write_link(NetLink { from, to, weight }: &NetLink) -> Text {
    Text::row([Text::quoted(from), Text::quoted(to), Text::number(weight)])
}

fn read_link(written: &Written) -> Result<NetLink, String> {
    match written.list() {
        Ok([from, to, weight]) => Ok(NetLink::new(&from.text()?, &to.text()?, weight.number()? as f32)),
        _ => Err(format!(
            "expected a link such as [\"Food Seen Left\", \"Turn Left\", 1.5], but found {written}"
        )),
    }
}

fn socket_name(socket: Socket) -> String {
    format!("{}_{}", Part::ALL[socket.part].name(), socket.face.name())
}

fn write_body(body: &BodyGenes) -> Text {
    let rules = rules_among(body.weights.parts());
    let weights: Vec<(Rule, f32)> = rules.iter().map(|rule| (rule, body.weights.of(rule))).collect();
    // Weights are stored in steps of 4%, which three digits tell apart.
    let short = |weight: f32| Text::plain(format!("{weight:.2e}").parse().unwrap_or(weight));
    let rows = weights.chunks(rules.width()).fold(Text::group(), |rows, row| {
        rows.with(&socket_name(row[0].0.base), Text::row(row.iter().map(|&(_, weight)| short(weight))))
    });
    let columns =
        weights[..rules.width()].iter().map(|(rule, _)| rule.joins.map_or("nothing".into(), socket_name));
    let help = format!(
        "For each face of a part, how likely it is to be joined by: {}.",
        Vec::from_iter(columns).join(", ")
    );
    let seed = Text::quoted(&body.seed.to_string());
    Text::group().with_help("seed", "Keys every draw of the growth.", seed).with_help("weights", &help, rows)
}

fn read_body(form: &mut Form) -> Result<BodyGenes, GenomeError> {
    let seed = form.need("body.seed", |written| written.whole(0, u64::MAX))?;
    let weight = |written: &Written| match written.number()? {
        weight if (0.0..=256.0).contains(&weight) => Ok(weight as f32),
        weight => Err(format!("{weight:?} is out of range; use a number from 0 to 256")),
    };
    let key = |socket: Socket| format!("body.weights.{}", socket_name(socket));
    // A file need not speak of the parts at the end of the table, if it grows none of them.
    let is_given =
        |part: &Part| part.faces().open().any(|face| form.has(&key(Socket { part: part.index(), face })));
    let rules = rules_among(Part::ALL.iter().rposition(is_given).map_or(0, |last| last + 1));
    let mut weights = Vec::new();
    for rule in rules.iter().step_by(rules.width()) {
        let row = form.need_list(&key(rule.base), weight)?;
        if row.len() != rules.width() {
            let cause = format!("expected {} weights, but found {}", rules.width(), row.len());
            return Err(GenomeError::new(&key(rule.base), cause));
        }
        weights.extend(row);
    }
    Ok(BodyGenes {
        weights: RuleWeights::from_fn(|rule| rules.index(rule).map_or(0.0, |at| weights[at])),
        seed,
    })
}

/// Adds its fields to the group `text`.
pub(crate) fn write_draft(draft: &Draft, mut text: Text) -> Text {
    for group in draft.numbers.chunk_by(|a, b| a.group == b.group) {
        let numbers = group.iter().fold(Text::group(), |numbers, number| {
            let value = if number.whole { Text::plain(number.value) } else { Text::number(number.value) };
            numbers.with_help(number.key, number.help, value)
        });
        text = text.with(group[0].group, numbers);
    }
    text = match &draft.net {
        Some(links) => {
            let help =
                "Each link is a sense or a neuron, the action or neuron that it feeds, and its weight.";
            text.with_help("net", help, Text::List(links.iter().map(write_link).collect()))
        }
        None => {
            let nodes =
                draft.tree().into_iter().map(|line| Text::quoted(line.label).indented(line.path.len()));
            let help = "Each condition is followed by its true branch, and then its false one.";
            text.with_help("tree", help, Text::List(nodes.collect()))
        }
    };
    draft.body.iter().fold(text, |text, body| text.with("body", write_body(body)))
}
