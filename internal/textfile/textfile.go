// Package textfile reads small text files, however an editor or a shell saved them.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

// ReadFile is Read for a path. Its errors leave the path for the caller to name.
func ReadFile(path string, limit int) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", withoutPath(err)
	}
	defer func() { _ = file.Close() }()
	return Read(file, limit)
}

// Read takes at most limit bytes and returns them as UTF-8 with lines ending in
// \n. A byte order mark may choose UTF-16 or UTF-32. Bytes of a legacy encoding are kept,
// because they do no harm in a comment.
func Read(r io.Reader, limit int) (string, error) {
	raw, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if err != nil {
		return "", withoutPath(err)
	}
	if len(raw) > limit {
		return "", fmt.Errorf("it is larger than the limit of %d KiB", limit>>10)
	}
	decoder := unicode.BOMOverride(transform.Nop)
	// The library knows no mark of UTF-32, which PowerShell can write.
	if bytes.HasPrefix(raw, []byte("\xff\xfe\x00\x00")) || bytes.HasPrefix(raw, []byte("\x00\x00\xfe\xff")) {
		decoder = utf32.UTF32(utf32.BigEndian, utf32.ExpectBOM).NewDecoder()
	}
	decoded, _, err := transform.String(decoder, string(raw))
	if at := strings.Index(decoded, "\x00\x00"); err == nil && at >= 0 {
		err = fmt.Errorf("line %d is not text, so the file is damaged; save it as UTF-8", Line(decoded, at))
	}
	return tidy(decoded), err
}

// tidy drops what shells leave between the characters: the zeros that cmd /u
// pads with, the mark of each file joined by cat, and the end of file that copy adds.
func tidy(text string) string {
	text = strings.ReplaceAll(text, "\x00", "")
	text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
	var unmarked strings.Builder
	for line := range strings.Lines(text) {
		unmarked.WriteString(strings.TrimLeft(line, "\ufeff"))
	}
	return strings.TrimSuffix(unmarked.String(), "\x1a")
}

// Line is the number, from 1, of the line that holds a byte offset.
func Line(text string, offset int) int {
	return 1 + strings.Count(text[:min(offset, len(text))], "\n")
}

func withoutPath(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}
