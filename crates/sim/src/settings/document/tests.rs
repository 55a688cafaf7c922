use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

fn value(text: &str) -> Written {
    parse(format!("(it: {text})").as_bytes()).unwrap().remove(0).1
}

#[test]
fn a_whole_number_is_read_exactly_or_not_at_all() {
    for text in [
        "200", "+200", "200.", "200.0", "200.0000", "2e2", "2E+2", "0.2e3", "2000e-1", "2_00", "0xc8",
        "' 200 '",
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
        ("'1 000'", "thousands"),
        ("“1'000”", "thousands"),
        ("'1.000,5'", "decimal comma"),
    ] {
        let fault = value(text).whole(0, u64::MAX).unwrap_err();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn a_comment_of_any_sort_ends_the_word_before_it() {
    for comment in ["#c\n", "//c\n", "/*c*/"] {
        assert_eq!(value(&format!("200{comment}")).whole(0, 999), Ok(200), "{comment}");
        assert_eq!(value(&format!("pond{comment}")), value("pond"), "{comment}");
    }
}

#[test]
fn a_fraction_may_have_three_zeros_or_a_typographers_minus() {
    assert_eq!(["1.000", "−0.5", "–.5"].map(|text| value(text).number()), [Ok(1.0), Ok(-0.5), Ok(-0.5)]);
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
        (r#""\ud83d\ude00 \u{e9} \"""#, "😀 é \""),
        (r##"r#"C:\"new""#"##, r#"C:\"new""#),
        ("Some(\"null\")", "null"),
    ] {
        assert_eq!(value(text), Written::Text(meant.into()));
    }
}

#[test]
fn a_fault_of_syntax_is_named_with_its_place() {
    for (text, cause) in [
        ("{\"a\": \"b,\n\"c\": 1}", "`a`: bad JSON syntax at line 1, column 7: this quote is never closed"),
        ("(a: 1) /* b", "bad RON syntax at line 1, column 8: this comment is never closed"),
        ("(a: 1) (a: 2)", "bad RON syntax at line 1, column 8: expected nothing more"),
        ("(a: [(b: 1), (b: 1 c: 2)])", "`a[1].b`: bad RON syntax at line 1, column 20: expected `,` or `)`"),
        ("(a: (b: 1)", "`a`: bad RON syntax at line 1, column 11: expected `,` or `)`, but the text ends"),
        ("(a = 1)", "`a`: bad RON syntax at line 1, column 4: expected `:`"),
        (r#"(a: "pond\grazer.ron")"#, "`a`: bad RON syntax at line 1, column 5: a `\\` in this text"),
        ("a: 1", "expected keys in JSON's { } or RON's ( )"),
        ("{\\rtf1 (a: 1)}", "the file is not plain text"),
        ("PK\x03\x04", "the file is not plain text"),
    ] {
        let fault = parse(text.as_bytes()).unwrap_err().to_string();
        assert!(fault.starts_with(cause), "{fault}");
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn what_the_json_and_ron_crates_write_is_read_as_they_meant_it(text: String, whole: u64, number: f64) {
        let map = std::collections::BTreeMap::from([("it", (&text, whole, number))]);
        for written in [serde_json::to_string(&map).unwrap(), ron::to_string(&map).unwrap()] {
            let entries = parse(written.as_bytes()).unwrap();
            let [first, second, third] = entries[0].1.list().unwrap() else { panic!("{entries:?}") };
            prop_assert_eq!((first.text(), second.whole(0, u64::MAX), third.number()), (Ok(text.clone()), Ok(whole), Ok(number)));
        }
    }
}
