//! Names, turned into words for a reader or for a file.

/// `ideal_ph` as `Ideal pH`.
pub(crate) fn in_words(name: &str) -> String {
    let words: Vec<&str> =
        name.split(['_', '.']).map(|word| if word == "ph" { "pH" } else { word }).collect();
    let mut text = words.join(" ");
    if let Some(first) = text.get_mut(..1).filter(|_| words[0] != "pH") {
        first.make_ascii_uppercase();
    }
    text
}

/// Such as `no edits`, `1 edit` or `1,200 edits`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    match count {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{} {noun}s", crate::theme::count(count)),
    }
}

/// Only its letters and digits, in words joined by hyphens: a user's text must not become a path.
pub(crate) fn file_stem(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    Vec::from_iter(words.map(str::to_lowercase)).join("-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_read_as_words() {
        assert_eq!(["ideal_ph", "ph_effect", ""].map(in_words), ["Ideal pH", "pH effect", ""]);
    }
}
