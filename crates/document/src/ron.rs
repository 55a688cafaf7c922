//! RON, by the `ron` crate, in two passes. Serde's data model drops the name in `kind: things` and
//! the digits of `1.000`. So the first pass finds the shape, and the second takes each word's source.

use std::{cell::RefCell, fmt};

use ron::{Error, error::SpannedError, value::RawValue};
use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor},
};

use crate::{
    Node,
    fault::{Fault, Format, NO_KEY},
    flatten::too_deep,
};

/// Our keys have dots, which RON takes only after `r#`. It takes this rare connector in any name.
const DOT: char = '\u{fe34}';

pub(super) fn read(text: &str) -> Result<Node, Fault> {
    let dot = if text.contains(DOT) { '.' } else { DOT };
    let end = (text.split('\n').count(), text.chars().rev().take_while(|&mark| mark != '\n').count() + 1);
    let (text, key) = (with_dots_in_names_as(dot, text), RefCell::default());
    let both_passes = || {
        let shape = pass(&text, Shapes { key: &key })?;
        pass(&text, Nodes { shape: &shape, text: &text, dot })
    };
    both_passes().map_err(|SpannedError { code, span }| Fault {
        format: Format::Ron,
        at: end.min((span.end.line, span.end.col)),
        key: key.take().trim_start_matches('.').replace(dot, "."),
        cause: match code {
            Error::ExceededRecursionLimit => too_deep(),
            Error::SuggestRawIdentifier(_) | Error::ExpectedIdentifier => NO_KEY.into(),
            Error::Eof => "expected more".into(),
            Error::TrailingCharacters => "expected keys in one pair of ( ) or { }, and nothing more".into(),
            code => code.to_string().replace(dot, "."),
        },
    })
}

/// It also ends the last line, without which a raw value cannot end in a comment.
fn with_dots_in_names_as(dot: char, text: &str) -> String {
    let is_letter = |mark: char| mark.is_alphabetic() || mark == '_';
    let is_in_name = |at: usize| text[..at].ends_with(is_letter) && text[at + 1..].starts_with(is_letter);
    text.char_indices()
        .map(|(at, mark)| if mark == '.' && is_in_name(at) { dot } else { mark })
        .chain(['\n'])
        .collect()
}

/// The parser bounds the depth.
fn pass<'de, S: DeserializeSeed<'de>>(text: &'de str, seed: S) -> Result<S::Value, SpannedError> {
    let mut parser = ron::Deserializer::from_str(text)?;
    let value = seed.deserialize(&mut parser).and_then(|value| parser.end().map(|()| value));
    value.map_err(|code| parser.span_error(code))
}

enum Shape {
    /// Only its source tells what it is. That goes for `( )` and `[]` too.
    Bare,
    Number,
    /// In quotes, or the name of a field.
    Text(String),
    Some(Box<Shape>),
    List(Vec<Shape>),
    Group(Vec<(Shape, Shape)>),
}

/// The first pass.
#[derive(Clone, Copy)]
struct Shapes<'a> {
    /// Of a fault, which each group and list adds to as the fault comes out through it.
    key: &'a RefCell<String>,
}

impl Shapes<'_> {
    fn blame_field(self, name: Option<&Shape>) {
        if let Some(Shape::Text(name)) = name {
            self.key.borrow_mut().insert_str(0, &format!(".{name}"));
        }
    }
}

impl<'de> DeserializeSeed<'de> for Shapes<'_> {
    type Value = Shape;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Shape, D::Error> {
        parser.deserialize_any(self)
    }
}

macro_rules! visit_as {
    ($shape:ident: $($visit:ident($($type:ty)?)),+) => {$(
        fn $visit<E: de::Error>(self $(, _: $type)?) -> Result<Shape, E> {
            Ok(Shape::$shape)
        }
    )+};
}

impl<'de> Visitor<'de> for Shapes<'_> {
    type Value = Shape;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number, a name, a text, a list or a group")
    }

    visit_as!(Number: visit_i64(i64), visit_u64(u64), visit_f64(f64));
    visit_as!(Bare: visit_bool(bool), visit_unit(), visit_none());

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Shape, E> {
        Ok(Shape::Text(text.into()))
    }

    fn visit_bytes<E: de::Error>(self, _: &[u8]) -> Result<Shape, E> {
        Err(E::custom("expected a text, with no `b` before its quotes"))
    }

    fn visit_some<D: Deserializer<'de>>(self, parser: D) -> Result<Shape, D::Error> {
        self.deserialize(parser).map(|shape| Shape::Some(shape.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Shape, A::Error> {
        let mut items = Vec::new();
        let blame = |at: usize| self.key.borrow_mut().insert_str(0, &format!("[{at}]"));
        while let Some(item) = list.next_element_seed(self).inspect_err(|_| blame(items.len()))? {
            items.push(item);
        }
        Ok(if items.is_empty() { Shape::Bare } else { Shape::List(items) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut group: A) -> Result<Shape, A::Error> {
        let mut fields: Vec<(Shape, Shape)> = Vec::new();
        // The 5 of `0,5` is no key.
        let next_name = |group: &mut A| match group.next_key_seed(self)? {
            Some(Shape::Number) => Err(de::Error::custom(NO_KEY)),
            name => Ok(name),
        };
        while let Some(name) =
            next_name(&mut group).inspect_err(|_| self.blame_field(fields.last().map(|last| &last.0)))?
        {
            let value = group.next_value_seed(self).inspect_err(|_| self.blame_field(Some(&name)))?;
            fields.push((name, value));
        }
        Ok(Shape::Group(fields))
    }
}

/// The second pass, over the part of `text` that has `shape`.
#[derive(Clone, Copy)]
struct Nodes<'a> {
    shape: &'a Shape,
    text: &'a str,
    dot: char,
}

impl<'de> DeserializeSeed<'de> for Nodes<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Node, D::Error> {
        match self.shape {
            Shape::Bare | Shape::Number => {
                <&RawValue>::deserialize(parser).map(|raw| match raw.trim().get_ron() {
                    source if source.ends_with(']') => Node::List(Vec::new()),
                    source if source.ends_with(')') => Node::Group(Vec::new()),
                    source => Node::Word {
                        spelling: source.trim_start_matches("r#").replace(self.dot, "."),
                        start: source.as_ptr().addr() - self.text.as_ptr().addr(),
                    },
                })
            }
            Shape::Text(text) => {
                parser.deserialize_any(IgnoredAny).map(|_| Node::Text(text.replace(self.dot, ".")))
            }
            _ => parser.deserialize_any(self),
        }
    }
}

impl<'de> Visitor<'de> for Nodes<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("what the first pass found")
    }

    fn visit_some<D: Deserializer<'de>>(self, parser: D) -> Result<Node, D::Error> {
        let Shape::Some(shape) = self.shape else { return Err(no_value()) };
        Self { shape, ..self }.deserialize(parser)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Node, A::Error> {
        let Shape::List(shapes) = self.shape else { return Err(no_value()) };
        let item = |shape| list.next_element_seed(Self { shape, ..self })?.ok_or_else(no_value);
        shapes.iter().map(item).collect::<Result<_, _>>().map(Node::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut group: A) -> Result<Node, A::Error> {
        let Shape::Group(shapes) = self.shape else { return Err(no_value()) };
        let mut fields = Vec::new();
        for (name, shape) in shapes {
            let Some(Node::Text(name) | Node::Word { spelling: name, .. }) =
                group.next_key_seed(Self { shape: name, ..self })?
            else {
                return Err(de::Error::custom(NO_KEY));
            };
            // The ends of a range, such as `1..5`, have no source of their own.
            fields.push((name, group.next_value_seed(Self { shape, ..self }).map_err(|_| no_value())?));
        }
        Ok(Node::Group(fields))
    }
}

fn no_value<E: de::Error>() -> E {
    E::custom("expected a number, a name, a text, a list or a group")
}
