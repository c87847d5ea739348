// Package textfile reads small text files in UTF-8, or in UTF-16 with a byte order mark.
package textfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const ctrlZ = 0x1a

// ReadFile is Read for a path. Its errors leave the path for the caller to name.
func ReadFile(path string, limit int) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", WithoutPath(err)
	}
	defer func() { _ = file.Close() }()
	return Read(file, limit)
}

// Read takes at most limit bytes and returns them as UTF-8 with lines ending in
// \n. Bytes of a legacy encoding are kept, because they do no harm in a comment.
func Read(r io.Reader, limit int) (string, error) {
	raw, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if err != nil {
		return "", WithoutPath(err)
	}
	if len(raw) > limit {
		return "", fmt.Errorf("it is larger than the limit of %d KiB", limit>>10)
	}
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(raw))
	if err != nil {
		return "", err
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	if at := strings.IndexByte(text, 0); at >= 0 {
		return "", fmt.Errorf("line %d has zero bytes, so it is UTF-32, UTF-16 with no byte order mark, or not text; "+
			"save it as UTF-8", Line(text, at))
	}
	if at := strings.IndexByte(text, ctrlZ); at >= 0 {
		return "", fmt.Errorf("line %d has a ctrl+z, which Windows' copy adds; delete it, or join files with copy /b", Line(text, at))
	}
	return text, nil
}

// Line is the number, from 1, of the line that holds a byte offset.
func Line(text string, offset int) int {
	return 1 + strings.Count(text[:min(offset, len(text))], "\n")
}

// WithoutPath drops the path from a file's error, for a caller that names the file itself.
func WithoutPath(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}
