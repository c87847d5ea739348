package term

import (
	"bytes"
	"strconv"
)

// style is how a cell looks. The zero value is plain.
type style struct {
	bold, reverse bool
	// A colour is 0 for none, its own code among 16, or indexed plus its index among 256.
	text, background uint16
}

const indexed = 256

// The codes of a style's parts (ECMA-48).
const (
	codeBold, codeNotBold          = 1, 22
	codeReverse                    = 7
	codeText, codeBackground       = 38, 48
	codeNoBackground, codeIndexed  = 49, 5
	codeBasic, codeBright, ofEight = 30, 90, 8
)

// read takes in the code that starts a text, as in "\x1b[1;38;5;168m", and returns
// its length. That is 0 for any code that the screens do not use.
func (s *style) read(text []byte) (size int) {
	if len(text) < len("\x1b[m") || text[1] != '[' {
		return 0
	}
	// at is the byte before the next number.
	at := 1
	next := func() (n uint16) {
		for at++; at < len(text) && text[at]-'0' <= 9; at++ {
			n = 10*n + uint16(text[at]-'0')
		}
		return n
	}
	more := func() bool { return at < len(text) && text[at] == ';' }
	for first := true; first || more(); first = false {
		switch code := next(); {
		case code == 0:
			*s = style{}
		case code == codeBold:
			s.bold = true
		case code == codeReverse:
			s.reverse = true
		case code >= codeBasic && code < codeBasic+ofEight, code >= codeBright && code < codeBright+ofEight:
			s.text = code
		case code != codeText && code != codeBackground || !more() || next() != codeIndexed || !more():
			return 0
		case code == codeText:
			s.text = indexed + next()
		default:
			s.background = indexed + next()
		}
	}
	if at == len(text) || text[at] != 'm' {
		return 0
	}
	return at + 1
}

// hidesBlank says that a blank in this style looks like a plain one.
func (s style) hidesBlank() bool { return s.background == 0 && !s.reverse }

// change writes the shortest code that leads to another style.
func (s style) change(out *bytes.Buffer, to style) {
	if s == to {
		return
	}
	out.WriteString("\x1b[")
	start := out.Len()
	add := func(codes ...uint16) {
		for _, code := range codes {
			if out.Len() > start {
				out.WriteByte(';')
			}
			out.Write(strconv.AppendInt(out.AvailableBuffer(), int64(code), 10))
		}
	}
	// Old terminals can only turn everything off. One that has 256 colours can keep its colour.
	lost := s.bold && !to.bold || s.reverse && !to.reverse || s.text != 0 && to.text == 0 || s.background != 0 && to.background == 0
	if lost && (s.text != to.text || s.text < indexed || s.reverse) {
		if s = (style{}); to != s {
			add(0)
		}
	}
	if to.bold && !s.bold {
		add(codeBold)
	} else if s.bold && !to.bold {
		add(codeNotBold)
	}
	if to.reverse && !s.reverse {
		add(codeReverse)
	}
	if s.text != to.text && to.text >= indexed {
		add(codeText, codeIndexed, to.text-indexed)
	} else if s.text != to.text {
		add(to.text)
	}
	if s.background != to.background && to.background == 0 {
		add(codeNoBackground)
	} else if s.background != to.background {
		add(codeBackground, codeIndexed, to.background-indexed)
	}
	out.WriteByte('m')
}
