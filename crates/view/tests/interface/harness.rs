//! Drives the whole game with no window: made-up input goes in, and meshes and words come out.

use std::{
    collections::BTreeMap,
    io::{self, Cursor, Write},
    sync::{Arc, LazyLock, Mutex, MutexGuard},
    task::Poll,
    time::Duration,
};

use bevy::{
    prelude::{App, Mut},
    time::{TimePlugin, TimeUpdateStrategy},
};
use egui::{
    Context, Event, Key, LayerId, Modifiers, PointerButton, Pos2, RawInput, Rect, Shape, Vec2,
    epaint::TextShape,
};
use tidepool_replay::{Player, Recording};
use tidepool_sim::{
    Cycle, Settings, Simulation,
    config::{Loader, Presets},
};
use tidepool_view::{Game, Host, Label, News, Place, Playback, RecentRun, Session, Status, TouchHold};

pub const FRAME: Duration = Duration::from_micros(16_667);

/// Every file in the project's `settings` folder.
pub fn presets() -> Presets {
    static PRESETS: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
        let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../settings")).unwrap();
        let read = |path: std::path::PathBuf| {
            Some((
                &*path.file_stem()?.to_str()?.to_owned().leak(),
                &*std::fs::read_to_string(&path).ok()?.leak(),
            ))
        };
        let mut presets: Vec<_> = files.filter_map(|file| read(file.unwrap().path())).collect();
        // One may build on those before it.
        presets.sort_by_cached_key(|&(name, text)| (Loader::file(&[], name, text.as_bytes()).is_err(), name));
        presets
    });
    &PRESETS
}

pub fn preset(name: &str) -> Settings {
    Loader::preset(presets(), name).and_then(Loader::finish).unwrap().settings
}

pub fn resume(recording: Vec<u8>) -> Player {
    Player::resume(<Recording>::open(Box::new(Cursor::new(recording))).unwrap()).unwrap()
}

/// All that the game has handed to its host.
#[derive(Default)]
pub struct Seen {
    pub status: Option<Status>,
    pub files: Vec<(Place, Vec<u8>)>,
    pub kept: BTreeMap<String, String>,
    /// Each with its recording.
    pub runs: Vec<(RecentRun, Vec<u8>)>,
    /// It is still putting the run away.
    pub is_busy: bool,
    pub news: Vec<News>,
    pub notes: Vec<String>,
    /// The seed that it draws, less 1.
    pub seed: u64,
}

#[derive(Default)]
pub struct Bare(Mutex<Seen>);

impl Bare {
    pub fn seen(&self) -> MutexGuard<'_, Seen> {
        self.0.lock().unwrap()
    }
}

impl Host for Bare {
    fn presets(&self) -> Presets {
        presets()
    }

    fn draw_seed(&self) -> u64 {
        1 + self.seen().seed
    }

    fn start(&self, world: Simulation) -> Result<Player, String> {
        Ok(Player::live(world, None, None))
    }

    fn put_away(&self, _: &mut Player) -> Poll<()> {
        if self.seen().is_busy { Poll::Pending } else { Poll::Ready(()) }
    }

    fn recent_runs(&self) -> Vec<RecentRun> {
        self.seen().runs.iter().map(|(run, _)| run.clone()).collect()
    }

    fn open_run(&self, key: &str) {
        let seen = &mut *self.seen();
        let (_, recording) = seen.runs.iter().find(|(run, _)| run.key == key).unwrap();
        seen.news.push(News::Run {
            key: key.into(),
            player: Box::new(resume(recording.clone())),
            playing: false,
        });
    }

    fn delete_run(&self, key: &str) -> Result<(), String> {
        self.seen().runs.retain(|(run, _)| run.key != key);
        Ok(())
    }

    fn attend(&self, _: &Context) -> Vec<News> {
        std::mem::take(&mut self.seen().news)
    }

    fn pick_file(&self) {}

    fn pick_place(&self, _: &str) {}

    fn save(
        &self,
        place: &Place,
        write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> Result<String, String> {
        let mut bytes = Vec::new();
        write(&mut bytes).map_err(|error| error.to_string())?;
        self.seen().files.push((place.clone(), bytes));
        Ok("saved".into())
    }

    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        job();
    }

    fn keep(&self, name: &str, text: &str) -> Result<(), String> {
        self.seen().kept.insert(name.into(), text.into());
        Ok(())
    }

    fn recall(&self, name: &str) -> Option<String> {
        self.seen().kept.get(name).cloned()
    }

    fn forget(&self, name: &str) -> Result<(), String> {
        self.seen().kept.remove(name);
        Ok(())
    }

    fn kept(&self) -> Vec<String> {
        self.seen().kept.keys().cloned().collect()
    }

    fn memory(&self) -> Option<usize> {
        None
    }

    fn note(&self, note: &str) {
        self.seen().notes.push(note.into());
    }

    fn reached_limit(&self, _: &Simulation, _: Duration) {}

    fn status(&self, status: &Status) {
        self.seen().status = Some(status.clone());
    }

    fn labels(&self, _: &[Label]) {}
}

/// A piece of text that was drawn.
pub struct Words {
    pub layer: LayerId,
    pub clip: Rect,
    pub shape: TextShape,
}

pub struct Screen {
    pub app: App,
    hold: TouchHold,
    /// What was last put on the clipboard.
    pub copied: String,
    pub host: Arc<Bare>,
    pub context: Context,
    /// In points.
    pub size: Vec2,
    pub pixels_per_point: f32,
    /// Of the last frame.
    pub words: Vec<Words>,
    pub events: Vec<Event>,
    time: Duration,
}

impl Screen {
    /// It pauses once, at `limit`.
    pub fn new(player: Player, host: Arc<Bare>, limit: Option<Cycle>, debug: bool) -> Self {
        let mut app = App::new();
        app.add_plugins((TimePlugin, tidepool_view::plugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
            .insert_resource(Playback::of(&player, limit))
            .insert_resource(Session::new(Game::new(player, host.clone(), debug)));
        Self {
            app,
            hold: TouchHold::default(),
            copied: String::new(),
            host,
            context: Context::default(),
            size: Vec2::new(1280.0, 720.0),
            pixels_per_point: 1.0,
            words: Vec::new(),
            events: Vec::new(),
            time: Duration::ZERO,
        }
    }

    pub fn game(&mut self) -> &mut Game {
        self.app.world_mut().resource_mut::<Session>().into_inner().game()
    }

    pub fn player(&mut self) -> &mut Player {
        self.game().player()
    }

    pub fn playback(&mut self) -> &mut Playback {
        self.app.world_mut().resource_mut::<Playback>().into_inner()
    }

    pub fn is_moving(&mut self) -> bool {
        let world = self.app.world_mut();
        world.resource_scope(|world, mut session: Mut<Session>| {
            world.resource::<Playback>().is_moving(session.game().player())
        })
    }

    /// Plays and draws one frame.
    pub fn frame(&mut self) {
        self.app.update();
        self.draw();
    }

    /// All of a frame but its cycles, as far as the meshes that a GPU would take.
    pub fn draw(&mut self) {
        self.time += FRAME;
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, self.size)),
            time: Some(self.time.as_secs_f64()),
            events: std::mem::take(&mut self.events),
            max_texture_side: Some(2048),
            ..RawInput::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(self.pixels_per_point);
        self.hold.attend(&mut input);
        self.context.begin_pass(input);
        tidepool_view::draw(self.app.world_mut(), &self.context);
        self.read_the_words();
        let mut output = self.context.end_pass();
        output.textures_delta.clear();
        for command in output.platform_output.commands.drain(..) {
            if let egui::OutputCommand::CopyText(text) = command {
                self.copied = text;
            }
        }
        std::hint::black_box(self.context.tessellate(output.shapes, output.pixels_per_point));
    }

    fn read_the_words(&mut self) {
        let mut layers: Vec<LayerId> = self.context.memory(|memory| memory.layer_ids().collect());
        layers.retain(|&layer| layer != LayerId::background());
        self.words.clear();
        self.context.graphics(|graphics| {
            for layer in [LayerId::background()].into_iter().chain(layers) {
                for drawn in graphics.get(layer).into_iter().flat_map(|list| list.all_entries()) {
                    if let Shape::Text(shape) = &drawn.shape {
                        self.words.push(Words { layer, clip: drawn.clip_rect, shape: shape.clone() });
                    }
                }
            }
        });
    }

    /// Draws until nothing asks for another frame.
    #[track_caller]
    pub fn settle(&mut self) {
        let rests = (0..20_000).any(|_| {
            self.frame();
            !self.is_moving() && !self.context.has_requested_repaint()
        });
        assert!(rests, "it never rests: {:?}", self.context.repaint_causes());
    }

    /// The same in long frames, for what takes many seconds to play out.
    #[track_caller]
    pub fn sit_out(&mut self) {
        for _ in 0..1_000 {
            self.time += 5 * FRAME;
            self.frame();
            if !self.context.has_requested_repaint() {
                break;
            }
        }
        self.settle();
    }

    /// Where the topmost text in view that begins with `start` is.
    pub fn find(&self, start: &str) -> Option<Pos2> {
        let places = self.words.iter().filter(|it| it.shape.galley.text().starts_with(start));
        places
            .filter_map(|it| {
                Some(it.shape.visual_bounding_rect().center()).filter(|&at| it.clip.contains(at))
            })
            .next_back()
    }

    pub fn key(&mut self, key: Key) {
        for pressed in [true, false] {
            self.events.push(Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: Modifiers::NONE,
            });
        }
        self.frame();
    }

    pub fn point_at(&mut self, point: Pos2) {
        self.events.push(Event::PointerMoved(point));
        self.frame();
    }

    pub fn click(&mut self, pos: Pos2) {
        // Long enough after the last not to make a double click.
        self.time += Duration::from_secs(1);
        self.click_at_once(pos);
    }

    pub fn click_at_once(&mut self, pos: Pos2) {
        self.point_at(pos);
        for pressed in [true, false] {
            self.events.push(Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            });
            self.frame();
        }
        (0..3).for_each(|_| self.frame());
    }

    /// The whole of the topmost text that begins with `start`.
    #[track_caller]
    pub fn text(&self, start: &str) -> String {
        let mut texts = self.words.iter().map(|it| it.shape.galley.text());
        texts.rfind(|it| it.starts_with(start)).unwrap_or_else(|| panic!("nothing says {start:?}")).into()
    }

    pub fn type_text(&mut self, text: &str) {
        self.events.push(Event::Text(text.into()));
        self.frame();
    }

    pub fn drop_file(&mut self, name: &str, bytes: impl Into<Vec<u8>>) {
        self.host
            .seen()
            .news
            .push(News::File(tidepool_view::NamedFile::new(name, Cursor::new(bytes.into()))));
    }

    /// The name and the bytes of the file that it saved last.
    pub fn saved(&self) -> (String, Vec<u8>) {
        match self.host.seen().files.last().cloned() {
            Some((Place::Usual(name), bytes)) => (name, bytes),
            other => panic!("it saved {other:?}"),
        }
    }

    /// Clicks each in turn, once all is still.
    #[track_caller]
    pub fn go_through(&mut self, starts: &[&str]) {
        for start in starts {
            self.sit_out();
            self.click_on(start);
        }
        self.sit_out();
    }

    #[track_caller]
    pub fn click_on(&mut self, start: &str) {
        let all = || Vec::from_iter(self.words.iter().map(|it| it.shape.galley.text()));
        self.click(self.find(start).unwrap_or_else(|| panic!("nothing says {start:?} in {:?}", all())));
    }
}
