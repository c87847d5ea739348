package server

import (
	"errors"

	"arcade.example/arcade/internal/fault"
)

// refusal is why the server turned something away or ended it.
type refusal struct {
	cause   string // a fixed word, for metrics and logs
	message string // for the client
}

func (r refusal) Error() string { return r.message }

// asRefusal finds, in an error of the server's or the hall's, what to tell the client.
func asRefusal(err error) (why refusal, ok bool) {
	if refused, ok := errors.AsType[*fault.Error](err); ok {
		return refusal{cause: string(refused.Code), message: refused.Message}, true
	}
	return errors.AsType[refusal](err)
}

var (
	errFull        = refusal{"full", "The arcade is full just now. Please try again in a few minutes."}
	errPerAddress  = refusal{"per_address", "Too many connections from your address. Close one and try again."}
	errPrivate     = refusal{"not_allowed", "This arcade is for invited keys only. Ask its host to add your public key."}
	errNeedsKey    = refusal{"no_guests", "This arcade needs an SSH key. Make one with ssh-keygen -t ed25519, then connect again."}
	errDemoted     = refusal{"not_allowed", "Your key is no longer an admin's. Connect again to play."}
	errReplaced    = refusal{"per_key", "Your key has too many sessions open, so this oldest one was closed."}
	errIdle        = refusal{"idle", "No key was pressed for a long time, so the session was closed."}
	errFlood       = refusal{"flood", "Input kept coming faster than the arcade reads it, so the session was closed."}
	errRequests    = refusal{"requests", "Too many requests came before the command."}
	errChannels    = refusal{"channels", "Too many sessions on one connection."}
	errLongCommand = refusal{"long_command", "The command is too long: the limit is 8192 bytes."}
	errUnsupported = refusal{"unsupported", "This is an arcade: it has no forwarding, file transfer or shell. Try the command help."}
	errShutdown    = refusal{"shutdown", "The arcade is shutting down."}
	errPanic       = refusal{"panic", "Something went wrong in the arcade, and it has been logged."}

	// These end a connection that cannot be told why.
	errNotSSH     = refusal{"not_ssh", "the client does not speak SSH"}
	errProxy      = refusal{"proxy_header", "a trusted proxy sent no valid PROXY header"}
	errSilent     = refusal{"silent", "the client began no key exchange"}
	errHandshake  = refusal{"handshake", "the handshake failed or took too long"}
	errNoSession  = refusal{"no_session", "the client ran nothing"}
	errDeadPeer   = refusal{"dead_peer", "the client stopped answering"}
	errSlowReader = refusal{"slow_reader", "the client stopped reading"}
)
