//! A brain on screen, experiments on it, and the zone of a challenge.

use egui::{Key, Pos2, vec2};
use tidepool_sim::{
    Kind, OrganismId, Settings,
    edit::Area,
    genome::{Draft, Genome},
    organism::NetLink,
    world::Cell,
};

use crate::harness::{Screen, preset};

/// One Thing in a challenge, which only moves because it is far from the west.
fn screen() -> Screen {
    let mut settings: Settings = preset("challenge_east");
    settings.things.founders = 0;
    let mut draft = Draft::of(&Genome::random(Kind::Things, &settings, 1), &settings);
    draft.net = Some(vec![NetLink::new("Bias", "Rest", 1.0), NetLink::new("Far East", "Move Ahead", 9.0)]);
    settings.schedule.add_founders(draft.finish().unwrap(), 1, Area::spot(Cell { x: 40, y: 60 }, 0)).unwrap();
    Screen::paused(&settings, 0)
}

impl Screen {
    fn click_cell(&mut self, [x, y]: [f32; 2]) {
        let status = self.status();
        self.click(Pos2::from(status.origin) + vec2(x + 0.5, -y - 0.5) * status.points_per_cell);
    }
}

#[test]
fn the_inspector_says_what_drives_an_act_and_either_lesion_ends_that_in_a_new_timeline() {
    for clicks in [["Blind it to", "position"], ["Cut the link", "Far East to Move Ahead"]] {
        let mut screen = screen();
        screen.click_cell([40.0, 60.0]);
        assert!(screen.find("Moving ahead: far east").is_some());
        ["Experiment"].into_iter().chain(clicks).for_each(|words| screen.click_on(words));
        screen.settle();
        assert!(screen.find("Resting: nothing that it senses").is_some(), "{clicks:?}");
        assert_eq!((screen.player().timelines().len(), screen.status().selected), (2, Some(OrganismId(1))));
    }
}

#[test]
fn the_zone_is_painted_only_where_there_is_a_challenge() {
    let (mut screen, mut plain) = (screen(), Screen::paused(&crate::mixed(), 0));
    plain.key(Key::B);
    assert!(plain.find("Erase").is_some() && plain.find("Zone").is_none());
    screen.key(Key::B);
    screen.click_on("Zone");
    screen.click_cell([55.0, 30.0]);
    screen.settle();
    let world = screen.player().world();
    assert_eq!([30, 90].map(|y| world.zone()[world.extent().index(Cell { x: 55, y })]), [true, false]);
}
