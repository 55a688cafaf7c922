//! The runs of the last few visits, in IndexedDB. Each tab keeps its own.

use js_sys::{Array, Promise, Uint8Array};
use tidepool_sim::Cycle;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Event, IdbDatabase, IdbRequest, IdbTransactionMode};

use super::dom;

const RUNS: &str = "runs";
const MOST_RUNS: usize = 4;
/// Some browsers never answer, and a world should not wait for them.
const PATIENCE_MILLISECONDS: i32 = 10_000;

/// A run as it was left.
pub struct Kept {
    pub recording: Vec<u8>,
    pub shown: Cycle,
    pub playing: bool,
    /// It holds edits that are in no file of the user's.
    pub unsaved: bool,
}

#[derive(Clone)]
pub struct Store(IdbDatabase);

async fn answer(request: &IdbRequest) -> Result<JsValue, JsValue> {
    let answered = Promise::new(&mut |resolve, reject| {
        request.set_onsuccess(Some(&resolve));
        request.set_onerror(Some(&resolve));
        dom::after(PATIENCE_MILLISECONDS, move || {
            let _ = reject.call1(&JsValue::NULL, &"the browser's storage does not answer".into());
        });
    });
    JsFuture::from(answered).await?;
    request.error()?.map_or_else(|| request.result(), |error| Err(error.into()))
}

impl Store {
    pub async fn open() -> Result<Self, JsValue> {
        let factory = dom::window().indexed_db()?.ok_or("the browser has no storage")?;
        let request = factory.open_with_u32("tidepool", 1)?;
        let upgrading = request.clone();
        dom::listen(&request, "upgradeneeded", move |_: Event| {
            // Without it, every later request fails and says so.
            let _ = upgrading.result().and_then(|new| IdbDatabase::from(new).create_object_store(RUNS));
        });
        Ok(Self(answer(&request).await?.into()))
    }

    /// Those that have a run, from the first to the last.
    pub async fn visits(&self) -> Result<Vec<f64>, JsValue> {
        let keys = answer(&self.0.transaction_with_str(RUNS)?.object_store(RUNS)?.get_all_keys()?).await?;
        Ok(Array::from(&keys).iter().filter_map(|key| key.as_f64()).collect())
    }

    pub async fn get(&self, visit: f64) -> Result<Option<Kept>, JsValue> {
        let found =
            answer(&self.0.transaction_with_str(RUNS)?.object_store(RUNS)?.get(&visit.into())?).await?;
        let read = || {
            let fields: &Array = found.dyn_ref()?;
            Some(Kept {
                recording: fields.get(0).dyn_ref::<Uint8Array>()?.to_vec(),
                shown: Cycle(fields.get(1).as_f64()? as u64),
                playing: fields.get(2).is_truthy(),
                unsaved: fields.get(3).is_truthy(),
            })
        };
        Ok(read())
    }

    /// The write is under way when this returns, as the page may be about to close.
    pub fn put(
        &self,
        visit: f64,
        run: &Kept,
    ) -> Result<impl Future<Output = Result<(), JsValue>> + use<>, JsValue> {
        let recording = Uint8Array::from(run.recording.as_slice());
        let fields =
            Array::of4(&recording, &(run.shown.0 as f64).into(), &run.playing.into(), &run.unsaved.into());
        let transaction = self.0.transaction_with_str_and_mode(RUNS, IdbTransactionMode::Readwrite)?;
        transaction.object_store(RUNS)?.put_with_key(&fields, &visit.into())?;
        let ended = JsFuture::from(Promise::new(&mut |resolve, _| {
            transaction.set_oncomplete(Some(&resolve));
            transaction.set_onabort(Some(&resolve));
        }));
        // Older browsers commit a little later by themselves.
        #[allow(deprecated, reason = "web-sys marks it by mistake: it is in the standard")]
        let _ = transaction.commit();
        Ok(async move {
            ended.await?;
            transaction.error().map_or(Ok(()), |error| Err(error.into()))
        })
    }

    /// Drops the oldest runs, so that there is room for that of `visit`.
    pub async fn make_room(&self, visit: f64) -> Result<(), JsValue> {
        let others = self.visits().await?.into_iter().rev().filter(|&other| other != visit);
        let runs =
            self.0.transaction_with_str_and_mode(RUNS, IdbTransactionMode::Readwrite)?.object_store(RUNS)?;
        others.skip(MOST_RUNS - 1).try_for_each(|old| runs.delete(&old.into()).map(drop))
    }
}
