//! The many ways of writing komi.

/// Komi that some Asian servers and editors write in hundredths, and that nobody gives in points.
const HUNDREDTHS: [f64; 8] = [275.0, 325.0, 375.0, 450.0, 550.0, 650.0, 750.0, 850.0];

/// The komi in points that a `KM` value means.
///
/// Fox always writes hundredths. Chinese counting gives komi in stones, each worth two points,
/// which is the only source of quarters.
pub(super) fn points(text: &str, from_fox: bool, chinese: bool) -> Option<f64> {
    let mut komi = number(text)?;
    let scaled_by_fox = from_fox && komi.abs() >= 50.0 && komi % 25.0 == 0.0;
    if scaled_by_fox || HUNDREDTHS.contains(&komi.abs()) {
        komi /= 100.0;
    }
    let has_quarter = komi % 0.5 == 0.25;
    if (2.25..=4.25).contains(&komi) && (has_quarter || (scaled_by_fox && chinese)) {
        komi *= 2.0;
    }
    Some(komi)
}

/// The one number in text such as `6,5`, `5 1/2`, `6.5 points` or `6目半`.
fn number(text: &str) -> Option<f64> {
    let plain = |character| match character {
        ',' | '．' => '.',
        '−' | '－' => '-',
        '０'..='９' => char::from(b'0' + (character as u32 - '０' as u32) as u8),
        other => other,
    };
    let text: String = text.chars().map(plain).collect();
    let end = text
        .find(|c: char| !c.is_ascii_digit() && !"+-.".contains(c))
        .unwrap_or(text.len());
    let (digits, rest) = text.split_at(end);
    let whole = digits
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())?;
    if rest.trim() == "1/2" || rest.contains(['½', '半', '반']) {
        return Some(whole + 0.5_f64.copysign(whole));
    }
    (!rest.contains(|c: char| c.is_ascii_digit())).then_some(whole)
}
