//! The words of the command line, as clap does not see them: the original's spellings, and repeats.

use std::{any::TypeId, ffi::OsString, path::PathBuf};

use clap::{Arg, ArgAction, Command, ValueEnum};

use super::Format;

/// Flags of the original Protozoa that have no twin here, and what to use.
const OF_THE_ORIGINAL: [(&str, &str); 2] = [
    (
        "restore",
        "to run on from a recording use `tidepool continue FILE --cycles N --checkpoint NEW`, and to open it use \
         `--replay FILE`",
    ),
    ("animation-test", "there is no preview of animations; `tidepool --config small` opens a world to watch"),
];

/// Turns the original's `-seed=2` into `--seed=2`, and joins a format to `--dump-config`.
pub fn with_two_dashes(args: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let (mut past_options, mut respelled) = (false, Vec::<OsString>::new());
    for arg in args {
        past_options |= arg == "--";
        let text = arg.to_string_lossy();
        // The only short flags are -h and -V.
        let is_word = |name: &str| name.chars().take(2).filter(char::is_ascii_alphabetic).count() == 2;
        let is_long = !past_options && text.strip_prefix('-').is_some_and(is_word);
        match respelled.last_mut() {
            Some(last) if last == "--dump-config" && Format::from_str(&text, true).is_ok() => {
                last.push(format!("={text}"))
            }
            _ => respelled
                .push([if is_long { "-".into() } else { OsString::new() }, arg].into_iter().collect()),
        }
    }
    respelled
}

/// Each long flag, with the value after its `=` and the word that follows it.
fn flags(args: &[OsString]) -> impl Iterator<Item = (String, Option<String>, Option<String>)> {
    let words = Vec::from_iter(args.iter().take_while(|arg| *arg != "--").map(|arg| arg.to_string_lossy()));
    (1..words.len()).filter_map(move |at| {
        let flag = words[at].strip_prefix("--")?;
        let (name, value) =
            flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value.into())));
        Some((name.into(), value, words.get(at + 1).map(|next| next.to_string())))
    })
}

pub fn refuse_those_of_the_original(args: &[OsString]) -> Result<(), String> {
    let found = flags(args).find_map(|(name, ..)| OF_THE_ORIGINAL.iter().find(|(known, _)| *known == name));
    found
        .map_or(Ok(()), |(name, advice)| Err(format!("-{name} is a flag of the original Protozoa; {advice}")))
}

/// Refuses two files for one flag. Of two other values the last wins, as in the original, and each
/// such case is a note. `commands` have parsed `args`.
pub fn check_repeats(args: &[OsString], commands: &[&Command]) -> Result<Vec<String>, String> {
    let known = Vec::from_iter(commands.iter().flat_map(|command| command.get_arguments()));
    let (mut given, mut notes) = (Vec::<(String, String)>::new(), Vec::new());
    for (name, joined, next) in flags(args) {
        let is_single =
            |arg: &&&Arg| arg.get_long() == Some(&name) && matches!(arg.get_action(), ArgAction::Set);
        let Some(arg) = known.iter().rfind(is_single) else { continue };
        let alone = if name == "dump-config" { "json" } else { "true" };
        let value = joined.or(next.filter(|_| !arg.is_require_equals_set())).unwrap_or(alone.into());
        match given.iter().rfind(|(earlier, _)| *earlier == name).filter(|(_, earlier)| *earlier != value) {
            Some((_, earlier)) if arg.get_value_parser().type_id() == TypeId::of::<PathBuf>() => {
                let advice = match name.as_str() {
                    "config" => {
                        ". A settings file can build on a `preset`, and --set overrides single settings"
                    }
                    _ => "",
                };
                return Err(format!(
                    "--{name} is given twice, as `{earlier}` and `{value}`; give one{advice}"
                ));
            }
            Some((_, earlier)) => {
                notes.push(format!("--{name} is given twice, so {value} overrides {earlier}"))
            }
            None => {}
        }
        given.push((name, value));
    }
    Ok(notes)
}
