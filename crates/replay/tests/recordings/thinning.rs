//! A thinned recording makes its run again.

use proptest::prelude::*;
use tidepool_replay::Player;
use tidepool_sim::edit::{Area, Brush, Edit};

use super::{
    branching::{any_move, land, make},
    edits::crowded,
    *,
};

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_thinned_recording_gives_the_same_worlds_lineage_and_edits(before in 0..30u64, after in 0..30u64) {
        let mut world = pond(20);
        let mut recorder = Recorder::start(Vec::new(), &world, None).unwrap();
        run(&mut world, &mut recorder, before).unwrap();
        world.queue(Edit::paint(Brush::Kill(None), Area::Everywhere)).unwrap();
        run(&mut world, &mut recorder, after).unwrap();
        let bytes = recorder.finish(&world).unwrap();
        let mut whole = open(&bytes).unwrap();
        let thinned = whole.write_thinned(Vec::new()).unwrap();
        let mut thin = open(&thinned).unwrap();

        prop_assert!(thinned.len() < bytes.len() && thin.is_thinned() && !whole.is_thinned());
        prop_assert_eq!((thin.script(), thin.settings()), (world.script(), whole.settings()));
        prop_assert_eq!(thin.last_world().unwrap().hash(), world.hash());
        prop_assert_eq!(thin.verify(|_| ()).unwrap().hashes, 1);
        let [stored, recomputed] = [&mut whole, &mut thin].map(|recording| {
            let mut events = Vec::new();
            recording.each_life_event(world.cycle(), |cycle, event| events.push((cycle, event))).unwrap();
            events
        });
        prop_assert_eq!(stored, recomputed);
    }

    #[test]
    fn a_thinned_recording_makes_every_timeline_again(moves in prop::collection::vec(any_move(), 10..30)) {
        let (file, world) = (SharedFile::with_room(usize::MAX), crowded(5));
        let recorder = <Recorder>::start(Box::new(file.clone()), &world, None).unwrap();
        let mut player = Player::live(world, Some(recorder), Some(<Recording>::open(Box::new(file.clone())).unwrap()));
        moves.into_iter().for_each(|action| make(&mut player, action));
        player.close().unwrap();
        let thinned = open(&file.contents()).unwrap().write_thinned(Vec::new()).unwrap();

        let [whole, thin] = [file.contents(), thinned].map(|bytes| {
            let mut player = Player::resume(open(&bytes).unwrap()).unwrap();
            let set_aside = Vec::from_iter(player.set_aside().iter().map(|it| (it.end(), it.script().clone())));
            let ids = Vec::from_iter(player.timelines().iter().map(|it| it.id()));
            let ends = Vec::from_iter(ids.into_iter().map(|id| {
                player.switch(id);
                player.seek(player.end());
                land(&mut player);
                (player.timeline().name().to_owned(), player.script().clone(), player.world().hash())
            }));
            (ends, set_aside)
        });
        prop_assert_eq!(whole, thin);
    }
}
