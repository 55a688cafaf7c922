//! What the chunks hold.

use std::io::{self, Read, Seek};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tidepool_sim::{
    Cycle, Kind, OrganismId, Simulation,
    organism::{DeathCause, LifeEvent},
};

use crate::{
    Damage, RecordingError, Rules,
    chunk::{Chunks, Entry},
};

/// The first chunk. It is JSON, so that fields can be added.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Head {
    pub(crate) program: String,
    #[serde(flatten)]
    pub(crate) rules: Rules,
    pub(crate) seed: u64,
    pub(crate) settings: serde_json::Value,
}

impl Head {
    /// For the run that `world` is a moment of.
    pub(crate) fn of(world: &Simulation) -> io::Result<Self> {
        Ok(Self {
            program: concat!("tidepool ", env!("CARGO_PKG_VERSION")).into(),
            rules: Rules::default(),
            seed: world.seed(),
            settings: serde_json::from_str(&world.initial_settings().to_json())?,
        })
    }
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("plain data always serialises into memory")
}

pub(crate) fn read<T: DeserializeOwned, R: Read + Seek>(
    chunks: &mut Chunks<R>,
    entry: Entry,
) -> Result<T, RecordingError> {
    Ok(postcard::from_bytes(&chunks.payload(entry)?).map_err(|fault| Damage::at(entry.offset, fault))?)
}

/// One record of a lineage chunk. Each number is the step from the last of its sort in the chunk,
/// which is small, as births and deaths come in id order.
#[derive(Serialize, Deserialize)]
enum Step {
    Cycle(i64),
    Founded { id: i64, kind: Kind },
    Born { id: i64, kind: Kind, parent: i64 },
    Bred { id: i64, kind: Kind, parents: [i64; 2] },
    Died { id: i64, cause: DeathCause },
}

/// The last number of each sort.
#[derive(Default)]
struct Last {
    cycle: u64,
    born: u64,
    parent: u64,
    died: u64,
}

fn step_to(last: &mut u64, value: u64) -> i64 {
    value.wrapping_sub(std::mem::replace(last, value)) as i64
}

fn step_by(last: &mut u64, step: i64) -> u64 {
    *last = last.wrapping_add_signed(step);
    *last
}

/// The births and deaths since the last lineage chunk, already encoded.
#[derive(Default)]
pub(crate) struct Lineage {
    pub(crate) bytes: Vec<u8>,
    last: Last,
}

impl Lineage {
    pub(crate) fn add(&mut self, cycle: Cycle, events: &[LifeEvent]) {
        if events.is_empty() {
            return;
        }
        let last = &mut self.last;
        let time = Step::Cycle(step_to(&mut last.cycle, cycle.0));
        let steps = events.iter().map(|event| match *event {
            LifeEvent::Died { id, cause } => Step::Died { id: step_to(&mut last.died, id.0), cause },
            LifeEvent::Born { id, kind, parents } => {
                let id = step_to(&mut last.born, id.0);
                match parents.map(|parent| parent.map(|parent| step_to(&mut last.parent, parent.0))) {
                    [Some(first), Some(second)] => Step::Bred { id, kind, parents: [first, second] },
                    [Some(parent), None] => Step::Born { id, kind, parent },
                    [None, _] => Step::Founded { id, kind },
                }
            }
        });
        for step in std::iter::once(time).chain(steps) {
            postcard::to_io(&step, &mut self.bytes).expect("plain data always serialises into memory");
        }
    }

    pub(crate) fn read<R: Read + Seek>(
        chunks: &mut Chunks<R>,
        entry: Entry,
    ) -> Result<Vec<(Cycle, LifeEvent)>, RecordingError> {
        let bytes = chunks.payload(entry)?;
        let (mut rest, mut last, mut events) = (bytes.as_slice(), Last::default(), Vec::new());
        while !rest.is_empty() {
            let step: Step;
            (step, rest) =
                postcard::take_from_bytes(rest).map_err(|fault| Damage::at(entry.offset, fault))?;
            let mut born = |id: i64, kind: Kind, parents: [Option<i64>; 2]| LifeEvent::Born {
                id: OrganismId(step_by(&mut last.born, id)),
                kind,
                parents: parents.map(|parent| parent.map(|step| OrganismId(step_by(&mut last.parent, step)))),
            };
            let event = match step {
                Step::Cycle(step) => {
                    step_by(&mut last.cycle, step);
                    continue;
                }
                Step::Founded { id, kind } => born(id, kind, [None; 2]),
                Step::Born { id, kind, parent } => born(id, kind, [Some(parent), None]),
                Step::Bred { id, kind, parents } => born(id, kind, parents.map(Some)),
                Step::Died { id, cause } => {
                    LifeEvent::Died { id: OrganismId(step_by(&mut last.died, id)), cause }
                }
            };
            events.push((Cycle(last.cycle), event));
        }
        Ok(events)
    }
}
