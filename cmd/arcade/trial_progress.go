package main

import (
	"fmt"
	"io"
	"strings"
	"time"
)

// progressBar redraws one line of a terminal.
type progressBar struct {
	out   io.Writer
	drawn time.Time
	// width is that of the line on the screen.
	width int
}

func (b *progressBar) show(done, total int) {
	const cells, pause = 24, 100 * time.Millisecond
	if time.Since(b.drawn) < pause {
		return
	}
	filled := cells * done / total
	line := fmt.Sprintf("[%s%s] %d of %d games", strings.Repeat("#", filled), strings.Repeat("-", cells-filled), done, total)
	b.drawn, b.width = time.Now(), len(line)
	_, _ = fmt.Fprint(b.out, "\r", line)
}

func (b *progressBar) clear() {
	if b.width > 0 {
		_, _ = fmt.Fprint(b.out, "\r", strings.Repeat(" ", b.width), "\r")
	}
}
