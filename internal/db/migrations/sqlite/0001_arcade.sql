-- Times are milliseconds since 1970, and 0 for none. Flags are 0 or 1.

-- +goose Up
CREATE TABLE players (
    id       TEXT PRIMARY KEY,
    name     TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    -- The name in lower case, which the two databases would work out differently.
    folded   TEXT NOT NULL,
    created  INTEGER NOT NULL,
    prefs    TEXT NOT NULL,
    hidden   INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX players_by_age ON players (created, id);

CREATE TABLE player_keys (
    fingerprint TEXT PRIMARY KEY,
    player      TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    added       INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX keys_by_player ON player_keys (player);

CREATE TABLE links (
    player    TEXT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    code_hash TEXT NOT NULL UNIQUE,
    expires   INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- A move changes only version, deadline, pending and log.
CREATE TABLE matches (
    id       TEXT PRIMARY KEY,
    code     TEXT,
    game     TEXT NOT NULL,
    rules    INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    status   TEXT NOT NULL,
    clock    INTEGER NOT NULL,
    created  INTEGER NOT NULL,
    ended    INTEGER NOT NULL,
    scores   TEXT NOT NULL,
    winners  TEXT NOT NULL,
    previous TEXT NOT NULL,
    rematch  TEXT NOT NULL,
    seed     TEXT NOT NULL,
    version  INTEGER NOT NULL,
    deadline INTEGER NOT NULL,
    pending  TEXT NOT NULL,
    log      TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX matches_by_code ON matches (code) WHERE code IS NOT NULL;
CREATE INDEX matches_by_deadline ON matches (deadline, id) WHERE deadline > 0;
CREATE INDEX matches_in_lobby ON matches (status, created, id) WHERE kind IN ('public', 'quick') AND status <> 'over';

CREATE TABLE seats (
    match_id TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat     INTEGER NOT NULL,
    player   TEXT REFERENCES players,
    guest    TEXT NOT NULL,
    level    TEXT NOT NULL,
    -- Empty for a player, whose name may change.
    name     TEXT NOT NULL,
    bot      INTEGER NOT NULL,
    by_hand  INTEGER NOT NULL,
    coached  INTEGER NOT NULL,
    invited  INTEGER NOT NULL,
    -- NULL until the match is over. Kept here so that a history is one range of an index.
    ended    INTEGER,
    PRIMARY KEY (match_id, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player, ended, match_id) WHERE player IS NOT NULL;

CREATE TABLE tallies (
    player    TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    game      TEXT NOT NULL,
    bot       INTEGER NOT NULL,
    scope     TEXT NOT NULL,
    played    INTEGER NOT NULL,
    wins      INTEGER NOT NULL,
    conceded  INTEGER NOT NULL,
    rated     INTEGER NOT NULL,
    judged    INTEGER NOT NULL,
    decisions INTEGER NOT NULL,
    cost      REAL NOT NULL,
    PRIMARY KEY (player, game, bot, scope)
) STRICT, WITHOUT ROWID;

CREATE TABLE ratings (
    player     TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    game       TEXT NOT NULL,
    bot        INTEGER NOT NULL,
    value      REAL NOT NULL,
    deviation  REAL NOT NULL,
    volatility REAL NOT NULL,
    updated    INTEGER NOT NULL,
    PRIMARY KEY (player, game, bot)
) STRICT, WITHOUT ROWID;

CREATE TABLE standings (
    player TEXT NOT NULL REFERENCES players,
    board  TEXT NOT NULL,
    score  INTEGER NOT NULL,
    played INTEGER NOT NULL,
    wins   INTEGER NOT NULL,
    PRIMARY KEY (player, board)
) STRICT, WITHOUT ROWID;
CREATE INDEX standings_in_order ON standings (board, score DESC, played, player, wins);

-- How many standings have each score, so that a rank need not count players.
CREATE TABLE score_counts (
    board   TEXT NOT NULL,
    score   INTEGER NOT NULL,
    players INTEGER NOT NULL,
    PRIMARY KEY (board, score)
) STRICT, WITHOUT ROWID;

CREATE TABLE pairs (
    a     TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    b     TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    day   TEXT NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (a, b)
) STRICT, WITHOUT ROWID;
CREATE INDEX pairs_by_second ON pairs (b);

CREATE TABLE bans (
    kind    TEXT NOT NULL,
    target  TEXT NOT NULL,
    name    TEXT NOT NULL,
    reason  TEXT NOT NULL,
    created INTEGER NOT NULL,
    expires INTEGER NOT NULL,
    PRIMARY KEY (kind, target)
) STRICT, WITHOUT ROWID;

CREATE TABLE audit (
    id      INTEGER PRIMARY KEY,
    created INTEGER NOT NULL,
    admin   TEXT NOT NULL,
    action  TEXT NOT NULL,
    target  TEXT NOT NULL,
    name    TEXT NOT NULL,
    detail  TEXT NOT NULL
) STRICT;

-- One row: when the clocks last ran.
CREATE TABLE pulse (
    id    INTEGER PRIMARY KEY CHECK (id = 1),
    noted INTEGER NOT NULL
) STRICT;
