package admin

import (
	"cmp"
	"context"
	"slices"
	"time"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/table"
	"arcade.example/arcade/internal/hall/table/stored"
)

const (
	// pruneBatch is how many matches one transaction looks at.
	pruneBatch = 50
	// pruneEvery is the time between two runs of a Pruner.
	pruneEvery = time.Hour
	// maxStep is the most that the time moves between two calls, unless the system's clock was set.
	maxStep = time.Minute
)

// Prune deletes the bots' matches that are older than age, or else than the host's setting. It returns
// the time before which they ended, which is zero with neither. Tallies, ratings and boards keep their results.
func (a *Admin) Prune(age time.Duration) (pruned int, before time.Time, err error) {
	age = cmp.Or(age, a.service.keepBotMatches)
	if age == 0 {
		return 0, before, nil
	}
	before = a.Now().Add(-age)
	if err := a.Note("prune", "before "+before.Format("2006-01-02 15:04 UTC")); err != nil {
		return 0, before, err
	}
	pruned, err = a.service.prune(a.Caller, &match.Ending{}, before)
	return pruned, before, a.Report(err)
}

// prune deletes the bots' matches that ended between after and before. It moves after past each batch that it has done.
func (s *Service) prune(payer *account.Caller, after *match.Ending, before time.Time) (pruned int, err error) {
	for {
		endings, err := stored.Endings(payer.DB, *after, before, pruneBatch)
		if len(endings) == 0 {
			return pruned, err
		}
		last := endings[len(endings)-1]
		deleted, err := s.pruneBetween(payer, endings[0], last)
		if err != nil {
			return pruned, err
		}
		*after = last
		pruned += deleted
		if err := payer.Meter.AwaitTurn(); err != nil {
			return pruned, err
		}
	}
}

func (s *Service) pruneBetween(payer *account.Caller, first, last match.Ending) (count int, err error) {
	headers, err := s.tables.Stored.HeadersBetween(payer.DB, first, last)
	headers = slices.DeleteFunc(headers, isKept)
	if err != nil || len(headers) == 0 {
		return 0, err
	}
	defer s.Bus.Publish(table.LobbyTopic)
	err = payer.DB.Update(func(tx *db.Tx) error {
		for _, h := range headers {
			deleted, err := stored.DeleteFinished(tx, h.ID)
			if err != nil {
				return err
			}
			if deleted {
				count++
			}
		}
		return nil
	})
	return count, err
}

// isKept spares a daily, which its day's board refers to, and any match that a person had a hand in.
func isKept(h match.Header) bool {
	return h.Daily != "" || slices.ContainsFunc(h.Seats, func(s match.Seat) bool { return s.Person() && (!s.Bot || s.ByHand) })
}

// Pruner prunes in the background.
type Pruner struct {
	*Service
	// after is how far earlier runs came, so that the matches which stay are read once.
	after match.Ending
	// seen is the time of the last call, which comes every second, and next that of the next run.
	seen, next time.Time
}

// Run is the pubsub.Task.
func (p *Pruner) Run(ctx context.Context) (time.Time, error) {
	now := p.Now()
	// What is deleted cannot come back, so after a start or a jump, wait to see whether the time is right.
	if p.seen.IsZero() {
		p.next = now.Add(min(p.keepBotMatches, pruneEvery))
	} else if now.Sub(p.seen).Abs() > maxStep {
		p.next = now.Add(pruneEvery)
	}
	p.seen = now
	if now.Before(p.next) {
		return p.next, nil
	}
	pruned, err := p.prune(p.Background(ctx), &p.after, now.Add(-p.keepBotMatches))
	p.seen = p.Now()
	if pruned > 0 {
		p.Log.Info("pruned old matches of bots", "matches", pruned)
	}
	if err == nil {
		p.next = now.Add(min(p.keepBotMatches, pruneEvery))
	}
	return p.next, err
}
