package tui

import "time"

// resultStay is how long a tournament's match shows its result, before its player is free to be paired again.
const resultStay = 5 * time.Second

// inTournament says that the screen under this one is the tournament that the player has this match from.
func (g *game) inTournament() bool {
	if !g.view.InTournament || g.view.You < 0 || g.m.top() != g {
		return false
	}
	_, under := g.m.stack[len(g.m.stack)-2].(*tournamentPage)
	return under
}

// pauseOrPlayOn is settled at the result, since in a busy arena the tournament's own screen pairs its player at once.
func (g *game) pauseOrPlayOn(pause bool) {
	view := g.m.stack[len(g.m.stack)-2].(*tournamentPage).view
	if pause {
		g.m.ok(view.Pause())
	} else {
		// This also ends the pause that follows a loss on time.
		g.m.ok(view.Join(false))
	}
}

// returnAt is when the screen goes back to the tournament by itself, or zero. It waits while the player talks.
func (g *game) returnAt() time.Time {
	if !g.finished() || !g.inTournament() || g.m.dialog != nil {
		g.returns = time.Time{}
	} else if g.returns.IsZero() {
		g.returns = g.m.now().Add(resultStay)
	}
	return g.returns
}
