-- PostgreSQL parses a CHECK anew for every UPDATE, and every burst updates its session's version.
-- This guard is only looked at when the status is set.
ALTER TABLE sessions DROP CONSTRAINT sessions_status_check;

CREATE FUNCTION refuse_status() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE check_violation USING MESSAGE = format('a session cannot have the status %L', NEW.status);
END $$;
CREATE TRIGGER status_is_known AFTER INSERT OR UPDATE OF status ON sessions
    FOR EACH ROW WHEN (NEW.status NOT IN ('setup', 'active', 'completed')) EXECUTE FUNCTION refuse_status();
