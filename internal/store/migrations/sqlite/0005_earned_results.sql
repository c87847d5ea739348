-- +goose Up
-- The keys that have had a day's try, whoever they belong to now.
CREATE TABLE key_tries (
    day         TEXT NOT NULL REFERENCES days ON DELETE CASCADE,
    fingerprint TEXT NOT NULL,
    PRIMARY KEY (day, fingerprint)
) STRICT, WITHOUT ROWID;
