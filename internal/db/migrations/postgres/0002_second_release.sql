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
CREATE INDEX presence_by_person ON presence (person);

ALTER TABLE players ADD COLUMN muted_until BIGINT NOT NULL DEFAULT 0;

-- The match that a run of rematches began with, and each seat's wins in the run so far.
ALTER TABLE matches ADD COLUMN first_match TEXT NOT NULL DEFAULT '';
ALTER TABLE seats ADD COLUMN earlier_wins BIGINT NOT NULL DEFAULT 0;
-- The rating after a rated match. Both are 0 for one that ended under schema 1.
ALTER TABLE seats ADD COLUMN rating BIGINT NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN rating_change BIGINT NOT NULL DEFAULT 0;
CREATE INDEX matches_lately ON matches (ended, id) WHERE kind IN ('public', 'quick') AND status = 'over';

-- Each pair has two rows, one from each side.
CREATE TABLE rivals (
    player TEXT COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    rival  TEXT COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    played BIGINT NOT NULL,
    wins   BIGINT NOT NULL,
    losses BIGINT NOT NULL,
    met    BIGINT NOT NULL,
    PRIMARY KEY (player, rival)
);
CREATE INDEX rivals_lately ON rivals (player, met);
CREATE INDEX rivals_by_rival ON rivals (rival);
-- winners is a JSON list of seats, each of one digit.
INSERT INTO rivals (player, rival, played, wins, losses, met)
SELECT a.player, b.player, COUNT(*),
    SUM(CASE WHEN m.winners LIKE '%' || a.seat || '%' AND m.winners NOT LIKE '%' || b.seat || '%' THEN 1 ELSE 0 END),
    SUM(CASE WHEN m.winners LIKE '%' || b.seat || '%' AND m.winners NOT LIKE '%' || a.seat || '%' THEN 1 ELSE 0 END),
    MAX(m.ended)
FROM matches m JOIN seats a ON a.match_id = m.id JOIN seats b ON b.match_id = m.id
WHERE m.status = 'over' AND m.kind <> 'solo' AND a.player <> b.player
GROUP BY a.player, b.player;

CREATE TABLE blocks (
    player  TEXT COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    blocked TEXT COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (player, blocked)
);
CREATE INDEX blocks_by_blocked ON blocks (blocked);

-- What a player has yet to be told. A declined table is gone, so match_id refers to nothing.
CREATE TABLE letters (
    player   TEXT COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    match_id TEXT COLLATE "C" NOT NULL,
    kind     TEXT NOT NULL,
    code     TEXT NOT NULL,
    game     TEXT NOT NULL,
    sender   TEXT COLLATE "C" REFERENCES players ON DELETE CASCADE,
    created  BIGINT NOT NULL,
    PRIMARY KEY (player, match_id)
);
CREATE INDEX letters_by_sender ON letters (sender) WHERE sender IS NOT NULL;

CREATE TABLE chat (
    id      BIGINT PRIMARY KEY,
    channel TEXT NOT NULL,
    player  TEXT COLLATE "C" REFERENCES players ON DELETE CASCADE,
    -- Empty for a player, whose name may change.
    name    TEXT NOT NULL,
    said    TEXT NOT NULL,
    created BIGINT NOT NULL
);
CREATE INDEX chat_by_channel ON chat (channel, id);
CREATE INDEX chat_by_player ON chat (player, id) WHERE player IS NOT NULL;
CREATE INDEX chat_by_age ON chat (created);

-- The date of a daily game, and when its seed becomes public.
ALTER TABLE matches ADD COLUMN daily TEXT NOT NULL DEFAULT '';
ALTER TABLE matches ADD COLUMN daily_closes BIGINT NOT NULL DEFAULT 0;
-- A seat's real decisions and what they gave up, for the trend of accuracy.
ALTER TABLE seats ADD COLUMN decisions BIGINT NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN cost DOUBLE PRECISION NOT NULL DEFAULT 0;

CREATE TABLE days (
    day    TEXT COLLATE "C" PRIMARY KEY,
    number BIGINT NOT NULL,
    game   TEXT NOT NULL,
    seed   TEXT NOT NULL,
    par    BIGINT NOT NULL,
    ends   BIGINT NOT NULL
);

CREATE TABLE tries (
    player   TEXT COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    day      TEXT COLLATE "C" NOT NULL REFERENCES days,
    match_id TEXT NOT NULL,
    started  BIGINT NOT NULL,
    ended    BIGINT NOT NULL,
    score    BIGINT NOT NULL,
    whole    BIGINT NOT NULL,
    bot      BIGINT NOT NULL,
    PRIMARY KEY (player, day)
);
CREATE INDEX tries_in_order ON tries (day, score DESC, ended, player) WHERE ended > 0;

-- Badges and personal bests, as JSON.
CREATE TABLE progress (
    player TEXT COLLATE "C" PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    record TEXT NOT NULL
);

-- The players whose matches from schema 1 are still to be read for badges, and how far that has come.
CREATE TABLE backlog (
    player     TEXT COLLATE "C" PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    ended      BIGINT NOT NULL,
    match_id   TEXT NOT NULL,
    win_streak BIGINT NOT NULL
);
INSERT INTO backlog (player, ended, match_id, win_streak) SELECT DISTINCT player, 0, '', 0 FROM tallies;

-- The code of the tournament that a match is part of.
ALTER TABLE matches ADD COLUMN tournament TEXT NOT NULL DEFAULT '';

CREATE TABLE tournaments (
    code    TEXT COLLATE "C" PRIMARY KEY,
    game    TEXT NOT NULL,
    rules   BIGINT NOT NULL,
    options TEXT NOT NULL,
    format  TEXT NOT NULL,
    minutes BIGINT NOT NULL,
    games   BIGINT NOT NULL,
    clock   BIGINT NOT NULL,
    private BIGINT NOT NULL,
    creator TEXT COLLATE "C" REFERENCES players ON DELETE SET NULL,
    status  TEXT NOT NULL,
    created BIGINT NOT NULL,
    ends    BIGINT NOT NULL,
    version BIGINT NOT NULL
);
CREATE INDEX tournaments_open ON tournaments (created, code) WHERE status <> 'over';
CREATE INDEX tournaments_past ON tournaments (ends) WHERE status = 'over' AND private = 0;
CREATE INDEX tournaments_by_creator ON tournaments (creator);

CREATE TABLE entrants (
    tournament TEXT COLLATE "C" NOT NULL REFERENCES tournaments,
    number     BIGINT NOT NULL,
    player     TEXT COLLATE "C" REFERENCES players ON DELETE SET NULL,
    bot        BIGINT NOT NULL,
    state      TEXT NOT NULL,
    since      BIGINT NOT NULL,
    match_id   TEXT NOT NULL,
    table_code TEXT NOT NULL,
    results    TEXT NOT NULL,
    PRIMARY KEY (tournament, number)
);
CREATE INDEX entrants_by_player ON entrants (player, tournament);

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
