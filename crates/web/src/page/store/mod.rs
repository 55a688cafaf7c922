//! The runs that the browser keeps, in IndexedDB.
//!
//! A run has a key, a listing, an outline and the pieces of its reels. Its listing is filed under a
//! stamp that changes with every write, and a run can have only one. A write removes the stamp that
//! its tab last saw, so it fails as a whole if another tab has written or deleted the run since.

mod database;
mod visits;

use js_sys::{Array, Date, Math, Object, Reflect, Uint8Array};
use serde::{Deserialize, Serialize};
use tidepool_replay::{Changes, Overview, Piece, Player, Stored};
use tidepool_sim::RULES_VERSION;
use wasm_bindgen::prelude::*;
use web_sys::{
    IdbDatabase, IdbIndexParameters, IdbKeyRange, IdbTransaction,
    IdbTransactionMode::{Readonly, Readwrite},
};

use database::{Database, answers, commit};
use visits::Visits;
pub use visits::key_of_visit;

const LISTINGS: &str = "listings";
const OUTLINES: &str = "outlines";
const PIECES: &str = "pieces";
/// Past this, the oldest runs are thinned.
const BUDGET: u64 = 1 << 30;
/// A run that changed less long ago may well be open in another tab, and is never thinned.
const FRESH_MILLISECONDS: f64 = 24.0 * 3600e3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub key: String,
    pub overview: Overview,
    /// In milliseconds since 1970.
    pub changed: f64,
    pub outline_bytes: u64,
    pub reel_bytes: u64,
    pub playing: bool,
}

/// What the store holds of a run, as far as one tab knows.
#[derive(Clone, Default)]
pub struct Version {
    pub key: String,
    /// Nothing before its first write.
    pub stamp: Option<String>,
    pub stored: Stored,
    pub outline: Vec<u8>,
    pub playing: bool,
    /// The key of the visit that it was read from, which goes once the run is stored anew.
    pub visit: Option<String>,
}

impl Version {
    pub fn of_a_new_run() -> Self {
        Self { key: unique(), ..Self::default() }
    }
}

pub fn unique() -> String {
    format!("{:x}-{:x}", Date::now() as u64, (Math::random() * (1u64 << 52) as f64) as u64)
}

#[derive(Clone)]
pub struct Store {
    database: Database,
    visits: Visits,
}

fn create(database: &IdbDatabase) -> Result<(), JsValue> {
    let one_each = IdbIndexParameters::new();
    one_each.set_unique(true);
    database
        .create_object_store(LISTINGS)?
        .create_index_with_str_and_optional_parameters("key", "key", &one_each)?;
    database.create_object_store(OUTLINES)?;
    database.create_object_store(PIECES).map(drop)
}

impl Store {
    pub fn new() -> Self {
        Self {
            database: Database::new("tidepool-runs", &[LISTINGS, OUTLINES, PIECES], create),
            visits: Visits::new(),
        }
    }

    /// See [`Database::closings`].
    pub fn closings(&self) -> u64 {
        self.database.closings()
    }

    /// Newest first.
    pub async fn listings(&self) -> Result<Vec<Listing>, JsValue> {
        let mut all = Vec::from_iter(self.stamped_listings().await?.into_iter().map(|(_, listing)| listing));
        all.extend(self.visits.listings().await?);
        all.sort_by(|a, b| b.changed.total_cmp(&a.changed));
        Ok(all)
    }

    async fn stamped_listings(&self) -> Result<Vec<(JsValue, Listing)>, JsValue> {
        let listings = self.database.transaction(Readonly).await?.object_store(LISTINGS)?;
        let [stamps, records] = answers([listings.get_all_keys()?, listings.get_all()?]).await?;
        let both = Array::from(&stamps).into_iter().zip(Array::from(&records));
        Ok(both.filter_map(|(stamp, record)| Some((stamp, read_listing(&record)?))).collect())
    }

    /// Nothing if there is no such run.
    pub async fn get(&self, key: &str) -> Result<Option<(Player, Version)>, JsValue> {
        if let Some(run) = self.visits.get(key).await? {
            return Ok(Some(run));
        }
        let (key, transaction) = (visits::moved(key), self.database.transaction(Readonly).await?);
        let (listings, pieces) =
            (transaction.object_store(LISTINGS)?.index("key")?, transaction.object_store(PIECES)?);
        let (name, all) = (JsValue::from(&key), pieces_of(&key, None)?);
        let [stamp, record, outline, places, pieces] = answers([
            listings.get_key(&name)?,
            listings.get(&name)?,
            transaction.object_store(OUTLINES)?.get(&name)?,
            pieces.get_all_keys_with_key(&all)?,
            pieces.get_all_with_key(&all)?,
        ])
        .await?;
        let Some(Listing { playing, .. }) = read_listing(&record) else { return Ok(None) };
        let outline = bytes_of(&outline).unwrap_or_default();
        let pieces =
            Array::from(&places).into_iter().zip(Array::from(&pieces)).filter_map(|(place, bytes)| {
                let number = |at| Array::from(&place).get(at).as_f64();
                Some(Piece { reel: number(1)? as u32, offset: number(2)? as u64, bytes: bytes_of(&bytes)? })
            });
        let (player, stored) = Player::restore(&outline, pieces).map_err(|error| error.to_string())?;
        Ok(Some((player, Version { key, stamp: stamp.as_string(), stored, outline, playing, visit: None })))
    }

    /// Turns the version with the first of `stamps` into one with the second. `afresh` drops all
    /// earlier pieces. The write is under way once this has been polled, as the page may be about to close.
    pub async fn put(
        &self,
        listing: &Listing,
        (old, new): (Option<&str>, &str),
        Changes { outline, pieces, dropped }: Changes,
        afresh: bool,
    ) -> Result<(), JsValue> {
        let key = listing.key.as_str();
        let write = |transaction: &IdbTransaction| {
            restamp(transaction, old.map(JsValue::from), new, key, Some(listing))?;
            transaction.object_store(OUTLINES)?.put_with_key(&Uint8Array::from(&outline[..]), &key.into())?;
            let store = transaction.object_store(PIECES)?;
            for reel in dropped.into_iter().map(Some).chain(afresh.then_some(None)) {
                store.delete(&pieces_of(key, reel)?)?;
            }
            pieces.into_iter().try_for_each(|Piece { reel, offset, bytes }| {
                let place = Array::of3(&key.into(), &reel.into(), &(offset as f64).into());
                store.put_with_key(&Uint8Array::from(&bytes[..]), &place).map(drop)
            })
        };
        let (closings, transaction) = (self.closings(), self.database.transaction(Readwrite).await?);
        if closings != self.closings() {
            return Err("the browser closed its storage, and may have cleared it".into());
        }
        commit(transaction, write).await
    }

    pub async fn delete(&self, key: &str) -> Result<(), JsValue> {
        if self.visits.delete(key).await? {
            return Ok(());
        }
        let listings = self.database.transaction(Readonly).await?.object_store(LISTINGS)?;
        let [stamp] = answers([listings.index("key")?.get_key(&key.into())?]).await?;
        let write = |transaction: &IdbTransaction| {
            // An empty listing stays, so that a tab that has the run open cannot add to what is gone.
            restamp(transaction, stamp.is_string().then_some(stamp), &unique(), key, None)?;
            transaction.object_store(OUTLINES)?.delete(&key.into())?;
            transaction.object_store(PIECES)?.delete(&pieces_of(key, None)?).map(drop)
        };
        commit(self.database.transaction(Readwrite).await?, write).await
    }

    /// Thins the oldest runs to their outlines, to keep within the budget, or to free `wanted`
    /// bytes. It spares the run `shown`, and those that cannot be run again. Says how many it thinned.
    pub async fn make_room(&self, wanted: u64, shown: &str) -> Result<usize, JsValue> {
        let mut all = self.stamped_listings().await?;
        let total: u64 = all.iter().map(|(_, listing)| listing.reel_bytes).sum();
        let (mut wanted, mut thinned) = (wanted.max(total.saturating_sub(BUDGET)), 0);
        all.retain(|(_, it)| {
            let is_idle = it.key != shown && it.changed < Date::now() - FRESH_MILLISECONDS;
            is_idle && it.reel_bytes > 0 && it.overview.rules_version == RULES_VERSION
        });
        all.sort_by(|(_, a), (_, b)| a.changed.total_cmp(&b.changed));
        for (stamp, listing) in all {
            if wanted == 0 {
                break;
            }
            wanted = wanted.saturating_sub(listing.reel_bytes);
            let listing = Listing { reel_bytes: 0, ..listing };
            let write = |transaction: &IdbTransaction| {
                restamp(transaction, Some(stamp), &unique(), &listing.key, Some(&listing))?;
                transaction.object_store(PIECES)?.delete(&pieces_of(&listing.key, None)?).map(drop)
            };
            commit(self.database.transaction(Readwrite).await?, write).await?;
            thinned += 1;
        }
        Ok(thinned)
    }
}

fn restamp(
    transaction: &IdbTransaction,
    old: Option<JsValue>,
    new: &str,
    key: &str,
    listing: Option<&Listing>,
) -> Result<(), JsValue> {
    let (listings, record) = (transaction.object_store(LISTINGS)?, Object::new());
    // As text, since a number in JavaScript cannot hold every seed.
    let json = serde_json::to_string(&listing).map_err(|error| error.to_string())?;
    Reflect::set(&record, &"key".into(), &key.into())?;
    Reflect::set(&record, &"json".into(), &json.into())?;
    old.map(|old| listings.delete(&old)).transpose()?;
    listings.add_with_key(&record, &new.into()).map(drop)
}

fn read_listing(record: &JsValue) -> Option<Listing> {
    serde_json::from_str(&Reflect::get(record, &"json".into()).ok()?.as_string()?).ok()
}

fn bytes_of(value: &JsValue) -> Option<Vec<u8>> {
    value.dyn_ref().map(Uint8Array::to_vec)
}

/// The keys of the pieces of a run, or of one of its reels.
fn pieces_of(key: &str, reel: Option<u32>) -> Result<JsValue, JsValue> {
    let start = Array::from_iter(std::iter::once(JsValue::from(key)).chain(reel.map(JsValue::from)));
    Ok(IdbKeyRange::bound(&start, &start.concat(&Array::of1(&f64::INFINITY.into())))?.into())
}
