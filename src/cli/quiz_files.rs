//! `pub-trivia convert` and `pub-trivia import`.

use std::{
    fs::File,
    io::{BufWriter, IsTerminal, Read, Write, stderr, stdout},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use tokio::runtime::Runtime;

use super::database::DatabaseArgs;
use crate::{
    domain::limits,
    formats::{
        export,
        import::{self, Import},
    },
    store::{accounts, cluster::Cluster, transfer},
    views::import::Choices,
};

#[derive(clap::Args)]
pub struct ConvertArgs {
    /// A spreadsheet, a document, or another tool's quiz file
    file: PathBuf,

    /// What to write on stdout
    #[arg(long, env = "PUB_TRIVIA_TO", value_name = "FORMAT", default_value = "json")]
    to: Target,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Target {
    Json,
    Xlsx,
}

#[derive(clap::Args)]
pub struct ImportArgs {
    /// A spreadsheet, a document, another tool's quiz file, or an exported archive
    file: PathBuf,

    /// The host who gets the quiz
    #[arg(long, env = "PUB_TRIVIA_HOST", value_name = "NAME")]
    host: String,

    #[command(flatten)]
    database: DatabaseArgs,
}

pub fn convert(args: ConvertArgs) -> Result<()> {
    ensure!(args.to == Target::Json || !stdout().is_terminal(), "Send the workbook to a file: add > quiz.xlsx");
    let import = read(&args.file)?;
    report(&import, &args.file)?;
    let converted = match args.to {
        Target::Json => export::json(&import.quiz).into_bytes(),
        Target::Xlsx => export::xlsx(&import.quiz)?,
    };
    Ok(stdout().write_all(&converted)?)
}

/// The new quiz's id is alone on stdout, for scripts.
pub fn import(args: ImportArgs) -> Result<()> {
    let mut import = read(&args.file)?;
    let database = args.database.open(Cluster::open)?;
    let quiz_id = Runtime::new()?.block_on(async {
        let (db, name) = (database.connect().await?, &args.host);
        let host = accounts::named(&db, name).await?;
        let host = host.with_context(|| format!("There is no host called {name}. `pub-trivia token` creates one."))?;
        transfer::settle_media(&db, host.id, &mut import).await?;
        report(&import, &args.file)?;
        anyhow::Ok(transfer::accept(&db, host.id, import).await?)
    })?;
    println!("{quiz_id}");
    Ok(())
}

fn read(path: &Path) -> Result<Import> {
    let read = || {
        let file = File::open(path)?;
        import::require_file_size(file.metadata()?.len())?;
        let mut bytes = Vec::new();
        // A pipe has no size to go by.
        file.take(limits::IMPORT_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        anyhow::Ok(import::read(&bytes, &Choices { file_name: path.to_string_lossy().into(), ..Choices::default() })?)
    };
    read().with_context(|| path.display().to_string())
}

/// Fails if there is no question.
fn report(import: &Import, path: &Path) -> Result<()> {
    let mut out = BufWriter::new(stderr().lock());
    import.skipped.iter().try_for_each(|remark| writeln!(out, "skipped: {remark}"))?;
    import.notes.iter().try_for_each(|remark| writeln!(out, "note: {remark}"))?;
    out.flush()?;
    ensure!(!import.quiz.rounds.is_empty(), "{}: no question could be read.", path.display());
    Ok(())
}
