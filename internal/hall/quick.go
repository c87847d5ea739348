package hall

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"arcade.example/arcade/engine"
)

// settlingIn is how long a new table is trusted to have its player,
// whose presence may not have reached this node yet.
const settlingIn = 5 * time.Second

// Quick sits down with whoever waits for a two-seat match, or else waits. After
// QuickPatience a face offers Handle.FillWithComputers.
func (v *Visit) Quick(game engine.Game) (handle *Handle, err error) {
	for range maxConflicts {
		// The seat may go to someone else first.
		if handle, err = v.quick(game); CodeOf(err) != TableFull && !errors.Is(err, ErrMissing) {
			break
		}
	}
	return handle, v.hall.safe(err)
}

func (v *Visit) quick(game engine.Game) (*Handle, error) {
	h, me := v.hall, v.owner()
	// pick prefers the visitor's own table, then a person for a person or a bot for a bot, then the oldest.
	pick := func(tables []Header) string {
		tables = slices.DeleteFunc(tables, func(m Header) bool {
			return m.Game.Info().ID() != game.Info().ID() || m.Status != Waiting || len(m.Seats) != 2 || m.Clock > fastClock ||
				!slices.ContainsFunc(m.Seats, Seat.free) || m.Kind != Quick && m.seatOf(me) >= 0
		})
		if len(tables) == 0 {
			return ""
		}
		alike := func(m Header) bool { return slices.ContainsFunc(m.Seats, func(s Seat) bool { return s.Bot }) == v.bot }
		return slices.MinFunc(tables, func(a, b Header) int {
			return cmp.Or(trueFirst(a.seatOf(me) >= 0, b.seatOf(me) >= 0), trueFirst(alike(a), alike(b)))
		}).ID
	}
	attended, err := h.attendedTables()
	if err != nil {
		return nil, err
	}
	// A server that died has left the visitor's own table unattended.
	mine, err := v.unfinished()
	if err != nil {
		return nil, err
	}
	if id := pick(append(mine, attended...)); id != "" {
		return v.join(id)
	}
	m, err := h.newMatch(game, Quick, 2, DefaultClock)
	if err != nil {
		return nil, err
	}
	return v.openTable(func(tx Tx, seat Seat) (*Match, string, error) {
		justOpened, err := tx.QuickTables(game.Info().Name, h.now().Add(-settlingIn))
		if id := pick(justOpened); err != nil || id != "" {
			return nil, id, err
		}
		return m, "", h.addTable(tx, m, seat)
	})
}
