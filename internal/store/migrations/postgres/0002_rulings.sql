-- +goose Up
-- What a finished match counted for. It is empty for those that ended under schema 1.
ALTER TABLE matches ADD COLUMN ruling TEXT NOT NULL DEFAULT '';
-- The house rules, as in 'dice=2 goal=50'.
ALTER TABLE matches ADD COLUMN options TEXT NOT NULL DEFAULT '';

ALTER TABLE seats ADD COLUMN host BIGINT NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN declined BIGINT NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN auto_only BIGINT NOT NULL DEFAULT 0;

-- The games played with one seat, and the best score in them.
ALTER TABLE tallies ADD COLUMN alone BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tallies ADD COLUMN best BIGINT NOT NULL DEFAULT 0;

-- A retired player has no keys. Their rows are going to heir, or away if heir is empty.
ALTER TABLE players ADD COLUMN retired BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN heir TEXT NOT NULL DEFAULT '';
CREATE INDEX players_retired ON players (id) WHERE retired = 1;
-- The version of the look-alike rules that made name_key.
ALTER TABLE players ADD COLUMN key_version BIGINT NOT NULL DEFAULT 1;
-- Today's key of a name whose name_key could not become that, because another player has it.
ALTER TABLE players ADD COLUMN twin_key TEXT;
CREATE INDEX players_by_twin_key ON players (twin_key) WHERE twin_key IS NOT NULL;

-- The same for all of one person's visits.
ALTER TABLE presence ADD COLUMN person TEXT NOT NULL DEFAULT '';
