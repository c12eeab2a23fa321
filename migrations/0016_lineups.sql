-- Who played on a night and how they did, as JSON: [name key, name, name held, half points, rank] for each seat.
-- A deleted team's seat has an empty key.
CREATE FUNCTION lineup(night uuid) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT coalesce(json_agg(json_build_array(name_key, name, extras ? 'name_held', half_points, rank) ORDER BY seat), '[]')::text
    FROM table_participants p,
         -- Looked up by key, however few seats the planner expects.
         LATERAL (SELECT half_points, rank FROM leaderboard_entries WHERE session_id = night AND seat = p.seat LIMIT 1) e
    WHERE session_id = night AND name_key <> ''
$$;

-- A cache of lineup() for finished nights, so that years of them are read as a row a night and not two a seat.
-- It is filled before anything locks `sessions`, so that no room waits for it.
CREATE TABLE lineups AS SELECT id AS session_id, version, lineup(id) AS teams FROM sessions WHERE status = 'completed';

-- Whatever changes a night bumps its version first, so this waits for the commit.
CREATE FUNCTION keep_lineup() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO lineups (session_id, teams) SELECT id, lineup(id) FROM sessions WHERE id = NEW.id
    ON CONFLICT (session_id) DO UPDATE SET teams = excluded.teams;
    RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER keep_lineup AFTER UPDATE OF version ON sessions INITIALLY DEFERRED
    FOR EACH ROW WHEN (NEW.status = 'completed') EXECUTE FUNCTION keep_lineup();

-- A night that changed while the cache was filled is left to lineup().
DELETE FROM lineups l WHERE NOT EXISTS (SELECT FROM sessions WHERE id = l.session_id AND version = l.version);
ALTER TABLE lineups
    DROP version,
    ALTER teams SET NOT NULL,
    ADD PRIMARY KEY (session_id),
    ADD FOREIGN KEY (session_id) REFERENCES sessions ON DELETE CASCADE;
