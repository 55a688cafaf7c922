//! Swimmers on screen: the opening view, the tank, nets, and the race against ancestors.

use egui::Key;
use tidepool_sim::{Internal, Settings, creatures::Part, organism::Identity};

use crate::harness::{Screen, preset};

fn swimmers() -> Settings {
    let mut settings = preset("swimmers");
    (settings.world.width, settings.world.height, settings.creatures.founders) = (96, 72, 20);
    settings.food.initial = 600;
    settings
}

impl Screen {
    /// Selects the jointed Creature of the latest generation, and gives that.
    fn select_a_swimmer(&mut self) -> Identity {
        self.key(Key::F);
        let (status, mut latest) = (self.status(), None::<(Identity, _)>);
        self.player().world().each_creature(|it| {
            if it.plan.count(Part::Joint) > 0
                && latest.is_none_or(|(best, _)| it.identity.generation > best.generation)
            {
                latest = Some((it.identity, it.position));
            }
        });
        let (identity, [x, y]) = latest.unwrap();
        self.click(egui::Pos2::from(status.origin) + egui::vec2(x, -y) * status.points_per_cell);
        identity
    }
}

#[test]
fn a_world_with_swimmers_opens_close_to_them_and_one_click_shows_all_of_it() {
    let mut screen = Screen::paused(&swimmers(), 0);
    let close = screen.status().points_per_cell;
    screen.click_on("Show the whole world");
    assert!(screen.status().points_per_cell < close / 1.5 && screen.find("Show the whole world").is_none());
    assert!(Screen::paused(&crate::mixed(), 0).find("Show the whole world").is_none());
}

#[test]
fn a_selected_swimmer_shows_its_net_and_swims_for_one_trial() {
    let mut screen = Screen::paused(&swimmers(), 0);
    screen.select_a_swimmer();
    assert!(screen.context.has_requested_repaint() && screen.find("A copy, alone").is_some());
    assert!(screen.find("Neural net").is_some() && screen.find("Decision tree").is_none());
    screen.sit_out();
    screen.click_on("Click to swim again");
    assert!(screen.find("A copy, alone").is_some());
}

#[test]
fn the_editor_has_the_links_of_a_net_and_the_genes_of_a_stroke() {
    let mut screen = Screen::paused(&swimmers(), 0);
    screen.size.y = 1_000.0;
    screen.select_a_swimmer();
    screen.click_on("Edit genome");
    screen.click_on("Behaviour");
    let links = |screen: &Screen| {
        screen
            .words
            .iter()
            .rev()
            .map(|it| it.shape.galley.text().to_owned())
            .find(|it| it.starts_with("Neural net"))
    };
    let before = links(&screen);
    screen.click_on("×");
    assert_ne!(links(&screen), before);
    screen.click_on("Undo");
    assert_eq!(links(&screen), before);
    screen.click_on("Stroke");
    assert!(screen.find("Amplitude").is_some() && screen.find("Longevity").is_none());
}

#[test]
fn an_organism_races_its_founder_and_a_click_on_a_lane_goes_to_that_ancestor() {
    let mut screen = Screen::paused(&swimmers(), 900);
    let Identity { generation, founder, .. } = screen.select_a_swimmer();
    screen.click_on("Then and now");
    screen.sit_out();
    assert!(generation > 0 && screen.find(&format!("Generation {generation}")).is_some());
    screen.click_on("Founder");
    screen.sit_out();
    let status = screen.status();
    assert_eq!((status.selected, status.cycle.0), (Some(founder), 0));
}
