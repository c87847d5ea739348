package hall

import "arcade.example/arcade/internal/hall/table"

// Tables is for the tests that arrange a match, as a tournament does.
func (h *Hall) Tables() *table.Service { return h.tables }
