-- +goose Up
-- 'listed' while a roster has the player, and 'former' afterwards.
ALTER TABLE players ADD COLUMN roster TEXT NOT NULL DEFAULT '';
CREATE INDEX players_in_order ON players (folded, id);
CREATE INDEX matches_by_end ON matches (ended, id) WHERE status = 'over';

-- fingerprint is the key that used the invitation, and gets in for as long as the row stays.
CREATE TABLE invites (
    id          TEXT COLLATE "C" PRIMARY KEY,
    code_hash   TEXT NOT NULL UNIQUE,
    name        TEXT NOT NULL,
    created     BIGINT NOT NULL,
    expires     BIGINT NOT NULL,
    used        BIGINT NOT NULL,
    fingerprint TEXT COLLATE "C" UNIQUE REFERENCES player_keys ON DELETE CASCADE
);

-- At most one row: an admin's message of the day, which stands in for the setting's.
CREATE TABLE motd (
    id      BIGINT PRIMARY KEY CHECK (id = 1),
    message TEXT NOT NULL
);

CREATE TABLE seasons (
    number  BIGINT PRIMARY KEY,
    name    TEXT NOT NULL,
    started BIGINT NOT NULL
);
-- In a season's tally, the last rating in that season that was not provisional, or 0.
ALTER TABLE tallies ADD COLUMN rating BIGINT NOT NULL DEFAULT 0;
