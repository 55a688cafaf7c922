//! Runs the real window on its own X server, with real input.

use std::{
    collections::VecDeque,
    io::{BufRead, BufReader, Read},
    os::unix::{fs::PermissionsExt, process::ExitStatusExt},
    path::Path,
    process::{Child, Command, Stdio},
    sync::{
        LazyLock,
        mpsc::{self, Receiver},
    },
    time::{Duration, Instant},
};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use x11rb::{
    connection::Connection,
    protocol::Event,
    protocol::xproto::{
        ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt, EventMask, ImageFormat,
    },
};

/// Only a hang should reach this, however slow the machine.
static PATIENCE: LazyLock<Duration> = LazyLock::new(|| {
    Duration::from_millis(std::env::var("TIDEPOOL_PATIENCE_MS").map_or(180_000, |it| it.parse().unwrap()))
});

const SCALE: &str = "WINIT_X11_SCALE_FACTOR";

pub type Point = [f64; 2];

/// A child process that does not outlive the test.
pub struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Window {
    app: Process,
    lines: Receiver<Value>,
    last_input: std::cell::Cell<Instant>,
    unread: VecDeque<Value>,
    pub display: String,
    pub id: u32,
    pixels_per_point: f64,
    /// What it last said of itself.
    pub status: Value,
    /// The summaries that it has printed.
    pub summaries: Vec<Value>,
    /// The words on its screen, as it last told them.
    pub labels: Value,
    _server: Process,
}

/// An X server, and the name of its display.
pub fn start_display() -> (Process, String) {
    let mut server = Command::new("Xvfb");
    server.args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]);
    let mut server =
        Process(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, format!(":{number}"))
}

/// The next file dialog of a window in `folder` picks this file. Without it, dialogs are cancelled.
pub fn pick_in_the_dialog(folder: &Path, name: &str) {
    std::fs::write(folder.join("bin/picked"), folder.join(name).as_os_str().as_encoded_bytes()).unwrap();
}

/// With no portal the system's dialog is zenity. Gives a `PATH` on which that is a script.
fn stand_in_for_the_dialog(folder: &Path) -> String {
    let bin = folder.join("bin");
    std::fs::create_dir_all(&bin).unwrap();
    let script = "#!/bin/sh\ncd \"$(dirname \"$0\")\" && sleep 0.5 && cat picked && rm picked\n";
    std::fs::write(bin.join("zenity"), script).unwrap();
    std::fs::set_permissions(bin.join("zenity"), PermissionsExt::from_mode(0o755)).unwrap();
    format!("{}:{}", bin.display(), std::env::var("PATH").unwrap())
}

impl Window {
    /// Opens it with `folder` as its working and temp folder.
    pub fn open(folder: &Path, flags: &str) -> Self {
        Self::open_with(folder, flags, &[])
    }

    /// With a quarter of the pixels. With no GPU, drawing those takes most of a test's time.
    pub fn open_coarse(folder: &Path, flags: &str) -> Self {
        Self { pixels_per_point: 0.5, ..Self::open_with(folder, flags, &[(SCALE, "0.5")]) }
    }

    pub fn open_with(folder: &Path, flags: &str, environment: &[(&str, &str)]) -> Self {
        let (server, display) = start_display();
        let mut app = Command::new(env!("CARGO_BIN_EXE_tidepool"));
        app.args(flags.split_whitespace()).args(["--debug", "--json"]).current_dir(folder);
        app.env("DISPLAY", &display)
            .env("PATH", stand_in_for_the_dialog(folder))
            .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
            .env(SCALE, "1")
            .env_remove("WAYLAND_DISPLAY")
            .envs(
                ["TMPDIR", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME"].map(|name| (name, folder)),
            )
            .envs(environment.iter().copied());
        let mut app = Process(app.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
        let (sender, lines) = mpsc::channel();
        let out = BufReader::new(app.0.stdout.take().unwrap());
        std::thread::spawn(move || {
            out.lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(serde_json::from_str(&line).unwrap()))
        });

        let mut window = Self {
            app,
            lines,
            last_input: Instant::now().into(),
            unread: VecDeque::new(),
            display,
            id: 0,
            pixels_per_point: 1.0,
            status: Value::Null,
            summaries: Vec::new(),
            labels: Value::Null,
            _server: server,
        };
        window.wait_for("the first pause", |_| true);
        window.id = window.xdotool("search --name ^Tidepool").trim().parse().unwrap();
        window.xdotool(&format!("windowfocus --sync {}", window.id));
        window
    }

    /// Waits until the window is at rest in a new state that is `wanted`.
    #[track_caller]
    pub fn wait_for(&mut self, what: &str, wanted: impl Fn(&Value) -> bool) {
        while !(self.listen(what) && wanted(&self.status)) {}
    }

    /// Takes in all that it has printed so far.
    pub fn catch_up(&mut self) {
        self.unread.extend(self.lines.try_iter());
        while !self.unread.is_empty() {
            self.listen("what it has printed");
        }
    }

    /// Takes in the next line that it prints, and says whether that was a status.
    #[track_caller]
    fn listen(&mut self, what: &str) -> bool {
        // A window that moves prints for ever, so silence alone does not tell that a wait has failed.
        let line = self.unread.pop_front().or_else(|| self.lines.recv_timeout(*PATIENCE).ok());
        let Some(mut line) = line.filter(|_| self.last_input.get().elapsed() < 2 * *PATIENCE) else {
            let _ = self.app.0.kill();
            let errors = self.stderr();
            panic!("waiting for {what}, the last status was {}\n{}\n{errors}", self.status, self.labels);
        };
        let is_status = !line["window"].is_null();
        if is_status {
            self.status = line["window"].take();
        } else if line["labels"].is_array() {
            self.labels = line["labels"].take();
        } else {
            self.summaries.push(line);
        }
        is_status
    }

    /// Waits until a text that starts with `start` is on the screen. Gives the topmost, and its place.
    #[track_caller]
    pub fn wait_for_label(&mut self, start: &str) -> (String, Point) {
        self.find("text", start)
    }

    #[track_caller]
    fn find(&mut self, by: &str, start: &str) -> (String, Point) {
        loop {
            let mut labels = self.labels.as_array().into_iter().flatten();
            if let Some(label) =
                labels.rfind(|label| label[by].as_str().is_some_and(|it| it.starts_with(start)))
            {
                let centre = [0, 1].map(|axis| label["centre"][axis].as_f64().unwrap());
                return (label["text"].as_str().unwrap().into(), centre);
            }
            self.listen(start);
        }
    }

    #[track_caller]
    pub fn wait_until_gone(&mut self, start: &str) {
        while self.labels.as_array().unwrap().iter().any(|it| it["text"].as_str().unwrap().starts_with(start))
        {
            self.listen(start);
        }
    }

    /// Clicks the controls whose accessible names start so, one after another.
    #[track_caller]
    pub fn press(&mut self, names: &[&str]) {
        for name in names {
            self.click_found("name", name);
        }
    }

    /// The name of the control that is nearest under a point.
    pub fn first_control_below(&self, [x, y]: Point) -> String {
        let away = |it: &&Value| {
            let [across, down] = [0, 1].map(|axis| it["centre"][axis].as_f64().unwrap());
            if down > y { (across - x).hypot(down - y) as u32 } else { u32::MAX }
        };
        let controls = self.labels.as_array().unwrap().iter().filter(|it| it["name"].is_string());
        controls.min_by_key(away).unwrap()["name"].as_str().unwrap().into()
    }

    /// Clicks on words, whether they are a control or not.
    #[track_caller]
    pub fn click_label(&mut self, start: &str) {
        self.click_found("text", start);
    }

    #[track_caller]
    fn click_found(&mut self, by: &str, start: &str) {
        self.settled(by, start);
        self.input("click 1");
    }

    /// Points at a label until it stays put, as what has just appeared may still be finding its place.
    #[track_caller]
    pub fn settled(&mut self, by: &str, start: &str) -> Point {
        let mut aim = None;
        loop {
            let (_, place) = self.find(by, start);
            if aim.replace(place) == Some(place) {
                return place;
            }
            self.point_at(place);
            self.catch_up_on_labels();
        }
    }

    /// The nearest on the same line.
    pub fn number_box_beside(&self, [x, y]: Point) -> Point {
        let is_number =
            |it: &&Value| it["text"].as_str().unwrap().trim_end_matches('%').parse::<f64>().is_ok();
        let numbers = self.labels.as_array().unwrap().iter().filter(is_number);
        let places = numbers.map(|it| [0, 1].map(|axis| it["centre"][axis].as_f64().unwrap()));
        places.filter(|it| (it[1] - y).abs() < 6.0).min_by_key(|it| (it[0] - x).abs() as u32).unwrap()
    }

    /// Takes in the labels until the window is quiet, and leaves its other lines for later.
    fn catch_up_on_labels(&mut self) {
        for _ in 0..20 {
            match self.lines.recv_timeout(Duration::from_millis(400)) {
                Ok(mut line) if line["labels"].is_array() => self.labels = line["labels"].take(),
                Ok(line) => self.unread.push_back(line),
                Err(_) => return,
            }
        }
    }

    pub fn xdotool(&self, command: &str) -> String {
        self.last_input.set(Instant::now());
        let output =
            Command::new("xdotool").args(command.split_whitespace()).env("DISPLAY", &self.display).output();
        let output = output.expect("xdotool is installed");
        assert!(output.status.success(), "xdotool {command}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Gives it input, and waits until it has drawn a few frames since, however long those take.
    pub fn input(&self, command: &str) {
        self.xdotool(command);
        let (connection, screen) = x11rb::connect(Some(&self.display)).unwrap();
        let answers = ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
        connection.change_window_attributes(connection.setup().roots[screen].root, &answers).unwrap();
        let start = Instant::now();
        // It answers a ping only between frames.
        for _ in 0..3 {
            let mut is_open = self.tell(&connection, "_NET_WM_PING");
            while is_open {
                assert!(start.elapsed() < *PATIENCE, "the window hangs after {command}");
                std::thread::sleep(Duration::from_millis(60));
                match connection.poll_for_event().unwrap() {
                    Some(Event::ClientMessage(_)) => break,
                    _ => is_open = connection.get_geometry(self.id).unwrap().reply().is_ok(),
                }
            }
        }
    }

    /// Sends it a message of a window manager's, and says whether it was there to take it.
    fn tell(&self, connection: &impl Connection, message: &str) -> bool {
        let atom = |name: &str| connection.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let message =
            ClientMessageEvent::new(32, self.id, atom("WM_PROTOCOLS"), [atom(message), 0, self.id, 0, 0]);
        connection.send_event(false, self.id, EventMask::NO_EVENT, message).unwrap().check().is_ok()
    }

    /// Gives it input while its process is held, as if one frame had taken that long.
    pub fn while_stopped(&self, command: &str) {
        self.signal(Signal::STOP);
        self.xdotool(command);
        self.signal(Signal::CONT);
    }

    fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.app.0), signal).unwrap();
    }

    pub fn key(&self, key: &str) {
        self.input(&format!("key {key}"));
    }

    pub fn point_at(&self, point: Point) {
        let [x, y] = point.map(|it| it * self.pixels_per_point);
        self.input(&format!("mousemove {x:.0} {y:.0}"));
    }

    pub fn click(&self, point: Point) {
        self.point_at(point);
        self.input("click 1");
    }

    /// Holds the button down from `from`, until [`Self::let_go`].
    pub fn drag(&self, from: Point, to: Point) {
        self.point_at(from);
        self.input("mousedown 1");
        self.point_at([0, 1].map(|axis| (from[axis] + to[axis]) / 2.0));
        self.point_at(to);
    }

    pub fn let_go(&self) {
        self.input("mouseup 1");
    }

    pub fn number(&self, key: &str) -> f64 {
        self.status[key].as_f64().unwrap()
    }

    /// The point at shares of the way across and down one of the rectangles in the status.
    pub fn within(&self, rectangle: &str, shares: Point) -> Point {
        let side = |at: usize| self.status[rectangle][at].as_f64().unwrap();
        [0, 1].map(|axis| (side(axis) + (side(axis + 2) - side(axis)) * shares[axis]).round())
    }

    /// Where a place in the world is on screen.
    pub fn on_screen(&self, [x, y]: [f32; 2]) -> Point {
        let (origin, scale) =
            (|axis: usize| self.status["origin"][axis].as_f64().unwrap(), self.number("points_per_cell"));
        [origin(0) + f64::from(x) * scale, origin(1) - f64::from(y) * scale]
    }

    /// Waits until some pixel within `reach` of `point` has a colour that is `wanted`.
    #[track_caller]
    pub fn wait_for_pixel(&self, point: Point, reach: u16, wanted: impl Fn([u8; 3]) -> bool) {
        let [x, y] = point.map(|it| it * self.pixels_per_point);
        let (connection, _) = x11rb::connect(Some(&self.display)).unwrap();
        let ([left, top], side) = ([x, y].map(|it| it as i16 - reach as i16), 2 * reach + 1);
        let mut seen = Vec::new();
        let matches = (0..2 * PATIENCE.as_secs()).any(|_| {
            std::thread::sleep(Duration::from_millis(500));
            let image = connection.get_image(ImageFormat::Z_PIXMAP, self.id, left, top, side, side, !0);
            seen = image.unwrap().reply().unwrap().data;
            seen.chunks(4).any(|bgr| wanted([bgr[2], bgr[1], bgr[0]]))
        });
        assert!(matches, "the pixels at {x}, {y} begin with {:?}", &seen[..3]);
    }

    /// The processor time that it has used, in hundredths of a second.
    pub fn cpu_ticks(&self) -> u64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.app.0.id())).unwrap();
        stat.rsplit(") ")
            .next()
            .unwrap()
            .split(' ')
            .skip(11)
            .take(2)
            .map(|it| it.parse::<u64>().unwrap())
            .sum()
    }

    /// Asks it to close, as its close button does. Gives its exit status and stderr.
    pub fn close(mut self) -> (Option<i32>, String) {
        self.ask_to_close();
        self.exit()
    }

    pub fn ask_to_close(&self) {
        assert!(self.tell(&x11rb::connect(Some(&self.display)).unwrap().0, "WM_DELETE_WINDOW"));
    }

    /// Like [`Self::close`], by Ctrl-C in its terminal.
    pub fn interrupt(mut self) -> (Option<i32>, String) {
        self.signal(Signal::INT);
        self.exit()
    }

    /// The status is as a shell gives it.
    pub fn exit(&mut self) -> (Option<i32>, String) {
        while self
            .lines
            .recv_timeout(*PATIENCE)
            .inspect_err(|error| assert_ne!(*error, mpsc::RecvTimeoutError::Timeout))
            .is_ok()
        {}
        let status = self.app.0.wait().unwrap();
        (status.code().or(status.signal().map(|signal| 128 + signal)), self.stderr())
    }

    fn stderr(&mut self) -> String {
        let mut text = String::new();
        self.app.0.stderr.take().unwrap().read_to_string(&mut text).unwrap();
        text
    }
}
