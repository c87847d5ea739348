package store

import (
	"strings"

	"arcade.example/arcade/internal/hall"
)

const selectPlayers = `SELECT id, name, name_key, created, prefs, hidden FROM players `

func playerFields(p *hall.Player) []any {
	return []any{&p.ID, &p.Name, &p.NameKey, (*instant)(&p.Created), asJSON[hall.Prefs]{&p.Prefs}, (*flag)(&p.Hidden)}
}

func (r reader) Player(id string) (hall.Player, error) {
	return one(r.in, playerFields, selectPlayers+`WHERE id = $1`, text(id))
}

func (r reader) PlayerByKey(fingerprint string) (hall.Player, error) {
	return one(r.in, playerFields, selectPlayers+`WHERE id = (SELECT player FROM player_keys WHERE fingerprint = $1)`, text(fingerprint))
}

func (r reader) PlayerByName(nameKey string) (hall.Player, error) {
	return one(r.in, playerFields, selectPlayers+`WHERE name_key = $1`, text(nameKey))
}

func (r reader) FindPlayers(part string, limit int) ([]hall.Player, error) {
	literal := strings.NewReplacer(`!`, `!!`, `%`, `!%`, `_`, `!_`).Replace(strings.ToLower(text(part)))
	return all(r.in, playerFields, selectPlayers+`
		WHERE folded LIKE $1 ESCAPE '!'
		   OR id IN (SELECT player FROM player_keys WHERE lower(fingerprint) LIKE $1 ESCAPE '!')
		ORDER BY created DESC, id DESC LIMIT $2`, "%"+literal+"%", limit)
}

func (r reader) Keys(player string) ([]hall.Key, error) {
	return all(r.in, func(k *hall.Key) []any { return []any{&k.Fingerprint, &k.Player, (*instant)(&k.Added)} },
		`SELECT fingerprint, player, added FROM player_keys WHERE player = $1 ORDER BY added, fingerprint`, player)
}

func (r reader) Link(codeHash string) (hall.Link, error) {
	return one(r.in, func(l *hall.Link) []any { return []any{&l.CodeHash, &l.Player, (*instant)(&l.Expires)} },
		`SELECT code_hash, player, expires FROM links WHERE code_hash = $1`, text(codeHash))
}

func (t tx) PutPlayer(p hall.Player) error {
	return t.do(`
		INSERT INTO players (id, name, name_key, folded, created, prefs, hidden) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (id) DO UPDATE SET name = $2, name_key = $3, folded = $4, created = $5, prefs = $6, hidden = $7`,
		p.ID, p.Name, text(p.NameKey), strings.ToLower(p.Name), millis(p.Created), asJSON[hall.Prefs]{&p.Prefs}, flag(p.Hidden))
}

func (t tx) DeletePlayer(id string) error {
	if err := t.DeleteStandings(id); err != nil {
		return err
	}
	return t.do(`DELETE FROM players WHERE id = $1`, id)
}

func (t tx) PutKey(k hall.Key) error {
	return t.do(`
		INSERT INTO player_keys (fingerprint, player, added) VALUES ($1, $2, $3)
		ON CONFLICT (fingerprint) DO UPDATE SET player = $2, added = $3`, k.Fingerprint, k.Player, millis(k.Added))
}

func (t tx) DeleteKey(fingerprint string) error {
	return t.do(`DELETE FROM player_keys WHERE fingerprint = $1`, text(fingerprint))
}

func (t tx) PutLink(l hall.Link) error {
	return t.do(`
		INSERT INTO links (player, code_hash, expires) VALUES ($1, $2, $3)
		ON CONFLICT (player) DO UPDATE SET code_hash = $2, expires = $3`, l.Player, text(l.CodeHash), millis(l.Expires))
}

func (t tx) DeleteLink(player string) error {
	return t.do(`DELETE FROM links WHERE player = $1`, player)
}
