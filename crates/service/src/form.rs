//! The files of a `multipart/form-data` body (RFC 7578).

use ranka_game::{Refusal, wire::ErrorCode};

use crate::arriving::Files;

const MOST_FILES: usize = 100_000;
const LONGEST_BOUNDARY: usize = 70;

/// What parts the files, if the body is a form.
pub fn boundary(content_type: &str) -> Option<String> {
    let (_, rest) = content_type
        .strip_prefix("multipart/form-data")?
        .split_once("boundary=")?;
    Some(rest.split(';').next()?.trim().trim_matches('"').to_owned())
}

pub fn files(body: &[u8], boundary: &str) -> Result<Files, Refusal> {
    let broken = || Refusal::new(ErrorCode::BadRequest, "The form is cut off or malformed.");
    if !(1..=LONGEST_BOUNDARY).contains(&boundary.len()) {
        return Err(broken());
    }
    let delimiter = format!("\r\n--{boundary}").into_bytes();
    let (_, mut rest) = split(body, &delimiter[2..]).ok_or_else(broken)?;
    let mut files = Files::new();
    while !rest.starts_with(b"--") {
        let (part, after) = split(rest, &delimiter).ok_or_else(broken)?;
        let (head, content) = split(part, b"\r\n\r\n").ok_or_else(broken)?;
        if files.len() == MOST_FILES {
            let message = format!("A form may hold at most {MOST_FILES} files.");
            return Err(Refusal::new(ErrorCode::TooLarge, message));
        }
        let name = split(head, b"filename=\"").and_then(|(_, rest)| split(rest, b"\""));
        let name = String::from_utf8_lossy(name.map_or(&[], |(name, _)| name));
        files.push((name.replace("%22", "\""), content.to_vec()));
        rest = after;
    }
    Ok(files)
}

/// What comes before a mark and what comes after it.
fn split<'a>(bytes: &'a [u8], mark: &[u8]) -> Option<(&'a [u8], &'a [u8])> {
    let at = (0..bytes.len()).find(|&at| bytes[at] == mark[0] && bytes[at..].starts_with(mark))?;
    Some((&bytes[..at], &bytes[at + mark.len()..]))
}

#[cfg(test)]
mod tests {
    use super::files;

    #[test]
    fn files_come_out_whole_and_a_cut_off_form_is_refused() {
        let form = "--x\r\nContent-Disposition: form-data; name=\"file\"; filename=\"碁/%22a%22.sgf\"\r\n\
            Content-Type: text/plain\r\n\r\n(;C[\r\n\r\n--])\r\n--x\r\nName: none\r\n\r\n\r\n--x--";
        let expected = [
            ("碁/\"a\".sgf".into(), b"(;C[\r\n\r\n--])".to_vec()),
            Default::default(),
        ];
        assert_eq!(files(form.as_bytes(), "x").unwrap(), expected);
        assert!((0..form.len()).all(|cut| files(&form.as_bytes()[..cut], "x").is_err()));
    }
}
