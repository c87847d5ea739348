package store

import "arcade.example/arcade/internal/hall/account"

func (r reader) Namesakes(nameKey string) ([]account.Player, error) {
	return all(r.in, playerFields, selectPlayers+`WHERE (name_key = $1 OR twin_key = $1) AND retired = 0 ORDER BY id`, text(nameKey))
}

func (r reader) ListedPlayers() ([]account.Player, error) {
	return all(r.in, playerFields, selectPlayers+`WHERE roster = $1 AND retired = 0`, string(account.Listed))
}

func (r reader) HasHistory(player string) (bool, error) {
	return one(r.in, itself[bool], `
		SELECT EXISTS (SELECT 1 FROM tallies WHERE player = $1)
			OR EXISTS (SELECT 1 FROM seats WHERE player = $1)
			OR EXISTS (SELECT 1 FROM entrants WHERE player = $1)
			OR EXISTS (SELECT 1 FROM tournaments WHERE creator = $1)
			OR EXISTS (SELECT 1 FROM chat WHERE player = $1)`, player)
}

func (t tx) SetTwinKey(player, nameKey string) error {
	return t.do(`UPDATE players SET twin_key = $2 WHERE id = $1`, player, text(nameKey))
}
