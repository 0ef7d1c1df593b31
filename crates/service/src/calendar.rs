const DAY: i64 = 86_400_000;

/// The day in UTC, as `2026-12-25`.
pub fn date(milliseconds: i64) -> String {
    let (mut days, mut year, mut month) = (milliseconds / DAY, 1970, 1);
    while days >= days_in(year, month) {
        days -= days_in(year, month);
        (year, month) = if month == 12 {
            (year + 1, 1)
        } else {
            (year, month + 1)
        };
    }
    format!("{year}-{month:02}-{:02}", days + 1)
}

fn days_in(year: i64, month: i64) -> i64 {
    match month {
        2 => 28 + i64::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

#[cfg(test)]
mod tests {
    use super::date;

    #[test]
    fn dates_follow_leap_years() {
        assert_eq!(date(0), "1970-01-01");
        assert_eq!(date(951_868_799_999), "2000-02-29");
        assert_eq!(date(1_798_761_599_000), "2026-12-31");
        assert_eq!(date(4_107_542_400_000), "2100-03-01");
    }
}
