//! What `render` is told of a GIF: its part of the world, its speed and its caption.

use crate::{SMALL, Sandbox};

/// Its size, and each frame's delay and count of pixels that it writes.
fn frames(bytes: &[u8]) -> ([u16; 2], Vec<(u16, usize)>) {
    let (mut gif, mut frames) = (gif::DecodeOptions::new().read_info(bytes).unwrap(), Vec::new());
    while let Some(frame) = gif.read_next_frame().unwrap() {
        frames.push((frame.delay, frame.buffer.iter().filter(|&&it| Some(it) != frame.transparent).count()));
    }
    ([gif.width(), gif.height()], frames)
}

#[test]
fn a_gif_is_cropped_timed_and_captioned_as_asked_and_holds_only_what_moves() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("--headless {SMALL} --cycles 40 --checkpoint run.pzr")).succeeded();
    let render = |flags: &str| {
        sandbox
            .run(&format!(
                "render run.pzr --out clip.gif --from 30 --every 1 --size 400 --crop 50,30,10,10 {flags}"
            ))
            .succeeded();
        sandbox.read("clip.gif")
    };
    let (size, all) = frames(&render("--fps 10"));
    assert_eq!((size, all.len(), all[0]), ([400, 200], 11, (10, 400 * 200)));
    assert!(all[1..].iter().all(|&(_, written)| (1..400 * 200 / 2).contains(&written)), "{all:?}");
    assert_ne!(render("--fps 10"), render("--fps 10 --show-cycle"));
    sandbox.run("render run.pzr --out x.png --crop 0,0,999,9").exited(2, &["--crop reaches outside"]);
    sandbox.run("render run.pzr --out x.png --crop 5,5,5,9").exited(2, &["a cell apart"]);
}

#[test]
fn every_preset_can_be_had_at_half_and_twice_its_scale_with_its_founders_as_crowded() {
    for (name, _) in tidepool::PRESETS {
        let crowding = |settings: &tidepool::Settings| {
            settings.random_founders().map(|it| it.1).sum::<u64>() as f64
                / f64::from(settings.world.width * settings.world.height)
        };
        for scale in [0.5, 2.0] {
            let scaled =
                tidepool::read_settings("", format!("(preset: \"{name}\", scale: {scale})").as_bytes())
                    .unwrap();
            assert!(
                (crowding(&scaled) / crowding(&tidepool::preset(name).unwrap()) - 1.0).abs() < 0.1,
                "{name}"
            );
        }
    }
}
