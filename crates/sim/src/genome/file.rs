//! A genome file.

use crate::{
    Kind,
    document::{Form, Syntax, Text, Written, decode},
    heredity::{GenomeError, read_draft, write_draft},
    identity::Genome,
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
    pub const VERSION: u64 = 2;

    /// A file that says nothing yet [about](Self::about) its genome.
    pub fn new(name: &str, genome: Genome) -> Self {
        Self { name: name.into(), about: String::new(), genome }
    }

    /// Whether `bytes` are meant as a genome, however faulty, and not as settings.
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

    pub(crate) fn of_form(mut form: Form) -> Result<Self, GenomeError> {
        form.check_version(VERSION_KEY, Self::VERSION)?;
        let kind = form.need("kind", Kind::read)?;
        let [name, about] = ["name", "about"].map(|key| form.take(key, Written::text));
        let (name, about) = (name?.unwrap_or_default(), about?.unwrap_or_default());
        let draft = read_draft(kind.life(), &mut form)?;
        form.finish()?;
        Ok(Self { name, about, genome: draft.finish()? })
    }

    /// With help as comments. It reads back as exactly the same genome.
    pub fn to_ron(&self) -> String {
        self.text().write(&Syntax::RON, 0) + "\n"
    }

    /// The same file in JSON.
    pub fn to_json(&self) -> String {
        self.text().write(&Syntax::JSON, 0) + "\n"
    }

    pub(crate) fn text(&self) -> Text {
        let draft = self.genome.parts();
        let mut text = Text::group().with(VERSION_KEY, Text::plain(Self::VERSION));
        for (key, value) in [("name", &*self.name), ("about", &self.about), ("kind", draft.kind().key())] {
            text = if value.is_empty() { text } else { text.with(key, Text::quoted(value)) };
        }
        write_draft(&draft, text)
    }
}

/// One that is written out as a group in some other file.
pub fn read_form(form: Form) -> Result<GenomeFile, GenomeError> {
    GenomeFile::of_form(form)
}
