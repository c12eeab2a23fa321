//! What a database holds, according to PostgreSQL's own catalogue.

use sqlx::PgConnection;

/// The tables that hold data, quoted for SQL.
pub async fn tables(db: &mut PgConnection) -> sqlx::Result<Vec<String>> {
    let sql = "SELECT quote_ident(relname) FROM pg_class c
               WHERE relnamespace = quote_ident(current_schema())::regnamespace
                 AND relkind = 'r' AND relname <> '_sqlx_migrations'
                 AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = c.oid AND deptype = 'e')
               ORDER BY 1";
    sqlx::query_scalar(sql).fetch_all(db).await
}

#[derive(PartialEq, sqlx::FromRow)]
pub struct Object {
    /// As `DROP` takes it.
    pub kind: String,
    pub name: String,
    pub in_our_schema: bool,
}

/// Everything in the database that neither PostgreSQL nor an extension made. Tables come before the sequences they own.
pub async fn objects(db: &mut PgConnection) -> sqlx::Result<Vec<Object>> {
    let sql = "SELECT o.type AS kind, o.identity AS name, n.nspname = current_schema() AS in_our_schema
               FROM pg_namespace n
               JOIN pg_depend d ON d.refclassid = 'pg_namespace'::regclass AND d.refobjid = n.oid,
               pg_identify_object(d.classid, d.objid, 0) o
               WHERE n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'
                 AND o.type IN ('table', 'view', 'materialized view', 'sequence', 'function', 'procedure', 'type')
                 AND NOT EXISTS (SELECT FROM pg_depend WHERE (classid, objid, deptype) = (d.classid, d.objid, 'e'))
               ORDER BY o.type <> 'table'";
    sqlx::query_as(sql).fetch_all(db).await
}
