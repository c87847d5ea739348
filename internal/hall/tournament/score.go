package tournament

// Results is an entrant's. It is stored as this JSON, so a field's name never changes.
type Results struct {
	Played int `json:"played"`
	Wins   int `json:"wins"`
	Points int `json:"points"`
	// Forfeits counts the games lost by absence, and WonByForfeit those that the opponent forfeited or resigned.
	Forfeits     int `json:"forfeits,omitempty"`
	Resigned     int `json:"resigned,omitempty"`
	WonByForfeit int `json:"won_by_forfeit,omitempty"`
	// ByHand says that a person has made one of their moves.
	ByHand bool `json:"by_hand,omitempty"`
	// Streak counts outright wins in a row, and Firsts the matches in the first seat.
	Streak int `json:"streak,omitempty"`
	Firsts int `json:"firsts,omitempty"`
	// Last is one more than the number of the last opponent.
	Last int `json:"last,omitempty"`
	// Met counts a league's games against each other entrant, by number.
	Met map[int]int `json:"met,omitempty"`
	Samples
}

// ending is how a game ended for one of its two players.
type ending int

const (
	lost ending = iota
	won
	sharedWin
	wonByForfeit
	forfeited
	resigned
)

// outcome is one game, or a run of forfeits, for one of its two players.
type outcome struct {
	opponent int
	games    int
	ending   ending
	first    bool
	byHand   bool
	// void says that the game was never played. An arena gives nothing for it.
	void bool
	// sample is nil for a game that says nothing of the player's skill.
	sample *sample
}

// onFire is the number of wins in a row after which an arena's points are doubled.
const onFire = 2

func (r *Results) add(o outcome, format Format) {
	r.Last = o.opponent + 1
	r.ByHand = r.ByHand || o.byHand
	switch o.ending {
	case forfeited:
		r.Forfeits += o.games
	case resigned:
		r.Resigned += o.games
	}
	if format == Arena && o.void {
		if o.ending != wonByForfeit {
			r.Streak = 0
		}
		return
	}
	r.Played += o.games
	if o.first {
		r.Firsts++
	}
	r.addPoints(o, format)
	if format == Arena {
		return
	}
	if r.Met == nil {
		r.Met = map[int]int{}
	}
	r.Met[o.opponent] += o.games
	if o.sample != nil {
		r.addSample(*o.sample, o.opponent, o.games)
	}
}

func (r *Results) addPoints(o outcome, format Format) {
	points := o.games
	if format == Arena && r.Streak >= onFire {
		points *= 2
	}
	switch o.ending {
	case won, wonByForfeit:
		r.Wins += o.games
		r.Points += 2 * points
		r.Streak += o.games
	case sharedWin:
		r.Wins += o.games
		r.Points += points
		r.Streak = 0
	default:
		r.Streak = 0
	}
	if o.ending == wonByForfeit {
		r.WonByForfeit += o.games
	}
}
