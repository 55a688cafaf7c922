//! The `key=value&…` of an address. `form_urlencoded` would read the `+` of `1e+9` as a space.

use percent_encoding::percent_decode_str;
use tidepool_lab::Parcel;
use tidepool_sim::document::Written;

use crate::MAX_LINK_BYTES;

/// An address's parameters, decoded and in order, without those that trackers add.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Parameters(pub(super) Vec<(String, String)>);

impl Parameters {
    /// `text` is a query, a fragment or both, with or without their `?` and `#`.
    pub fn read(text: &str) -> Result<Self, String> {
        let text = text.trim_start_matches(['?', '#']);
        let limit = MAX_LINK_BYTES + Parcel::read(text).map_or(0, |_| Parcel::MAX_LINK_BYTES);
        if text.len() > limit {
            return Err(format!("it has {} characters, over the limit of {limit}", text.len()));
        }
        let decode = |part: &str| match percent_decode_str(part).decode_utf8() {
            Ok(part) => Ok(part.into_owned()),
            Err(_) => Err(String::from("it holds a % code that is not UTF-8")),
        };
        let mut pairs = Vec::new();
        for pair in text.split(['&', '#']).filter(|pair| !pair.is_empty()) {
            let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
            if !(key.starts_with("utm_") || key.ends_with("clid")) {
                pairs.push((decode(key)?, decode(value)?));
            }
        }
        Ok(Self(pairs))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes out the parameter that has any of `names`.
    pub fn take(&mut self, names: &[&str]) -> Result<Option<String>, String> {
        let mut found =
            self.0.extract_if(.., |(key, _)| names.iter().any(|name| name.eq_ignore_ascii_case(key)));
        match (found.next(), found.count()) {
            (first, 0) => Ok(first.map(|(_, value)| value)),
            _ => Err(format!("`{}` is given twice", names[0])),
        }
    }

    pub(super) fn take_number(&mut self, names: &[&str]) -> Result<Option<u64>, String> {
        let number =
            |text| Written::Text(text).whole(0, u64::MAX).map_err(|cause| format!("`{}`: {cause}", names[0]));
        self.take(names)?.map(number).transpose()
    }
}
