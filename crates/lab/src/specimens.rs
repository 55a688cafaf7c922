//! Genomes that come with Tidepool.

use std::sync::LazyLock;

use tidepool_sim::genome::GenomeFile;

const TEXTS: [&str; 6] = [
    include_str!("../assets/specimens/basker.ron"),
    include_str!("../assets/specimens/sidler.ron"),
    include_str!("../assets/specimens/wader.ron"),
    include_str!("../assets/specimens/stalker.ron"),
    include_str!("../assets/specimens/scuttler.ron"),
    include_str!("../assets/specimens/bramble.ron"),
];

/// Each says in its `about` where it evolved.
pub fn specimens() -> &'static [GenomeFile] {
    static ALL: LazyLock<Vec<GenomeFile>> =
        LazyLock::new(|| TEXTS.iter().flat_map(|text| GenomeFile::read("", text.as_bytes())).collect());
    &ALL
}
