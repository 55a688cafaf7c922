//! A genome as text. docs/sandbox.md describes the fields.

use tidepool_wfc::{Rule, Socket};

use super::{BodyGenes, Draft, Genome, GenomeError};
use crate::{
    Kind, Settings,
    creatures::{Part, RuleWeights, rules_among},
    organism::{NetLink, TreeLine},
    settings::{Form, Syntax, Text, Written, decode},
};

const VERSION_KEY: &str = "genome_version";

/// A genome with a name and a few words about it, as a file holds them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GenomeFile {
    /// What the genome library calls it.
    pub name: String,
    /// Such as the seed and the cycle that it came from.
    pub about: String,
    /// The genome itself.
    pub genome: Genome,
}

impl GenomeFile {
    /// The version that is written, and the newest that is read.
    #[doc(hidden)]
    pub const VERSION: u64 = 2;

    /// A file that says nothing yet [about](Self::about) its genome.
    pub fn new(name: &str, genome: Genome) -> Self {
        Self { name: name.into(), about: String::new(), genome }
    }

    /// Whether `bytes` are meant as a genome, however faulty, and not as settings.
    #[doc(hidden)]
    pub fn recognises(bytes: &[u8]) -> bool {
        let is_ours = |(key, _): &(String, Written)| {
            ["kind", "tree", "net", VERSION_KEY].contains(&&*key.to_lowercase())
        };
        match Form::read(bytes) {
            Ok(form) => form.entries().iter().any(is_ours),
            Err(_) => {
                let text = decode(bytes).to_lowercase();
                (text.contains(VERSION_KEY) || text.contains("colour"))
                    && !["founders", "interventions"].iter().any(|list| text.contains(list))
            }
        }
    }

    /// Reads RON or JSON. `origin` is the file's name.
    pub fn read(origin: &str, bytes: &[u8]) -> Result<Self, GenomeError> {
        Form::read(bytes).and_then(Self::of_form).map_err(|error| error.within(origin))
    }

    #[doc(hidden)]
    pub fn of_form(mut form: Form) -> Result<Self, GenomeError> {
        form.check_version(VERSION_KEY, Self::VERSION)?;
        let kind = form.need("kind", Written::kind)?;
        let [name, about] = ["name", "about"].map(|key| form.take(key, Written::text));
        let (name, about) = (name?.unwrap_or_default(), about?.unwrap_or_default());
        let draft = read_draft(kind, &mut form)?;
        form.finish()?;
        Ok(Self { name, about, genome: draft.finish()? })
    }

    /// With help as comments. It reads back as exactly the same genome.
    pub fn to_ron(&self) -> String {
        self.text().write(&Syntax::RON, 0) + "\n"
    }

    /// The same file in JSON.
    #[doc(hidden)]
    pub fn to_json(&self) -> String {
        self.text().write(&Syntax::JSON, 0) + "\n"
    }

    pub(crate) fn text(&self) -> Text {
        let draft = self.genome.parts();
        let mut text = Text::group().with(VERSION_KEY, Text::plain(Self::VERSION));
        for (key, value) in [("name", &*self.name), ("about", &self.about), ("kind", draft.kind.key())] {
            text = if value.is_empty() { text } else { text.with(key, Text::quoted(value)) };
        }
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
}

fn read_draft(kind: Kind, form: &mut Form) -> Result<Draft, GenomeError> {
    // Any genome of the kind shows which fields there must be.
    let mut draft = Genome::random(kind, &Settings::default(), 0).parts();
    for (number, (_, gene)) in draft.numbers.iter_mut().zip(kind.life().all_genes()) {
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
