//! Runs a statement that is not part of a transaction.
//!
//! Behind a pooler it gets a transaction of its own. The driver parses a statement in one exchange and runs it in the
//! next, and only a transaction keeps both on the same server connection.

use std::sync::LazyLock;

use futures_util::{
    FutureExt, StreamExt, TryFutureExt, TryStreamExt,
    future::BoxFuture,
    stream::{self, BoxStream},
};
use sqlx::{
    Connection, Describe, Either, Execute, Executor, Postgres, Result, SqlStr,
    postgres::{PgQueryResult, PgRow, PgStatement, PgTypeInfo},
};

use super::{Db, begin_statement};
use crate::domain::limits::IDLE_TRANSACTION_MS;

/// A statement alone would have let go of its locks at once, so a frozen node keeps them no longer than a session's.
static BEGIN: LazyLock<String> = LazyLock::new(|| begin_statement(IDLE_TRANSACTION_MS));

type Step = Either<PgQueryResult, PgRow>;

impl Db {
    fn run_alone<'q>(&self, query: impl Execute<'q, Postgres> + 'q) -> BoxFuture<'q, Result<Vec<Step>>> {
        let db = self.clone();
        let run = async move {
            let work = async {
                let mut connection = db.lease().await?;
                let steps = if db.has_pooler() {
                    let mut transaction = connection.begin_with(BEGIN.as_str()).await?;
                    let steps = transaction.fetch_many(query).try_collect().await?;
                    transaction.commit().await?;
                    steps
                } else {
                    connection.fetch_many(query).try_collect().await?
                };
                connection.finish();
                Ok(steps)
            };
            db.unless_renewed(work).await
        };
        run.boxed()
    }
}

impl<'p> Executor<'p> for &Db {
    type Database = Postgres;

    fn fetch_many<'e, 'q: 'e, E>(self, query: E) -> BoxStream<'e, Result<Step>>
    where
        E: 'q + Execute<'q, Postgres>,
    {
        self.run_alone(query).map_ok(|steps| stream::iter(steps).map(Ok)).try_flatten_stream().boxed()
    }

    fn fetch_optional<'e, 'q: 'e, E>(self, query: E) -> BoxFuture<'e, Result<Option<PgRow>>>
    where
        E: 'q + Execute<'q, Postgres>,
    {
        self.run_alone(query).map_ok(|steps| steps.into_iter().find_map(Either::right)).boxed()
    }

    fn prepare_with<'e>(self, sql: SqlStr, parameters: &'e [PgTypeInfo]) -> BoxFuture<'e, Result<PgStatement>>
    where
        'p: 'e,
    {
        self.sessions().prepare_with(sql, parameters)
    }

    fn describe<'e>(self, sql: SqlStr) -> BoxFuture<'e, Result<Describe<Postgres>>>
    where
        'p: 'e,
    {
        self.sessions().describe(sql)
    }
}
