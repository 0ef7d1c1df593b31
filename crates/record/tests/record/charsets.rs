use encoding_rs::{
    BIG5, EUC_JP, EUC_KR, Encoding, GBK, ISO_2022_JP, KOI8_R, SHIFT_JIS, UTF_8, WINDOWS_1251,
    WINDOWS_1252,
};
use ranka_rules::Colour;

use crate::{moves, reading, warnings};

/// Reads a game saved in `encoding` with `label` as its `CA`, and returns the warnings.
fn check(encoding: &'static Encoding, label: &str, black: &str, white: &str) -> String {
    let charset = if label.is_empty() {
        String::new()
    } else {
        format!("CA[{label}]")
    };
    let text = format!("(;SZ[9]PB[{black}]PW[{white}]{charset};B[cc];W[gg])");
    let (bytes, _, unmappable) = encoding.encode(&text);
    assert!(!unmappable);
    let reading = reading(bytes);
    let names = Colour::BOTH.map(|colour| reading.record.player(colour).unwrap_or_default());
    assert_eq!(
        names,
        [black, white],
        "{} labelled {label:?}",
        encoding.name()
    );
    assert_eq!(moves(&reading.record), "B C7, W G3");
    warnings(&reading)
}

#[test]
fn a_second_byte_is_never_taken_for_a_bracket_or_backslash() {
    assert_eq!(check(SHIFT_JIS, "Shift_JIS", "十", "ゾ"), "");
    assert_eq!(check(BIG5, "big5", "許", "也"), "");
    assert_eq!(check(GBK, "GB2312", "乗", "乚"), "");
}

#[test]
fn labels_are_read_as_programs_write_them() {
    assert_eq!(check(EUC_KR, "CP949", "왜가리", "굴뚝새"), "");
    assert_eq!(check(EUC_JP, " euc_jp ", "青鷺", "みそさざい"), "");
    assert_eq!(check(ISO_2022_JP, "ISO-2022-JP", "青鷺", "みそさざい"), "");
    assert_eq!(check(KOI8_R, "KOI8-R", "Цапля", "Крапивник"), "");
    assert_eq!(check(WINDOWS_1252, "ISO8859-1", "Héron", "Zaunkönig"), "");
    assert_eq!(check(UTF_8, "", "Héron", "青鷺"), "");
}

#[test]
fn a_missing_or_wrong_label_is_overruled_by_the_text() {
    for label in ["", "UTF-8", "ISO-8859-1", "nonsense"] {
        for (encoding, black, white) in [
            (SHIFT_JIS, "山田のあおさぎ", "森のみそさざい"),
            (GBK, "北京的白鹭九段", "上海的小鸟初段"),
            (EUC_KR, "서울의 왜가리", "부산의 굴뚝새"),
            (BIG5, "台北的白鷺九段", "高雄的小鳥初段"),
            (WINDOWS_1251, "Серая цапля", "Крапивник"),
        ] {
            assert!(check(encoding, label, black, white).contains(encoding.name()));
        }
    }
    assert!(check(UTF_8, "GB2312", "白鹭", "小鸟").contains("UTF-8"));
    assert!(check(UTF_8, "ISO-8859-1", "Héron", "Wren").contains("UTF-8"));
    assert!(check(WINDOWS_1252, "UTF-8", "Héron", "Zaunkönig").contains("windows-1252"));
}

#[test]
fn two_short_names_are_enough_to_tell_the_charset() {
    check(GBK, "", "常鹭", "李小镐");
    check(SHIFT_JIS, "", "黒", "白");
    check(EUC_KR, "", "흑", "백");
    check(EUC_JP, "", "張鷺", "趙鳩");
}

#[test]
fn a_true_label_wins_over_bytes_that_happen_to_be_utf8() {
    assert!(std::str::from_utf8(&GBK.encode("陆平").0).is_ok());
    assert_eq!(check(GBK, "GBK", "陆", "平"), "");
}

#[test]
fn utf16_is_read_with_or_without_its_mark() {
    for text in ["\u{FEFF}(;CA[UTF-8]PB[青鷺])", "(;GM[1]PB[青鷺])"] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<_> = text.encode_utf16().flat_map(order).collect();
            assert_eq!(reading(bytes).record.player(Colour::Black).unwrap(), "青鷺");
        }
    }
}

#[test]
fn a_name_cut_inside_a_character_spoils_only_that_character() {
    let bytes = ["\u{FEFF}(;PB[白鹭]PW[小".as_bytes(), b"\xE9\xB8];B[aa])"].concat();
    let reading = reading(bytes);
    assert_eq!(reading.record.player(Colour::Black).unwrap(), "白鹭");
    assert_eq!(reading.record.player(Colour::White).unwrap(), "小\u{FFFD}");
    assert!(warnings(&reading).contains("not valid UTF-8"));
}
