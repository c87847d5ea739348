package store

import (
	"time"

	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/tournament"
)

const selectTournaments = `SELECT code, game, rules, options, format, minutes, games, clock * 1000000, private, COALESCE(creator, ''),
	status, created, ends, grace_ends, version, (SELECT COUNT(*) FROM entrants WHERE tournament = code) FROM tournaments `

func tournamentFields(t *tournament.Tournament) []any {
	return []any{
		&t.Code, &t.Game.Name, &t.Game.Rules, &t.Game.Options, (*string)(&t.Format), &t.Minutes, &t.Games, (*int64)(&t.Clock), (*flag)(&t.Private), &t.Creator,
		(*string)(&t.Status), (*instant)(&t.Created), (*instant)(&t.Ends), (*instant)(&t.GraceEnds), &t.Version, &t.Entrants,
	}
}

func (r reader) Tournament(code string) (tournament.Tournament, error) {
	return one(r.in, tournamentFields, selectTournaments+`WHERE code = $1`, text(code))
}

func (r reader) OpenTournaments() ([]tournament.Tournament, error) {
	return all(r.in, tournamentFields, selectTournaments+`WHERE status <> 'over' ORDER BY created, code`)
}

func (r reader) PastTournaments(limit int) ([]tournament.Tournament, error) {
	return all(r.in, tournamentFields, selectTournaments+`
		WHERE status = 'over' AND private = 0 AND EXISTS (SELECT 1 FROM entrants WHERE tournament = code AND match_id <> '')
		ORDER BY ends DESC LIMIT $1`, limit)
}

func (r reader) CreatedBy(player string, openOnly bool) ([]string, error) {
	where := `WHERE creator = $1`
	if openOnly {
		where += ` AND status <> 'over'`
	}
	return all(r.in, itself[string], `SELECT code FROM tournaments `+where+` ORDER BY created, code`, player)
}

func (t tx) PutTournament(one tournament.Tournament) error {
	return t.do(`
		INSERT INTO tournaments (code, game, rules, options, format, minutes, games, clock, private, creator, status, created, ends, version)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, 1)
		ON CONFLICT (code) DO UPDATE SET status = $11, ends = $13, grace_ends = $14, version = tournaments.version + 1`,
		one.Code, one.Game.Name, one.Game.Rules, one.Game.Options, string(one.Format), one.Minutes, one.Games, int64(one.Clock/time.Millisecond),
		flag(one.Private), orNull(one.Creator), string(one.Status), millis(one.Created), millis(one.Ends), millis(one.GraceEnds))
}

func (t tx) StartGrace(ends time.Time) error {
	return t.do(`
		UPDATE tournaments SET grace_ends = $1, version = version + 1
		WHERE status <> 'over' AND status = 'running' AND format = 'league'`, millis(ends))
}

const selectEntrants = `SELECT e.tournament, e.number, COALESCE(e.player, ''), COALESCE(p.name, '` + account.DeletedName + `'),
	COALESCE(p.hidden, 0), e.removed, e.bot, e.state, e.since, e.match_id, e.table_code, e.results FROM entrants e LEFT JOIN players p ON p.id = e.player `

func entrantFields(e *tournament.Entrant) []any {
	return []any{
		&e.Tournament, &e.Number, &e.Player, &e.Name, (*flag)(&e.Hidden), (*flag)(&e.Removed), (*flag)(&e.Bot),
		(*string)(&e.State), (*instant)(&e.Since), &e.Match, &e.Table, asJSON[tournament.Results]{&e.Results},
	}
}

func (r reader) Entrants(code string) ([]tournament.Entrant, error) {
	return all(r.in, entrantFields, selectEntrants+`WHERE e.tournament = $1 ORDER BY e.number`, code)
}

func (r reader) Entrant(code string, number int) (tournament.Entrant, error) {
	return one(r.in, entrantFields, selectEntrants+`WHERE e.tournament = $1 AND e.number = $2`, code, number)
}

func (r reader) EntrantOf(code, player string) (tournament.Entrant, error) {
	return one(r.in, entrantFields, selectEntrants+`WHERE e.player = $2 AND e.tournament = $1`, code, player)
}

func (r reader) BlocksAmong(code string) ([][2]int, error) {
	return all(r.in, func(pair *[2]int) []any { return []any{&pair[0], &pair[1]} }, `
		SELECT a.number, b.number FROM entrants a
		JOIN blocks ON blocks.player = a.player
		JOIN entrants b ON b.player = blocks.blocked AND b.tournament = a.tournament
		WHERE a.tournament = $1`, code)
}

func (r reader) NextEntrant(code string) (int, error) {
	return one(r.in, itself[int], `SELECT COALESCE(MAX(number) + 1, 0) FROM entrants WHERE tournament = $1`, code)
}

func (r reader) Entries(player string, openOnly bool) ([]tournament.Entrant, error) {
	where := `WHERE e.player = $1`
	if openOnly {
		where += ` AND (SELECT status FROM tournaments WHERE code = e.tournament) <> 'over'`
	}
	return all(r.in, entrantFields, selectEntrants+where+` ORDER BY e.since`, player)
}

func (t tx) PutEntrant(e tournament.Entrant) error {
	err := t.do(`
		INSERT INTO entrants (tournament, number, player, bot, state, since, match_id, table_code, results, removed)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
		ON CONFLICT (tournament, number) DO UPDATE SET bot = $4, state = $5, since = $6, match_id = $7, table_code = $8, results = $9, removed = $10`,
		e.Tournament, e.Number, orNull(e.Player), flag(e.Bot), string(e.State), millis(e.Since), e.Match, e.Table,
		asJSON[tournament.Results]{&e.Results}, flag(e.Removed))
	if err != nil {
		return err
	}
	return t.touchTournament(e.Tournament)
}

func (t tx) DeleteEntrant(code string, number int) error {
	if err := t.do(`DELETE FROM entrants WHERE tournament = $1 AND number = $2`, code, number); err != nil {
		return err
	}
	return t.touchTournament(code)
}

func (t tx) touchTournament(code string) error {
	return t.do(`UPDATE tournaments SET version = version + 1 WHERE code = $1`, code)
}

func (t tx) MoveEntries(from, to string, limit int) (int, error) {
	created, err := t.in.exec(`
		UPDATE tournaments SET creator = $2 WHERE code IN (
			SELECT code FROM tournaments WHERE creator = $1 ORDER BY status = 'over' LIMIT $3)`, from, orNull(to), limit)
	if err != nil {
		return 0, err
	}
	entered, err := t.in.exec(`
		UPDATE entrants SET player = $2 WHERE player = $1 AND tournament IN (
			SELECT code FROM entrants JOIN tournaments ON code = tournament WHERE player = $1 ORDER BY status = 'over' LIMIT $3)`, from, orNull(to), limit)
	return int(created + entered), err
}
