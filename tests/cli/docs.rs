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
            write!(text, "\n### {group}\n\n| Key | Default | Range | Meaning |\n|---|---|---|---|\n")
                .unwrap();
        }
        let range = setting.range.map_or("true, false".into(), |[min, max]| format!("{min} to {max}"));
        writeln!(text, "| `{}` | {} | {range} | {} |", setting.key, setting.value, setting.help).unwrap();
    }
    text
}

#[test]
fn every_link_within_the_manual_leads_to_a_file() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    for page in pages.filter(|path| path.is_file()).chain([root.join("README.md")]) {
        let text = std::fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.is_empty() && !target.contains("://")) {
            assert!(page.with_file_name(target).exists(), "{} links to {target}", page.display());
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
