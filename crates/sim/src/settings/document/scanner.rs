//! The words, quoted texts and marks of RON and JSON, and the spaces and comments between them.

use super::Written;

/// Word processors and web pages leave some that cannot be seen, and DOS a Ctrl-Z.
pub(super) fn is_space(mark: char) -> bool {
    mark.is_whitespace() || matches!(mark, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}')
}

/// The quotes that can close a text that `mark` opens. Curly ones are plain letters inside straight ones.
fn closing_quotes(mark: char) -> Option<&'static str> {
    match mark {
        '"' => Some("\""),
        '\'' => Some("'"),
        '“' | '”' | '„' => Some("“”\""),
        '‘' | '’' | '‚' => Some("‘’'"),
        '«' | '»' => Some("«»"),
        _ => None,
    }
}

pub(super) fn opens_text(mark: char) -> bool {
    closing_quotes(mark).is_some()
}

/// A place in a text. Its errors are causes, and leave it at the fault.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    pub(super) rest: &'a str,
    /// In JSON, comments do not nest, and a text ends on its own line.
    pub(super) is_json: bool,
}

impl Scanner<'_> {
    pub(super) fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    pub(super) fn eat(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn next(&mut self) -> Option<char> {
        self.peek().inspect(|letter| self.rest = &self.rest[letter.len_utf8()..])
    }

    fn skip_past(&mut self, ends: &[char]) {
        self.rest = self.rest.split_once(ends).map_or("", |(_, rest)| rest);
    }

    /// Passes over spaces, comments and RON's `#![…]`.
    pub(super) fn skip(&mut self) -> Result<(), String> {
        loop {
            self.rest = self.rest.trim_start_matches(is_space);
            if self.eat("#![") {
                self.skip_past(&[']']);
            } else if self.eat("//") || self.eat("#") {
                // Word processors break lines with the others.
                self.skip_past(&['\n', '\u{b}', '\u{85}', '\u{2028}', '\u{2029}']);
            } else if self.rest.starts_with("/*") {
                self.skip_block_comment()?;
            } else {
                return Ok(());
            }
        }
    }

    fn skip_block_comment(&mut self) -> Result<(), String> {
        let (mut inside, mut depth) = (*self, 0);
        loop {
            if (depth == 0 || !self.is_json) && inside.eat("/*") {
                depth += 1;
            } else if inside.eat("*/") {
                depth -= 1;
            } else {
                inside.next().ok_or("this comment is never closed")?;
            }
            if depth == 0 {
                *self = inside;
                return Ok(());
            }
        }
    }

    /// A word or a text, if one comes next.
    pub(super) fn token(&mut self) -> Result<Option<Written>, String> {
        if let Some(text) = self.raw_text() {
            return Ok(Some(Written::Text(text)));
        } else if let Some(quotes) = self.peek().and_then(closing_quotes) {
            return self.text(quotes).map(|text| Some(Written::Text(text)));
        }
        let ends_word = |mark| is_space(mark) || ",:;=(){}[]/#\"“”".contains(mark);
        let word;
        (word, self.rest) = self.rest.split_at(self.rest.find(ends_word).unwrap_or(self.rest.len()));
        Ok((!word.is_empty()).then(|| Written::Word(word.into())))
    }

    /// RON's `r"…"` or `r#"…"#`, in which `\` is a letter.
    fn raw_text(&mut self) -> Option<String> {
        let fenced = self.rest.strip_prefix('r')?;
        let fence = &fenced[..fenced.bytes().take(8).take_while(|&mark| mark == b'#').count()];
        let (text, rest) = fenced[fence.len()..].strip_prefix('"')?.split_once(&format!("\"{fence}"))?;
        self.rest = rest;
        Some(text.into())
    }

    fn text(&mut self, quotes: &str) -> Result<String, String> {
        let (mut inside, mut text) = (*self, String::new());
        inside.next();
        loop {
            match inside.next().filter(|&letter| letter != '\n' || !self.is_json) {
                None => return Err("this quote is never closed".into()),
                Some('\\') => {
                    text.push(inside.escaped().ok_or(
                        "a `\\` in this text starts no known escape; in a path, write `/` or `\\\\`",
                    )?)
                }
                Some(quote) if quotes.contains(quote) => break,
                Some(letter) => text.push(letter),
            }
        }
        *self = inside;
        Ok(text)
    }

    /// What follows a `\`.
    fn escaped(&mut self) -> Option<char> {
        Some(match self.next()? {
            'n' => '\n',
            't' => '\t',
            'r' => '\r',
            'b' => '\u{8}',
            'f' => '\u{c}',
            '0' => '\0',
            'x' => char::from_u32(self.hexadecimal(2)?)?,
            'u' if self.eat("{") => {
                char::from_u32(self.hexadecimal(self.rest.find('}')?)?).filter(|_| self.eat("}"))?
            }
            'u' => {
                let first = self.hexadecimal(4)?;
                let second = if (0xd800..0xdc00).contains(&first) && self.eat("\\u") {
                    self.hexadecimal(4)?
                } else {
                    0
                };
                char::decode_utf16([first as u16, second as u16]).next()?.ok()?
            }
            mark if mark == '\\' || mark == '/' || opens_text(mark) => mark,
            _ => return None,
        })
    }

    fn hexadecimal(&mut self, digits: usize) -> Option<u32> {
        let (number, rest) = self.rest.split_at_checked(digits)?;
        self.rest = rest;
        u32::from_str_radix(number, 16).ok()
    }
}
