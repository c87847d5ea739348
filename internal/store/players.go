package store

import (
	"strings"

	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/text/names"
)

const selectPlayers = `SELECT id, name, name_key, created, prefs, hidden, retired, heir, muted_until, roster FROM players `

func playerFields(p *account.Player) []any {
	return []any{
		&p.ID, &p.Name, &p.NameKey, (*instant)(&p.Created), (*storedPrefs)(&p.Prefs), (*flag)(&p.Hidden), (*flag)(&p.Retired), &p.Heir,
		(*instant)(&p.MutedUntil), (*string)(&p.Roster),
	}
}

// storedPrefs reads what it can: damaged preferences must not lock their owner out.
type storedPrefs account.Prefs

func (p *storedPrefs) Scan(column any) error {
	_ = asJSON[storedPrefs]{p}.Scan(column)
	return nil
}

func (r reader) Player(id string) (account.Player, error) {
	return one(r.in, playerFields, selectPlayers+`WHERE id = $1`, text(id))
}

func (r reader) PlayerByKey(fingerprint string) (account.Player, error) {
	return one(r.in, playerFields, selectPlayers+`WHERE id = (SELECT player FROM player_keys WHERE fingerprint = $1)`, text(fingerprint))
}

func (r reader) PlayerByName(nameKey string) (account.Player, error) {
	return one(r.in, playerFields, selectPlayers+`WHERE name_key = $1 OR twin_key = $1`, text(nameKey))
}

func (r reader) FindPlayers(part string, limit int) ([]account.Player, error) {
	literal := strings.NewReplacer(`!`, `!!`, `%`, `!%`, `_`, `!_`).Replace(strings.ToLower(text(part)))
	return all(r.in, playerFields, selectPlayers+`
		WHERE retired = 0 AND (folded LIKE $1 ESCAPE '!'
		   OR id IN (SELECT player FROM player_keys WHERE lower(fingerprint) LIKE $1 ESCAPE '!'))
		ORDER BY created DESC, id DESC LIMIT $2`, "%"+literal+"%", limit)
}

func (r reader) Retired() ([]account.Player, error) {
	return all(r.in, playerFields, selectPlayers+`WHERE retired = 1`)
}

func (r reader) Keys(player string) ([]account.Key, error) {
	return all(r.in, func(k *account.Key) []any { return []any{&k.Fingerprint, &k.Player, (*instant)(&k.Added)} },
		`SELECT fingerprint, player, added FROM player_keys WHERE player = $1 ORDER BY added, fingerprint`, player)
}

func (r reader) Link(codeHash string) (account.Link, error) {
	return one(r.in, func(l *account.Link) []any { return []any{&l.CodeHash, &l.Player, (*instant)(&l.Expires)} },
		`SELECT code_hash, player, expires FROM links WHERE code_hash = $1`, text(codeHash))
}

func (t tx) PutPlayer(p account.Player) error {
	return t.do(`
		INSERT INTO players (id, name, name_key, folded, created, prefs, hidden, retired, heir, key_version, muted_until, roster)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)
		ON CONFLICT (id) DO UPDATE SET name = $2, name_key = $3, folded = $4, created = $5, prefs = $6, hidden = $7, retired = $8, heir = $9,
			muted_until = $11, roster = $12, twin_key = CASE players.name_key WHEN $3 THEN players.twin_key END`,
		p.ID, p.Name, text(p.NameKey), strings.ToLower(p.Name), millis(p.Created), asJSON[account.Prefs]{&p.Prefs}, flag(p.Hidden),
		flag(p.Retired), p.Heir, names.KeyVersion, millis(p.MutedUntil), string(p.Roster))
}

func (t tx) DeletePlayer(id string) error {
	return t.do(`DELETE FROM players WHERE id = $1`, id)
}

func (t tx) PutKey(k account.Key) error {
	return t.do(`
		INSERT INTO player_keys (fingerprint, player, added) VALUES ($1, $2, $3)
		ON CONFLICT (fingerprint) DO UPDATE SET player = $2, added = $3`, k.Fingerprint, k.Player, millis(k.Added))
}

func (t tx) DeleteKey(fingerprint string) error {
	return t.do(`DELETE FROM player_keys WHERE fingerprint = $1`, text(fingerprint))
}

func (t tx) PutLink(l account.Link) error {
	return t.do(`
		INSERT INTO links (player, code_hash, expires) VALUES ($1, $2, $3)
		ON CONFLICT (player) DO UPDATE SET code_hash = $2, expires = $3`, l.Player, text(l.CodeHash), millis(l.Expires))
}

func (t tx) DeleteLink(player string) error {
	return t.do(`DELETE FROM links WHERE player = $1`, player)
}
