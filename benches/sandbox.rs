//! What a stroke and a branch cost, in a running ecosystem.

#[expect(dead_code, reason = "this benchmark measures no memory")]
mod measure;

use std::{error::Error, time::Instant};

use measure::median;
use tidepool::{
    Cycle, Kind, Simulation,
    edit::{Area, Brush, Edit, Founder},
};
use tidepool_replay::Player;
use tidepool_sim::world::{Cell, gack::Ground};

const CYCLES: u64 = 2_000;
const REPEATS: u64 = 21;

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

fn seek(player: &mut Player, cycle: Cycle) {
    player.seek(cycle);
    while player.seeking().is_some() {
        player.step();
    }
}

fn stroke() -> Area {
    Area::Stroke { path: vec![Cell { x: 20, y: 50 }, Cell { x: 125, y: 50 }], radius: 4 }
}

/// A paused player paints the stroke on its preview at once, with the code that a cycle runs.
fn strokes(player: &mut Player) {
    let cells = stroke().cells(player.world().extent()).len();
    let place = |kind| Brush::Place { founder: Founder::Random(kind), count: 5 };
    let world =
        [Brush::Food, Brush::Wall, Brush::Ph(2.0), Brush::Gack(Ground::Bad), Brush::Stuff, Brush::Erase];
    let life =
        [Brush::Kill(None), Brush::Mutate(None)].into_iter().chain(Kind::ALL.iter().copied().map(place));
    println!("a stroke over {cells} cells among {} organisms, in ms:", player.world().population().total());
    for brush in world.into_iter().chain(life) {
        let times: Vec<f64> = (0..REPEATS).map(|_| time_stroke(player, &brush)).collect();
        let least = times.iter().copied().fold(f64::MAX, f64::min);
        println!("{:>16} {:5.2}, at best {least:5.2}", brush.label(), median(times.into_iter()));
    }
    let copying = median((0..REPEATS).map(|_| milliseconds(|| drop(player.world().copy()))));
    println!("pausing with a brush in hand copies the world to show edits on, in {copying:.2} ms");
}

fn time_stroke(player: &mut Player, brush: &Brush) -> f64 {
    player.expect_edits();
    let time = milliseconds(|| {
        player.edit(Edit::paint(brush.clone(), stroke())).expect("it is within the world");
        player.show_edits();
    });
    player.undo();
    time
}

fn branches(player: &mut Player) {
    let mut times: Vec<[f64; 2]> = Vec::new();
    for repeat in 0..REPEATS {
        seek(player, Cycle(CYCLES));
        let seeking = milliseconds(|| seek(player, Cycle(100 + repeat * 89)));
        let branching = milliseconds(|| {
            player.edit(Edit::paint(Brush::Wall, stroke())).expect("it is within the world");
            player.show_edits();
        });
        assert_eq!(player.timelines().len(), 2);
        player.remove(player.timeline().id());
        times.push([seeking, branching]);
    }
    let [seeking, branching] = [0, 1].map(|which| median(times.iter().map(|times| times[which])));
    println!(
        "a seek takes {seeking:.2} ms, and a branch with that copy and its first stroke {branching:.2} ms"
    );
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut player = Player::live(Simulation::new(&tidepool::preset("ecosystem")?, 1)?, None, None);
    (0..CYCLES).for_each(|_| player.step());
    println!("ecosystem, seed 1, at cycle {CYCLES}; medians of {REPEATS}");
    strokes(&mut player);
    branches(&mut player);
    Ok(())
}
