//! QR codes, for the page and for a terminal.

use qrcodegen::{QrCode, QrCodeEcc};
use ranka_game::wire;

/// The light margin that the standard asks for, in squares.
const QUIET: i32 = 4;

/// The side with its margin, and whether a square is dark. `None` for text that no code holds.
fn squares(text: &str) -> Option<(i32, impl Fn(i32, i32) -> bool + use<>)> {
    let code = QrCode::encode_text(text, QrCodeEcc::Low).ok()?;
    let size = code.size() + 2 * QUIET;
    Some((size, move |x, y| code.get_module(x - QUIET, y - QUIET)))
}

pub fn drawing(text: &str) -> Option<wire::QrCode> {
    let (size, is_dark) = squares(text)?;
    let all = (0..size).flat_map(|y| (0..size).map(move |x| (x, y)));
    let dark = all.filter(|&(x, y)| is_dark(x, y));
    Some(wire::QrCode {
        size: size as u32,
        path: dark.map(|(x, y)| format!("M{x} {y}h1v1h-1z")).collect(),
    })
}

/// A QR code as lines of block characters, to be printed light on dark.
pub fn qr_lines(text: &str) -> Vec<String> {
    let Some((size, is_dark)) = squares(text) else {
        return Vec::new();
    };
    let block = |x, y| match (is_dark(x, y), is_dark(x, y + 1)) {
        (false, false) => '█',
        (false, true) => '▀',
        (true, false) => '▄',
        (true, true) => ' ',
    };
    let line = |y| (0..size).map(|x| block(x, y)).collect();
    (0..size).step_by(2).map(line).collect()
}
