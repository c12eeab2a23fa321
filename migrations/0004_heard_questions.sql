-- What the library looks a question up by, to tell whether a venue has heard it.
CREATE FUNCTION question_key(question jsonb) RETURNS text LANGUAGE sql IMMUTABLE
RETURN lower(btrim(question ->> 'prompt')) || coalesce(question -> 'media' ->> 'id', '');

CREATE INDEX ON session_questions USING hash (question_key(question));
