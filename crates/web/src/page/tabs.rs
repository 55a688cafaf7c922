//! Word between the tabs that have the page open, of which stored run has changed.

use web_sys::{BroadcastChannel, MessageEvent};

use super::dom;

/// Without it a tab learns of another's write only when its own fails, which loses nothing.
#[derive(Clone)]
pub struct Tabs(Option<BroadcastChannel>);

impl Tabs {
    pub fn new() -> Self {
        Self(BroadcastChannel::new("tidepool-runs").ok())
    }

    pub fn tell_of(&self, key: &str) {
        self.0.iter().for_each(|channel| drop(channel.post_message(&key.into())));
    }

    pub fn listen(&self, mut hear: impl FnMut(&str) + 'static) {
        let Some(channel) = &self.0 else { return };
        dom::listen(channel, "message", move |event: MessageEvent| {
            event.data().as_string().iter().for_each(|key| hear(key));
        });
    }
}
