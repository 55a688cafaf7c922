//! A connection to IndexedDB that is made again once it has closed, and its requests as futures.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicU64, Ordering},
};

use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Event, IdbDatabase, IdbRequest, IdbTransaction, IdbTransactionMode};

use crate::page::{dom, lock};

/// Some browsers never answer, and a world should not wait for them.
const PATIENCE_TO_OPEN_MILLISECONDS: i32 = 10_000;
const PATIENCE_MILLISECONDS: i32 = 120_000;

#[derive(Clone)]
pub struct Database {
    name: &'static str,
    stores: &'static [&'static str],
    create: fn(&IdbDatabase) -> Result<(), JsValue>,
    connection: Arc<Mutex<Option<IdbDatabase>>>,
    closings: Arc<AtomicU64>,
}

impl Database {
    /// `create` makes its `stores`.
    pub fn new(
        name: &'static str,
        stores: &'static [&'static str],
        create: fn(&IdbDatabase) -> Result<(), JsValue>,
    ) -> Self {
        Self { name, stores, create, connection: Arc::default(), closings: Arc::default() }
    }

    /// How often it has lost its connection. Each time, all that it held may have gone too.
    pub fn closings(&self) -> u64 {
        self.closings.load(Ordering::Relaxed)
    }

    /// While it is connected this does not wait, as the page may be about to close.
    pub async fn transaction(&self, mode: IdbTransactionMode) -> Result<IdbTransaction, JsValue> {
        let stores = Array::from_iter(self.stores.iter().copied().map(JsValue::from));
        let known = lock(&self.connection).clone();
        match known.map(|connection| connection.transaction_with_str_sequence_and_mode(&stores, mode)) {
            Some(Ok(transaction)) => return Ok(transaction),
            Some(Err(_)) => self.close(),
            None => {}
        }
        self.connect().await?.transaction_with_str_sequence_and_mode(&stores, mode)
    }

    fn close(&self) {
        if let Some(connection) = lock(&self.connection).take() {
            connection.close();
            self.closings.fetch_add(1, Ordering::Relaxed);
        }
    }

    async fn connect(&self) -> Result<IdbDatabase, JsValue> {
        let factory = dom::window().indexed_db()?.ok_or("the browser has no storage")?;
        let (request, create) = (factory.open_with_u32(self.name, 1)?, self.create);
        let upgrading = request.clone();
        dom::listen(&request, "upgradeneeded", move |_: Event| {
            // Without its stores, every later request fails and says so.
            let _ = upgrading.result().and_then(|new| create(&new.into()));
        });
        let connection = IdbDatabase::from(answer_within(&request, PATIENCE_TO_OPEN_MILLISECONDS).await?);
        if let Some(quicker) = lock(&self.connection).clone() {
            connection.close();
            return Ok(quicker);
        }
        // The browser has closed it, or waits for that to delete or upgrade it.
        for event in ["close", "versionchange"] {
            let database = self.clone();
            dom::listen(&connection, event, move |_: Event| {
                database.close();
                dom::announce(dom::STORAGE_CLOSED);
            });
        }
        Ok(lock(&self.connection).insert(connection).clone())
    }
}

/// `listen` is given the function to call once there is an outcome.
fn outcome(milliseconds: i32, listen: impl Fn(&js_sys::Function)) -> JsFuture {
    JsFuture::from(Promise::new(&mut |resolve, reject| {
        listen(&resolve);
        dom::after(milliseconds, move || {
            let _ = reject.call1(&JsValue::NULL, &"the browser's storage does not answer".into());
        });
    }))
}

async fn answer_within(request: &IdbRequest, milliseconds: i32) -> Result<JsValue, JsValue> {
    let listen = |done: &js_sys::Function| {
        request.set_onsuccess(Some(done));
        request.set_onerror(Some(done));
    };
    outcome(milliseconds, listen).await?;
    request.error()?.map_or_else(|| request.result(), |error| Err(error.into()))
}

/// The answers to `requests`, which are of one transaction and in the order in which they were made.
pub async fn answers<const N: usize>(requests: [IdbRequest; N]) -> Result<[JsValue; N], JsValue> {
    if let Some(last) = requests.last() {
        answer_within(last, PATIENCE_MILLISECONDS).await?;
    }
    Ok(requests.map(|request| request.result().unwrap_or(JsValue::UNDEFINED)))
}

/// Makes all the requests of `write` count, or none.
pub async fn commit(
    transaction: IdbTransaction,
    write: impl FnOnce(&IdbTransaction) -> Result<(), JsValue>,
) -> Result<(), JsValue> {
    write(&transaction).inspect_err(|_| drop(transaction.abort()))?;
    let ended = outcome(PATIENCE_MILLISECONDS, |done| {
        transaction.set_oncomplete(Some(done));
        transaction.set_onabort(Some(done));
    });
    // Older browsers commit a little later by themselves.
    #[allow(deprecated, reason = "web-sys marks it by mistake: it is in the standard")]
    let _ = transaction.commit();
    match ended.await?.unchecked_into::<Event>().type_().as_str() {
        "complete" => Ok(()),
        _ => Err(transaction.error().map_or("the browser gave up the write".into(), JsValue::from)),
    }
}
