-- Participants too are written by the thousand under the session's lock, where the foreign key cost as much as the row.
-- The locks are taken in the order that a join takes them.
LOCK TABLE sessions, table_participants;
ALTER TABLE table_participants DROP CONSTRAINT table_participants_session_id_fkey;

CREATE OR REPLACE FUNCTION delete_session_scores() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM answers WHERE session_id = OLD.id;
    DELETE FROM leaderboard_entries WHERE session_id = OLD.id;
    DELETE FROM table_participants WHERE session_id = OLD.id;
    RETURN NULL;
END $$;
