//! Bytes to text. This comes before any parsing, because in Shift_JIS, GBK and Big5 the second
//! byte of a character can look like a bracket or a backslash.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{
    BIG5, EUC_JP, EUC_KR, Encoding, GBK, ISO_2022_JP, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE,
    WINDOWS_1252,
};

use crate::problem::excerpt;

/// Detection reads this many bytes from the first that is not ASCII.
const SAMPLE_BYTES: usize = 64 << 10;

/// UTF-16 with no byte order mark is known by so many of its first bytes.
const UTF16_SAMPLE_BYTES: usize = 1 << 10;

/// Characters that records are full of: Go terms, then frequent family names.
const FAMILIAR: &str = "段級级目子半黑黒白胜勝棋碁단급집반흑백승\
    王李张張刘劉陈陳杨楊黄赵趙周吴吳徐孙孫朱马馬胡林何高罗羅谢謝唐常曹朴崔金\
    山田藤木井本村中小大川野加佐\
    김이박최정강조윤장임한신서";

/// With more bytes outside ASCII than this, general detection has enough to go on.
const FEW_BYTES: usize = 64;

/// Decodes a file that may name its own charset, and says what had to be guessed or replaced.
pub(crate) fn decode<'a>(bytes: &'a [u8], label: Option<&str>) -> (Cow<'a, str>, Vec<String>) {
    let mut notes = Vec::new();
    let (encoding, body) = match Encoding::for_bom(bytes) {
        Some((encoding, mark)) if encoding != UTF_8 => (encoding, &bytes[mark..]),
        // Editors put a UTF-8 mark before text that they never converted, so it is only a claim.
        Some((_, mark)) => (
            choose(&bytes[mark..], Some("UTF-8"), &mut notes),
            &bytes[mark..],
        ),
        None => (
            unmarked_utf16(bytes).unwrap_or_else(|| choose(bytes, label, &mut notes)),
            bytes,
        ),
    };
    (decode_as(encoding, body, &mut notes), notes)
}

pub(crate) fn decode_as<'a>(
    encoding: &'static Encoding,
    bytes: &'a [u8],
    notes: &mut Vec<String>,
) -> Cow<'a, str> {
    let (text, damaged) = encoding.decode_without_bom_handling(bytes);
    let note = || {
        format!(
            "some bytes are not valid {}; they are shown as �",
            encoding.name()
        )
    };
    if damaged && !notes.contains(&note()) {
        notes.push(note());
    }
    text
}

/// Every format is mostly ASCII, though NGF opens with a title in any script.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let (units, _) = bytes[..bytes.len().min(UTF16_SAMPLE_BYTES)].as_chunks::<2>();
    let is_mostly_ascii = |high: usize| {
        let is_ascii = |unit: &&[u8; 2]| unit[high] == 0 && unit[1 - high] != 0;
        let count = |units: &[[u8; 2]]| units.iter().filter(is_ascii).count();
        units.get(..4).map(count) == Some(4) || count(units) > 4.max(units.len() / 2)
    };
    [(UTF_16BE, 0), (UTF_16LE, 1)]
        .into_iter()
        .find_map(|(encoding, high)| is_mostly_ascii(high).then_some(encoding))
}

pub(crate) fn choose(
    bytes: &[u8],
    label: Option<&str>,
    notes: &mut Vec<String>,
) -> &'static Encoding {
    let declared = label.and_then(named);
    if bytes.is_ascii() {
        let shifts = memchr::memmem::find(bytes, b"\x1B$B").is_some();
        return if shifts && declared != Some(UTF_8) {
            ISO_2022_JP
        } else {
            UTF_8
        };
    }
    let chosen = likeliest(bytes, declared);
    let name = chosen.name();
    match label {
        _ if declared == Some(chosen) => {}
        Some(label) => notes.push(format!(
            "the file gives its charset as {}, but it was read as {name}, which fits the text",
            excerpt(label)
        )),
        None if chosen == UTF_8 => {}
        None => notes.push(format!("the file names no charset; it was read as {name}")),
    }
    chosen
}

pub(crate) fn likeliest(bytes: &[u8], declared: Option<&'static Encoding>) -> &'static Encoding {
    let fits = |encoding: &'static Encoding| !encoding.decode_without_bom_handling(bytes).1;
    let east_asian = declared.filter(|&e| e != UTF_8 && !e.is_single_byte());
    if east_asian.is_none() && fits(UTF_8) {
        return UTF_8;
    }
    let utf8 = Utf8Evidence::of(bytes);
    // A short East Asian name can pass for two-byte UTF-8 by chance; longer characters cannot.
    if let Some(encoding) = east_asian.filter(|&e| !(utf8.convincing() && utf8.long > 0) && fits(e))
    {
        return encoding;
    }
    if utf8.convincing() {
        return UTF_8;
    }
    let guess = by_familiar_characters(bytes).unwrap_or_else(|| detect(bytes));
    match (declared, east_asian) {
        // A damaged character or two does not overturn the declaration.
        (_, Some(encoding)) if guess.is_single_byte() || !fits(guess) => encoding,
        (_, Some(_)) => guess,
        (Some(encoding), _) if encoding != UTF_8 && encoding != WINDOWS_1252 => encoding,
        // Latin-1 is SGF's default, and editors declare it whatever the text. Its accented
        // letters stand alone among plain ones, while other scripts come in runs.
        _ if comes_in_runs(bytes) => guess,
        (Some(encoding), _) if encoding == WINDOWS_1252 => encoding,
        _ if guess.is_single_byte() => WINDOWS_1252,
        _ => guess,
    }
}

/// How much of some bytes is well-formed UTF-8.
#[derive(Default)]
struct Utf8Evidence {
    /// Characters of two bytes.
    short: usize,
    /// Characters of three or four bytes.
    long: usize,
    faults: usize,
}

impl Utf8Evidence {
    fn of(bytes: &[u8]) -> Self {
        let mut evidence = Self::default();
        for chunk in bytes.utf8_chunks() {
            for byte in chunk.valid().bytes() {
                evidence.short += usize::from((0xC0..0xE0).contains(&byte));
                evidence.long += usize::from(byte >= 0xE0);
            }
            evidence.faults += usize::from(!chunk.invalid().is_empty());
        }
        evidence
    }

    /// Servers cut names in the middle of a character, so a few faults are allowed.
    fn convincing(&self) -> bool {
        self.short + 4 * self.long >= 4 * self.faults
    }
}

/// Often a record's only text is two short names, which fit several East Asian charsets alike.
fn by_familiar_characters(bytes: &[u8]) -> Option<&'static Encoding> {
    if bytes
        .iter()
        .filter(|byte| !byte.is_ascii())
        .nth(FEW_BYTES)
        .is_some()
    {
        return None;
    }
    let score = |encoding: &'static Encoding| {
        let text = encoding.decode_without_bom_handling_and_without_replacement(bytes)?;
        let wide: Vec<_> = text
            .chars()
            .filter(|character| !character.is_ascii())
            .collect();
        let familiar = wide
            .iter()
            .filter(|&&character| FAMILIAR.contains(character))
            .count();
        (familiar >= 2 && 3 * familiar >= wide.len()).then_some((familiar, encoding))
    };
    let scores = [BIG5, EUC_JP, EUC_KR, SHIFT_JIS, GBK]
        .into_iter()
        .filter_map(score);
    scores
        .max_by_key(|&(familiar, _)| familiar)
        .map(|(_, encoding)| encoding)
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    let start = Encoding::ascii_valid_up_to(bytes).saturating_sub(2);
    let end = bytes.len().min(start + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // Never the last piece: a file that is cut off may end inside a character.
    detector.feed(&bytes[start..end], false);
    detector.guess(None, Utf8Detection::Deny)
}

fn comes_in_runs(bytes: &[u8]) -> bool {
    let (mut alone, mut together) = (0, 0);
    for run in bytes.split(u8::is_ascii) {
        match run.len() {
            1 => alone += 1,
            length => together += length,
        }
    }
    together > alone.max(2)
}

/// The encoding for a label, unless the label could not have been read in that encoding.
fn named(label: &str) -> Option<&'static Encoding> {
    let letters: String = label.chars().filter(char::is_ascii_alphanumeric).collect();
    let encoding = match letters.to_ascii_lowercase().as_str() {
        "cp932" | "shiftjis" => SHIFT_JIS,
        "eucjp" => EUC_JP,
        "cp936" | "ms936" | "euccn" | "gb2312" => GBK,
        "cp949" | "ms949" | "euckr" | "uhc" => EUC_KR,
        "cp950" | "ms950" => BIG5,
        bare => Encoding::for_label(label.as_bytes()).or(Encoding::for_label(bare.as_bytes()))?,
    };
    encoding.is_ascii_compatible().then_some(encoding)
}
