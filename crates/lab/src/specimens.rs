//! Genomes that come with Tidepool.

use std::sync::LazyLock;

use tidepool_assets::SPECIMENS;
use tidepool_sim::genome::GenomeFile;

/// Each says in its `about` where it evolved.
pub fn specimens() -> &'static [GenomeFile] {
    static ALL: LazyLock<Vec<GenomeFile>> =
        LazyLock::new(|| SPECIMENS.iter().flat_map(|text| GenomeFile::read("", text.as_bytes())).collect());
    &ALL
}
