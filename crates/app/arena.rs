//! `tidepool arena`: ranks genomes.

use std::path::Path;

use tidepool::{GenomeFile, PRESETS};
use tidepool_lab::{
    Parcel,
    contest::{Contest, Game},
    read_text, specimens, trials,
};

use crate::{
    config, console,
    failure::{Failure, Outcome},
    flags::{ArenaFlags, Flags},
    report,
};

pub fn rank(own: &ArenaFlags, flags: &Flags) -> Outcome {
    let files = own.genomes.iter().map(|it| entrant(it)).collect::<Result<Vec<_>, _>>()?;
    let world = own
        .config
        .as_deref()
        .map(|it| Ok::<_, Failure>(config::preset_or_file(it)?.finish()?.settings))
        .transpose()?;
    let game = if own.pond { Game::Pond } else { Game::Race };
    let cycles = own.cycles.unwrap_or(game.usual_cycles());
    let (contest, mut heats) = (Contest::new(PRESETS, &files, (game, cycles), world.as_ref())?, Vec::new());
    let run = |seed: u64| {
        Some(contest.heat(seed).map(|mut heat| std::iter::repeat_with(|| heat.step()).flatten().next()))
    };
    trials(own.seed, own.seeds, flags.threads(), run, |it| heats.extend(it.transpose()))
        .map_err(|error| Failure::Runtime(error.to_string()))?;
    let ranking = contest.ranking(&heats.into_iter().collect::<Result<Vec<_>, _>>()?);
    if flags.json {
        return ranking.iter().try_for_each(console::print_json);
    }
    let names = Vec::from_iter(ranking.iter().map(|it| format!("{}. {}", it.rank, it.name.escape_debug())));
    let rows = names.iter().zip(&ranking).map(|(name, it)| {
        let (margin, adapted) = (
            it.margin.map(|it| format!(" ± {it:.1}")),
            if it.adapted { ", adapted to this world" } else { "" },
        );
        (&**name, format!("{:.1}{}, best on {}{adapted}", it.score, margin.unwrap_or_default(), it.wins))
    });
    let title = format!("After {cycles} cycles, {}, over {} seeds from {}", game.unit(), own.seeds, own.seed);
    console::print(report::table(&title, &Vec::from_iter(rows)))
}

fn entrant(source: &Path) -> Result<GenomeFile, Failure> {
    let text = source.display().to_string();
    let specimen = specimens().iter().find(|it| it.name.eq_ignore_ascii_case(&text));
    let (origin, bytes) = match (source.is_file(), Parcel::read(&text), specimen) {
        (false, _, Some(specimen)) => return Ok(specimen.clone()),
        (false, Some(parcel), _) => {
            ("a link", parcel.map_err(|cause| Failure::Usage(format!("a link: {cause}")))?.bytes)
        }
        _ => (
            &*text,
            read_text(source).map_err(|error| Failure::Usage(format!("{text}: cannot read it: {error}")))?,
        ),
    };
    let mut file = GenomeFile::read(origin, &bytes)?;
    if file.name.is_empty() {
        file.name = origin.into();
    }
    Ok(file)
}
