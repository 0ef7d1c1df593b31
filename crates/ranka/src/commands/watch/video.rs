//! The frames of a video, as ffmpeg decodes them.

use std::ffi::OsString;
use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, bail, ensure};
use indicatif::ProgressBar;
use ranka_vision::Picture;

use crate::{input, output};

const NO_FFMPEG: &str = "reading a video needs the program ffmpeg, which is not on the PATH: \
    install it (`brew install ffmpeg`, `sudo apt install ffmpeg` or `winget install ffmpeg`), \
    or give a folder of frames";

/// Gives `take` up to `fps` frames of each second. A video that is damaged after its first frame
/// is read as far as it goes, with a warning.
pub fn read(
    path: &Path,
    fps: u16,
    progress: &ProgressBar,
    take: &mut dyn FnMut(&Picture) -> Result<()>,
) -> Result<Vec<String>> {
    let name = input::name(path);
    let mut ffmpeg = match command(path, fps).context(name.clone())?.spawn() {
        Err(error) if error.kind() == ErrorKind::NotFound => bail!("{name}: {NO_FFMPEG}"),
        started => started.with_context(|| format!("{name}: ffmpeg would not start"))?,
    };
    let pipes = ffmpeg.stdout.take().zip(ffmpeg.stderr.take());
    let (frames, log) = pipes.expect("both are piped");
    let (read, complaint) = std::thread::scope(|scope| {
        let log = scope.spawn(|| read_log(log, fps, progress));
        let (mut frames, mut count) = (BufReader::new(frames), 0);
        let mut read = || {
            while let Some(frame) = next_frame(&mut frames)? {
                take(&frame)?;
                progress.inc(1);
                count += 1;
            }
            Ok(count)
        };
        let read: Result<usize> = read().inspect_err(|_| _ = ffmpeg.kill());
        (read, log.join().unwrap_or_default())
    });
    let status = ffmpeg.wait()?;
    let complaint = complaint.or((!status.success()).then(|| format!("it ended with {status}")));
    match (read.context(name.clone())?, complaint) {
        (0, Some(why)) => bail!("{name}: ffmpeg cannot read this as a video: {why}"),
        (0, None) => bail!("{name}: the video has no frames"),
        (_, Some(why)) => Ok(vec![format!(
            "{name}: some of the video could not be read: {why}"
        )]),
        (_, None) => Ok(Vec::new()),
    }
}

/// ffmpeg turns a phone's video upright by itself.
fn command(path: &Path, fps: u16) -> Result<Command> {
    // The protocol is spelt out, so that no name is taken for an option or an address, and it is
    // the only one allowed, so that a playlist fetches nothing.
    let (protocol, source, stdin) = if output::is_standard(path) {
        ("pipe", OsString::from("pipe:0"), Stdio::inherit())
    } else {
        if path.metadata()?.is_file() {
            File::open(path)?;
        }
        let source = OsString::from_iter(["file:".as_ref(), path.as_os_str()]);
        ("file", source, Stdio::null())
    };
    // The `fps` filter would repeat a slow video's frames, and each misreading with them.
    let tick = |time: &str| format!("floor({time}*{fps}+0.01)");
    let (now, before) = (tick("t"), tick("prev_selected_t"));
    let filter = format!("select='not(eq({now},{before}))',setpts=N/TB");
    let mut command = Command::new("ffmpeg");
    command
        .args([
            "-nostdin",
            "-hide_banner",
            "-nostats",
            "-loglevel",
            "level+info",
        ])
        .args(["-protocol_whitelist", protocol, "-i"])
        .arg(source)
        .args(["-map", "0:v:0", "-vf", &filter, "-r", "1"])
        .args([
            "-f",
            "image2pipe",
            "-c:v",
            "ppm",
            "-pix_fmt",
            "rgb24",
            "pipe:1",
        ])
        .env("AV_LOG_FORCE_NOCOLOR", "1")
        .stdin(stdin)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    Ok(command)
}

/// Gives the progress bar its length, and returns the first error.
fn read_log(log: impl Read, fps: u16, progress: &ProgressBar) -> Option<String> {
    let mut complaint = None;
    for line in BufReader::new(log).split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line).replace(char::is_control, " ");
        if let Some(seconds) = duration(&line) {
            progress.set_length((seconds * f64::from(fps)).ceil() as u64);
        }
        if let Some((_, why)) = line.split_once("[error] ").or(line.split_once("[fatal] ")) {
            let why = if why.contains("matches no streams") {
                "it has no pictures"
            } else {
                why
            };
            complaint.get_or_insert_with(|| why.trim().chars().take(200).collect());
        }
    }
    complaint
}

/// The seconds in a line such as `Duration: 01:02:03.50, start: 0`.
fn duration(line: &str) -> Option<f64> {
    let (time, _) = line.split_once("  Duration: ")?.1.split_once(',')?;
    (time.split(':')).try_fold(0.0, |sum, part| {
        Some(sum * 60.0 + part.parse::<f64>().ok()?)
    })
}

/// Reads one binary PPM, whose header ffmpeg writes as three lines. `None` is the end.
fn next_frame(frames: &mut impl BufRead) -> Result<Option<Picture>> {
    let mut header = String::new();
    for _ in 0..3 {
        frames.take(32).read_line(&mut header)?;
    }
    let (width, height): (u32, u32) = match header.split_whitespace().collect::<Vec<_>>()[..] {
        ["P6", width, height, "255"] => (width.parse()?, height.parse()?),
        [] => return Ok(None),
        _ => return Err(anyhow!("ffmpeg sent something other than a frame")),
    };
    let (pixels, limit) = (u64::from(width) * u64::from(height), Picture::MAX_PIXELS);
    ensure!(
        pixels <= limit,
        "its frames are {width}x{height}, which is over the limit of {} megapixels",
        limit / 1_000_000
    );
    let mut bytes = Vec::with_capacity(3 * pixels as usize);
    frames.take(3 * pixels).read_to_end(&mut bytes)?;
    Ok(Picture::from_rgb(width, height, bytes))
}
