-- While a quiz is being played, every node stamps this one row about once a second. So a gap between two stamps is
-- time in which no node could commit anything.
CREATE TABLE pulse (beat_at timestamptz NOT NULL);
INSERT INTO pulse VALUES (now());

-- The recent gaps. The time between two nights is one too, which no question overlaps.
CREATE TABLE pulse_gaps (began timestamptz NOT NULL, ended timestamptz PRIMARY KEY);
