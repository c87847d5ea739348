package term

import "sync"

// Larger windows are treated as this size.
const (
	MaxWidth  = 500
	MaxHeight = 200
)

// Size is a window's size in cells.
type Size struct{ Width, Height int }

// Fit turns the size that a client claims into one to draw for. Zero means
// unknown, which is 80 by 24.
func Fit(columns, rows uint32) Size {
	if columns == 0 {
		columns = 80
	}
	if rows == 0 {
		rows = 24
	}
	return Size{Width: int(min(columns, MaxWidth)), Height: int(min(rows, MaxHeight))}
}

// Window holds a terminal's current size. It is safe for concurrent use.
type Window struct {
	mu      sync.Mutex
	size    Size
	changed func()
}

// Size returns the latest size.
func (w *Window) Size() Size {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.size
}

// Resize records a new size and tells the running program, if there is one.
// It blocks while that program is busy.
func (w *Window) Resize(size Size) {
	w.mu.Lock()
	changed, same := w.changed, w.size == size
	w.size = size
	w.mu.Unlock()
	if changed != nil && !same {
		changed()
	}
}

func (w *Window) watch(changed func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.changed = changed
}
