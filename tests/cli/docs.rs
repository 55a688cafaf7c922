//! The manual agrees with the product.

use std::fmt::Write;

use tidepool::Settings;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/settings.md");
const MARKER: &str =
    "<!-- The rest is generated: UPDATE_DOCS=1 cargo test --workspace settings_reference -->\n";

fn reference() -> String {
    let (mut text, mut last_group) = (String::new(), None);
    for setting in Settings::default().list() {
        let group = setting.key.split_once('.').map_or("General".into(), |(group, _)| format!("`{group}`"));
        if last_group.replace(group.clone()) != Some(group.clone()) {
            write!(
                text,
                "\n### {group}\n\n| Key | Default | Range | Live | Meaning |\n|---|---|---|---|---|\n"
            )
            .unwrap();
        }
        let range = setting.range.map_or("true, false".into(), |[min, max]| format!("{min} to {max}"));
        let live = if setting.live { "Yes" } else { "No" };
        writeln!(text, "| `{}` | {} | {range} | {live} | {} |", setting.key, setting.value, setting.help)
            .unwrap();
    }
    text
}

/// The name by which a link reaches each heading.
fn anchors(page: &str) -> impl Iterator<Item = String> {
    let headings = page.lines().filter(|line| line.starts_with('#'));
    headings.map(|line| {
        let words = line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    })
}

#[test]
fn every_link_within_the_manual_leads_to_a_file_and_a_heading() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    for page in pages.filter(|path| path.is_file()).chain([root.join("README.md")]) {
        let text = std::fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || anchors(&std::fs::read_to_string(&target).unwrap()).any(|it| it == heading);
            assert!(
                target.exists() && (heading.is_empty() || has_heading()),
                "{} links to {link}",
                page.display()
            );
        }
    }
}

#[test]
fn the_settings_reference_is_up_to_date() {
    let page = std::fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    let (introduction, generated) = page.split_once(MARKER).unwrap();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(PAGE, [introduction, MARKER, &reference()].concat()).unwrap();
    } else {
        assert!(generated == reference(), "docs/settings.md is out of date; see {MARKER}");
    }
}
