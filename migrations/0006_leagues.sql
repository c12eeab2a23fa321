ALTER TABLE venues ADD league_is_public boolean NOT NULL DEFAULT false;

-- The last version that deleted rows of the session. A node whose copy is older cannot catch up, so reads it all again.
ALTER TABLE sessions ADD erased_version bigint NOT NULL DEFAULT 0;

CREATE FUNCTION door_totals(night uuid) RETURNS TABLE (heads bigint, takings_cents bigint) LANGUAGE sql STABLE AS $$
    SELECT coalesce(sum(head_count), 0), coalesce(sum(entry_fee_cents), 0)::bigint FROM check_ins WHERE session_id = night
$$;

-- A season stores no results. Its table is derived from leaderboard_entries.
CREATE TABLE seasons (
    id uuid PRIMARY KEY,
    venue_id uuid NOT NULL REFERENCES venues ON DELETE CASCADE,
    name text NOT NULL,
    -- The venue's own days, both included.
    first_day date NOT NULL,
    last_day date NOT NULL CHECK (last_day >= first_day),
    by_placing boolean NOT NULL,
    -- NULL counts every night.
    best_nights integer CHECK (best_nights > 0)
);
CREATE INDEX ON seasons (venue_id);

-- Each merge as the host made it, so that undoing one leaves the others. No night is rewritten.
CREATE TABLE team_merges (
    venue_id uuid NOT NULL REFERENCES venues ON DELETE CASCADE,
    name_key text COLLATE "C" NOT NULL,
    name text NOT NULL,
    into_key text COLLATE "C" NOT NULL,
    into_name text NOT NULL,
    PRIMARY KEY (venue_id, name_key)
);

-- The team that each merged name ends up in.
CREATE FUNCTION merged_names(venue uuid) RETURNS SETOF team_merges LANGUAGE sql STABLE AS $$
    WITH RECURSIVE chain AS (
        SELECT * FROM team_merges WHERE venue_id = venue
        UNION
        SELECT c.venue_id, c.name_key, c.name, m.into_key, m.into_name
        FROM chain c JOIN team_merges m ON m.venue_id = c.venue_id AND m.name_key = c.into_key
    )
    SELECT * FROM chain WHERE into_key NOT IN (SELECT name_key FROM team_merges WHERE venue_id = venue)
$$;

-- Every seat taken at a venue, under the team that it counts for. A deleted team's seat has an empty key.
CREATE FUNCTION appearances(venue uuid) RETURNS TABLE (
    session_id uuid, opened_at timestamptz, finished boolean, seat integer, participant_id uuid, removed boolean,
    name_key text, team_key text, team_name text, name_held boolean
) LANGUAGE sql STABLE AS $$
    SELECT s.id, s.created_at, s.status = 'completed', p.seat, p.id, p.removed,
           p.name_key, coalesce(m.into_key, p.name_key), coalesce(m.into_name, p.name),
           m.into_key IS NULL AND p.extras ? 'name_held'
    FROM sessions s
    JOIN table_participants p ON p.session_id = s.id
    LEFT JOIN merged_names(venue) m ON m.name_key = p.name_key
    WHERE s.venue_id = venue AND p.name_key <> ''
$$;
