package hall

import (
	"fmt"
	"slices"
	"time"
)

// Ruling says what a finished match counts for, besides its players' own
// records, where every match counts. It is empty for a match that ended before
// rulings were kept, and for a guest's against the computer.
type Ruling string

// The first four count on the boards, and only the first changes ratings.
const (
	RuledRated Ruling = "rated"
	// RuledUnrated is a match that is not between two people.
	RuledUnrated      Ruling = "unrated"
	RuledGuest        Ruling = "guest"
	RuledPersonAndBot Ruling = "person_and_bot"

	RuledCoached    Ruling = "coached"
	RuledHouseRules Ruling = "house_rules"
	RuledNoMove     Ruling = "no_move"
	RuledPairLimit  Ruling = "pair_limit"
)

// rule decides what a match that has just ended counts for. One that would
// count uses up one of the day's matches for each pair in it.
func rule(tx Tx, m *Match) (Ruling, error) {
	if m.coached() {
		return RuledCoached, nil
	}
	if m.Game.Info().HouseRules() != nil {
		return RuledHouseRules, nil
	}
	for i, seat := range m.Seats {
		if m.Kind != Solo && seat.person() && (seat.AutoOnly || !m.hasMoved(i)) {
			return RuledNoMove, nil
		}
	}
	most := 0
	for _, pair := range m.pairs() {
		games, err := tx.AddPair(pair)
		if err != nil {
			return "", err
		}
		most = max(most, games)
	}
	switch a, b := m.Seats[0], m.Seats[1]; {
	case most > MaxPerPair:
		return RuledPairLimit, nil
	case len(m.Seats) > 2 || !a.person() || !b.person():
		return RuledUnrated, nil
	case a.Player == "" || b.Player == "":
		return RuledGuest, nil
	case m.playedByBot(0) != m.playedByBot(1), m.playedByBot(0) && (a.ByHand || b.ByHand):
		// A seat that a person began is rated only as a person's: as a bot's, it could only ever win.
		return RuledPersonAndBot, nil
	}
	return RuledRated, nil
}

func (h *Header) pairs() (pairs []Pair) {
	for i, a := range h.Seats {
		for j, b := range h.Seats {
			pair := Pair{A: a.Player, B: b.Player, Day: day(h.Ended), Games: 1}
			if b.Player == "" {
				pair.B = a.Player
			}
			if a.Player != "" && b.person() && (b.Player == "" || i < j) && !slices.Contains(pairs, pair) {
				pairs = append(pairs, pair)
			}
		}
	}
	return pairs
}

func day(t time.Time) string { return t.UTC().Format(time.DateOnly) }

// playedByBot says whose result a seat's is. Handing a seat to a program
// neither wins among people nor dodges a loss among them.
func (h *Header) playedByBot(seat int) bool {
	s := h.Seats[seat]
	return s.Bot && (!s.ByHand || slices.Contains(h.Winners, seat))
}

func (h *Header) countsOnBoards() bool {
	return slices.Contains([]Ruling{RuledRated, RuledUnrated, RuledGuest, RuledPersonAndBot}, h.Ruling)
}

// reviewable says that perfect play is known for the match.
func (h *Header) reviewable() bool { return len(h.Seats) == 2 && !h.Game.Info().Unsolved }

// countsForAccuracy leaves out a match that was given up, whose few easy
// decisions would beat anyone's whole games.
func (h *Header) countsForAccuracy() bool {
	return h.countsOnBoards() && h.reviewable() && len(h.Resignations) == 0
}

// rulingNote tells the players what their match did not count for, if anything.
func (h *Header) rulingNote() string {
	switch h.Ruling {
	case RuledCoached:
		return "A coached match counts on no board."
	case RuledHouseRules:
		return "A match under house rules counts on no board and is unrated."
	case RuledNoMove:
		return "Somebody never made a move, so this counts on no board and is unrated."
	case RuledPairLimit:
		return fmt.Sprintf("Only %d matches a day between the same players count, so this is on no board and is unrated.", MaxPerPair)
	case RuledGuest:
		return "A match with a guest is unrated."
	case RuledPersonAndBot:
		return "A match between a person and a bot is unrated."
	}
	if h.countsOnBoards() && h.reviewable() && !h.countsForAccuracy() {
		return "A resigned match does not count for accuracy."
	}
	return ""
}
