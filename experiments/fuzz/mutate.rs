//! Small changes to text and to bytes, of the sorts that get past a first check.

use std::{ops::Range, sync::LazyLock};

use tidepool::Settings;
use tidepool_sim::settings::Setting;

/// SplitMix64.
pub struct Dice(pub u64);

impl Dice {
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// 0 if `end` is.
    pub fn below(&mut self, end: usize) -> usize {
        (self.next() % end.max(1) as u64) as usize
    }

    pub fn pick<'a, T>(&mut self, all: &'a [T]) -> &'a T {
        &all[self.below(all.len())]
    }

    /// Mostly a short one.
    fn span(&mut self, length: usize) -> Range<usize> {
        let (start, longest) = (self.below(length), 1 << self.below(8));
        start..length.min(start + 1 + self.below(longest))
    }
}

const NUMBERS: &str = "0 1 2 3 -1 -0.0 0.5 0.999999 1e-45 1e-320 14 64 255 256 360 1024 65535 65536 1e5 1e9 \
    4294967295 4294967296 9007199254740991 18446744073709551615 3.5e38 1e308 -1e308 1e999 NaN inf 0,5 1.000 0x10 1_0 \
    7u8 0.5f32 1..5";
const MARKS: &str = "( ) { } [ ] , : \" ' “ ” \\ \\u \\u{ \\ud800 \\x // /* */ # #![ r#\" r# Some( None null true . = & % %00 \
    é \u{a0} \u{feff} \0 \r \n ß İ 😀 () [] [[0,0]] preset: founders: interventions: set: genome: kind: count: cycle: \
    brush: share: radius: path: rectangle: vary: from: to: steps: seed: settings_version: tree: body:";

static SETTINGS: LazyLock<Vec<Setting>> = LazyLock::new(|| Settings::default().list());

fn word(dice: &mut Dice, words: &'static str) -> &'static str {
    dice.pick::<&str>(&Vec::from_iter(words.split(' ')))
}

/// A setting, and a value at an end of its range or within it.
pub fn setting(dice: &mut Dice) -> (&'static str, String) {
    let setting = dice.pick(&SETTINGS);
    let value = setting.range.map_or((dice.below(2) == 0).to_string(), |[least, most]| {
        dice.pick(&[least, most, least + 1.0, ((least + most) / 2.0).round()]).to_string()
    });
    (&setting.key, value)
}

/// A run of the bytes that `belongs` accepts.
fn token(text: &[u8], dice: &mut Dice, belongs: fn(&u8) -> bool) -> Range<usize> {
    let from = dice.below(text.len());
    let within = text[from..].iter().position(belongs).map_or(text.len(), |at| from + at);
    let start = within - text[..within].iter().rev().take_while(|byte| belongs(byte)).count();
    start..within + text[within..].iter().take_while(|byte| belongs(byte)).count()
}

/// One change, which may take something from `donor`.
pub fn text(text: &mut Vec<u8>, donor: &[u8], dice: &mut Dice) {
    let is_digit = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || *byte == b'_';
    let is_in_line = |byte: &u8| !b"\n&".contains(byte);
    let (span, new): (Range<usize>, Vec<u8>) = match dice.below(12) {
        0..=2 => (token(text, dice, is_digit), word(dice, NUMBERS).into()),
        3 => (token(text, dice, is_letter), donor[token(donor, dice, is_letter)].into()),
        4 => (token(text, dice, is_in_line), donor[token(donor, dice, is_in_line)].into()),
        5 => (token(text, dice, is_in_line), Vec::new()),
        6 => {
            let (at, times) = (dice.below(text.len()), *dice.pick(&[1, 1, 1, 2, 20, 2_000]));
            (at..at, word(dice, MARKS).repeat(times).into())
        }
        7..=9 => {
            // Where the seeds have room for one: after the first bracket, or at the start of a link.
            let ((key, value), bracket) = (setting(dice), text.iter().position(|byte| b"({&".contains(byte)));
            let at = bracket.map_or(0, |at| at + 1);
            let is_link = bracket.is_none_or(|at| text[at] == b'&');
            (at..at, if is_link { format!("{key}={value}&") } else { format!("\"{key}\": {value},") }.into())
        }
        _ => return bytes(text, donor, dice),
    };
    text.splice(span, new);
}

/// One change, which may take something from `donor`.
pub fn bytes(bytes: &mut Vec<u8>, donor: &[u8], dice: &mut Dice) {
    let span = dice.span(bytes.len());
    let (at, length) = (span.start, bytes.len());
    let over = |count: usize| at..length.min(at + count);
    let old = bytes.get(at).copied().unwrap_or_default();
    let (span, new): (Range<usize>, Vec<u8>) = match dice.below(12) {
        0 | 1 => (over(1), vec![old ^ 1 << dice.below(8)]),
        2 | 3 => (over(1), vec![old.wrapping_add_signed(*dice.pick(&[-2, -1, 1, 2]))]),
        4 => (over(1), vec![*dice.pick(&[0, 1, 0x7f, 0x80, 0xff])]),
        5..=7 => {
            let (old_length, near) =
                (bytes[at..].iter().take_while(|&&byte| byte >= 0x80).count() + 1, dice.next() % 3);
            (over(old_length), varint((u64::MAX >> dice.pick(&[0, 1, 2, 6, 11, 24, 32, 33, 48, 56])) - near))
        }
        8 => (
            over(4),
            dice.pick(&[f32::NAN, f32::INFINITY, f32::MAX, -1.0, 0.0, 1e-45, 1e9]).to_le_bytes().into(),
        ),
        9 => (span, Vec::new()),
        10 => (at..at, bytes[span].repeat(*dice.pick(&[1, 1, 2, 100]))),
        _ => (span, donor[dice.span(donor.len())].into()),
    };
    bytes.splice(span, new);
}

/// As postcard writes whole numbers.
pub fn varint(mut number: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
    bytes
}
