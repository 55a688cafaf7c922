use tidepool_replay::Player;
use tidepool_sim::{
    edit::{Area, Brush, Edit, Founder},
    world::Cell,
};

use super::{
    course::{Course, one_of},
    *,
};

fn begin(lesson: &'static Lesson) -> (Course, Player) {
    let world = Simulation::new(&lesson.settings().unwrap(), lesson.seed).unwrap();
    assert!(std::ptr::eq(Lesson::of(&world).unwrap(), lesson));
    (Course::new(lesson), Player::live(world, None, None))
}

/// Does the steps that are left, and checks that each is noticed only once it is done.
fn follow(course: &mut Course, player: &mut Player, mut edit: impl FnMut(Edit) -> Edit) -> Finding {
    for (at, &(_, goal)) in course.lesson.steps.iter().enumerate().skip(course.progress(player).step.unwrap())
    {
        assert_eq!(course.progress(player).step, Some(at));
        assert!(course.finding(player).is_none());
        match goal {
            Goal::Guess => course.guess = Some(0),
            Goal::Select(strain) => course.notice(player.world(), one_of(strain, player.world())),
            Goal::Run(_) => {
                let halt = course.next_halt(player).unwrap();
                while player.end() < halt {
                    assert_eq!(course.progress(player).step, Some(at));
                    player.step();
                }
            }
            _ => player.edit(edit(course.edit_for(goal).unwrap())).unwrap(),
        }
    }
    let finding = course.finding(player).unwrap();
    println!("{}", finding.measured);
    finding
}

fn finish(lesson: &'static Lesson, edit: impl FnMut(Edit) -> Edit) -> (Finding, Player) {
    let (mut course, mut player) = begin(lesson);
    let finding = follow(&mut course, &mut player, edit);
    assert_ne!(finding.explanation, OTHERWISE);
    assert_eq!(player.end(), lesson.length());
    (finding, player)
}

#[test]
fn the_scavenger_loses_without_food_and_wins_with_it() {
    let (finding, player) = finish(&selection::LESSON, |edit| edit);
    let mut counts = [0.0; 2];
    player.world().each_organism(|it| counts[Strain::of(it.colour) as usize] += 1.0);
    let orange = 100.0 * counts[1] / (counts[0] + counts[1]);
    assert!(orange > 80.0 && finding.measured.ends_with(&format!("{orange:.0}% by cycle 1,200.")));
    assert_eq!(finding.answer, Some(2));
}

#[test]
fn most_ponds_drift_to_one_colour_or_the_other_and_the_lake_stays_mixed() {
    let (finding, player) = finish(&drift::LESSON, |edit| edit);
    // Counted by where they are, where the lesson goes by whom they descend from.
    let (mut ponds, mut lake) = ([[0; 2]; 16], [0; 2]);
    player.world().each_organism(|it| {
        let [x, y] = it.centre.map(|along| along as usize / 5);
        (if x < 2 { &mut ponds[x * 8 + y] } else { &mut lake })[Strain::of(it.colour) as usize] += 1;
    });
    let [blue, orange] = [1, 0].map(|lost| ponds.iter().filter(|pond| pond[lost] == 0).count());
    assert!(
        blue >= 3 && orange >= 3 && finding.measured.contains(&format!("{blue} blue and {orange} orange"))
    );
    assert!(lake.iter().all(|&count| count > 500), "{lake:?}");
    assert_eq!(finding.answer, Some(1));
}

#[test]
fn hunters_make_the_grass_taller_wherever_they_are_released() {
    let click = |x, y| {
        move |edit| match edit {
            Edit::Paint { brush: Brush::Place { founder: founder @ Founder::Of(_), .. }, .. } => {
                Edit::paint(Brush::Place { founder, count: 5 }, Area::spot(Cell { x, y }, 4))
            }
            _ => unreachable!(),
        }
    };
    assert_eq!(finish(&hunters::LESSON, |edit| edit).0.answer, Some(2));
    for (x, y) in [(40, 32), (10, 50), (70, 8)] {
        assert_eq!(finish(&hunters::LESSON, click(x, y)).0.answer, Some(2));
    }
}

#[test]
fn a_run_that_is_meddled_with_is_reported_as_it_went_and_undo_takes_a_step_back() {
    for lesson in LESSONS {
        let (mut course, mut player) = begin(lesson);
        player.edit(Edit::paint(Brush::Kill(None), Area::Everywhere)).unwrap();
        (course.guess, _) = (Some(0), [Strain::Blue, Strain::Orange].map(|strain| course.see(strain)));
        let finding = follow(&mut course, &mut player, |edit| edit);
        assert!(finding.explanation == OTHERWISE && !finding.measured.contains("NaN"), "{}", lesson.title);
        assert!(player.undo() && course.finding(&player).is_none());
    }
}

/// The lesson on selection, where it asks for its change.
fn at_the_turn() -> (Course, Player) {
    let (mut course, mut player) = begin(&selection::LESSON);
    course.guess = Some(0);
    course.see(Strain::Orange);
    (0..600).for_each(|_| player.step());
    (course, player)
}

fn set_decay(player: &mut Player, decay: f64, cycles: u64) {
    player.edit(Edit::set("food.decay", Value::Number(decay))).unwrap();
    (0..cycles).for_each(|_| player.step());
}

#[test]
fn a_change_that_is_taken_back_does_its_step_only_if_it_lasted_as_long_as_was_asked() {
    for (cycles, step) in [(0, Some(3)), (599, Some(3)), (600, None)] {
        let (course, mut player) = at_the_turn();
        set_decay(&mut player, 0.0, cycles);
        set_decay(&mut player, 100.0, 5);
        assert_eq!(course.progress(&player).step, step, "{cycles}");
    }
}

#[test]
fn a_finding_speaks_of_food_only_where_there_was_some() {
    let (course, mut player) = at_the_turn();
    player.edit(Edit::set("protozoa.death_rate", Value::Number(0.0))).unwrap();
    player.edit(Edit::paint(Brush::Kill(None), Area::Everywhere)).unwrap();
    (0..20).for_each(|_| player.step());
    set_decay(&mut player, 0.0, 600);
    let finding = course.finding(&player).unwrap();
    assert_eq!((finding.measured.matches("Without food").count(), finding.answer), (2, None));

    let (course, mut player) = at_the_turn();
    set_decay(&mut player, 0.001, 600);
    set_decay(&mut player, 0.0, 600);
    let finding = course.finding(&player).unwrap();
    assert_eq!((finding.measured.matches("With food").count(), finding.answer), (2, None));
}

#[test]
fn another_seed_or_other_settings_are_no_lesson() {
    let mut settings = selection::LESSON.settings().unwrap();
    assert!(Lesson::of(&Simulation::new(&settings, 2).unwrap()).is_none());
    settings.mutation_scale = 1.0;
    assert!(Lesson::of(&Simulation::new(&settings, selection::LESSON.seed).unwrap()).is_none());
}
