package server

// opening follows the first bytes of a connection: a line that starts with
// "SSH-", and then the header of a key exchange packet (RFC 4253, 4.2 and 7.1).
// Only a client that gets that far can cost any cryptography, so junk is
// dropped without using up the handshakes that its address is allowed.
type opening struct {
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

func (o *opening) complete() bool { return o.packet > typeOffset }

// accept reports whether data may come next.
func (o *opening) accept(data []byte) bool {
	for _, b := range data {
		switch {
		case o.complete():
			return true
		case o.lineEnded:
			if o.packet == typeOffset && b != kexInit {
				return false
			}
			o.packet++
		case o.line < len(greeting) && b != greeting[o.line]:
			return false
		default:
			if o.line < len(o.start) {
				o.start[o.line] = b
			}
			o.line++
			o.lineEnded = b == '\n'
		}
	}
	return true
}
