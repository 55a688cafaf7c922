//! Bytes to text, however an editor saved them.

/// The most text in one file, counted in UTF-8.
const MAX_TEXT_BYTES: usize = 1 << 20;
/// No encoding makes a file of settings, a plan or a genome larger than this, so nothing past it need be read.
pub const MAX_FILE_BYTES: usize = 4 * MAX_TEXT_BYTES;

/// Bytes 0x80 to 0x9f in Windows-1252. The rest are as in Unicode.
const WINDOWS_1252: &str = "€\u{fffd}‚ƒ„…†‡ˆ‰Š‹Œ\u{fffd}Ž\u{fffd}\u{fffd}‘’“”•–—˜™š›œ\u{fffd}žŸ";

/// The text, with every line ending as `\n`.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, String> {
    let too_long = || format!("the file is over the limit of {} MiB of text", MAX_TEXT_BYTES >> 20);
    if bytes.len() > MAX_FILE_BYTES {
        return Err(too_long());
    }
    let text = match bytes {
        [0xff, 0xfe, 0, 0, ..] => utf32(bytes, u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, ..] => utf32(bytes, u32::from_be_bytes),
        [0xff, 0xfe, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] => utf16(bytes, u16::from_be_bytes),
        _ if !bytes.contains(&0) => Some(utf8_or_windows_1252(bytes)),
        // With no mark, the upper half of each ASCII character tells the byte order.
        _ if zeros(&bytes[1..]) > zeros(bytes) => utf16(bytes, u16::from_le_bytes),
        _ => utf16(bytes, u16::from_be_bytes),
    };
    let is_binary = |text: &String| text.contains(|letter| ('\0'..='\u{8}').contains(&letter));
    match text.filter(|text| !is_binary(text) && !text.starts_with("{\\rtf")) {
        None => Err("the file is not plain text; save it as text, in UTF-8".into()),
        Some(text) => Some(text.replace("\r\n", "\n").replace('\r', "\n"))
            .filter(|text| text.len() <= MAX_TEXT_BYTES)
            .ok_or_else(too_long),
    }
}

/// Among every other byte.
fn zeros(bytes: &[u8]) -> usize {
    bytes.iter().step_by(2).filter(|&&byte| byte == 0).count()
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (units, []) = bytes.as_chunks() else { return None };
    char::decode_utf16(units.iter().copied().map(unit)).map(Result::ok).collect()
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Option<String> {
    let (units, []) = bytes.as_chunks() else { return None };
    units.iter().copied().map(unit).map(char::from_u32).collect()
}

/// A file that two editors have touched can hold both.
fn utf8_or_windows_1252(bytes: &[u8]) -> String {
    let legacy = |&byte: &u8| WINDOWS_1252.chars().nth(usize::from(byte - 0x80)).unwrap_or(byte.into());
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(legacy));
    }
    text
}
