//! The engines that the host names, on the command line or in the settings file.

use std::{path::Path, str::FromStr, time::Duration};

use serde::Deserialize;

use super::process::split;

const USUAL_SECONDS: u32 = 120;
const MAX_NAME_CHARACTERS: usize = 40;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Named {
    pub name: String,
    pub command: String,
    /// Whether guests may use it too.
    #[serde(default)]
    pub guests: bool,
    /// How long to wait for each of its answers.
    pub seconds: Option<u32>,
}

impl Named {
    pub(super) fn patience(&self) -> Duration {
        Duration::from_secs(self.seconds.unwrap_or(USUAL_SECONDS).into())
    }

    fn checked(self) -> Result<Named, String> {
        let length = self.name.trim().chars().count();
        if split(&self.command).is_empty() {
            return Err("an engine's command is empty".into());
        }
        if !(1..=MAX_NAME_CHARACTERS).contains(&length) || self.name.contains(char::is_control) {
            let name = &self.name;
            return Err(format!(
                "an engine's name is 1 to {MAX_NAME_CHARACTERS} characters on one line, not {name:?}"
            ));
        }
        Ok(self)
    }

    /// The engines in the text of a settings file.
    pub(crate) fn in_settings(text: &str) -> Result<Vec<Named>, String> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Settings {
            #[serde(default)]
            engine: Vec<Named>,
        }
        let settings: Settings = toml::from_str(text).map_err(|error| {
            let before = &text[..error.span().map_or(0, |span| span.start)];
            format!(
                "line {}: {}",
                before.matches('\n').count() + 1,
                error.message()
            )
        })?;
        settings.engine.into_iter().map(Named::checked).collect()
    }
}

/// `NAME=COMMAND`, or a command alone, which is called by its program.
impl FromStr for Named {
    type Err = String;

    fn from_str(text: &str) -> Result<Named, String> {
        // A command may hold `=` too, but only after a flag or a path.
        let is_name = |name: &str| !name.contains(['/', '\\', '"', '\'']) && !name.contains(" -");
        let (name, command) = match text.split_once('=') {
            Some((name, command)) if is_name(name) => (name.trim().to_owned(), command),
            _ => {
                let program = split(text).into_iter().next().unwrap_or_default();
                let stem = Path::new(&program).file_stem().unwrap_or_default();
                (
                    stem.to_string_lossy()
                        .chars()
                        .take(MAX_NAME_CHARACTERS)
                        .collect(),
                    text,
                )
            }
        };
        Named {
            name,
            command: command.to_owned(),
            guests: false,
            seconds: None,
        }
        .checked()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_given_or_taken_from_the_program() {
        let read = |text: &str| text.parse().map(|named: Named| (named.name, named.command));
        assert_eq!(
            read("GNU Go=gnugo --mode gtp"),
            Ok(("GNU Go".into(), "gnugo --mode gtp".into()))
        );
        let command = "katago gtp -override-config maxVisits=5";
        assert_eq!(read(command), Ok(("katago".into(), command.into())));
        assert!(read("Empty= ").unwrap_err().contains("empty"));
    }

    #[test]
    fn a_fault_in_the_settings_is_placed() {
        let text = "\u{feff}[[engine]]\r\nname = 'A'\r\ncommand = 'C:\\go\\a.exe'\r\n";
        assert_eq!(Named::in_settings(text).unwrap()[0].command, r"C:\go\a.exe");
        let error = Named::in_settings(&format!("{text}gests = true")).unwrap_err();
        assert!(
            error.starts_with("line 4: unknown field `gests`"),
            "{error}"
        );
    }
}
