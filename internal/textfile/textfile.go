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

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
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

// Read returns at most limit bytes of UTF-8, UTF-16 or UTF-32 as UTF-8, with no
// byte order mark and with lines ending in \n. Bytes of a legacy encoding are
// kept, because they do no harm in a comment.
func Read(r io.Reader, limit int) (string, error) {
	raw, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if err != nil {
		return "", withoutPath(err)
	}
	if len(raw) > limit {
		return "", fmt.Errorf("it is larger than the limit of %d KiB", limit>>10)
	}
	if wide := detect(raw); wide != nil {
		if raw, err = wide.NewDecoder().Bytes(raw); err != nil {
			return "", err
		}
	}
	text := strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(string(raw))
	var unmarked strings.Builder
	for line := range strings.Lines(text) { // files joined with cat have a mark each
		unmarked.WriteString(strings.TrimLeft(line, "\ufeff"))
	}
	text = strings.TrimSuffix(unmarked.String(), "\x1a") // DOS's end of file
	if at := strings.IndexByte(text, 0); at >= 0 {
		return "", fmt.Errorf("line %d is not text, or the file mixes encodings; save it as UTF-8", Line(text, at))
	}
	return text, nil
}

// Line is the number, from 1, of the line that holds a byte offset.
func Line(text string, offset int) int {
	return 1 + strings.Count(text[:min(offset, len(text))], "\n")
}

// detect returns nil for UTF-8. Without a mark, the zero bytes around the first
// character give the encoding away: all our formats begin with ASCII.
func detect(raw []byte) encoding.Encoding {
	begins := func(mark string) bool { return bytes.HasPrefix(raw, []byte(mark)) }
	switch {
	case len(raw) < 2:
		return nil
	case begins("\xff\xfe\x00\x00"), bytes.HasPrefix(raw[1:], []byte{0, 0, 0}):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case begins("\x00\x00"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case begins("\xff\xfe"), raw[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case begins("\xfe\xff"), raw[0] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

func withoutPath(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}
