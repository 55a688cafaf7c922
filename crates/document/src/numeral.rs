//! Numbers as they are spelled.

use crate::spelling::is_space;

/// From here up, a program that holds numbers as doubles has lost digits.
const EXACT_BELOW: f64 = (1u64 << 53) as f64;

/// Why a spelling gives no number of the sort that is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    Other,
    /// `0,5`, `1,000` or `1 000`.
    Separated,
    /// `1.000`, where a whole number is wanted.
    MaybeThousands,
    /// `1.8e19`.
    MaybeRounded,
}

pub(super) const SEPARATED: &str = "a comma or a space among digits could be a decimal comma or could \
    separate thousands; write numbers like 0.5 or 1000";

impl Fault {
    /// To follow "expected …, but found …".
    pub(super) fn explanation(self) -> String {
        let why = match self {
            Self::Other => return String::new(),
            Self::Separated => SEPARATED,
            Self::MaybeThousands => "its point could separate thousands; write it without one",
            Self::MaybeRounded => {
                "with a point or an exponent, so large a number may have been rounded; write out all its digits"
            }
        };
        format!(": {why}")
    }
}

/// With a typographer's minus as a plain one, and without RON's `_` among digits and `f32` after them.
fn plain(text: &str) -> String {
    let text = text.trim_matches(is_space).replace(['\u{2212}', '\u{2013}'], "-").to_ascii_lowercase();
    if !text.trim_start_matches(['-', '+', '.']).starts_with(|first: char| first.is_ascii_digit()) {
        return text;
    }
    let untyped = text.strip_suffix("f32").or(text.strip_suffix("f64")).filter(|_| !text.contains('x'));
    untyped.unwrap_or(&text).replace('_', "")
}

/// Digits alone, in any of RON's bases and with any of its types.
fn integer(plain: &str) -> Option<i128> {
    let is_one_word = plain.chars().all(|mark| mark.is_ascii_alphanumeric() || mark == '-' || mark == '+');
    let in_ron = || ron::from_str::<serde_json::Number>(plain).ok().filter(|_| is_one_word)?.as_i128();
    plain.parse().ok().or_else(in_ron)
}

pub(super) fn number(text: &str) -> Result<f64, Fault> {
    let plain = plain(text);
    plain.parse().ok().or_else(|| integer(&plain).map(|whole| whole as f64)).ok_or_else(|| {
        let joined = plain.replace(|mark| is_space(mark) || ",.'’".contains(mark), "");
        if plain.matches('.').count() > 1 || joined.parse::<f64>().is_err() {
            Fault::Other
        } else {
            Fault::Separated
        }
    })
}

/// Exactly what was written, or nothing.
pub(super) fn whole(text: &str) -> Result<i128, Fault> {
    let plain = plain(text);
    if let Some(whole) = integer(&plain) {
        return Ok(whole);
    }
    let number = number(text)?;
    let (mantissa, exponent) = plain.split_once('e').unwrap_or((&plain, "0"));
    let (before, after) = mantissa.trim_start_matches(['-', '+']).split_once('.').unwrap_or((mantissa, ""));
    let point = exponent.parse::<i32>().map_err(|_| Fault::Other)?;
    let point = (before.len() as i64 + i64::from(point)).clamp(0, plain.len() as i64) as usize;
    // The double would pass 1.0000000000000000001 for whole.
    let has_fraction = before.chars().chain(after.chars()).skip(point).any(|digit| digit != '0');
    if has_fraction || !number.is_finite() {
        Err(Fault::Other)
    } else if number.abs() >= EXACT_BELOW {
        Err(if number.abs() <= u64::MAX as f64 { Fault::MaybeRounded } else { Fault::Other })
    } else if after == "000" && mantissa == plain && (1.0..1000.0).contains(&number) {
        Err(Fault::MaybeThousands)
    } else {
        Ok(number as i128)
    }
}
