package term

import (
	"context"
	"io"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"

	"arcade.example/arcade/internal/keyboard"
)

// readKeys sends the keys and pastes in the input until it or ctx ends. A timer
// runs only while a sequence is incomplete; contain is deferred on its goroutine.
func readKeys(ctx context.Context, in io.Reader, send func(tea.Msg), contain func()) {
	keys := timedDecoder{decoder: keyboard.Decoder{Send: send}, contain: contain}
	buf := make([]byte, 256)
	for {
		n, err := in.Read(buf)
		last := err != nil || ctx.Err() != nil
		keys.feed(buf[:n], last)
		if last {
			return
		}
	}
}

// timedDecoder tells a decoder when its patience has run out.
type timedDecoder struct {
	contain func()

	mu      sync.Mutex
	decoder keyboard.Decoder
	timer   *time.Timer
}

func (d *timedDecoder) feed(packet []byte, last bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.decoder.Feed(packet)
	if last {
		d.decoder.End()
	}
	d.restartTimer()
}

func (d *timedDecoder) restartTimer() {
	if d.timer != nil {
		d.timer.Stop()
		d.timer = nil
	}
	wait := d.decoder.Patience()
	if wait == 0 {
		return
	}
	var own *time.Timer
	own = time.AfterFunc(wait, func() {
		defer d.contain()
		d.mu.Lock()
		defer d.mu.Unlock()
		if d.timer == own {
			d.decoder.Timeout()
			d.restartTimer()
		}
	})
	d.timer = own
}
