package db

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// maxReserve is the room that a backup leaves on every disk, or a tenth of a
// smaller one. Any disk may share its room with the arcade's, or PostgreSQL's.
const maxReserve = 64 << 20

const scratchPrefix = ".arcade-scratch-"

var errNoRoom = errors.New("there is not enough room")

// spareRoom is how much may be written to the disk of an open file or folder.
func spareRoom(file *os.File) int64 {
	free, total := diskSpace(file)
	if total == 0 { // some network file systems don't say
		return math.MaxInt64
	}
	return max(0, free-min(maxReserve, total/10))
}

// place is a folder that might take a scratch copy of the database.
type place struct {
	dir  string
	room int64
}

func placeAt(dir string) place {
	folder, err := os.Open(dir)
	if err != nil {
		return place{dir: dir}
	}
	defer folder.Close()
	return place{dir, spareRoom(folder)}
}

// scratchPlaces lists the backup's folder and the system's temporary one,
// roomiest first, and then the data folder. An empty name is left out.
func scratchPlaces(backupDir, dataDir string) []place {
	places := []place{placeAt(backupDir), placeAt(os.TempDir())}
	slices.SortStableFunc(places, func(a, b place) int { return cmp.Compare(b.room, a.room) })
	return slices.DeleteFunc(append(places, placeAt(dataDir)), func(p place) bool { return p.dir == "" })
}

// withScratch lends a path in a private folder, in the first place that can spare size bytes.
func withScratch(places []place, size int64, use func(path string) error) error {
	var faults []string
	for _, place := range places {
		if place.room < size {
			faults = append(faults, fmt.Sprintf("%s can spare %s", place.dir, mebibytes(place.room)))
			continue
		}
		folder, err := os.MkdirTemp(place.dir, scratchPrefix)
		if err != nil {
			faults = append(faults, place.dir+" cannot be written")
			continue
		}
		return useScratch(folder, use)
	}
	return fmt.Errorf("%w for a %s scratch copy of the database (%s); free some, or set TMPDIR to a folder that has it",
		errNoRoom, mebibytes(size), strings.Join(faults, ", "))
}

// useScratch lends a path in folder, and then removes the folder.
func useScratch(folder string, use func(path string) error) error {
	// An absolute path cannot be mistaken for a SQLite URI.
	path, err := filepath.Abs(filepath.Join(folder, databaseFile))
	if err == nil {
		err = use(path)
	}
	return errors.Join(err, os.RemoveAll(folder))
}

func mebibytes(size int64) string { return fmt.Sprintf("%.1f MiB", float64(size)/(1<<20)) }

// sparing writes to a file, but never into its disk's reserve.
type sparing struct{ file *os.File }

func (s sparing) Write(p []byte) (int, error) {
	if spareRoom(s.file) < int64(len(p)) {
		return 0, fmt.Errorf("%w for the backup, which would fill its disk; free some, or write it to another", errNoRoom)
	}
	return s.file.Write(p)
}

// spare guards w if it is a file on a disk, as a redirected standard output may be.
func spare(w io.Writer) io.Writer {
	if file, ok := w.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return sparing{file}
		}
	}
	return w
}

// interruptible ends a long copy with its context.
type interruptible struct {
	ctx  context.Context
	from io.Reader
}

func (r interruptible) Read(p []byte) (int, error) {
	if r.ctx.Err() != nil {
		return 0, context.Cause(r.ctx)
	}
	return r.from.Read(p)
}
