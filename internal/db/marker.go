package db

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"os"
)

// The marker file says how the last server left the database, so that a start
// reads all of the database only when something may have happened to it.
const (
	// stoppedNote has the database's stamp after a stop at which nothing was amiss.
	stoppedNote = "stopped %s\n"
	// runningNote has the last seal that reached the database's file.
	runningNote = "running %d\n"
)

const damageRemedy = "restore a backup with arcade restore --force"

// stampOf changes whenever a file is written. It is empty for a missing file.
func stampOf(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%d %d", info.Size(), info.ModTime().UnixNano())
}

func markStopped(path string) error {
	return os.WriteFile(path+markerSuffix, fmt.Appendf(nil, stoppedNote, stampOf(path)), 0o600)
}

func markRunning(path string, seal int) error {
	return os.WriteFile(path+markerSuffix, fmt.Appendf(nil, runningNote, seal), 0o600)
}

// readSeal returns the number that the writer raises before each of its
// checkpoints. An earlier copy of the database has a lower one.
func readSeal(ctx context.Context, db *sql.DB) (seal int, err error) {
	err = db.QueryRowContext(ctx, `PRAGMA user_version`).Scan(&seal)
	return seal, err
}

// verifyDatabase refuses a database that is damaged, or is older than the one
// that the last server had. It trusts one that is just as a clean stop left it.
func verifyDatabase(ctx context.Context, path string, log *slog.Logger) error {
	note, _ := os.ReadFile(path + markerSuffix) // with no note, nothing is trusted
	if string(note) == fmt.Sprintf(stoppedNote, stampOf(path)) && !exists(path+logSuffix) {
		return nil
	}
	var lastSeal int
	_, _ = fmt.Sscanf(string(note), runningNote, &lastSeal) // any other note leaves it 0
	log.Info("checking the database, which is not as a clean stop of this release left it", "file", path)
	return withSQLite(path, func(db *sql.DB) error {
		var verdict string
		if err := db.QueryRowContext(ctx, `PRAGMA integrity_check(1)`).Scan(&verdict); err != nil {
			return err
		}
		if verdict != "ok" {
			return fmt.Errorf("the database is damaged (%s); %s", verdict, damageRemedy)
		}
		seal, err := readSeal(ctx, db)
		if err == nil && seal < lastSeal {
			return fmt.Errorf("the database was overwritten with an earlier copy while its server ran; %s, "+
				"or delete %s to go on from that copy", damageRemedy, path+markerSuffix)
		}
		return err
	})
}
