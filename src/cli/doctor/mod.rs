//! `pub-trivia doctor`: would `serve`, with the same flags, get through a night? It contacts only the database.

mod database;
mod machine;

use std::{
    fmt::Display,
    io::{Write, stdout},
};

use anyhow::{Result, ensure};

use super::{banner::incomplete_build, serve::ServeArgs};

pub fn run(args: ServeArgs) -> Result<()> {
    let mut report = Report::default();
    if let Some(warning) = incomplete_build() {
        report.warn("build", warning);
    }
    let stored = database::check(&mut report, &args.database, &args.fleet);
    machine::check_disk(&mut report, &args.database, stored.bytes);
    machine::check_open_files(&mut report);
    let public_url = args.public_url.or_else(|| args.https.planned_url());
    machine::check_address(&mut report, args.listen, public_url.as_ref(), &stored.printed_cards);
    ensure!(report.failures == 0, "{} of the checks failed.", report.failures);
    Ok(())
}

/// Prints each finding as it is made. One that is not `ok` says what to do.
#[derive(Default)]
struct Report {
    failures: usize,
}

impl Report {
    fn ok(&self, subject: &str, finding: impl Display) {
        print("ok", subject, finding);
    }

    fn warn(&self, subject: &str, finding: impl Display) {
        print("warn", subject, finding);
    }

    fn fail(&mut self, subject: &str, finding: impl Display) {
        self.failures += 1;
        print("FAIL", subject, finding);
    }
}

fn print(verdict: &str, subject: &str, finding: impl Display) {
    let margin = format!("{verdict:<5} {subject:<9} ");
    let finding = finding.to_string().replace('\n', &format!("\n{}", " ".repeat(margin.len())));
    // With the pipe closed, as by `head`, the exit code still gives the verdict.
    writeln!(stdout(), "{margin}{finding}").ok();
}
