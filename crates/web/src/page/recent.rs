//! The stored runs, as the menu and the Back button reach them.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use js_sys::Date;
use tidepool_view::{News, RecentRun};
use wasm_bindgen_futures::spawn_local;

use super::{
    dom,
    inbox::Inbox,
    lock,
    store::{Listing, Store, Version},
    tabs::Tabs,
};

#[derive(Default)]
struct State {
    /// As they were last read.
    listings: Vec<Listing>,
    /// The key of the run that is being fetched.
    wanted: Option<String>,
    /// Of the run that was last fetched, and whether the game has taken that.
    arrived: Option<(Version, bool)>,
}

#[derive(Clone)]
pub struct Recent {
    state: Arc<Mutex<State>>,
    store: Store,
    inbox: Inbox,
    tabs: Tabs,
}

impl Recent {
    pub fn new(store: Store, inbox: Inbox, tabs: Tabs) -> Self {
        Self { state: Arc::default(), store, inbox, tabs }
    }

    /// As far as they are known. If the store has others, news follows.
    pub fn list(&self, shown: Option<&str>) -> Vec<RecentRun> {
        let recent = self.clone();
        spawn_local(async move { recent.read_the_list().await });
        let run = |listing: &Listing| RecentRun {
            key: listing.key.clone(),
            overview: listing.overview.clone(),
            age: Duration::from_millis((Date::now() - listing.changed) as u64),
            bytes: listing.outline_bytes + listing.reel_bytes,
            is_shown: shown == Some(&listing.key),
        };
        lock(&self.state).listings.iter().map(run).collect()
    }

    async fn read_the_list(&self) {
        // Autosave tells the user of storage that does not work.
        let Ok(listings) = self.store.listings().await else { return };
        if std::mem::replace(&mut lock(&self.state).listings, listings.clone()) != listings {
            self.inbox.tell(News::RecentRuns);
        }
    }

    /// Hands the run to the game, or else calls `otherwise` with the cause.
    pub fn fetch(&self, key: &str, otherwise: impl FnOnce(String) + 'static) {
        let (recent, key) = (self.clone(), key.to_owned());
        lock(&self.state).wanted = Some(key.clone());
        spawn_local(async move {
            let found = recent.store.get(&key).await;
            if lock(&recent.state).wanted.take_if(|wanted| *wanted == key).is_none() {
                return;
            }
            match found {
                Ok(Some((player, version))) => {
                    let playing = version.playing;
                    lock(&recent.state).arrived = Some((version, false));
                    recent.inbox.tell(News::Run { key, player: Box::new(player), playing });
                }
                Ok(None) => otherwise("that run is no longer kept in this browser".into()),
                Err(error) => otherwise(format!("that run cannot be read: {}", dom::reason(&error))),
            }
        });
    }

    pub fn is_fetching(&self) -> bool {
        lock(&self.state).wanted.is_some()
    }

    /// No run is wanted any more.
    pub fn call_off(&self) {
        lock(&self.state).wanted = None;
        self.inbox.forget_runs();
    }

    /// The game has taken the run that was last fetched.
    pub fn resumed(&self) {
        lock(&self.state).arrived.iter_mut().for_each(|(_, taken)| *taken = true);
    }

    /// What the store holds of the run that the game has just begun to show, if it was fetched.
    pub fn take_resumed(&self) -> Option<Version> {
        lock(&self.state).arrived.take_if(|(_, taken)| *taken).map(|(version, _)| version)
    }

    pub fn delete(&self, key: &str) {
        let (recent, key) = (self.clone(), key.to_owned());
        spawn_local(async move {
            match recent.store.delete(&key).await {
                Ok(()) => recent.tabs.tell_of(&key),
                Err(error) => recent.inbox.note(format!("cannot delete that run: {}", dom::reason(&error))),
            }
            recent.read_the_list().await;
        });
    }
}
