package chat

import (
	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/hall/account"
)

// Hooks is chat's part in what happens to a player.
func (s *Service) Hooks() account.Hooks { return hooks{service: s} }

type hooks struct {
	account.NoHooks
	service *Service
}

func (hooks) Merge(tx *db.Tx, from, into string) error {
	return tx.Exec(`UPDATE chat SET player = $2 WHERE player = $1`, from, into)
}

func (h hooks) Withdraw(_ *account.Caller, player string) error { return h.service.Erase(player) }

// Clear finds no line left: Merge has moved them, or Withdraw has erased them.
func (hooks) Clear(*db.Tx, account.Player) (more bool, err error) { return false, nil }

func (hooks) Export(r db.Reader, player string) ([]account.Section, error) {
	type placedLine struct {
		Line
		Where Channel `json:"channel"`
	}
	lines, err := db.All(r, lineFields, selectLines+`WHERE c.player = $1 ORDER BY c.id`, player)
	var placed []placedLine
	for _, line := range lines {
		placed = append(placed, placedLine{line, line.Channel})
	}
	return []account.Section{account.List("chat", placed)}, err
}
