package term

import "sync"

// Larger windows are treated as this size.
const (
	maxWidth  = 500
	maxHeight = 200
)

// Size is a window's size in cells.
type Size struct{ Width, Height int }

// Fit turns the size that a client first claims into one to draw for. Zero means
// unknown, which is 80 by 24.
func Fit(columns, rows uint32) Size { return Size{Width: 80, Height: 24}.With(columns, rows) }

// With returns the size after a window change, in which a zero is ignored (RFC 4254, 6.2).
func (s Size) With(columns, rows uint32) Size {
	if columns > 0 {
		s.Width = int(min(columns, maxWidth))
	}
	if rows > 0 {
		s.Height = int(min(rows, maxHeight))
	}
	return s
}

// Window holds a terminal's current size. It is safe for concurrent use.
type Window struct {
	mu      sync.Mutex
	size    Size
	changed func()
	// pending says that the program has been told of a change, and has yet to take the latest size.
	pending bool
}

// Size returns the latest size.
func (w *Window) Size() Size {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.size
}

// Resize records a new size and tells the running program, if there is one.
// It never waits for that program, which would hold up the whole connection.
func (w *Window) Resize(size Size) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.changed != nil && w.size != size && !w.pending {
		w.pending = true
		go w.changed()
	}
	w.size = size
}

// take returns the latest size, and whether there has been another since the last take.
func (w *Window) take() (size Size, changed bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	changed, w.pending = w.pending, false
	return w.size, changed
}

func (w *Window) watch(changed func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.changed = changed
	w.pending = false
}
