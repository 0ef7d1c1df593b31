//! Comparing names, whatever their case, accents and width.

/// No name or date is longer, and it bounds the work of comparing them.
const MOST_CHARACTERS: usize = 200;

/// Each plain letter, and the accented ones that are searched for as it.
const ACCENTED: [(char, &str); 28] = [
    ('a', "àáâãäåāăąǎạảấầẩẫậắằẳẵặ"),
    ('c', "çćĉċč"),
    ('d', "ďđ"),
    ('e', "èéêëēĕėęěẹẻẽếềểễệ"),
    ('g', "ĝğġģ"),
    ('h', "ĥħ"),
    ('i', "ìíîïĩīĭįǐỉị"),
    ('j', "ĵ"),
    ('k', "ķ"),
    ('l', "ĺļľł"),
    ('n', "ñńņň"),
    ('o', "òóôõöøōŏőơǒọỏốồổỗộớờởỡợ"),
    ('r', "ŕŗř"),
    ('s', "śŝşšș"),
    ('t', "ţťț"),
    ('u', "ùúûüũūŭůűųưǔụủứừửữự"),
    ('w', "ŵ"),
    ('y', "ýÿŷỳỵỷỹ"),
    ('z', "źżž"),
    ('α', "ά"),
    ('ε', "έ"),
    ('η', "ή"),
    ('ι', "ίϊ"),
    ('ο', "ό"),
    ('υ', "ύϋ"),
    ('ω', "ώ"),
    ('е', "ё"),
    ('и', "й"),
];

/// The form in which a text is stored for searching, and searched for. Libraries hold it, so a
/// change here needs a migration that has them catalogued again.
pub fn fold(text: &str) -> String {
    let letters = text.chars().take(MOST_CHARACTERS);
    // By way of capitals, so that ß is ss and both of Greek's small sigmas are one.
    let capitals = letters
        .flat_map(char::to_lowercase)
        .flat_map(char::to_uppercase);
    let small = capitals.flat_map(char::to_lowercase);
    let folded: String = small.filter_map(plain).collect();
    folded.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn plain(letter: char) -> Option<char> {
    const FULL_WIDTH: u32 = 'ａ' as u32 - 'a' as u32;
    match letter {
        _ if letter.is_control() => Some(' '),
        ..='\x7f' => Some(letter),
        '\u{300}'..='\u{36f}' => None,
        '！'..='～' => char::from_u32(letter as u32 - FULL_WIDTH),
        _ => {
            let found = ACCENTED.iter().find(|(_, forms)| forms.contains(letter));
            Some(found.map_or(letter, |&(plain, _)| plain))
        }
    }
}

/// A name's words in a fixed order, so that `Carlsen, Magnus` is `Magnus Carlsen`.
pub fn words(name: &str) -> Vec<String> {
    let folded = fold(name);
    let words = folded.split([' ', ',']).filter(|word| !word.is_empty());
    let mut words: Vec<_> = words.map(str::to_owned).collect();
    words.sort_unstable();
    words
}

/// Whether two records of the same moves could mean the same person: one name says no more than
/// the other, or they are in different scripts and so cannot be compared.
pub(super) fn could_be_one(one: &str, other: &str) -> bool {
    let (one, other) = (fold(one), fold(other));
    let parts = |name| str::split(name, |c: char| !c.is_alphanumeric()).filter(|p| !p.is_empty());
    let within = |short, long| parts(short).all(|part| parts(long).any(|found| found == part));
    let script = |name: &str| match name.chars().find(|c| c.is_alphabetic()) {
        None | Some(..='\u{36f}') => "Latin",
        Some('가'..='힣') => "Hangul",
        Some('\u{2e80}'..) => "Han",
        Some(_) => "other",
    };
    within(&one, &other)
        || within(&other, &one)
        || parts(&one).collect::<String>() == parts(&other).collect::<String>()
        || script(&one) != script(&other)
}

/// How many slips of typing lie between a name and the one that was meant, if few enough do.
pub(crate) fn nearness(typed: &str, name: &str) -> Option<usize> {
    let (typed, name) = (fold(typed), fold(name));
    if name.contains(&typed) {
        return Some(0);
    }
    let typed: Vec<char> = typed.chars().collect();
    let most = typed.len().div_ceil(3).min(4);
    let forms = name.split([' ', ',']).chain([&name[..]]);
    let forms = forms.map(|form| form.chars().collect::<Vec<_>>());
    let close = forms.filter(|form| form.len().abs_diff(typed.len()) <= most);
    let least = close.map(|form| edit_distance(&typed, &form)).min();
    least.filter(|&slips| slips <= most && slips < typed.len())
}

fn edit_distance(one: &[char], other: &[char]) -> usize {
    let mut row: Vec<usize> = (0..=other.len()).collect();
    for (done, letter) in one.iter().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], done + 1);
        for (at, against) in other.iter().enumerate() {
            let changed = diagonal + usize::from(letter != against);
            diagonal = row[at + 1];
            row[at + 1] = changed.min(row[at] + 1).min(diagonal + 1);
        }
    }
    row[other.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_accents_and_width_make_no_difference_in_any_script() {
        for (one, other) in [
            ("Ōtake  Hideo", "otake hideo"),
            ("STRAUẞ", "Strauß"),
            ("ΓΙΩΡΓΟΣ", "Γιώργος"),
            ("ИЛЬЯ Шикшин", "илья шикшин"),
            ("İSMAİL", "ismail"),
            ("Ｇｏ　Ｓｅｉｇｅｎ", "go seigen"),
            ("Jose\u{301}", "JOSÉ"),
        ] {
            assert_eq!(fold(one), fold(other));
        }
        assert_ne!(fold("이세돌"), fold("이창호"));
    }

    #[test]
    fn names_are_told_apart_only_where_they_can_be_compared() {
        for same in ["Sedol Lee", "Lee Se-dol", "lee sedol (9p)", "이세돌", ""] {
            assert!(could_be_one("Lee Sedol", same), "{same}");
        }
        assert!(!could_be_one("Lee Sedol", "Lee Changho"));
        assert!(!could_be_one("Player 1", "Player 12"));
    }

    #[test]
    fn a_slip_or_a_part_is_near_and_another_name_is_not() {
        assert_eq!(nearness("carlsen", "Carlsen, Magnus"), Some(0));
        assert_eq!(nearness("Karlson", "Carlsen, Magnus"), Some(2));
        assert_eq!(nearness("Heron", "Carlsen, Magnus"), None);
    }
}
