//! What `--lan` prints.

use std::io::{self, IsTerminal, Write};

/// Shows the host's link for a phone, or says that there is no network.
pub fn invite(link: Option<String>) {
    let Some(link) = link else {
        let advice = "This machine is on no network. Join one, and run this command again in \
                      another window for a QR code.";
        let _ = writeln!(io::stderr(), "{advice}");
        return;
    };
    // White on black whatever the terminal's theme, or a light one would show the code inverted.
    let has_colour = cfg!(unix) && io::stdout().is_terminal();
    let (start, end) = if has_colour {
        ("\x1b[97;40m", "\x1b[0m")
    } else {
        ("", "")
    };
    let lines = ranka_server::qr_lines(&link);
    let code: String = lines
        .iter()
        .map(|line| format!("{start}{line}{end}\n"))
        .collect();
    let _ = write!(
        io::stdout(),
        "On a phone on this network, scan this or open {link}\n{code}"
    );
    let _ = writeln!(
        io::stderr(),
        "That code opens all your games, so keep it to yourself. To record with the phone's \
         camera, accept its browser's warning about Ranka's certificate once."
    );
}
