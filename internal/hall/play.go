package hall

import (
	"errors"
	"slices"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/dice"
	"arcade.example/arcade/internal/controls"
)

// checkTurn refuses a seat that is not being asked the decision that it answers.
func (m *Match) checkTurn(seat, decision int) error {
	if err := m.checkSeated(seat); err != nil {
		return err
	}
	if decision != m.Play.Decision() || !m.asks(seat) {
		return refuse(StaleMove, "That decision is not open for you. Look at the position again.")
	}
	return nil
}

func (m *Match) checkSeated(seat int) error {
	switch {
	case seat < 0:
		return refuse(Forbidden, "You have no seat in this match.")
	case m.Status == Waiting:
		return refuse(StaleMove, "The match has not started yet.")
	case m.Status != Playing:
		return refuse(StaleMove, "The match is over.")
	case m.Play.Resigned(seat):
		return refuse(StaleMove, "You have resigned from this match.")
	}
	return nil
}

func (m *Match) choose(seat int, action engine.Action, now time.Time) error {
	if legal := m.Play.Position().Legal(seat); !slices.Contains(legal, action) {
		return refuse(IllegalMove, "Choose %s.", controls.Choices(m.Game.Info().Controls, legal))
	}
	m.Seats[seat].Choice, m.Seats[seat].Misses = action, 0
	return m.advance(now, false)
}

func (m *Match) cut(seat int, phrase string) (err error) {
	m.Play, err = m.Play.Cut(seat, phrase)
	switch {
	case errors.Is(err, dice.ErrPhrase):
		return refuse(IllegalMove, "A cut is 1 to %d printable ASCII characters.", dice.MaxPhrase)
	case errors.Is(err, engine.ErrNoCuts):
		return refuse(IllegalMove, "You have used your %d cuts in this match.", engine.MaxCuts)
	}
	return err
}

func (m *Match) resign(seat int, now time.Time) (err error) {
	asked := m.Play.Asked()
	if m.Play, err = m.Play.Resign(seat, false); err != nil {
		return err
	}
	m.Seats[seat].Choice = ""
	// A seat to which the turn has passed gets its whole time.
	if slices.ContainsFunc(m.Play.Asked(), func(s int) bool { return !slices.Contains(asked, s) }) {
		m.startClock(now)
	}
	return m.advance(now, false)
}

// timeOut moves for everyone who has let the deadline pass.
func (m *Match) timeOut(now time.Time) (err error) {
	late := slices.DeleteFunc(m.Play.Asked(), func(seat int) bool { return !m.asks(seat) || !m.Seats[seat].person() })
	resigned := false
	for _, seat := range late {
		m.Seats[seat].Misses++
		if _, over := m.Play.Position().Result(); over || m.Seats[seat].Misses < MaxMisses {
			continue
		}
		if m.Play, err = m.Play.Resign(seat, true); err != nil {
			return err
		}
		resigned = true
	}
	m.startClock(now)
	// If a resignation passed the turn on, the next seat is not late.
	return m.advance(now, !resigned || m.Game.Info().Simultaneous)
}

// advance plays every decision that needs no more answers from people. With
// forced, the clock answers the first one for those who have not.
func (m *Match) advance(now time.Time, forced bool) (err error) {
	for {
		position := m.Play.Position()
		if winners, over := position.Result(); over {
			m.finish(winners, now)
			return nil
		}
		var moves []engine.Move
		for _, i := range m.Play.Asked() {
			move := engine.Move{Seat: i, Action: m.Seats[i].Choice}
			switch level := m.Seats[i].Level; {
			case level != "":
				move.Action = engine.Choose(position, i, level)
			case move.Action == "" && forced:
				move.Action, move.Timeout = engine.Safest(position, i), true
			case move.Action == "":
				return nil
			}
			moves = append(moves, move)
		}
		if m.Play, err = m.Play.Play(moves...); err != nil {
			return err
		}
		m.clearChoices()
		m.startClock(now)
		forced = false
	}
}

func (m *Match) clearChoices() {
	for i := range m.Seats {
		m.Seats[i].Choice = ""
	}
}

func (m *Match) startClock(now time.Time) {
	if m.Clock > 0 {
		m.Deadline = now.Add(m.Clock)
	}
}

func (m *Match) finish(winners []int, now time.Time) {
	m.clearChoices()
	m.Status, m.Ended, m.Deadline = Over, now, time.Time{}
	m.Scores, m.Winners = m.Play.Position().Scores(), winners
	for _, step := range m.steps() {
		if step.Action == engine.Resign {
			m.Resignations = append(m.Resignations, step)
		}
	}
	if m.Kind != Solo && !m.hasPlayer() {
		m.Deadline = now.Add(guestTableStay)
	}
}
