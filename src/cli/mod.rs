//! The `pub-trivia` command.

mod accounts;
mod backup;
mod banner;
mod database;
mod doctor;
mod fleet;
mod https;
mod logging;
mod ports;
mod quiz_files;
mod serve;

use std::{
    io::{Write, stdout},
    process::ExitCode,
};

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

/// A live pub quiz: phones, a big screen and a host's console.
#[derive(Parser)]
#[command(name = "pub-trivia", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    #[command(flatten)]
    log: logging::LogArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Run the server.
    Serve(Box<serve::ServeArgs>),
    /// Print a new API token for a host, creating the account if need be.
    Token(accounts::HostArgs),
    /// Print a new password for a host, and sign them out everywhere.
    ResetPassword(accounts::HostArgs),
    /// Print a quiz file in Pub Trivia's own format, and list what was skipped.
    Convert(quiz_files::ConvertArgs),
    /// Add a quiz file to a host's quizzes, and print its id.
    Import(quiz_files::ImportArgs),
    /// Save the whole database, with its pictures and clips, to one file. The server can keep running.
    Backup(backup::BackupArgs),
    /// Put a backup into the database. Stop the server first.
    Restore(backup::RestoreArgs),
    /// Check the database, the disk, the file limit and the address in QR codes. Give it the same flags as `serve`.
    Doctor(Box<serve::ServeArgs>),
    /// Print a shell's completion script.
    Completions { shell: Shell },
}

pub fn main() -> ExitCode {
    let Cli { command, log } = Cli::parse();
    log.start();
    let outcome = match command {
        Command::Serve(args) => serve::run(*args),
        Command::Token(args) => accounts::token(args),
        Command::ResetPassword(args) => accounts::reset_password(args),
        Command::Convert(args) => quiz_files::convert(args),
        Command::Import(args) => quiz_files::import(args),
        Command::Backup(args) => backup::backup(args),
        Command::Restore(args) => backup::restore(args),
        Command::Doctor(args) => doctor::run(*args),
        Command::Completions { shell } => print_completions(shell),
    };
    outcome.inspect_err(|error| log.report(error)).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn print_completions(shell: Shell) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "pub-trivia", &mut script);
    // For bash, the generator spells a name with a hyphen in two ways, and then finds no subcommand's flags.
    let script = String::from_utf8(script)?.replace("pub__subcmd__trivia", "pub__trivia");
    Ok(stdout().write_all(script.as_bytes())?)
}
