//! Keeps the selected organism over a reload of this tab.

use std::cell::RefCell;

use tidepool_sim::OrganismId;
use tidepool_view::Selection;
use web_sys::Storage;

use super::dom;

const KEY: &str = "tidepool/selected";

fn storage() -> Option<Storage> {
    dom::window().session_storage().ok()?
}

/// `run` is the key of the stored run that it belongs to.
pub fn keep(run: Option<String>, selection: &Selection) {
    thread_local!(static KEPT: RefCell<Option<String>> = const { RefCell::new(None) });
    let text = run.zip(selection.id).map(|(run, id)| format!("{run} {id}")).unwrap_or_default();
    if KEPT.replace(Some(text.clone())).as_ref() != Some(&text) {
        // A reload is as good without it.
        let _ = storage().map(|it| it.set_item(KEY, &text));
    }
}

pub fn recall(run: Option<String>) -> Selection {
    let text = storage().and_then(|it| it.get_item(KEY).ok()?).unwrap_or_default();
    let own = text.rsplit_once(' ').filter(|(of, _)| Some(*of) == run.as_deref());
    Selection { id: own.and_then(|(_, id)| id.parse().ok()).map(OrganismId) }
}
