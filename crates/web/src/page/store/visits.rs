//! What version 0.1.0 stored: one recording for each visit. Each is listed where it is, and moves
//! to the store of runs when it is opened.

use std::{
    io::Cursor,
    sync::{Arc, Mutex},
};

use js_sys::Array;
use tidepool_replay::{Overview, Player, Recording, RecordingError};
use tidepool_sim::Cycle;
use wasm_bindgen::prelude::*;
use web_sys::IdbTransactionMode::{Readonly, Readwrite};

use super::{
    Listing, Version, bytes_of,
    database::{Database, answers, commit},
};
use crate::page::lock;

const RUNS: &str = "runs";

/// A visit is known by the time at which its tab first opened the page.
pub fn key_of_visit(visit: f64) -> String {
    format!("visit-{visit}")
}

fn visit_of(key: &str) -> Option<f64> {
    key.strip_prefix("visit-")?.parse().ok()
}

/// Entries of the browser's history can still name a visit that has moved.
pub(super) fn moved(key: &str) -> String {
    if visit_of(key).is_some() { format!("{key}-moved") } else { key.into() }
}

struct Visit {
    recording: Recording,
    bytes: u64,
    shown: Cycle,
    playing: bool,
}

#[derive(Clone)]
pub(super) struct Visits {
    database: Database,
    /// To list one takes reading all of it.
    listed: Arc<Mutex<Vec<Listing>>>,
}

impl Visits {
    pub(super) fn new() -> Self {
        let database = Database::new("tidepool", &[RUNS], |new| new.create_object_store(RUNS).map(drop));
        Self { database, listed: Arc::default() }
    }

    async fn read(&self, visit: f64) -> Result<Option<Result<Visit, RecordingError>>, JsValue> {
        let runs = self.database.transaction(Readonly).await?.object_store(RUNS)?;
        let [found] = answers([runs.get(&visit.into())?]).await?;
        Ok(found.dyn_ref().map(|fields: &Array| {
            let bytes = bytes_of(&fields.get(0)).unwrap_or_default();
            Ok(Visit {
                bytes: bytes.len() as u64,
                recording: <Recording>::open(Box::new(Cursor::new(bytes)))?,
                shown: Cycle(fields.get(1).as_f64().unwrap_or_default() as u64),
                playing: fields.get(2).is_truthy(),
            })
        }))
    }

    pub(super) async fn listings(&self) -> Result<Vec<Listing>, JsValue> {
        let runs = self.database.transaction(Readonly).await?.object_store(RUNS)?;
        let ([visits], mut all) = (answers([runs.get_all_keys()?]).await?, Vec::new());
        for changed in Array::from(&visits).iter().filter_map(|visit| visit.as_f64()) {
            let key = key_of_visit(changed);
            let known = lock(&self.listed).iter().find(|listing| listing.key == key).cloned();
            if let Some(known) = known {
                all.push(known);
            } else if let Some(Ok(Visit { mut recording, bytes, playing, .. })) = self.read(changed).await? {
                let overview = Overview::of(&mut recording);
                all.push(Listing { key, overview, changed, outline_bytes: 0, reel_bytes: bytes, playing });
            }
        }
        lock(&self.listed).clone_from(&all);
        Ok(all)
    }

    pub(super) async fn get(&self, key: &str) -> Result<Option<(Player, Version)>, JsValue> {
        let Some(visit) = visit_of(key) else { return Ok(None) };
        let Some(visit) = self.read(visit).await? else { return Ok(None) };
        let resume = |Visit { recording, shown, playing, .. }| {
            let mut player = Player::resume(recording)?;
            player.seek(shown);
            Ok((player, Version { key: moved(key), playing, visit: Some(key.into()), ..Version::default() }))
        };
        visit.and_then(resume).map(Some).map_err(|error| error.to_string().into())
    }

    /// Says whether `key` is a visit's.
    pub(super) async fn delete(&self, key: &str) -> Result<bool, JsValue> {
        let Some(visit) = visit_of(key) else { return Ok(false) };
        let transaction = self.database.transaction(Readwrite).await?;
        commit(transaction, |it| it.object_store(RUNS)?.delete(&visit.into()).map(drop)).await?;
        Ok(true)
    }
}
