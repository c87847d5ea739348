package chat

import (
	"context"
	"slices"
	"time"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/pubsub"
)

// Erase takes back all that a player has said.
func (s *Service) Erase(player string) error {
	return s.deleteLines(func(tx *db.Tx) ([]string, error) {
		channels, err := db.Values[string](tx, `DELETE FROM chat WHERE player = $1 RETURNING channel`, player)
		if len(channels) > 0 {
			tx.MarkErasure()
		}
		return channels, err
	})
}

// deleteLines commits remove, and tells those who listen to the channels that it returns.
func (s *Service) deleteLines(remove func(*db.Tx) (channels []string, err error)) error {
	var channels []string
	err := s.DB.Update(func(tx *db.Tx) (err error) {
		channels, err = remove(tx)
		return err
	})
	slices.Sort(channels)
	for _, name := range slices.Compact(channels) {
		s.Bus.Publish(Channel(name).topic())
	}
	return err
}

// SweepTopic says that Sweep has something to do.
const SweepTopic pubsub.Topic = "chat-sweep"

const (
	sweepBatch = 200
	// sweepRest gathers lines into batches, and so is how long one may outstay its Life.
	sweepRest = time.Minute
)

// Sweep is the pubsub.Task that deletes old lines.
func (s *Service) Sweep(context.Context) (again time.Time, err error) {
	s.sweepPlanned.Store(false)
	stored, err := db.Value[db.Time](s.DB, `SELECT COALESCE(MIN(created), 0) FROM chat`)
	oldest := time.Time(stored)
	if err != nil || oldest.IsZero() {
		return again, err
	}
	now := s.Clock.Now()
	if wait := oldest.Add(Life).Sub(now); wait > 0 {
		s.Alarms.Set(SweepTopic, max(wait, sweepRest))
		s.sweepPlanned.Store(true)
		return again, nil
	}
	return now, s.deleteLines(func(tx *db.Tx) ([]string, error) {
		return db.Values[string](tx, `DELETE FROM chat WHERE id IN (SELECT id FROM chat WHERE created <= $1 LIMIT $2) RETURNING channel`,
			db.Millis(now.Add(-Life)), sweepBatch)
	})
}
