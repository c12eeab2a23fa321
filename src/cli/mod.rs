//! The `pub-trivia` command.

mod accounts;
mod banner;
mod database;
mod https;
mod quiz_files;
mod serve;

use std::{
    io::{IsTerminal, stderr},
    process::ExitCode,
};

use clap::Parser;
use tracing_subscriber::EnvFilter;

/// A live pub quiz: phones, a big screen and a host's console.
#[derive(Parser)]
#[command(name = "pub-trivia", version)]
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
}

pub fn main() -> ExitCode {
    let command = Command::parse();
    start_logging();
    let outcome = match command {
        Command::Serve(args) => serve::run(*args),
        Command::Token(args) => accounts::token(args),
        Command::ResetPassword(args) => accounts::reset_password(args),
        Command::Convert(args) => quiz_files::convert(args),
        Command::Import(args) => quiz_files::import(args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn start_logging() {
    let filter = EnvFilter::try_from_env("PUB_TRIVIA_LOG").unwrap_or_else(|_| "warn,lofty=off,pub_trivia=info".into());
    let format = tracing_subscriber::fmt().with_target(false).with_ansi(stderr().is_terminal());
    format.with_env_filter(filter).with_writer(stderr).init();
}
