//! What `pub-trivia doctor` asks of a database. It changes nothing.

use sqlx::PgConnection;

#[derive(sqlx::FromRow)]
pub struct Server {
    pub major_version: i32,
    pub read_only: bool,
    pub durable: bool,
    pub may_create: bool,
    pub free_connections: i64,
    pub bytes: i64,
}

pub async fn server(db: &mut PgConnection) -> sqlx::Result<Server> {
    let sql = "SELECT current_setting('server_version_num')::int / 10000 AS major_version,
                      current_setting('transaction_read_only')::bool AS read_only,
                      current_setting('fsync')::bool AND current_setting('synchronous_commit') <> 'off' AS durable,
                      coalesce(has_schema_privilege(current_schema(), 'CREATE'), false) AS may_create,
                      current_setting('max_connections')::int - current_setting('superuser_reserved_connections')::int
                          - (SELECT sum(numbackends) FROM pg_stat_database) AS free_connections,
                      pg_database_size(current_database()) AS bytes";
    sqlx::query_as(sql).fetch_one(db).await
}

/// Each venue that has printed its table cards, and the address on them.
pub async fn printed_cards(db: &mut PgConnection) -> sqlx::Result<Vec<(String, String)>> {
    let sql = "SELECT name, cards_address FROM venues WHERE cards_address IS NOT NULL ORDER BY name";
    sqlx::query_as(sql).fetch_all(db).await
}
