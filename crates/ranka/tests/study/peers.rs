//! Other Go programs, where this machine has them.

use std::{env, io::Write, path::PathBuf};

fn find(program: &str) -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).chain(["/usr/games".into()]);
    folders
        .map(|folder| folder.join(program))
        .find(|file| file.is_file())
}

/// Past the test harness's capture, so that it is seen.
fn skipped(why: &str) -> Option<String> {
    let line = format!("SKIPPED: {why}\n");
    std::io::stderr().write_all(line.as_bytes()).unwrap();
    None
}

pub fn gnugo() -> Option<String> {
    let command =
        find("gnugo").map(|program| format!("'{}' --mode gtp --level 1", program.display()));
    command.or_else(|| skipped("a test with GNU Go; install gnugo to run it"))
}

pub fn katago() -> Option<String> {
    let Some((program, model)) = find("katago").zip(env::var("KATAGO_MODEL").ok()) else {
        return skipped(
            "a test with KataGo; put katago on the PATH and name a network in KATAGO_MODEL",
        );
    };
    let settings = "rules=chinese,maxVisits=4,numSearchThreads=1,numEigenThreadsPerModel=1,ponderingEnabled=false,\
                    logAllGTPCommunication=false,logSearchInfo=false,logToStderr=false";
    Some(format!(
        "'{}' gtp -config /dev/null -override-config {settings} -model '{model}'",
        program.display()
    ))
}
