package server

// preamble follows the first bytes of a connection: a line that starts with
// "SSH-", and then the header of a key exchange packet (RFC 4253, 4.2 and 7.1).
// Only a client that gets that far can cost any cryptography, so junk is
// dropped without using up the handshakes that its address is allowed.
type preamble struct {
	line, packet int // bytes seen of each
	lineEnded    bool
	start        [32]byte // of the line, which names the client
}

const (
	greeting = "SSH-"
	// A packet's type follows its length and its padding's length.
	typeOffset = 5
	kexInit    = 20
)

func (p *preamble) complete() bool { return p.packet > typeOffset }

// accept reports whether data may come next.
func (p *preamble) accept(data []byte) bool {
	for _, b := range data {
		switch {
		case p.complete():
			return true
		case p.lineEnded:
			if p.packet == typeOffset && b != kexInit {
				return false
			}
			p.packet++
		case p.line < len(greeting) && b != greeting[p.line]:
			return false
		default:
			if p.line < len(p.start) {
				p.start[p.line] = b
			}
			p.line++
			p.lineEnded = b == '\n'
		}
	}
	return true
}
