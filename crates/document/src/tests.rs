use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

fn value(text: &str) -> Written {
    parse(format!("(it: {text})").as_bytes()).unwrap().remove(0).1
}

#[test]
fn a_whole_number_is_read_exactly_or_not_at_all() {
    for text in [
        "200",
        "+200",
        "200.",
        "200.0",
        "200.0000",
        "2e2",
        "2E+2",
        "0.2e3",
        "2000e-1",
        "2_00",
        "0xc8",
        "\" 200 \"",
        "200u16",
        "0xc8u8",
        "0o310",
        "0b1100_1000",
        "200.0f32",
        "2e2f64",
        "Some(200)",
    ] {
        assert_eq!(value(text).whole(0, 999), Ok(200), "{text}");
    }
    assert_eq!(value("18446744073709551615").whole(0, u64::MAX), Ok(u64::MAX));
    assert_eq!(value("9007199254740991.0").whole(0, u64::MAX), Ok((1 << 53) - 1));
    assert_eq!(value("-0.0").whole(0, 1), Ok(0));
    for (text, cause) in [
        ("18446744073709551616", "found 18446744073709551616"),
        ("9007199254740993.0", "rounded"),
        ("1.8446744073709552e19", "rounded"),
        ("4503599627370497.5", "found 4503599627370497.5"),
        ("1.00000000000000000001", "found 1.0"),
        ("1e-400", "found 1e-400"),
        ("1e99999999999", "found 1e"),
        ("-1", "found -1"),
        ("NaN", "found NaN"),
        ("1.000", "thousands"),
        ("\"1 000\"", "thousands"),
        ("\"1'000\"", "thousands"),
        ("\"1.000,5\"", "decimal comma"),
    ] {
        let fault = value(text).whole(0, u64::MAX).unwrap_err();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn a_comment_of_any_sort_ends_the_word_before_it() {
    for comment in ["//c\n", "/*c*/", " // c )\n", " /* a /* b */ ] */ "] {
        assert_eq!(value(&format!("200{comment}")).whole(0, 999), Ok(200), "{comment}");
        assert_eq!(value(&format!("pond{comment}")), value("pond"), "{comment}");
    }
}

#[test]
fn a_fraction_may_have_three_zeros_or_a_typographers_minus() {
    assert_eq!(
        ["1.000", "\"−0.5\"", "\"–.5\""].map(|text| value(text).number()),
        [Ok(1.0), Ok(-0.5), Ok(-0.5)]
    );
}

#[test]
fn commas_in_a_list_are_refused_only_where_they_could_be_within_numbers() {
    for text in ["[0,5]", "[1,2,3]", "[1, 2, 3]", "[1,2,3,\n4,5,6]", "[0.5,1, 2]", "[[1,2], [3,4]]", "(10,0)"]
    {
        assert!(matches!(value(text), Written::List(_)), "{text}");
    }
    for text in ["[0,5, 1,5]", "[0,5, 1]", "[1,000]", "[0,05]"] {
        assert!(
            parse(format!("(it: {text})").as_bytes()).unwrap_err().cause.contains("decimal comma"),
            "{text}"
        );
    }
}

#[test]
fn what_is_in_quotes_is_never_taken_for_syntax() {
    for (text, meant) in [
        (r#""a // b /* c # d""#, "a // b /* c # d"),
        (r#""“so”, it's 0,5""#, "“so”, it's 0,5"),
        (r#""\u{1f600} \u{e9} \"""#, "😀 é \""),
        (r#""see world.width: 5""#, "see world.width: 5"),
        ("\"a.b\u{fe34}c\"", "a.b\u{fe34}c"),
        (r##"r#"C:\"new""#"##, r#"C:\"new""#),
        ("Some(\"null\")", "null"),
    ] {
        assert_eq!(value(text), Written::Text(meant.into()));
    }
}

#[test]
fn all_that_ron_allows_is_read() {
    let clean = parse(br#"(world: (width: 77), kind: things, none: (), list: [])"#).unwrap();
    let meant = |entries: Entries| {
        Vec::from_iter(entries.into_iter().map(|(key, value)| (key, value.integer().map_err(|_| value))))
    };
    for text in [
        "(world: (width: 77u16), kind: things, none: ( ), list: [ ])",
        "(r#world: (r#width: 77), kind: r#things, none: Empty(), list: [/* none */])",
        "(r#world.width: 77, kind: things, none: (// none\n), list: [])",
        "(world.width: 77, kind: things, none: {}, list: []) // no line end",
        "Settings /* a */ (world: World // b\n (width: 77), kind: things, none: (), list: [],)",
        "(world: (width: 77), // a\u{2028}height: 5,\n kind: things, none: (), list: [])",
        "#![enable(implicit_some)]\n(world: Some((width: Some(77))), kind: things, none: (), list: [])",
        "#![enable(unwrap_variant_newtypes)] (world: Some(width: 77), kind: Some(things), none: (), list: [])",
        r#"{"world": (width: 77), kind: things, r"none": (), "list": []}"#,
    ] {
        assert_eq!(parse(text.as_bytes()).map(meant), Ok(meant(clean.clone())), "{text}");
    }
    assert_eq!(parse(b"#![enable(implicit_some)] /* a */ () // b"), Ok(Vec::new()));
}

#[test]
fn json_takes_the_liberties_of_json5() {
    let clean = parse(r#"{"a": [0.5, "é😀"], "b": null}"#.as_bytes());
    for text in [
        r#"/* /* */ {a: [0.5, '\u00e9\ud83d\ude00',], 'b': null,} // end"#,
        "{\u{a0}\"a\": [0.5, \"é😀\"], // a\u{2028}\"c\": 1,\n\"b\": null}",
    ] {
        assert_eq!(parse(text.as_bytes()), clean, "{text}");
    }
}

#[test]
fn a_fault_of_syntax_is_named_with_its_place() {
    for (text, cause) in [
        ("{\"a\": \"b,\n\"c\": 1}", "bad JSON syntax at line 1, column 10"),
        ("{'one': 1,\n'b' 2}", "bad JSON syntax at line 2, column 5: expected colon"),
        ("{\"a\": (b: 1),\n\"c\" 2}", "`c`: bad RON syntax at line 2, column 5: expected colon"),
        ("(a: 1) /* b", "bad RON syntax at line 1, column 12: unclosed block comment"),
        ("(a: 1) (a: 2)", "bad RON syntax at line 1, column 8: expected keys in one pair of"),
        ("(a: [(b: 1), (b: 1 c: 2)])", "`a[1].b`: bad RON syntax at line 1, column 20: expected comma"),
        ("(a: (b: 1)", "`a`: bad RON syntax at line 1, column 11: expected comma, but the text ends"),
        ("(a.b: 1,\nc.d: 1..5)", "bad RON syntax at line 2"),
        ("a: 1", "bad RON syntax at line 1, column 2: expected keys in one pair of ( ) or { }"),
        ("// nothing", "the file is empty"),
        ("{\\rtf1 (a: 1)}", "line 1 is not plain text"),
        ("PK\x03\x04", "line 1 is not plain text"),
    ] {
        let fault = parse(text.as_bytes()).unwrap_err().to_string();
        assert!(fault.starts_with(cause), "{text}: {fault}");
    }
}

#[test]
fn a_spelling_of_neither_format_is_refused_with_its_line_and_what_to_write() {
    for (second_line, advice) in [
        ("# why", "starts with `//`"),
        ("KEY: 1 # why", "starts with `//`"),
        ("KEY: “pond”", "straight quotes"),
        ("“b”: 1", "straight quotes"),
        ("KEY: −0.5", "a minus as `-`"),
        ("KEY = 1", "not `=`"),
        ("KEY:\u{200b}1", "U+200B"),
        (r#"KEY: "pond\grazer.ron""#, "write `/`"),
        ("KEY: 0,5", "decimal comma"),
        ("KEY: 1 000", "thousands"),
    ] {
        for (file, key) in [("(a: 1,\nLINE\n)", "b"), ("{\"a\": 1,\nLINE\n}", "\"b\"")] {
            let text = file.replace("LINE", &second_line.replace("KEY", key));
            let fault = parse(text.as_bytes()).unwrap_err().to_string();
            assert!(fault.contains("at line 2,") && fault.contains(advice), "{text}: {fault}");
        }
    }
    for (text, advice) in [
        ("\n# why\n(a: 1)", "starts with `//`"),
        ("(a: 1,\nb: 'pond')", "double quotes"),
        ("(a: 1,\n\"b\": 1)", "needs `{ }`"),
        ("(\n\"b\": 1)", "needs `{ }`"),
        ("(a: 1,\n\u{a0}b: 1)", "U+00A0"),
        ("(a: 1,\nb: Wet-Gack)", "in quotes"),
        ("\n```json\n{}\n```", "backticks"),
    ] {
        let fault = parse(text.as_bytes()).unwrap_err().to_string();
        assert!(fault.contains("at line 2,") && fault.contains(advice), "{text}: {fault}");
    }
}

#[test]
fn a_byte_that_is_not_utf_8_is_harmless_in_a_comment_and_refused_in_a_text() {
    assert_eq!(parse(b"// caf\xe9\n(name: \"cafe\")"), parse(b"(name: \"cafe\")"));
    for bytes in [&b"// caf\xe9 noir\n(name: \"th\xe9\")"[..], b"{\n\"name\": \"th\xe9\"}"] {
        assert_eq!(
            parse(bytes).unwrap_err().to_string(),
            "`name`: line 2 is not UTF-8; save the file as UTF-8"
        );
    }
    assert_eq!(value("\"\u{fffd}\""), Written::Text("\u{fffd}".into()));
}

#[test]
fn no_nesting_overflows_the_stack_that_the_page_has() {
    let refuse = || {
        for (open, close) in
            [("[", "]"), ("{\"a\":", "}"), ("(a:", ")"), ("Some(", ")"), ("(", ",)"), ("{", ":1}")]
        {
            for depth in [65, 500, 100_000] {
                let text = format!("{}1{}", open.repeat(depth), close.repeat(depth));
                assert!(parse(text.as_bytes()).is_err(), "{depth} of {open}");
            }
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(refuse).unwrap().join().unwrap();
    for (open, close) in [("{\"a\":", "}"), ("(a:", ")")] {
        let nested = |depth| parse(format!("{}1{}", open.repeat(depth), close.repeat(depth)).as_bytes());
        assert!(nested(16).is_ok() && nested(17).unwrap_err().cause.contains("limit of 16 deep"));
    }
}

#[rustfmt::skip]
const MARKS: &[&str] = &[
    "(", ")", "[", "]", "{", "}", ",", ":", " ", "\n", "\"", "'", "\\", "//", "/*", "*/", "/**/", "#", "r#", "b", "a.b",
    "é", "\u{a0}", "\u{85}", "\u{2028}", "\u{200e}", "0", "1.5", "-", "..", "u8", "inf", "Some(", "None", "()", "\"k\"",
    "#![enable(unwrap_variant_newtypes)]",
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_run_of_marks_is_read_or_refused_in_print(marks in prop::collection::vec(prop::sample::select(MARKS), 0..12)) {
        for text in [marks.concat(), format!("(a: {})", marks.concat()), format!("{{\"a\": [{}]}}", marks.concat())] {
            let message = parse(text.as_bytes()).err().map(|fault| fault.to_string()).unwrap_or_default();
            prop_assert!(!message.contains(char::is_control) && !message.contains('\u{fe34}'), "{:?}", message);
        }
    }

    #[test]
    fn what_the_json_and_ron_crates_write_is_read_as_they_meant_it(text: String, whole: u64, number: f64) {
        let map = std::collections::BTreeMap::from([("it", (&text, whole, number))]);
        for written in [serde_json::to_string(&map).unwrap(), ::ron::to_string(&map).unwrap()] {
            let entries = parse(written.as_bytes()).unwrap();
            let [first, second, third] = entries[0].1.list().unwrap() else { panic!("{entries:?}") };
            prop_assert_eq!((first.text(), second.whole(0, u64::MAX), third.number()), (Ok(text.clone()), Ok(whole), Ok(number)));
        }
    }
}

#[test]
fn an_error_prints_no_control_character_that_it_quotes() {
    let error = crate::SettingsError::new("a\tb", "c\u{1b}[2J\nd").within("e\rf");
    assert_eq!(error.to_string(), "e f: `a b`: c [2J d");
}
