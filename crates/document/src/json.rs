//! JSON, with the comments and other liberties of JSON5. Of its parsers, `jsonc_parser` keeps a
//! number's digits and both of two equal keys.

use jsonc_parser::{ParseOptions, ast::Value, errors::ParseErrorKind, parse_to_ast};

use crate::{
    Node,
    fault::{Fault, Format},
    flatten::too_deep,
};

/// Nothing if `text` has only comments. The parser bounds the depth.
pub(super) fn read(text: &str) -> Result<Option<Node>, Fault> {
    // `1 000` must not be two numbers, nor the `\` of a path be dropped.
    let options = ParseOptions {
        allow_missing_commas: false,
        allow_extended_string_escapes: false,
        ..ParseOptions::default()
    };
    let parsed = parse_to_ast(text, &Default::default(), &options).map_err(|error| Fault {
        format: match error.kind() {
            ParseErrorKind::UnexpectedToken | ParseErrorKind::UnexpectedWord => Format::MaybeJson,
            _ => Format::Json,
        },
        at: (error.line_display(), error.column_display()),
        key: String::new(),
        cause: match error.kind() {
            ParseErrorKind::NestingDepthExceeded => too_deep(),
            kind => kind.to_string(),
        },
    })?;
    Ok(parsed.value.map(node))
}

fn node(value: Value) -> Node {
    match value {
        Value::StringLit(text) => Node::Text(text.value.into()),
        Value::NumberLit(number) => Node::Word { spelling: number.value.into(), start: number.range.start },
        Value::BooleanLit(on) => Node::Word { spelling: on.value.to_string(), start: on.range.start },
        Value::NullKeyword(_) => Node::Null,
        Value::Array(list) => Node::List(list.elements.into_iter().map(node).collect()),
        Value::Object(group) => Node::Group(
            group.properties.into_iter().map(|field| (field.name.into_string(), node(field.value))).collect(),
        ),
    }
}
