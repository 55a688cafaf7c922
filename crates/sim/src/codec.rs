//! Values as the bytes that snapshots, genomes and scripts are made of.

use serde::{Serialize, de::DeserializeOwned};

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    append(&mut bytes, value);
    bytes
}

/// Adds one record to a section that is a plain run of them. See [`records`].
pub(crate) fn append(bytes: &mut Vec<u8>, value: &impl Serialize) {
    *bytes = postcard::serialize_with_flavor(value, Appending(std::mem::take(bytes)))
        .expect("plain data always serialises into memory");
}

/// Faster than going through `io::Write`. It owns the bytes, so that their length can stay in a register.
struct Appending(Vec<u8>);

impl postcard::ser_flavors::Flavor for Appending {
    type Output = Vec<u8>;

    #[inline(always)]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    #[inline(always)]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        // They are mostly a number's few, for which a call to copy any length would take longer.
        match *bytes {
            [a] => self.0.push(a),
            [a, b] => self.0.extend_from_slice(&[a, b]),
            [a, b, c] => self.0.extend_from_slice(&[a, b, c]),
            [a, b, c, d] => self.0.extend_from_slice(&[a, b, c, d]),
            _ => self.0.extend_from_slice(bytes),
        }
        Ok(())
    }

    fn finalize(self) -> postcard::Result<Vec<u8>> {
        Ok(self.0)
    }
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    match postcard::take_from_bytes(bytes) {
        Ok((value, [])) => Ok(value),
        Ok(_) => Err("it has bytes left over".into()),
        Err(fault) => Err(fault.to_string()),
    }
}

/// Reads one value from the start of `bytes`, and leaves the rest.
pub(crate) fn take<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, String> {
    let (value, rest) =
        postcard::take_from_bytes(std::mem::take(bytes)).map_err(|fault| fault.to_string())?;
    *bytes = rest;
    Ok(value)
}

/// Reads back what [`append`] wrote, ending after the first error.
pub(crate) fn records<T: DeserializeOwned>(mut bytes: &[u8]) -> impl Iterator<Item = Result<T, String>> {
    std::iter::from_fn(move || (!bytes.is_empty()).then(|| take(&mut bytes)))
}
