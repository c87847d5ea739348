package db

import (
	"archive/tar"
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A backup is a gzipped tar of a SQLite database and, under filesPrefix, the host keys.
const (
	filesPrefix = "files/"
	maxFiles    = 64
	maxFileSize = 1 << 20
)

func writeArchive(ctx context.Context, w io.Writer, snapshot *os.File, files map[string][]byte) error {
	info, err := snapshot.Stat()
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(keepReserve(w), 64<<10)
	zipped := gzip.NewWriter(buffered)
	archive := tar.NewWriter(zipped)
	add := func(name string, size int64, content io.Reader) error {
		header := tar.Header{Name: name, Size: size, Mode: 0o600, ModTime: time.Now().Truncate(time.Second)}
		if err := archive.WriteHeader(&header); err != nil {
			return err
		}
		_, err := io.Copy(archive, content)
		return err
	}
	for i, name := range slices.Sorted(maps.Keys(files)) {
		size := int64(len(files[name]))
		if err := checkFile(name, size, i); err != nil {
			return err
		}
		if err := add(filesPrefix+name, size, bytes.NewReader(files[name])); err != nil {
			return err
		}
	}
	if err := add(databaseFile, info.Size(), interruptible{ctx, snapshot}); err != nil {
		return err
	}
	if err := archive.Close(); err != nil {
		return err
	}
	if err := zipped.Close(); err != nil {
		return err
	}
	return buffered.Flush()
}

func checkFile(name string, size int64, earlier int) error {
	switch {
	case !filepath.IsLocal(name):
		return fmt.Errorf("the name %q leads outside the data folder", name)
	case size > maxFileSize:
		return fmt.Errorf("%q is larger than %d bytes", name, maxFileSize)
	case earlier >= maxFiles:
		return fmt.Errorf("a backup holds at most %d key files", maxFiles)
	}
	return nil
}

// openArchive is a backup that has been read as far as its database.
type openArchive struct {
	file         *os.File
	files        map[string][]byte
	databaseSize int64
	zipped       *gzip.Reader
	archive      *tar.Reader
}

func readArchive(ctx context.Context, file *os.File) (*openArchive, error) {
	zipped, err := gzip.NewReader(interruptible{ctx, file})
	if err != nil {
		return nil, err
	}
	archive := tar.NewReader(zipped)
	files := map[string][]byte{}
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil, errors.New("it holds no database")
		}
		if err != nil {
			return nil, err
		}
		if header.Name == databaseFile {
			return &openArchive{file, files, header.Size, zipped, archive}, nil
		}
		name, ok := strings.CutPrefix(header.Name, filesPrefix)
		if !ok {
			return nil, fmt.Errorf("it holds the unknown file %.80q", header.Name)
		}
		if err := checkFile(name, header.Size, len(files)); err != nil {
			return nil, err
		}
		files[name], err = io.ReadAll(archive)
		if err != nil {
			return nil, err
		}
	}
}

// extract writes the database to a new file, and checks the rest of the archive.
func (a *openArchive) extract(database string) error {
	if err := writeNew(database, a.archive); err != nil {
		return err
	}
	if _, err := a.archive.Next(); !errors.Is(err, io.EOF) {
		return errors.Join(errors.New("it does not end after the database"), err)
	}
	// gzip compares its checksum only at the very end.
	_, err := io.Copy(io.Discard, a.zipped)
	return err
}

// writeNew makes a private file. SQLite's other files inherit a database's mode.
func writeNew(path string, content io.Reader) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Sync(), file.Close())
}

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

// withScratch calls use with a path in a private folder, in the first place that can spare size bytes.
func withScratch(places []place, size int64, use func(path string) error) error {
	var problems []string
	for _, place := range places {
		if place.room < size {
			problems = append(problems, fmt.Sprintf("%s can spare %s", place.dir, mebibytes(place.room)))
			continue
		}
		folder, err := os.MkdirTemp(place.dir, scratchPrefix)
		if err != nil {
			problems = append(problems, place.dir+" cannot be written")
			continue
		}
		return useScratch(folder, use)
	}
	return fmt.Errorf("%w for a %s scratch copy of the database (%s); free some, or set TMPDIR to a folder that has it",
		errNoRoom, mebibytes(size), strings.Join(problems, ", "))
}

// useScratch calls use with a path in folder, and then removes the folder.
func useScratch(folder string, use func(path string) error) (err error) {
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	// An absolute path cannot be mistaken for a SQLite URI.
	path, err := filepath.Abs(filepath.Join(folder, databaseFile))
	if err != nil {
		return err
	}
	return use(path)
}

func mebibytes(size int64) string { return fmt.Sprintf("%.1f MiB", float64(size)/(1<<20)) }

// reserveKeeper writes to a file, but never into its disk's reserve.
type reserveKeeper struct{ file *os.File }

func (s reserveKeeper) Write(p []byte) (int, error) {
	if spareRoom(s.file) < int64(len(p)) {
		return 0, fmt.Errorf("%w for the backup, which would fill its disk; free some, or write it to another", errNoRoom)
	}
	return s.file.Write(p)
}

// keepReserve guards w if it is a file on a disk, as a redirected standard output may be.
func keepReserve(w io.Writer) io.Writer {
	if file, ok := w.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return reserveKeeper{file}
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
