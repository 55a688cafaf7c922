//! Which world the page shows: the last run, a link's, or a new one.

use std::sync::Arc;

use tidepool::PRESETS;
use tidepool_sim::{Cycle, Simulation};
use tidepool_view::{Game, Host};
use tidepool_web::{Link, Parameters};

use super::{address, browser::Browser, keeper::Keeper};

/// A link that has been followed as far as cycle 0.
struct Arrival {
    world: Simulation,
    cycle: Option<Cycle>,
    caveat: Option<String>,
}

/// Nothing if the address names no world.
fn arrival(host: &dyn Host) -> Result<Option<Arrival>, String> {
    let follow = || {
        let mut parameters = Parameters::read(&address::parameters())?;
        parameters.take(&["debug"])?;
        if parameters.is_empty() {
            return Ok(None);
        }
        let link = Link::of(PRESETS, parameters)?;
        Ok(Some(Arrival { world: link.world(host.draw_seed())?, cycle: link.cycle, caveat: link.caveat() }))
    };
    follow().map_err(|fault: String| format!("cannot follow the link: {fault}"))
}

/// Whatever is wrong with the address or the storage, there is a world, and a note.
pub async fn first_game(browser: &Browser, keeper: &Keeper) -> Result<Game, String> {
    let mut notes = Vec::new();
    let arrival = arrival(browser).map_err(|fault| notes.push(fault)).unwrap_or_default();
    let last = keeper.last_run(arrival.is_none()).await;
    let last =
        last.map_err(|fault| notes.push(format!("the last run cannot be read: {fault}"))).unwrap_or_default();
    let show = |player| Game::new(player, Arc::new(browser.clone()), None).debug(address::asks_to_debug());
    let mut game = match (last, arrival) {
        (Some((player, playing)), _) => {
            if address::visit().is_none() {
                notes.push("this is the world of your last visit; the menu starts a new one".into());
            }
            let mut game = show(player);
            if !playing {
                game.pause();
            }
            game
        }
        (None, Some(Arrival { world, cycle, caveat })) => {
            let mut game = show(browser.start(world)?);
            cycle.into_iter().for_each(|cycle| game.hurry_to(cycle));
            notes.extend(caveat);
            game
        }
        (None, None) => show(browser.start(Link::read(PRESETS, "")?.world(browser.draw_seed())?)?),
    };
    notes.into_iter().for_each(|note| game.note(note));
    Ok(game)
}

/// A link that differs only in its fragment does not load the page again.
pub fn follow_the_address(game: &mut Game) {
    match arrival(&**game.host()) {
        Ok(Some(Arrival { world, cycle, caveat })) => {
            game.start(world, cycle);
            caveat.into_iter().for_each(|caveat| game.note(caveat));
        }
        Ok(None) => {}
        Err(fault) => game.note(fault),
    }
}
