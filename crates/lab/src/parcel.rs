//! A lesson or a genome, packed into a link.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use tidepool_sim::{document::MAX_FILE_BYTES, genome::GenomeFile};

/// The text of a file, and the parameter that carries it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parcel {
    pub key: &'static str,
    pub bytes: Vec<u8>,
}

impl Parcel {
    pub const LESSON: &str = "lesson";
    pub const GENOME: &str = "genome";
    /// Browsers take far more, but mail and chat programs may not.
    pub const MAX_LINK_BYTES: usize = 32_000;
    /// It tells a packed file from the name of a lesson, and leaves room for another packing.
    const MARK: &str = "1.";

    pub fn of_genome(file: &GenomeFile) -> Self {
        let lines = file.to_json();
        Self { key: Self::GENOME, bytes: String::from_iter(lines.lines().map(str::trim)).into_bytes() }
    }

    /// Such as `genome=1.8B9…`, for after the `#` of the page's address.
    pub fn write(&self) -> Result<String, String> {
        let packed = URL_SAFE_NO_PAD.encode(lz4_flex::compress_prepend_size(&self.bytes));
        match format!("{}={}{packed}", self.key, Self::MARK) {
            link if link.len() <= Self::MAX_LINK_BYTES => Ok(link),
            link => Err(format!(
                "it would take {} characters, and a link holds {}",
                link.len(),
                Self::MAX_LINK_BYTES
            )),
        }
    }

    /// What a `link`, or the end of one, carries. Nothing if it is no link to a file. A lesson that
    /// comes with Tidepool can be given by its name.
    pub fn read(link: &str) -> Option<Result<Self, String>> {
        let (key, value) = link.trim().split(['?', '#', '&']).find_map(|part| {
            let (key, value) = part.split_once('=')?;
            Some(([Self::LESSON, Self::GENOME].into_iter().find(|it| it.eq_ignore_ascii_case(key))?, value))
        })?;
        let bytes = match value.strip_prefix(Self::MARK) {
            _ if value.len() > Self::MAX_LINK_BYTES => {
                Err(format!("it is over the limit of {} characters", Self::MAX_LINK_BYTES))
            }
            None if key == Self::LESSON => {
                crate::lesson::built_in(value).map(|text| text.as_bytes().to_vec())
            }
            packed => packed.and_then(unpack).ok_or_else(|| "it is garbled or cut short".into()),
        };
        Some(bytes.map(|bytes| Self { key, bytes }).map_err(|cause| format!("`{key}`: {cause}")))
    }
}

fn unpack(text: &str) -> Option<Vec<u8>> {
    let packed = URL_SAFE_NO_PAD.decode(text).ok()?;
    let (size, rest) =
        lz4_flex::block::uncompressed_size(&packed).ok().filter(|it| it.0 <= MAX_FILE_BYTES)?;
    lz4_flex::decompress(rest, size).ok().filter(|bytes| bytes.len() == size)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_specimen_comes_out_of_its_link_and_no_cut_link_is_taken_for_whole() {
        for file in crate::specimens() {
            let link =
                format!("https://example.org/pond/?debug#{}", Parcel::of_genome(file).write().unwrap());
            let parcel = Parcel::read(&format!(" {link}\n")).unwrap().unwrap();
            assert_eq!(GenomeFile::read("", &parcel.bytes).unwrap(), *file);
            assert!((48..link.len()).all(|cut| Parcel::read(&link[..cut]).unwrap().is_err()));
        }
        assert_eq!(Parcel::read("#preset=small&seed=1"), None);
    }
}
