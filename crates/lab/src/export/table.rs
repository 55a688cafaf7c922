//! Rows of values, as CSV or JSON.

use std::io::{self, Write};

use serde_json::Value;

use super::Format;

pub(crate) struct Table<'a> {
    sink: Sink<'a>,
    columns: Vec<String>,
}

enum Sink<'a> {
    Csv(Box<csv::Writer<&'a mut dyn Write>>),
    Json { out: &'a mut dyn Write, format: Format, rows: u64 },
}

impl<'a> Table<'a> {
    pub(crate) fn new(
        out: &'a mut dyn Write,
        format: Format,
        columns: impl IntoIterator<Item = impl Into<String>>,
    ) -> io::Result<Self> {
        let columns: Vec<String> = columns.into_iter().map(Into::into).collect();
        let sink = if matches!(format, Format::Csv | Format::Tsv) {
            let delimiter = if format == Format::Csv { b',' } else { b'\t' };
            let mut csv = csv::WriterBuilder::new().delimiter(delimiter).from_writer(out);
            csv.write_record(columns.iter().map(|name| cell(name.as_str().into()))).map_err(io_error)?;
            Sink::Csv(Box::new(csv))
        } else {
            Sink::Json { out, format, rows: 0 }
        };
        Ok(Self { sink, columns })
    }

    /// One value for each column. `null` is an empty cell.
    pub(crate) fn row(&mut self, values: impl IntoIterator<Item = Value>) -> io::Result<()> {
        match &mut self.sink {
            Sink::Csv(csv) => csv.write_record(values.into_iter().map(cell)).map_err(io_error),
            Sink::Json { out, format, rows } => {
                let object: Value = self.columns.iter().cloned().zip(values).collect();
                *rows += 1;
                let Some([open, _]) = brackets(*format) else { return writeln!(out, "{object}") };
                let before = if *rows == 1 { open } else { "," };
                match format {
                    Format::AlifeJson => write!(out, "{before}\n\"{}\":{object}", object["id"]),
                    _ => write!(out, "{before}\n{object}"),
                }
            }
        }
    }

    pub(crate) fn finish(self) -> io::Result<()> {
        match self.sink {
            Sink::Csv(mut csv) => csv.flush(),
            Sink::Json { out, format, rows } => brackets(format).map_or(Ok(()), |[open, close]| {
                writeln!(out, "{}\n{close}", if rows == 0 { open } else { "" })
            }),
        }
    }
}

/// The column that counts a species has its name, unless one of the `others` has that already.
pub(crate) fn species_column<'a>(name: &str, mut others: impl Iterator<Item = &'a str>) -> String {
    const PREFIX: &str = "species_";
    let is_taken = name.starts_with(PREFIX) || others.any(|other| other.eq_ignore_ascii_case(name));
    if is_taken { format!("{PREFIX}{name}") } else { name.into() }
}

/// Around all the rows of JSON.
fn brackets(format: Format) -> Option<[&'static str; 2]> {
    match format {
        Format::JsonLines => None,
        Format::AlifeJson => Some(["{", "}"]),
        _ => Some(["[", "]"]),
    }
}

/// Keeps the kind of the error, so that a closed pipe can be told from a failure.
fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error.to_string()),
        _ => io::Error::other(error),
    }
}

/// A spreadsheet would run some text as a formula, so that gets an apostrophe in front.
fn cell(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) if text.starts_with(['=', '+', '-', '@', '\t', '\r']) => format!("'{text}"),
        Value::String(text) => text,
        other => other.to_string(),
    }
}

/// With the digits of the `f32`, not those of the `f64` nearest to it.
pub(crate) fn single(value: f32) -> Value {
    value.to_string().parse::<f64>().map_or(Value::Null, Value::from)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn written(format: Format, rows: &[[Value; 2]]) -> String {
        let mut bytes = Vec::new();
        let mut table = Table::new(&mut bytes, format, ["a", "b"]).unwrap();
        rows.iter().for_each(|row| table.row(row.clone()).unwrap());
        table.finish().unwrap();
        String::from_utf8(bytes).unwrap()
    }

    #[test]
    fn text_stays_text_in_csv() {
        let rows =
            [[json!("=1+1"), json!(-2)], [json!("a, \"b\"\nc"), Value::Null], [json!([7, 9]), single(0.1)]];
        assert_eq!(written(Format::Csv, &rows), "a,b\n'=1+1,-2\n\"a, \"\"b\"\"\nc\",\n\"[7,9]\",0.1\n");
    }

    #[test]
    fn json_is_one_array_or_one_object_a_line() {
        let rows = [[json!(1), Value::Null], [json!("=x"), json!(2)]];
        let parsed = |rows| serde_json::from_str::<Value>(&written(Format::Json, rows)).unwrap();
        assert_eq!(
            (parsed(&rows), parsed(&[])),
            (json!([{"a": 1, "b": null}, {"a": "=x", "b": 2}]), json!([]))
        );
        assert_eq!(written(Format::JsonLines, &rows), "{\"a\":1,\"b\":null}\n{\"a\":\"=x\",\"b\":2}\n");
    }
}
