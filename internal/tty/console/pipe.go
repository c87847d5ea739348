package console

import "strings"

// pipe cuts input that is not a terminal's into lines. Nothing in it is a key.
type pipe struct {
	limit int

	pending []byte
	text    []byte
	tooLong bool
	afterCR bool
}

func (p *pipe) feed(chunk []byte) { p.pending = chunk }

func (p *pipe) busy() bool { return len(p.pending) > 0 }

func (p *pipe) advance() (ended bool, _ error) {
	for p.busy() {
		b, afterCR := p.pending[0], p.afterCR
		p.pending = p.pending[1:]
		p.afterCR = b == '\r'
		switch {
		case b == '\n' && afterCR:
		case b == '\n' || b == '\r':
			return true, nil
		case len(p.text) < p.limit:
			p.text = append(p.text, b)
		default:
			p.tooLong = true
		}
	}
	return false, nil
}

func (p *pipe) take() Line {
	line := Line{TooLong: p.tooLong}
	if !p.tooLong {
		// Windows shells put a byte order mark before what they pipe.
		line.Text = strings.TrimPrefix(string(p.text), "\ufeff")
	}
	p.text = p.text[:0]
	p.tooLong = false
	return line
}
