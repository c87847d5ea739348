package db

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"sync/atomic"
	"syscall"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

const (
	// watchEvery is how soon a lost file is noticed between commits.
	watchEvery = time.Second
	// quietLooks is how many such times pass with no commit before the arcade counts as quiet.
	quietLooks = 5
)

var (
	errFileGone    = errors.New("was removed, moved or replaced")
	errFileEmptied = errors.New("was emptied or overwritten")
	errFileDamaged = errors.New("was found to be damaged")
)

// fileWatch notices when the files that SQLite has open are no longer the ones
// that the next start would read. SQLite itself would go on committing to
// them. A nil fileWatch, for a database in memory, never notices anything.
type fileWatch struct {
	log           *slog.Logger
	path, walPath string
	// The database itself is never opened here: closing it would drop SQLite's locks.
	wal           *os.File
	info, walInfo fs.FileInfo
	loss          atomic.Pointer[error]
	// stamp is the database's, after the last write that is accounted for.
	stamp atomic.Pointer[string]

	// The rest is the writer's alone. seal is the last that it wrote: see readSeal.
	seal int
	// doubted says that something else has written to the database.
	doubted bool
}

// watchFiles starts from a database that SQLite has open.
func watchFiles(path string, seal int, log *slog.Logger) (*fileWatch, error) {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil, err
	}
	w := &fileWatch{log: log, path: path, walPath: target + logSuffix, seal: seal}
	w.restamp()
	if w.info, err = os.Stat(path); err != nil {
		return nil, err
	}
	if w.walInfo, err = os.Stat(w.walPath); err != nil {
		return nil, err
	}
	w.wal, err = os.Open(w.walPath)
	return w, err
}

func (w *fileWatch) restamp() { w.stamp.Store(new(stampOf(w.path))) }

// touched says that the database has been written since restamp.
func (w *fileWatch) touched() bool { return w != nil && *w.stamp.Load() != stampOf(w.path) }

// lost returns the loss that check has found, if any. A loss lasts until the next start.
func (w *fileWatch) lost() error {
	if w == nil || w.loss.Load() == nil {
		return nil
	}
	return *w.loss.Load()
}

// check looks at the files now.
func (w *fileWatch) check() error {
	if w == nil {
		return nil
	}
	if err := w.lost(); err != nil {
		return err
	}
	err := w.compare()
	if errors.Is(err, errFileGone) || errors.Is(err, errFileEmptied) {
		return w.declare(err)
	}
	return err
}

// explain turns damage, or a read that fell off the end of the log, into a loss.
// An empty log alone proves nothing, since a checkpoint may leave one.
func (w *fileWatch) explain(err error) error {
	if w == nil {
		return err
	}
	if isDamage(err) {
		return w.declare(fmt.Errorf("%s %w (%s)", w.path, errFileDamaged, err.Error()))
	}
	if failure, ok := errors.AsType[*sqlite.Error](err); ok && failure.Code() == sqlite3.SQLITE_IOERR_SHORT_READ {
		return w.declare(fmt.Errorf("%s %w", w.walPath, errFileEmptied))
	}
	return err
}

func (w *fileWatch) declare(loss error) error {
	loss = fmt.Errorf("%w under the running server, so all play is refused: %s", loss, w.remedy(loss))
	if w.loss.CompareAndSwap(nil, &loss) {
		w.log.Error("the database is lost", "error", loss)
	}
	return loss
}

func (w *fileWatch) compare() error {
	info, err := statSame(w.path, w.info)
	if err != nil {
		return err
	}
	if info.Size() < smallestDatabase {
		return fmt.Errorf("%s %w", w.path, errFileEmptied)
	}
	if _, err := statSame(w.walPath, w.walInfo); err != nil {
		return err
	}
	// A checkpoint may empty the log, but then the next commit starts it with a header.
	var magic [4]byte
	if n, _ := w.wal.ReadAt(magic[:], 0); n == len(magic) && magic == [4]byte{} {
		// Otherwise closing would copy the gap's zeros over the database's older pages.
		_ = os.Truncate(w.walPath, 0)
		return fmt.Errorf("%s %w", w.walPath, errFileEmptied)
	}
	return nil
}

func statSame(path string, was fs.FileInfo) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || err == nil && !os.SameFile(info, was) {
		return nil, fmt.Errorf("%s %w", path, errFileGone)
	}
	return info, err
}

func (w *fileWatch) remedy(loss error) string {
	if !errors.Is(loss, errFileGone) {
		return "stop the server and " + damageRemedy
	}
	if _, err := statSame(w.path, w.info); err == nil {
		return "restart the server, which saves the log's moves as it stops"
	}
	return "stop the server, put the file back or restore a backup with arcade restore --force, and start it again"
}

// Close ends the watch, once SQLite has closed the database. It spares the next
// start its check, unless anything has been amiss.
func (w *fileWatch) Close() error {
	err := w.wal.Close()
	if w.doubted || w.lost() != nil {
		return err
	}
	return errors.Join(err, markStopped(w.path))
}
