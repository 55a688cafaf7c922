//! Which world the page shows: a stored run, a link's, or a new one.

use std::sync::Arc;

use tidepool::PRESETS;
use tidepool_lab::Parcel;
use tidepool_replay::Player;
use tidepool_sim::{Cycle, Simulation};
use tidepool_view::{Game, Host, NamedFile, News, Playback, keep_lesson};
use tidepool_web::{Link, Parameters};
use wasm_bindgen::JsValue;

use super::{
    address,
    browser::Browser,
    dom,
    store::{Store, Version},
};

/// A link that has been followed as far as cycle 0.
struct Arrival {
    world: Simulation,
    cycle: Option<Cycle>,
    caveat: Option<String>,
}

/// Nothing if the address names no world.
fn arrival(host: &Browser) -> Result<Option<Arrival>, String> {
    let follow = || {
        let mut parameters = Parameters::read(&address::parameters())?;
        parameters.take(&["debug"])?;
        if let Some(genome) = parameters.take(&[Parcel::GENOME])? {
            let parcel = Parcel::read(&format!("{}={genome}", Parcel::GENOME)).transpose()?;
            let file = parcel.map(|it| NamedFile::new("the link", std::io::Cursor::new(it.bytes)));
            file.into_iter().for_each(|file| host.inbox.tell(News::File(file)));
        }
        if parameters.is_empty() {
            return Ok(None);
        }
        let link = Link::of(PRESETS, parameters)?;
        link.lesson.iter().try_for_each(|lesson| keep_lesson(host, lesson))?;
        Ok(Some(Arrival { world: link.world(host.draw_seed())?, cycle: link.cycle, caveat: link.caveat() }))
    };
    follow().map_err(|fault: String| format!("cannot follow the link: {fault}"))
}

/// The run of this entry of the browser's history, or else with `any` the one that changed last.
/// It says whether it is this entry's.
async fn stored_run(store: &Store, any: bool) -> Result<Option<(Player, Version, bool)>, JsValue> {
    if let Some(key) = address::run()
        && let Some((player, version)) = store.get(&key).await?
    {
        return Ok(Some((player, version, true)));
    }
    let latest = if any { store.listings().await?.into_iter().next() } else { None };
    let Some(latest) = latest else { return Ok(None) };
    Ok(store.get(&latest.key).await?.map(|(player, version)| (player, version, false)))
}

/// Whatever is wrong with the address or the storage, there is a world, and a note.
pub async fn first_game(browser: &Browser) -> Result<(Game, Playback), String> {
    let (arrival, mut notes) = (arrival(browser), Vec::new());
    let stored = stored_run(&browser.store, !matches!(arrival, Ok(Some(_)))).await.unwrap_or_else(|error| {
        notes.push(format!("the last run cannot be read: {}", dom::reason(&error)));
        None
    });
    let is_own = matches!(stored, Some((_, _, true)));
    // After a reload, what is wrong with the link has been said before.
    let arrival = arrival.map_err(|fault| notes.extend((!is_own).then_some(fault))).unwrap_or_default();
    browser
        .autosave
        .begin(stored.as_ref().map_or_else(Version::of_a_new_run, |(_, version, _)| version.clone()));
    let (mut playing, mut hurry_to, is_a_stranger) = (true, None, stored.is_none() && arrival.is_none());
    let player = match (stored, arrival) {
        (Some((player, version, _)), _) => {
            if !is_own {
                notes.push(
                    "this is the world of your last visit; the menu starts a new one, and lists the others"
                        .into(),
                );
            }
            playing = version.playing;
            player
        }
        (None, Some(Arrival { world, cycle, caveat })) => {
            hurry_to = cycle;
            notes.extend(caveat);
            browser.start(world)?
        }
        (None, None) => browser.start(Link::read(PRESETS, "")?.world(browser.draw_seed())?)?,
    };
    let mut playback = Playback::of(&player, None);
    if !playing {
        playback.pause();
    }
    hurry_to.into_iter().for_each(|cycle| playback.hurry_to(cycle));
    let mut game = Game::new(player, Arc::new(browser.clone()), address::asks_to_debug());
    if is_a_stranger && notes.is_empty() && Parcel::read(&address::parameters()).is_none() {
        game.welcome();
    }
    notes.into_iter().for_each(|note| game.note(note));
    Ok((game, playback))
}

/// A link that differs only in its fragment does not load the page again.
pub fn follow_the_address(game: &mut Game, browser: &Browser) {
    match arrival(browser) {
        Ok(Some(Arrival { world, cycle, caveat })) => {
            game.start(world, cycle);
            caveat.into_iter().for_each(|caveat| game.note(caveat));
        }
        Ok(None) => {}
        Err(fault) => game.note(fault),
    }
}
