//! Runs the real window on its own X server, with real input.

use std::{
    collections::VecDeque,
    io::{BufRead, BufReader, Read},
    os::unix::process::ExitStatusExt,
    path::Path,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    time::{Duration, Instant},
};

use serde_json::Value;
use x11rb::{
    connection::Connection,
    protocol::Event,
    protocol::xproto::{
        ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt, EventMask, ImageFormat,
    },
};

/// Only a hang should reach this, however slow the machine.
const PATIENCE: Duration = Duration::from_secs(180);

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
    unread: VecDeque<Value>,
    pub display: String,
    pub id: u32,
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

impl Window {
    /// Opens it with `folder` as its working and temp folder.
    pub fn open(folder: &Path, flags: &str) -> Self {
        let (server, display) = start_display();
        let mut app = Command::new(env!("CARGO_BIN_EXE_tidepool"));
        app.args(flags.split_whitespace()).args(["--debug", "--json"]).current_dir(folder);
        app.env("DISPLAY", &display)
            .env("TMPDIR", folder)
            .env("XDG_RUNTIME_DIR", folder)
            .env("XDG_CONFIG_HOME", folder)
            .env("XDG_DATA_HOME", folder);
        let mut app = Process(
            app.env("WINIT_X11_SCALE_FACTOR", "1")
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .spawn()
                .unwrap(),
        );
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
            unread: VecDeque::new(),
            display,
            id: 0,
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

    /// Takes in the next line that it prints, and says whether that was a status.
    #[track_caller]
    fn listen(&mut self, what: &str) -> bool {
        let Some(mut line) = self.unread.pop_front().or_else(|| self.lines.recv_timeout(PATIENCE).ok())
        else {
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
        loop {
            let mut labels = self.labels.as_array().into_iter().flatten();
            if let Some(label) = labels.rfind(|label| label["text"].as_str().unwrap().starts_with(start)) {
                let centre = [0, 1].map(|axis| label["centre"][axis].as_f64().unwrap());
                return (label["text"].as_str().unwrap().into(), centre);
            }
            self.listen(start);
        }
    }

    #[track_caller]
    pub fn click_label(&mut self, start: &str) {
        // What has just appeared may still be finding its place.
        let mut aim = None;
        loop {
            let (_, place) = self.wait_for_label(start);
            if aim.replace(place) == Some(place) {
                return self.input("click 1");
            }
            self.point_at(place);
            self.catch_up_on_labels();
        }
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
                assert!(start.elapsed() < PATIENCE, "the window hangs after {command}");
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

    pub fn key(&self, key: &str) {
        self.input(&format!("key {key}"));
    }

    pub fn point_at(&self, [x, y]: Point) {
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

    /// Waits until the pixel at `point` is close to `rgb`.
    #[track_caller]
    pub fn wait_for_pixel(&self, [x, y]: Point, rgb: [u8; 3]) {
        let (connection, _) = x11rb::connect(Some(&self.display)).unwrap();
        let mut seen = [0; 3];
        let matches = (0..PATIENCE.as_secs()).any(|_| {
            std::thread::sleep(Duration::from_millis(500));
            let image =
                connection.get_image(ImageFormat::Z_PIXMAP, self.id, x as i16, y as i16, 1, 1, !0).unwrap();
            let bgr = image.reply().unwrap().data;
            seen = [bgr[2], bgr[1], bgr[0]];
            seen.iter().zip(rgb).all(|(seen, wanted)| seen.abs_diff(wanted) <= 4)
        });
        assert!(matches, "the pixel at {x}, {y} is {seen:?}, not {rgb:?}");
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
        rustix::process::kill_process(
            rustix::process::Pid::from_child(&self.app.0),
            rustix::process::Signal::INT,
        )
        .unwrap();
        self.exit()
    }

    /// The status is as a shell gives it.
    pub fn exit(&mut self) -> (Option<i32>, String) {
        while self
            .lines
            .recv_timeout(PATIENCE)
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
