-- +goose Up
-- The keys that have had a day's try, whoever they belong to now.
CREATE TABLE key_tries (
    day         TEXT COLLATE "C" NOT NULL REFERENCES days ON DELETE CASCADE,
    fingerprint TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (day, fingerprint)
);

INSERT INTO key_tries (day, fingerprint)
SELECT t.day, k.fingerprint FROM tries t JOIN player_keys k ON k.player = t.player WHERE t.day = (SELECT MAX(day) FROM days);

ALTER TABLE seats ADD COLUMN hand_moved BIGINT NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN linked BIGINT NOT NULL DEFAULT 0;

-- Until then, after an outage, nobody in a league forfeits.
ALTER TABLE tournaments ADD COLUMN grace_ends BIGINT NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN removed BIGINT NOT NULL DEFAULT 0;

-- The latest results leave out the tables that nobody played.
DROP INDEX matches_lately;
CREATE INDEX matches_lately ON matches (ended, id)
WHERE kind IN ('public', 'quick') AND status = 'over' AND ruling NOT IN ('no_move', 'too_long');
