//! The log, on stderr. No filter can make it show a secret.

use std::{
    fmt::Debug,
    io::{IsTerminal, stderr},
};

use tracing::{Event, Level, Subscriber, field::Field};
use tracing_subscriber::{
    EnvFilter, Layer,
    filter::Targets,
    fmt,
    layer::{Context, SubscriberExt},
    util::SubscriberInitExt,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Logging")]
pub struct LogArgs {
    /// How much to log: error, warn, info or debug, or a `tracing` filter
    #[arg(long, global = true, env = "PUB_TRIVIA_LOG", value_name = "LEVEL", default_value = "info")]
    #[arg(value_parser = parse_filter)]
    log: String,

    /// Lines for people, or one JSON object a line
    #[arg(long, global = true, env = "PUB_TRIVIA_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl LogArgs {
    pub fn start(&self) {
        let lines = fmt::layer().with_writer(stderr);
        let lines = match self.log_format {
            Format::Text => lines.with_target(false).with_ansi(stderr().is_terminal()).boxed(),
            Format::Json => {
                std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
                lines.json().flatten_event(true).boxed()
            }
        };
        // Below warnings, libraries print whole frames and requests. One warns of every oddity in an uploaded clip.
        let ceiling = Targets::new().with_default(Level::WARN).with_target("pub_trivia", Level::TRACE);
        let ceiling = ceiling.with_target("lofty", None::<Level>);
        tracing_subscriber::registry()
            .with(lines)
            .with(HideCredentials)
            .with(ceiling)
            .with(EnvFilter::new(&self.log))
            .init();
        // Otherwise each frame of each socket is offered to the filters above, several times over.
        log::set_max_level(log::LevelFilter::Warn);
    }

    /// Says why the command failed.
    pub fn report(&self, error: &anyhow::Error) {
        match self.log_format {
            Format::Text => eprintln!("error: {}", explain(error)),
            Format::Json => tracing::error!("{}", explain(error)),
        }
    }
}

/// An error and its causes, each once: sqlx's messages include their causes already.
pub fn explain(error: &anyhow::Error) -> String {
    let mut causes: Vec<_> = error.chain().map(ToString::to_string).collect();
    causes.dedup_by(|cause, effect| effect.contains(cause.as_str()));
    causes.join(": ")
}

/// A lone word that is no level would be taken for a module's name, and so silence the log.
fn parse_filter(text: &str) -> Result<String, &'static str> {
    let is_level = text.parse::<tracing::level_filters::LevelFilter>().is_ok();
    let is_filter = text.contains('=') && EnvFilter::try_new(text).is_ok();
    (is_level || is_filter).then(|| text.into()).ok_or("give error, warn, info or debug")
}

/// sqlx quotes what it cannot use of a database URL or a `.pgpass` file. This gives the warning without the quote.
struct HideCredentials;

impl<S: Subscriber> Layer<S> for HideCredentials {
    fn event_enabled(&self, event: &Event<'_>, _: Context<'_, S>) -> bool {
        let mut quotes = false;
        if event.metadata().target().starts_with("sqlx_postgres::options") {
            event.record(&mut |field: &Field, value: &dyn Debug| match field.name() {
                "key" => tracing::warn!("ignoring `{value:?}` in the database URL"),
                "value" => quotes = true,
                "line" => {
                    quotes = true;
                    tracing::warn!("ignoring a malformed line in the .pgpass file");
                }
                _ => {}
            });
        }
        !quotes
    }
}
