package term

import (
	"context"
	"io"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
)

// readKeys sends the keys and pastes in the input until it or ctx ends. A timer
// runs only while a sequence is incomplete; contain is deferred on its goroutine.
func readKeys(ctx context.Context, in io.Reader, send func(tea.Msg), contain func()) {
	var (
		mu    sync.Mutex
		keys  = decoder{send: send}
		timer *time.Timer
	)
	feed := func(input []byte, last bool) {
		mu.Lock()
		defer mu.Unlock()
		if timer != nil {
			timer.Stop()
			timer = nil
		}
		keys.feed(input)
		if last {
			keys.giveUp()
		}
		if wait := keys.patience(); wait > 0 {
			var own *time.Timer
			own = time.AfterFunc(wait, func() {
				defer contain()
				mu.Lock()
				defer mu.Unlock()
				if timer == own {
					keys.giveUp()
				}
			})
			timer = own
		}
	}
	buf := make([]byte, 256)
	for {
		n, err := in.Read(buf)
		last := err != nil || ctx.Err() != nil
		feed(buf[:n], last)
		if last {
			return
		}
	}
}
